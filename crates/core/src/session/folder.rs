//! Resolves the path of a folder that a user has typed.

use std::path::{Path, PathBuf};

use holdpoint_protocol::{Result, problem};
use holdpoint_settings::Settings;

use super::texts;

/// Resolves a folder that a user typed. It may start with `~` for the user's home, or be relative to `base`.
pub(crate) fn typed_folder(settings: &Settings, base: &Path, folder: &Path) -> Result<PathBuf> {
    match (folder.strip_prefix("~"), settings.shell().home_dir()) {
        (Ok(below), Some(home)) => existing_folder(&home.join(below)),
        _ => existing_folder(&base.join(folder)),
    }
}

pub(crate) fn existing_folder(folder: &Path) -> Result<PathBuf> {
    let real = dunce::canonicalize(folder)
        .ok()
        .filter(|real| real.is_dir())
        .ok_or_else(|| texts::folder_missing(folder))?;
    if real.to_str().is_some() {
        return Ok(real);
    }
    let real = real.display();
    Err(problem!(FolderName, "folder-name", real))
}
