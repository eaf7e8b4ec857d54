//! The branch that a folder is on. No program runs for it, so the folder need not be trusted.

use std::fs;
use std::path::{Path, PathBuf};

/// Far above any name, and a pipe or a huge file is not read.
const MOST_BYTES: u64 = 4096;

/// None outside a repository, and with a detached head.
pub fn branch_at(folder: &Path) -> Option<String> {
    let top = folder.ancestors().find(|folder| folder.join(".git").exists())?;
    let head = read(&git_folder(top)?.join("HEAD"))?;
    // A repository with a reftable keeps the real name elsewhere.
    head.trim().strip_prefix("ref: refs/heads/").filter(|name| *name != ".invalid").map(str::to_owned)
}

/// Of the checkout at `top`.
pub(super) fn git_folder(top: &Path) -> Option<PathBuf> {
    match read(&top.join(".git")) {
        Some(link) => Some(top.join(link.strip_prefix("gitdir:")?.trim())),
        None => Some(top.join(".git")),
    }
}

fn read(file: &Path) -> Option<String> {
    fs::metadata(file).ok().filter(|found| found.is_file() && found.len() < MOST_BYTES)?;
    fs::read_to_string(file).ok()
}
