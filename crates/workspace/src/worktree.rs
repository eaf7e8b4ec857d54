//! A checkout and a branch of a session's own.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use holdpoint_protocol::changes::Unsaved;
use holdpoint_protocol::review::WorktreeWish;
use holdpoint_protocol::{Problem, Result, Worktree, problem};
use holdpoint_settings::{Env, main_checkout};

use super::branch::{branch_at, git_folder};
use super::changes::status;
use super::git::{self, Git};
use super::setup::set_up;
use super::submodules::lone_commits;

const EXAMPLES: usize = 10;

/// Checks out `folder`'s current commit as `parent_dir/name`, on the new branch `holdpoint/name`.
/// Also returns the place in the worktree that corresponds to `folder`.
pub async fn add_worktree(
    shell: &Env,
    folder: &Path,
    parent_dir: &Path,
    name: &str,
) -> Result<(Worktree, PathBuf)> {
    add_worktree_as(shell, folder, parent_dir, name, &WorktreeWish::default())
        .await
        .map(|(worktree, inside, _)| (worktree, inside))
}

/// The problem tells of a part of the repository's set-up that failed. The worktree is there all the same.
pub async fn add_worktree_as(
    shell: &Env,
    folder: &Path,
    parent_dir: &Path,
    name: &str,
    wish: &WorktreeWish,
) -> Result<(Worktree, PathBuf, Option<Problem>)> {
    let (git, shown) = (Git::new(shell, folder), folder.display());
    let Some(prefix) = git.prefix().await? else {
        return Err(problem!(NoRepository, "no-repository", shown));
    };
    let Some(head) = git.head().await? else {
        return Err(problem!(NoCommit, "no-commit", shown));
    };
    let (head, base) = match &wish.base {
        Some(base) => {
            let tip = git.ask(["rev-parse", "--quiet", "--verify", &format!("refs/heads/{base}")]).await?;
            (tip.ok_or_else(|| problem!(NoBase, "no-base-named", base))?, Some(base.clone()))
        }
        None => (head, branch_at(folder)),
    };
    // The main checkout comes first, and outlasts a worktree that `folder` may itself lie in.
    let checkouts = git.run(["worktree", "list", "--porcelain"]).await?;
    let main = checkouts.bytes.split(|byte| *byte == b'\n').find_map(|line| line.strip_prefix(b"worktree "));
    let repository = main.map_or_else(|| folder.to_owned(), git::path);

    let (path, branch) = (parent_dir.join(name), wish.branch.clone().unwrap_or_else(|| branch_of(name)));
    check_free(git, &branch).await?;
    let add = ["worktree", "add", "--quiet", "-b", &branch, "--"].map(OsStr::new);
    git.patient().run(add.into_iter().chain([path.as_os_str(), head.as_ref()])).await?;

    // A folder with nothing committed in it is not checked out.
    let inside = path.join(git::path(&prefix));
    let inside = std::fs::create_dir_all(&inside).and_then(|()| dunce::canonicalize(&inside));
    let (path, inside) =
        dunce::canonicalize(&path).and_then(|path| Ok((path, inside?))).map_err(|error| {
            let path = path.display();
            problem!(WorktreeUnusable, "worktree-unusable", path, error)
        })?;
    let worktree = Worktree { path, repository, branch };
    write_record(&worktree, base)?;
    let top = git.top().await?.unwrap_or_else(|| folder.to_owned());
    let unfinished = set_up(git.at(&top), git.at(&worktree.path)).await.err();
    Ok((worktree, inside, unfinished))
}

async fn check_free(git: Git<'_>, name: &str) -> Result<()> {
    let full = format!("refs/heads/{name}");
    if name.starts_with('-') || name == "HEAD" || git.ask(["check-ref-format", &full]).await?.is_none() {
        return Err(problem!(BranchName, "branch-name", name));
    }
    git.ask(["rev-parse", "--quiet", "--verify", &full])
        .await?
        .map_or(Ok(()), |_| Err(problem!(BranchName, "branch-exists", name)))
}

pub async fn rename_branch(shell: &Env, worktree: &Worktree, name: &str) -> Result<Worktree> {
    let git = Git::new(shell, &worktree.path);
    check_free(git, name).await?;
    git.run(["branch", "--move", "--", &worktree.branch, name]).await?;
    let renamed = Worktree { branch: name.to_owned(), ..worktree.clone() };
    write_record(&renamed, base_of(worktree)).map(|()| renamed)
}

/// Names to try for a branch that still has the one that it was made with, and was never pushed.
pub async fn name_after(shell: &Env, worktree: &Worktree, title: &str) -> Result<Vec<String>> {
    let words = title.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = Vec::from_iter(words.take(6)).join("-").to_lowercase().chars().take(48).collect();
    let own = worktree.path.file_name().unwrap_or_default().to_string_lossy();
    if name.is_empty() || worktree.branch != branch_of(&own) {
        return Ok(Vec::new());
    }
    let upstream = Git::new(shell, &worktree.path)
        .ask(["config", "--get", &format!("branch.{}.merge", worktree.branch)])
        .await?;
    let name = name.trim_end_matches('-');
    Ok(if upstream.is_some() {
        Vec::new()
    } else {
        vec![branch_of(name), branch_of(&format!("{name}-{own}"))]
    })
}

/// The branch that it was made from.
pub fn base_of(worktree: &Worktree) -> Option<String> {
    read_record(&worktree.path)?.base
}

/// It lies in git's own folder for the worktree, and so goes with it.
fn record_path(worktree: &Path) -> Option<PathBuf> {
    Some(git_folder(worktree)?.join("holdpoint.json"))
}

fn read_record(worktree: &Path) -> Option<WorktreeWish> {
    serde_json::from_slice(&std::fs::read(record_path(worktree)?).ok()?).ok()
}

fn write_record(Worktree { path, branch, .. }: &Worktree, base: Option<String>) -> Result<()> {
    let record = serde_json::json!(WorktreeWish { branch: Some(branch.clone()), base }).to_string();
    let written = record_path(path).map_or(Ok(()), |file| std::fs::write(file, record));
    written.map_err(|error| problem!(WorktreeUnusable, "worktree-unusable", path = path.display(), error))
}

/// The worktree that [`add_worktree`] made in `parent_dir` and that `folder` lies in.
pub fn worktree_around(parent_dir: &Path, folder: &Path) -> Option<Worktree> {
    let name = folder.strip_prefix(parent_dir).ok()?.iter().next()?.to_str()?;
    let path = parent_dir.join(name);
    let branch = read_record(&path).and_then(|record| record.branch).unwrap_or_else(|| branch_of(name));
    Some(Worktree { repository: main_checkout(&path)?, path, branch })
}

fn branch_of(name: &str) -> String {
    format!("holdpoint/{name}")
}

pub async fn unsaved_work(shell: &Env, worktree: &Worktree) -> Result<Unsaved> {
    let repository = Git::new(shell, &worktree.repository);
    let (mut files, mut ignored) = (Vec::new(), Vec::new());
    let mut tips = Vec::from_iter(branch_tip(repository, worktree).await?);
    if worktree.path.exists() {
        let git = Git::new(shell, &worktree.path);
        files.extend(status(git, b"").await?.0.iter().map(|file| file.path.display().to_string()));
        files.extend(hidden_changes(git).await?);
        let others = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
        ignored = git.run(others).await?.lines();
        // The session may have left its branch.
        tips.extend(git.head().await?);
    }
    let mut commits = lone_commits(shell, worktree).await?;
    if !tips.is_empty() {
        // A pushed copy of the branch is not a merge.
        let (local, pushed) =
            (format!("--exclude={}", worktree.branch), format!("--exclude=*/{}", worktree.branch));
        let log = ["log", "-z", "--no-show-signature", "--format=%h %s"].into_iter();
        let others = ["--not", &local, "--branches", &pushed, "--remotes", "--"];
        commits
            .extend(repository.run(log.chain(tips.iter().map(String::as_str)).chain(others)).await?.lines());
    }
    let [(file_count, files), (commit_count, commits), (ignored_count, ignored)] =
        [files, commits, ignored].map(|all| (all.len(), all.into_iter().take(EXAMPLES).collect()));
    Ok(Unsaved { file_count, files, commit_count, commits, ignored_count, ignored, working: false })
}

/// Changed files that `git status` was told to overlook, with `--assume-unchanged` or `--skip-worktree`.
async fn hidden_changes(git: Git<'_>) -> Result<Vec<String>> {
    let mut changed = Vec::new();
    for entry in git.run(["ls-files", "-z", "-v"]).await?.lines() {
        // A sparse checkout marks the files that it leaves out in the same way.
        if let Some(("h" | "s" | "S", path)) = entry.split_once(' ')
            && git.folder.join(path).is_file()
            && git.ask(["hash-object", "--", path]).await?
                != git.ask(["rev-parse", &format!(":0:{path}")]).await?
        {
            changed.push(path.to_owned());
        }
    }
    Ok(changed)
}

/// Deletes the checkout and its branch, unless they hold other work than the user agreed to lose.
pub async fn remove_worktree(shell: &Env, worktree: &Worktree, discard: &Unsaved) -> Result<()> {
    unsaved_work(shell, worktree).await?.check_against(discard)?;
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
