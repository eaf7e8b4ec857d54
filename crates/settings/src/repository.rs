//! Finds the repository that a folder belongs to. Git cannot be asked, because the folder may not be trusted yet.

use std::fs;
use std::path::{Path, PathBuf};

use holdpoint_protocol::{Result, problem};

/// The path with no link in it, or as it is if it does not exist.
pub(crate) fn real(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// A folder's name as the config file can hold it.
pub(crate) fn as_text(folder: &Path) -> Result<&str> {
    folder.to_str().ok_or_else(|| {
        let folder = folder.display();
        problem!(FolderName, "folder-name-name-not-valid", folder)
    })
}

pub(crate) fn git_root(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| folder.join(".git").exists())
}

/// The main checkout of a linked worktree. A bare repository has none.
pub fn main_checkout(worktree: &Path) -> Option<PathBuf> {
    let shared = shared_git_folder(worktree).filter(|shared| shared.ends_with(".git"))?;
    Some(shared.parent()?.to_owned())
}

/// For a path in a linked worktree, the same path in the main checkout, or below a bare repository's folder.
pub(crate) fn in_repository(path: &Path) -> Option<PathBuf> {
    let root = git_root(path)?;
    let repository = main_checkout(root).or_else(|| shared_git_folder(root))?;
    Some(repository.components().chain(path.strip_prefix(root).ok()?.components()).collect())
}

/// The git folder that a linked worktree shares with the repository's other checkouts.
fn shared_git_folder(worktree: &Path) -> Option<PathBuf> {
    let line = |file: &Path| {
        fs::metadata(file).ok().filter(|m| m.is_file()).and_then(|_| fs::read_to_string(file).ok())
    };
    let link = worktree.join(".git");
    let entry = real(&worktree.join(line(&link)?.strip_prefix("gitdir:")?.trim()));
    // Any folder can claim to be a worktree. The repository has to name it too.
    let named = real(&entry.join(line(&entry.join("gitdir"))?.trim()));
    let list = entry.parent().filter(|list| named == link && list.ends_with("worktrees"))?;
    Some(list.parent()?.to_owned())
}
