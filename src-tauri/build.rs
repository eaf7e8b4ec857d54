//! Builds the UI that the program embeds, so that `cargo build` and `cargo install` need no other step.

#![cfg_attr(not(feature = "window"), allow(dead_code))]

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::SystemTime;

const UI_SOURCES: [&str; 5] = ["ui/src", "ui/index.html", "locales", "vite.config.ts", "package-lock.json"];
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn main() -> ExitCode {
    for source in UI_SOURCES {
        println!("cargo::rerun-if-changed={source}");
    }
    #[cfg(feature = "window")]
    if let Err(message) = build_ui().and_then(|()| build_tauri()) {
        eprintln!("{message}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

#[cfg(feature = "window")]
fn build_tauri() -> Result<(), String> {
    // With no pattern Tauri watches `capabilities/`, and cargo takes a missing folder for a changed one.
    let attributes = tauri_build::Attributes::new().capabilities_path_pattern("capabilities/*");
    tauri_build::try_build(attributes).map_err(|error| format!("{error:#}"))
}

fn build_ui() -> Result<(), String> {
    // Cargo runs this script once for each profile and for clippy, and all of them share one build of the UI.
    // For two targets it runs twice at once. NFS locks only a file that is open for writing.
    let turn = fs::File::create("ui/dist.lock").map_err(|error| error.to_string())?;
    turn.lock().map_err(|error| error.to_string())?;
    let built = last_change(Path::new("ui/dist/index.html"));
    if UI_SOURCES.iter().all(|source| last_change(Path::new(source)) < built) {
        return Ok(());
    }
    if !Path::new("node_modules/vite").exists() {
        npm(&["ci", "--include=dev", "--no-audit", "--no-fund"])?;
    }
    npm(&["exec", "--no", "--", "vite", "build", "--logLevel", "warn"])
}

/// Folders count too, because that is where a deleted file shows.
fn last_change(path: &Path) -> Option<SystemTime> {
    let inside = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| last_change(&entry.path()));
    inside.fold(fs::metadata(path).and_then(|file| file.modified()).ok(), Option::max)
}

fn npm(arguments: &[&str]) -> Result<(), String> {
    let advice = "Building Holdpoint's window needs Node.js 20.19 or later with npm: https://nodejs.org";
    match Command::new(NPM).args(arguments).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("`npm {}` failed ({status}). {advice}", arguments.join(" "))),
        Err(error) => Err(format!("npm could not be started ({error}). {advice}")),
    }
}
