//! One checkout of a repository. The other files of this crate add their actions to [`Repository`].

use std::path::{Path, PathBuf};

use holdpoint_protocol::review::Operation;
use holdpoint_protocol::{Result, problem};

use super::git::{Git, GitRunner};

pub struct Repository {
    runner: GitRunner,
    /// The top folder of the checkout.
    pub top: PathBuf,
}

impl Repository {
    /// Returns the checkout that `folder` lies in.
    pub async fn around(runner: GitRunner, folder: &Path) -> Result<Option<Self>> {
        Ok(runner.at(folder).top().await?.map(|top| Self { runner, top }))
    }

    pub(super) fn git(&self) -> Git<'_> {
        self.runner.at(&self.top)
    }

    /// Returns the current branch, and fails unless it is still at the commit that the user saw.
    pub(super) async fn branch_as_shown(&self, commit: &str) -> Result<String> {
        let branch = self.git().required_branch().await?;
        if self.git().head().await?.as_deref() != Some(commit) {
            return Err(problem!(ChangedSince, "branch-moved"));
        }
        Ok(branch)
    }
}

impl Git<'_> {
    /// Returns the operation that has stopped in this checkout, and waits to be finished or aborted.
    pub(super) async fn operation_under_way(self) -> Result<Option<Operation>> {
        let heads = self.with_input(b"MERGE_HEAD\nCHERRY_PICK_HEAD\nREVERT_HEAD\n");
        let (heads, git_dir) = tokio::try_join!(
            heads.run(["cat-file", "--batch-check=found"]),
            self.run(["rev-parse", "--absolute-git-dir"]),
        )?;
        // Git has no command that tells of a rebase. Its own prompt script looks for these folders too.
        let git_dir = git_dir.path();
        if git_dir.join("rebase-apply/applying").exists() {
            return Ok(Some(Operation::Am));
        }
        if git_dir.join("rebase-merge").exists() || git_dir.join("rebase-apply").exists() {
            return Ok(Some(Operation::Rebase));
        }
        let position = heads.text().lines().position(|line| line == "found");
        let operations = [Operation::Merge, Operation::CherryPick, Operation::Revert];
        Ok(position.and_then(|position| operations.get(position).copied()))
    }
}
