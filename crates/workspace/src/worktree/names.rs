//! Names and renames a worktree's branch.

use holdpoint_protocol::{Result, Worktree, problem};

use super::record::{read_record, write_record};
use crate::git::{Git, GitRunner};

const PREFIX: &str = "holdpoint";

pub(super) fn default_branch(name: &str) -> String {
    format!("{PREFIX}/{name}")
}

/// Git cannot have `holdpoint/NAME` beside a branch that is called `holdpoint`.
async fn prefix(git: Git<'_>) -> Result<String> {
    let separator = if git.branch_tip(PREFIX).await?.is_some() { '-' } else { '/' };
    Ok(format!("{PREFIX}{separator}"))
}

pub(super) async fn new_branch_name(git: Git<'_>, wanted: Option<&str>, folder_name: &str) -> Result<String> {
    let name = match wanted {
        Some(wanted) => wanted.to_owned(),
        None => prefix(git).await? + folder_name,
    };
    check_name(git, &name, None).await.map(|()| name)
}

/// Fails unless git would take this as the name of a new branch, or as the new name of `renamed`.
async fn check_name(git: Git<'_>, name: &str, renamed: Option<&str>) -> Result<()> {
    let is_reserved = name.starts_with('-') || matches!(name, "HEAD" | "@") || name.contains('\0');
    if is_reserved || git.ask(["check-ref-format", &format!("refs/heads/{name}")]).await?.is_none() {
        return Err(problem!(BranchName, "branch-name", name));
    }
    // The names `fix` and `fix/cart` exclude each other, as a file and a folder do.
    let first_part = format!("refs/heads/{}", name.split('/').next().unwrap_or(name));
    let related = git.run(["for-each-ref", "--format=%(refname:lstrip=2)", &first_part]).await?.text();
    let is_inside =
        |inner: &str, outer: &str| inner.strip_prefix(outer).is_some_and(|rest| rest.starts_with('/'));
    let mut others = related.lines().filter(|other| Some(*other) != renamed);
    match others.find(|other| *other == name || is_inside(other, name) || is_inside(name, other)) {
        Some(other) => Err(problem!(BranchName, "branch-exists", name = other)),
        None => Ok(()),
    }
}

/// Renames the branch that the worktree is on, which need not be the one that was made for it.
pub async fn rename_branch(runner: &GitRunner, worktree: &Worktree, name: &str) -> Result<Worktree> {
    let git = runner.at(&worktree.path);
    let current = git.required_branch().await?;
    if current == name {
        return Ok(worktree.clone());
    }
    check_name(git, name, Some(&current)).await?;
    git.change(["branch", "--move", "--", &current, name]).run().await?;

    let follow = |branch: &str| if branch == current { name } else { branch }.to_owned();
    let renamed = Worktree { branch: follow(&worktree.branch), ..worktree.clone() };
    let mut record = read_record(git).await?.unwrap_or_default();
    (record.branch, record.base) = (Some(renamed.branch.clone()), record.base.as_deref().map(follow));
    write_record(git, &record).await.map(|()| renamed)
}

/// Returns the names to try for the branch. There are none once it has been named, pushed or left.
pub async fn names_from_title(runner: &GitRunner, worktree: &Worktree, title: &str) -> Result<Vec<String>> {
    let words = title.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = Vec::from_iter(words.take(6)).join("-").to_lowercase().chars().take(48).collect();
    let name = name.trim_end_matches('-');
    let folder_name = worktree.path.file_name().unwrap_or_default().to_string_lossy();
    let prefix = worktree.branch.strip_suffix(&*folder_name).unwrap_or_default();
    if name.is_empty() || prefix.trim_end_matches(['/', '-']) != PREFIX {
        return Ok(Vec::new());
    }
    let git = runner.at(&worktree.path);
    let is_pushed = git.setting(&format!("branch.{}.merge", worktree.branch)).await?.is_some();
    if is_pushed || git.branch().await?.as_ref() != Some(&worktree.branch) {
        return Ok(Vec::new());
    }
    Ok(vec![format!("{prefix}{name}"), format!("{prefix}{name}-{folder_name}")])
}
