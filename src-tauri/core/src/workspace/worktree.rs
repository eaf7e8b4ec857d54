//! A checkout and a branch of a session's own.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::changes::status;
use super::git::{self, Git};
use crate::protocol::Worktree;
use crate::settings::Env;
use crate::{Result, problem};

const EXAMPLES: usize = 10;

/// What removing a worktree would lose.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Unsaved {
    pub file_count: usize,
    /// The first few uncommitted files.
    pub files: Vec<String>,
    pub commit_count: usize,
    /// The newest few commits that no other branch holds.
    pub commits: Vec<String>,
}

/// Checks out `folder`'s current commit as `parent_dir/name`, on the new branch `holdpoint/name`.
/// Also returns the place in the worktree that corresponds to `folder`.
pub async fn add_worktree(
    shell: &Env,
    folder: &Path,
    parent_dir: &Path,
    name: &str,
) -> Result<(Worktree, PathBuf)> {
    let (git, shown) = (Git::new(shell, folder), folder.display());
    let Some(prefix) = git.prefix().await? else {
        return Err(problem!(
            "no_repository",
            "{shown} is not in a git repository. Start the session without a worktree.",
            "{shown} liegt in keinem Git-Repository. Starte die Sitzung ohne Worktree."
        ));
    };
    let Some(head) = git.head().await? else {
        return Err(problem!(
            "no_commit",
            "The repository of {shown} has no commit yet. Commit once, or start the session without a worktree.",
            "Das Repository von {shown} hat noch keinen Commit. Lege einen an oder starte die Sitzung ohne Worktree."
        ));
    };
    // The main checkout comes first, and outlasts a worktree that `folder` may itself lie in.
    let checkouts = git.run(["worktree", "list", "--porcelain"]).await?;
    let main = checkouts.bytes.split(|byte| *byte == b'\n').find_map(|line| line.strip_prefix(b"worktree "));
    let repository = main.map_or_else(|| folder.to_owned(), git::path);

    let (path, branch) = (parent_dir.join(name), format!("holdpoint/{name}"));
    let add = ["worktree", "add", "--quiet", "-b", &branch, "--"].map(OsStr::new);
    git.patient().run(add.into_iter().chain([path.as_os_str(), head.as_ref()])).await?;

    // A folder with nothing committed in it is not checked out.
    let inside = path.join(git::path(&prefix));
    let inside = std::fs::create_dir_all(&inside).and_then(|()| dunce::canonicalize(&inside));
    let (path, inside) =
        dunce::canonicalize(&path).and_then(|path| Ok((path, inside?))).map_err(|error| {
            let path = path.display();
            problem!(
                "worktree_unusable",
                "The new worktree {path} cannot be used ({error}). Start the session without a worktree.",
                "Der neue Worktree {path} ist nicht nutzbar ({error}). Starte die Sitzung ohne Worktree."
            )
        })?;
    Ok((Worktree { path, repository, branch }, inside))
}

pub async fn unsaved_work(shell: &Env, worktree: &Worktree) -> Result<Unsaved> {
    let repository = Git::new(shell, &worktree.repository);
    let mut unsaved = Unsaved::default();
    let mut tips = Vec::from_iter(branch_tip(repository, worktree).await?);
    if worktree.path.exists() {
        let git = Git::new(shell, &worktree.path);
        let (files, _) = status(git, b"").await?;
        unsaved.file_count = files.len();
        unsaved.files = files.iter().take(EXAMPLES).map(|file| file.path.display().to_string()).collect();
        // The session may have left its branch.
        tips.extend(git.head().await?);
    }
    if tips.is_empty() {
        return Ok(unsaved);
    }
    // A pushed copy of the branch is not a merge.
    let (local, pushed) =
        (format!("--exclude={}", worktree.branch), format!("--exclude=*/{}", worktree.branch));
    let log = ["log", "-z", "--no-show-signature", "--format=%h %s"].into_iter();
    let others = ["--not", &local, "--branches", &pushed, "--remotes", "--"];
    let commits = repository.run(log.chain(tips.iter().map(String::as_str)).chain(others)).await?;
    unsaved.commit_count = commits.fields().count();
    unsaved.commits =
        commits.fields().take(EXAMPLES).map(|line| String::from_utf8_lossy(line).into()).collect();
    Ok(unsaved)
}

/// Deletes the checkout and its branch, unless they hold other work than the user agreed to lose.
pub async fn remove_worktree(shell: &Env, worktree: &Worktree, discard: &Unsaved) -> Result<()> {
    let unsaved = unsaved_work(shell, worktree).await?;
    if unsaved != Unsaved::default() && unsaved != *discard {
        return Err(problem!(
            "worktree_unsaved",
            "The worktree holds work that you have not agreed to discard. Look at it again, then decide.",
            "Der Worktree enthält Arbeit, deren Verwerfen du nicht zugestimmt hast. Sieh sie dir an und entscheide dann."
        ));
    }
    let git = Git::new(shell, &worktree.repository);
    let remove = ["worktree", "remove", "--force", "--"].map(OsStr::new);
    let existed = worktree.path.exists();
    match git.patient().run(remove.into_iter().chain([worktree.path.as_os_str()])).await {
        Err(problem) if existed => return Err(problem),
        // Git has already forgotten a checkout that was removed from a terminal.
        _ => {}
    }
    if branch_tip(git, worktree).await?.is_some() {
        git.run(["branch", "--quiet", "-D", "--", &worktree.branch]).await?;
    }
    Ok(())
}

async fn branch_tip(git: Git<'_>, worktree: &Worktree) -> Result<Option<String>> {
    git.ask(["rev-parse", "--quiet", "--verify", &format!("refs/heads/{}", worktree.branch)]).await
}
