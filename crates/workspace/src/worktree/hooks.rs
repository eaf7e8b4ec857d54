//! Lets a worktree run the hooks of the checkout that it was made from.
//!
//! Tools such as husky set `core.hooksPath` to a relative folder that git ignores. A worktree lacks that folder,
//! and git then runs no hook and says nothing. The worktree gets the folder's full path in a config file of its
//! own, so the session's own commits run the hooks too, and no other checkout changes.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use holdpoint_protocol::Result;

use super::original_checkout;
use super::record::read_record;
use crate::Repository;
use crate::git::{self, Git, OUTPUT_LIMIT, not_saved};

const CONFIG_FILE: &str = "holdpoint.config";

/// Returns the section of the repository's config that includes the worktree's own file. `id` is the name of
/// git's folder for the worktree.
pub(super) fn include_section(id: &OsStr) -> String {
    format!("includeIf.gitdir:**/worktrees/{}", id.display())
}

impl Repository {
    /// Hooks can be installed or moved after the worktree was made, so each action that runs them calls this.
    pub(crate) async fn share_hooks(&self) -> Result<()> {
        share_hooks(self.git()).await
    }
}

pub(super) async fn share_hooks(worktree: Git<'_>) -> Result<()> {
    let Some(record) = read_record(worktree).await? else { return Ok(()) };
    let (configured, shared) = hooks_paths(worktree).await?;
    let wanted = match (configured, original_checkout(worktree, &record).await?) {
        (Some(path), Some(original)) if lacks_hooks(worktree, &original, &path).await? => {
            Some(original.join(path))
        }
        _ => None,
    };
    if wanted == shared {
        return Ok(());
    }
    let file = worktree.git_path(CONFIG_FILE).await?;
    let Some(wanted) = wanted else {
        return std::fs::remove_file(&file).map_err(|error| not_saved(&file, error));
    };
    let id = file.parent().and_then(Path::file_name).unwrap_or_default();
    let included = format!("worktrees/{}/{CONFIG_FILE}", id.display());
    worktree.change(["config", "--local", &(include_section(id) + ".path"), &included]).run().await?;
    let set = [OsStr::new("--file"), file.as_ref(), "core.hooksPath".as_ref(), wanted.as_ref()];
    worktree.change(["config"]).args(set).run().await
}

/// Returns `core.hooksPath` as the user has set it, and as the worktree's own file has it.
async fn hooks_paths(worktree: Git<'_>) -> Result<(Option<PathBuf>, Option<PathBuf>)> {
    let list = ["config", "-z", "--show-origin", "--type=path", "--get-all", "core.hooksPath"];
    let output = worktree.attempt(list, OUTPUT_LIMIT).await?;
    let (mut configured, mut shared) = (None, None);
    for [origin, value] in Vec::from_iter(output.fields()).as_chunks().0 {
        if origin.ends_with(CONFIG_FILE.as_bytes()) {
            shared = Some(git::path(value));
        } else if origin.starts_with(b"file:") {
            configured = Some(git::path(value));
        }
    }
    Ok((configured, shared))
}

async fn lacks_hooks(worktree: Git<'_>, original: &Path, hooks: &Path) -> Result<bool> {
    if hooks.is_absolute() || hooks.as_os_str().is_empty() || !original.join(hooks).is_dir() {
        return Ok(false);
    }
    if !worktree.folder.join(hooks).is_dir() {
        return Ok(true);
    }
    // Committed hooks may need a file beside them that is not committed.
    let list = ["ls-files", "-z", "--others", "--"].map(OsStr::new).into_iter().chain([hooks.as_os_str()]);
    let uncommitted = worktree.at(original).attempt(list, OUTPUT_LIMIT).await?;
    Ok(uncommitted.fields().any(|file| !worktree.folder.join(git::path(file)).exists()))
}
