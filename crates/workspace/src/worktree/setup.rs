//! Gives a new worktree its submodules, and the ignored files that `.worktreeinclude` names.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use holdpoint_protocol::Result;

use crate::git::{self, Git, not_saved};

const INCLUDE: &str = ".worktreeinclude";

/// `original` and `worktree` run at the tops of their checkouts.
pub(super) async fn set_up(original: Git<'_>, worktree: Git<'_>) -> Result<()> {
    let copied = copy_included(original, worktree.folder).await;
    if worktree.folder.join(".gitmodules").is_file() {
        let update = ["submodule", "--quiet", "update", "--init", "--recursive"];
        worktree.change(update).without_grace().run().await?;
    }
    copied
}

/// Copies the files that match the patterns and that git ignores, as Claude Code does.
async fn copy_included(original: Git<'_>, to: &Path) -> Result<()> {
    if !original.folder.join(INCLUDE).is_file() {
        return Ok(());
    }
    let (others, patterns) =
        (["ls-files", "-z", "--others", "--ignored"], format!("--exclude-from={INCLUDE}"));
    let wanted = original.run(others.into_iter().chain([&*patterns])).await?;
    let ignored = original.run(others.into_iter().chain(["--exclude-standard", "--directory"])).await?;
    let ignored: HashSet<_> = ignored.fields().map(git::path).collect();
    for path in wanted.fields().map(git::path).filter(|path| path.ancestors().any(|it| ignored.contains(it)))
    {
        copy(&original.folder.join(&path), to, &path).map_err(|error| not_saved(&to.join(&path), error))?;
    }
    Ok(())
}

/// Links are not followed, on either side, and nothing of the checkout is written over.
fn copy(from: &Path, top: &Path, path: &Path) -> io::Result<()> {
    let to = top.join(path);
    if !from.symlink_metadata()?.is_file()
        || to.exists()
        || path.ancestors().any(|it| top.join(it).is_symlink())
    {
        return Ok(());
    }
    to.parent().map(fs::create_dir_all).transpose()?;
    fs::copy(from, to).map(drop)
}
