//! Gives a new worktree its submodules, and the ignored files that `.worktreeinclude` names.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use holdpoint_platform::files::create_link;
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
    // The fetched base may have the list before the original checkout does.
    let lists = [original.folder, to].map(|top| top.join(INCLUDE));
    let Some(list) = lists.into_iter().find(|list| list.is_file()) else { return Ok(()) };
    let mut patterns = OsString::from("--exclude-from=");
    patterns.push(list);
    let others = ["ls-files", "-z", "--others", "--ignored"];
    let (wanted, ignored) = tokio::try_join!(
        original.run_up_to(usize::MAX, others.map(OsString::from).into_iter().chain([patterns])),
        original.run_up_to(usize::MAX, others.into_iter().chain(["--exclude-standard", "--directory"])),
    )?;
    let ignored: HashSet<_> = ignored.fields().map(git::path).collect();
    let mut paths = Vec::from_iter(wanted.fields().map(git::path));
    paths.retain(|path| path.ancestors().any(|it| ignored.contains(it)));

    let (from, top) = (original.folder.to_owned(), to.to_owned());
    let copying = tokio::task::spawn_blocking(move || copy_all(&from, &top, &paths));
    copying.await.map_err(|error| not_saved(to, error.into()))?
}

/// A file that cannot be copied does not keep the others away.
fn copy_all(from: &Path, to: &Path, paths: &[PathBuf]) -> Result<()> {
    let (mut outcome, mut new_folders) = (Ok(()), Vec::new());
    for path in paths {
        let copied = copy(from, to, path, &mut new_folders);
        outcome = outcome.and(copied.map_err(|error| not_saved(&to.join(path), error)));
    }
    // The modes come last, because a folder may be read-only.
    for folder in new_folders {
        let set = fs::metadata(from.join(&folder))
            .and_then(|it| fs::set_permissions(to.join(&folder), it.permissions()));
        outcome = outcome.and(set.map_err(|error| not_saved(&to.join(&folder), error)));
    }
    outcome
}

/// A link is copied as a link. None is followed, and nothing of the checkout is written over.
fn copy(from: &Path, to: &Path, path: &Path, new_folders: &mut Vec<PathBuf>) -> io::Result<()> {
    let (source, copy) = (from.join(path), to.join(path));
    let kind = source.symlink_metadata()?.file_type();
    if !(kind.is_file() || kind.is_symlink())
        || copy.exists()
        || path.ancestors().any(|it| to.join(it).is_symlink())
    {
        return Ok(());
    }
    let missing =
        Vec::from_iter(path.ancestors().skip(1).take_while(|it| !to.join(it).exists()).map(Path::to_owned));
    copy.parent().map(fs::create_dir_all).transpose()?;
    new_folders.extend(missing);
    if kind.is_file() {
        return fs::copy(source, copy).map(drop);
    }
    let target = fs::read_link(&source)?;
    // A relative link that leaves the checkout would lead elsewhere from the worktree's place.
    let target = if leaves_checkout(path, &target) { source.with_file_name(target) } else { target };
    create_link(&target, &copy)
}

fn leaves_checkout(link: &Path, target: &Path) -> bool {
    let step = |depth: usize, part: Component| match part {
        Component::ParentDir => depth.checked_sub(1),
        Component::Normal(_) => Some(depth + 1),
        _ => Some(depth),
    };
    link.with_file_name(target).components().try_fold(0, step).is_none()
}
