//! Gives the page the files that the user drops on the window or pastes from a file manager, and no others.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use base64::prelude::*;
use holdpoint_platform::System;
use holdpoint_protocol::calls::{ATTACHMENT_LIMIT_MIB, StoreAttachment};
use holdpoint_protocol::{Problem, Result, SessionId, new_id, problem};
use holdpoint_service::Client;
use serde_json::{Value, json};
use tauri::ipc::Response;
use tauri::{LogicalPosition, Manager, PhysicalPosition, State, WebviewWindow};
use tokio::io::AsyncReadExt;

use super::images;

/// A larger image is attached like any other file.
const MAX_IMAGE_MIB: u64 = 64;
const MAX_FILES: usize = 2000;
const CHUNK_BYTES: u64 = 1 << 20;

/// This holds the paths of the latest drop or paste.
#[derive(Default)]
pub struct Dropped(Mutex<Vec<PathBuf>>);

impl Dropped {
    /// Remembers the paths, and returns their descriptions for the page.
    fn replace(&self, paths: Vec<PathBuf>) -> Vec<Value> {
        let describe = |path: &PathBuf| match image_type(path) {
            Some(_) if images::is_scaled(path) => {
                json!({"path": path.to_string_lossy(), "mediaType": "image/jpeg", "isScaled": true})
            }
            media_type => json!({"path": path.to_string_lossy(), "mediaType": media_type}),
        };
        let files = paths.iter().map(describe).collect();
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = paths;
        files
    }

    fn find(&self, named: &str) -> Result<PathBuf> {
        let paths = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = paths.iter().find(|path| path.to_string_lossy() == named).cloned();
        found.ok_or_else(|| unreadable(Path::new(named), &io::ErrorKind::PermissionDenied.into()))
    }
}

pub fn announce(window: &WebviewWindow, paths: Vec<PathBuf>, at: PhysicalPosition<f64>) {
    let at = logical_position(System::THIS, at, window.scale_factor().unwrap_or(1.0));
    let event = json!({"detail": {"files": window.state::<Dropped>().replace(paths), "at": at}});
    let _ = window.eval(format!("dispatchEvent(new CustomEvent('dropped', {event}))"));
}

/// Tauri calls each position physical, but GTK and AppKit have already divided theirs by the screen's scale.
fn logical_position(system: System, at: PhysicalPosition<f64>, scale: f64) -> LogicalPosition<f64> {
    at.to_logical(if system == System::Windows { scale } else { 1.0 })
}

#[tauri::command]
pub fn copied_files(dropped: State<'_, Dropped>) -> Vec<Value> {
    let paths = super::platform::copied_files();
    if paths.is_empty() { Vec::new() } else { dropped.replace(paths) }
}

/// Returns an image's bytes, scaled down if it is large.
#[tauri::command]
pub async fn read_dropped(dropped: State<'_, Dropped>, path: String) -> Result<Response> {
    let path = dropped.find(&path)?;
    image_type(&path).ok_or_else(|| problem!(ImageType, "image-type"))?;
    let bytes = if images::is_scaled(&path) {
        tokio::task::block_in_place(|| images::scaled(&path)).map_err(io::Error::other)
    } else {
        tokio::fs::read(&path).await
    };
    bytes.map(Response::new).map_err(|error| unreadable(&path, &error))
}

#[tauri::command]
pub async fn place_dropped(
    dropped: State<'_, Dropped>,
    client: State<'_, Client>,
    session: SessionId,
    path: String,
) -> Result<PathBuf> {
    let (top, is_local) = (dropped.find(&path)?, client.link().borrow().host.is_none());
    // A mention cannot hold these characters, and a copy gets a name without them.
    if is_local && top.to_str().is_some_and(|path| !path.contains(['"', '#', '\n'])) {
        return Ok(path.into());
    }
    let (id, mut placed): (String, _) = (new_id(), None);
    for file in tokio::task::block_in_place(|| files_in(&top))? {
        let below = file.strip_prefix(top.parent().unwrap_or(&top)).unwrap_or(&file);
        let name = Vec::from_iter(below.iter().map(|part| part.to_string_lossy())).join("/");
        let mut from = tokio::fs::File::open(&file).await.map_err(|error| unreadable(&file, &error))?;
        for offset in (0..).step_by(CHUNK_BYTES as usize) {
            let mut piece = Vec::new();
            (&mut from)
                .take(CHUNK_BYTES)
                .read_to_end(&mut piece)
                .await
                .map_err(|error| unreadable(&file, &error))?;
            let data = BASE64_STANDARD.encode(&piece);
            let (session, id, name) = (session.clone(), id.clone(), name.clone());
            placed = Some(client.call(StoreAttachment { session, id, name, offset, data }).await?);
            if (piece.len() as u64) < CHUNK_BYTES {
                break;
            }
        }
    }
    placed.ok_or_else(|| unreadable(&top, &io::ErrorKind::NotFound.into()))
}

/// Links inside a folder are left out: they can lead anywhere.
fn files_in(top: &Path) -> Result<Vec<PathBuf>> {
    let (mut files, mut bytes) = (Vec::new(), 0);
    for found in walkdir::WalkDir::new(top) {
        let found = found.map_err(|error| unreadable(top, &error.into()))?;
        if found.file_type().is_file() || (found.depth() == 0 && top.is_file()) {
            bytes += std::fs::metadata(found.path()).map_or(0, |file| file.len());
            files.push(found.into_path());
        }
        if files.len() > MAX_FILES || bytes > ATTACHMENT_LIMIT_MIB << 20 {
            let name = top.display();
            return Err(problem!(
                AttachmentTooLarge,
                "attachment-too-large",
                name,
                limit_mib = ATTACHMENT_LIMIT_MIB
            ));
        }
    }
    Ok(files)
}

fn unreadable(path: &Path, error: &io::Error) -> Problem {
    problem!(DropUnreadable, "drop-unreadable", name = path.display(), error)
}

fn image_type(path: &Path) -> Option<&'static str> {
    std::fs::metadata(path).ok().filter(|file| file.is_file() && file.len() <= MAX_IMAGE_MIB << 20)?;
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
    fn only_windows_reports_a_drop_in_physical_pixels() {
        let at = PhysicalPosition::new(600.0, 0.0);
        let systems = [System::Linux, System::MacOs, System::Windows];
        assert_eq!(systems.map(|system| logical_position(system, at, 2.0).x), [600.0, 600.0, 300.0]);
    }

    #[test]
    fn the_page_reaches_only_what_was_dropped_last() {
        let folder = tempfile::tempdir().unwrap();
        let (image, other) = (folder.path().join("Größe.JPG"), folder.path().join("notes.txt"));
        std::fs::write(&image, "abc").unwrap();
        let dropped = Dropped::default();
        assert_eq!(dropped.replace(vec![other.clone()]), [json!({"path": other, "mediaType": null})]);
        assert_eq!(dropped.replace(vec![image.clone()]), [json!({"path": image, "mediaType": "image/jpeg"})]);
        assert_eq!(dropped.find(image.to_str().unwrap()), Ok(image));
        assert_eq!(dropped.find(other.to_str().unwrap()).unwrap_err().code, "drop_unreadable");
    }

    #[test]
    fn a_folder_is_copied_without_its_links_and_only_up_to_the_limit() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.log");
        std::fs::write(&file, "abc").unwrap();
        std::os::unix::fs::symlink("/etc", folder.path().join("link")).unwrap();
        assert_eq!(files_in(folder.path()), Ok(vec![file.clone()]));
        std::fs::File::create(&file).unwrap().set_len(1 << 40).unwrap();
        assert_eq!(files_in(folder.path()).unwrap_err().code, "attachment_too_large");
    }
}
