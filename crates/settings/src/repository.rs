//! Finds the repository that a folder belongs to. Git cannot be asked, because the folder may not be trusted yet.

use std::fs;
use std::path::{Path, PathBuf};

use holdpoint_protocol::{Result, problem};
use serde_json::Value;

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
    let entry = worktree_entry(worktree)?;
    let shared = entry.parent()?.parent()?;
    if core_setting(shared, "bare").is_some_and(|bare| bare == "true") {
        return None;
    }
    // A submodule's git folder names its checkout. A separate git folder does not, but Holdpoint's record does.
    let configured = core_setting(shared, "worktree").map(|path| shared.join(path));
    let recorded = read(&entry.join("holdpoint.json")).and_then(|record| {
        serde_json::from_str::<Value>(&record).ok()?["repository"].as_str().map(PathBuf::from)
    });
    // Any repository can name a checkout. The checkout has to name it too.
    [configured, recorded, shared.parent().map(Path::to_owned)]
        .into_iter()
        .flatten()
        .map(|checkout| real(&checkout))
        .find(|checkout| linked_git_folder(checkout).unwrap_or_else(|| checkout.join(".git")) == shared)
}

/// For a linked worktree, the folder around the shared `.git`. Claude Code looks for local settings there.
pub(crate) fn around_shared_git_folder(worktree: &Path) -> Option<PathBuf> {
    let shared = shared_git_folder(worktree).filter(|shared| shared.ends_with(".git"))?;
    Some(shared.parent()?.to_owned())
}

/// For a path in a linked worktree, the same path in the main checkout, or below a bare repository's folder.
pub(crate) fn in_repository(path: &Path) -> Option<PathBuf> {
    let root = git_root(path)?;
    let repository =
        main_checkout(root).or_else(|| around_shared_git_folder(root)).or_else(|| shared_git_folder(root))?;
    Some(repository.components().chain(path.strip_prefix(root).ok()?.components()).collect())
}

/// The git folder that a linked worktree shares with the repository's other checkouts.
fn shared_git_folder(worktree: &Path) -> Option<PathBuf> {
    Some(worktree_entry(worktree)?.parent()?.parent()?.to_owned())
}

/// A linked worktree's own folder inside the shared git folder.
fn worktree_entry(worktree: &Path) -> Option<PathBuf> {
    let entry = linked_git_folder(worktree)?;
    // Any folder can claim to be a worktree. The repository has to name it too.
    let named = real(&entry.join(read(&entry.join("gitdir"))?.trim()));
    (named == real(worktree).join(".git") && entry.parent()?.ends_with("worktrees")).then_some(entry)
}

/// The git folder that a checkout's `.git` file names.
fn linked_git_folder(checkout: &Path) -> Option<PathBuf> {
    Some(real(&checkout.join(read(&checkout.join(".git"))?.strip_prefix("gitdir:")?.trim())))
}

/// A key of the section `core`, in the form in which git writes it. A sparse checkout moves it to the first file.
fn core_setting(git_folder: &Path, key: &str) -> Option<String> {
    ["config.worktree", "config"].into_iter().find_map(|file| {
        let config = read(&git_folder.join(file))?;
        let core = config.lines().map(str::trim).skip_while(|line| *line != "[core]").skip(1);
        let mut pairs =
            core.take_while(|line| !line.starts_with('[')).filter_map(|line| line.split_once('='));
        let value = pairs.find(|(name, _)| name.trim() == key)?.1.trim();
        let value = value.strip_prefix('"').and_then(|value| value.strip_suffix('"')).unwrap_or(value);
        Some(value.replace("\\\"", "\"").replace("\\\\", "\\"))
    })
}

/// Only an ordinary file is read, because a pipe would block.
fn read(file: &Path) -> Option<String> {
    file.is_file().then(|| fs::read_to_string(file).ok())?
}
