//! Merging a worktree's branch into its base. A conflict changes nothing.

use std::path::PathBuf;

use holdpoint_protocol::review::Homecoming;
use holdpoint_protocol::{Result, problem};

use super::{Repository, git};

impl Repository {
    /// `commit` is the branch's as the user saw it.
    pub async fn merge_into(&self, base: &str, commit: &str) -> Result<Homecoming> {
        let branch = self.git().ask(["branch", "--show-current"]).await?.filter(|name| !name.is_empty());
        let branch = branch.ok_or_else(|| problem!(NoRemote, "no-branch"))?;
        if self.git().head().await?.as_deref() != Some(commit) {
            return Err(problem!(ChangedSince, "branch-moved"));
        }
        let target = format!("refs/heads/{base}");
        if self.git().ask(["rev-parse", "--quiet", "--verify", &target]).await?.is_none() {
            return Err(problem!(NoBase, "no-base-named", base));
        }
        let trial = ["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", &target, commit];
        let trial = self.git().attempt(trial, usize::MAX).await?;
        let (base, files) = (base.to_owned(), Vec::from_iter(trial.lines().into_iter().skip(1)));
        match trial.failure {
            Some(_) if !files.is_empty() => return Ok(Homecoming::Conflict { base, files }),
            Some(output) => return Err(problem!(GitRefused, "git-refused", output)),
            None => {}
        }
        match self.checkout_of(&target).await? {
            Some(top) => Self { shell: self.shell.clone(), top }.merge(&branch).await?,
            None => {
                // With no checkout to merge in, the base can only move forward.
                self.merge(&base).await?;
                self.git().act(["fetch", "--quiet", ".", &format!("refs/heads/{branch}:{target}")]).await?;
            }
        }
        Ok(Homecoming::Merged { base })
    }

    async fn merge(&self, branch: &str) -> Result<()> {
        if self.under_way().await?.is_some() {
            return Err(problem!(GitRefused, "git-under-way", folder = self.top.display()));
        }
        let merged =
            self.git().act(["merge", "--no-edit", "--no-autostash", "--end-of-options", branch]).await;
        // A hook that refuses the commit leaves the merge half made.
        if merged.is_err() && self.under_way().await?.is_some() {
            self.git().act(["merge", "--abort"]).await?;
        }
        merged
    }

    async fn checkout_of(&self, branch: &str) -> Result<Option<PathBuf>> {
        let (list, wanted) =
            (self.git().run(["worktree", "list", "--porcelain", "-z"]).await?, format!("branch {branch}"));
        let mut path = None;
        for field in list.fields() {
            if field == wanted.as_bytes() {
                return Ok(path);
            }
            path = field.strip_prefix(b"worktree ").map(git::path).or(path);
        }
        Ok(None)
    }
}
