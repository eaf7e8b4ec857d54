//! Hands dropped files to the page as an HTML drop event. WebKitGTK's own event arrives without them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use base64::prelude::*;
use holdpoint_core::protocol::Event;
use holdpoint_core::{Result, problem};
use serde_json::{Value, json};
use tauri::{Manager, PhysicalPosition, WebviewWindow};

use super::events::Page;

/// For one drop, and above what a message may carry: the page names that limit itself.
const LIMIT_MIB: u64 = 64;

/// Blocks while it reads.
pub fn deliver(window: &WebviewWindow, paths: &[PathBuf], at: PhysicalPosition<f64>) {
    let mut room = LIMIT_MIB << 20;
    match paths.iter().map(|path| describe(path, &mut room)).collect::<Result<Vec<_>>>() {
        Ok(files) => {
            let at = at.to_logical::<f64>(window.scale_factor().unwrap_or(1.0));
            let _ =
                window.eval(format!("({})({})", include_str!("drops.js"), json!({"files": files, "at": at})));
        }
        Err(problem) => window.state::<Page>().tell(&Event::Problem { problem }),
    }
}

/// Only images are read. The page learns no more than the name of any other file.
fn describe(path: &Path, room: &mut u64) -> Result<Value> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let Some(media_type) = image_type(path).filter(|_| path.is_file()) else {
        return Ok(json!({"name": name, "type": "", "data": ""}));
    };
    let bytes = read_at_most(path, *room + 1)
        .map_err(|error| problem!(DropUnreadable, "drop-unreadable", name, error))?;
    *room = room
        .checked_sub(bytes.len() as u64)
        .ok_or_else(|| problem!(DropTooLarge, "drop-too-large", limit_mib = LIMIT_MIB))?;
    Ok(json!({"name": name, "type": media_type, "data": BASE64_STANDARD.encode(bytes)}))
}

fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn image_type(path: &Path) -> Option<&'static str> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "png" => Some("image/png"),
        "jpg" | "jpeg" => Some("image/jpeg"),
        "gif" => Some("image/gif"),
        "webp" => Some("image/webp"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_images_are_read_and_only_while_there_is_room() {
        let folder = tempfile::tempdir().unwrap();
        let (image, other) = (folder.path().join("Größe.JPG"), folder.path().join("notes.txt"));
        std::fs::write(&image, "abc").unwrap();
        std::fs::write(&other, "abc").unwrap();
        let mut room = 3;

        let read = json!({"name": "Größe.JPG", "type": "image/jpeg", "data": "YWJj"});
        assert_eq!(describe(&image, &mut room), Ok(read));
        assert_eq!(describe(&other, &mut room), Ok(json!({"name": "notes.txt", "type": "", "data": ""})));
        assert_eq!(describe(&image, &mut room).unwrap_err().code, "drop_too_large");
    }
}
