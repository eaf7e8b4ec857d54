//! The log: `logs/holdpoint.log` in the home's data folder, and the one before it.
//!
//! It holds ids, codes and states, never a prompt, a tool's input or a secret.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use holdpoint_settings::Home;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::writer::OptionalWriter;
use tracing_subscriber::prelude::*;

const ROTATE_AT: u64 = 2 * 1024 * 1024;

/// A log that cannot be written is no reason to refuse work: its lines are dropped.
pub fn start(home: &Home) {
    let folder = home.data_dir.join("logs");
    let lines = tracing_subscriber::fmt::layer().with_ansi(false).log_internal_errors(false);
    let lines = lines.with_writer(move || OptionalWriter::from(open(&folder).ok()));
    // Libraries may log the URLs and headers that they handle, so only Holdpoint's own crates are logged.
    let own = Targets::new().with_target("holdpoint", Level::INFO);
    if tracing_subscriber::registry().with(lines).with(own).try_init().is_ok() {
        log_panics();
        tracing::info!(version = env!("CARGO_PKG_VERSION"), pid = std::process::id(), "started");
    }
}

/// The file is opened for each line, because the window and any number of command lines share it and its rotation.
fn open(folder: &Path) -> io::Result<File> {
    let path = folder.join("holdpoint.log");
    match fs::metadata(&path) {
        Ok(file) if file.len() >= ROTATE_AT => fs::rename(&path, folder.join("holdpoint.1.log"))?,
        Ok(_) => {}
        Err(_) => Home::create_dir(folder)?,
    }
    Home::open_file(&path)
}

/// Logs only where a panic happened, because its message may quote the text that caused it.
fn log_panics() {
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        tracing::error!(at = panic.location().map(tracing::field::display), "panicked");
        print(panic);
    }));
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_full_log_replaces_the_one_before_it() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("logs");
        for fill in [b'a', b'b'] {
            open(&folder).unwrap().write_all(&vec![fill; ROTATE_AT as usize]).unwrap();
        }
        open(&folder).unwrap().write_all(b"c").unwrap();

        assert_eq!(fs::read(folder.join("holdpoint.log")).unwrap(), b"c");
        assert_eq!(fs::read(folder.join("holdpoint.1.log")).unwrap()[0], b'b');
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
