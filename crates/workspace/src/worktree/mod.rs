//! Gives a session a checkout and a branch of its own.

mod base;
mod hooks;
mod names;
mod record;
mod removal;
mod setup;
mod squash;
mod submodules;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use holdpoint_protocol::review::WorktreeOptions;
use holdpoint_protocol::{Result, Text, Worktree, problem, text};

pub use self::names::{names_from_title, rename_branch};
pub(crate) use self::record::read_record;
use self::record::{Record, write_record};
pub use self::removal::{remove_worktree, unsaved_work};
use crate::git::{self, Git, GitRunner};

#[derive(Debug)]
pub struct NewWorktree {
    pub worktree: Worktree,
    /// The place in the worktree that corresponds to the folder from which it was made.
    pub folder: PathBuf,
    /// They tell of a base that may be out of date, and of a part of the set-up that failed.
    pub warnings: Vec<Text>,
}

/// Makes the checkout `parent_dir/name` of the repository around `folder`, on a new branch. If the checkout
/// fails, neither it nor the branch stays.
pub async fn add_worktree(
    runner: &GitRunner,
    folder: &Path,
    parent_dir: &Path,
    name: &str,
    options: &WorktreeOptions,
) -> Result<NewWorktree> {
    let (git, shown) = (runner.at(folder), folder.display());
    let Some((prefix, top)) = git.prefix().await?.zip(git.top().await?) else {
        return Err(problem!(NoRepository, "no-repository", shown));
    };
    let git = git.at(&top);
    let (commit, base) = match &options.base {
        Some(base) => {
            let tip = git.base_tip(base).await?.ok_or_else(|| problem!(NoBase, "no-base-named", base))?;
            (tip, Some(base.clone()))
        }
        None => {
            (git.head().await?.ok_or_else(|| problem!(NoCommit, "no-commit", shown))?, git.branch().await?)
        }
    };
    // The main checkout outlasts a worktree that `folder` may itself lie in. A bare repository has none.
    let main = git.checkouts().await?.into_iter().next().filter(|main| main.has_files());
    let repository = main.map_or_else(|| top.clone(), |main| main.path);

    let path = parent_dir.join(name);
    let mut warnings = Vec::new();
    let branch = if path.join(".git").exists() {
        // Holdpoint was stopped after it had made the checkout, and before the session had it.
        git.at(&path).required_branch().await?
    } else {
        let branch = names::new_branch_name(git, options.branch.as_deref(), name).await?;
        let (commit, warning) = match &base {
            Some(base) => base::fresh_commit(git, base, commit).await?,
            None => (commit, None),
        };
        warnings.extend(warning);
        let arguments = [path.as_os_str(), OsStr::new(&branch), OsStr::new(&commit)];
        git.step("add_worktree").args(arguments).without_grace().run().await?;
        branch
    };

    // Git does not check out a folder in which nothing is committed.
    let folder = path.join(git::path(&prefix));
    let (path, folder) = std::fs::create_dir_all(&folder)
        .and_then(|()| Ok((dunce::canonicalize(&path)?, dunce::canonicalize(&folder)?)))
        .map_err(|error| problem!(WorktreeUnusable, "worktree-unusable", path = path.display(), error))?;
    let record = Record { branch: Some(branch.clone()), base, repository: Some(repository.clone()) };
    write_record(git.at(&path), &record).await?;
    let files = setup::set_up(git, git.at(&path)).await;
    let problem = files.and(hooks::share_hooks(git.at(&path)).await).err();
    warnings.extend(problem.map(|problem| text!("worktree-not-set-up", cause = problem.message)));
    Ok(NewWorktree { worktree: Worktree { path, repository, branch, port: None }, folder, warnings })
}

/// Returns the branch that the worktree was made from.
pub async fn base_of(runner: &GitRunner, worktree: &Worktree) -> Option<String> {
    read_record(runner.at(&worktree.path)).await.ok()??.base
}

/// Returns the worktree that [`add_worktree`] made in `parent_dir` and that `folder` lies in.
pub async fn worktree_around(runner: &GitRunner, parent_dir: &Path, folder: &Path) -> Option<Worktree> {
    let name = folder.strip_prefix(parent_dir).ok()?.iter().next()?.to_str()?;
    let path = Some(parent_dir.join(name)).filter(|path| path.join(".git").is_file())?;
    let git = runner.at(&path);
    let record = read_record(git).await.ok()?.unwrap_or_default();
    let repository = original_checkout(git, &record).await.ok()??;
    let branch = record.branch.unwrap_or_else(|| names::default_branch(name));
    Some(Worktree { path, repository, branch, port: None })
}

async fn original_checkout(worktree: Git<'_>, record: &Record) -> Result<Option<PathBuf>> {
    match &record.repository {
        Some(repository) => Ok(Some(repository.clone())),
        None => Ok(worktree.checkouts().await?.into_iter().next().map(|main| main.path)),
    }
}
