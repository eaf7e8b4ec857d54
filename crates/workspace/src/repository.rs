//! A checkout as a whole: its branches, a commit and a push. Other files add to [`Repository`].

use std::path::{Path, PathBuf};

use holdpoint_protocol::review::Operation;
use holdpoint_protocol::{Result, problem};
use holdpoint_settings::Env;

use super::git::Git;
use super::status::Status;

pub struct Repository {
    pub(super) shell: Env,
    pub top: PathBuf,
}

impl Repository {
    /// The one that `folder` lies in.
    pub async fn around(shell: Env, folder: &Path) -> Result<Option<Self>> {
        Ok(Git::new(&shell, folder).top().await?.map(|top| Self { shell, top }))
    }

    pub(super) fn git(&self) -> Git<'_> {
        Git::new(&self.shell, &self.top)
    }

    /// The local ones, most recently changed first.
    pub async fn branches(&self) -> Result<Vec<String>> {
        let list = [
            "for-each-ref",
            "--sort=-committerdate",
            "--count=500",
            "--format=%(refname:lstrip=2)",
            "refs/heads",
        ];
        Ok(self.git().ask(list).await?.unwrap_or_default().lines().map(str::to_owned).collect())
    }

    /// The remote's default branch, or else a local one with a usual name.
    pub async fn main_branch(&self) -> Result<Option<String>> {
        let of_remote =
            self.git().ask(["symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD"]).await?;
        let branches = self.branches().await?;
        let usual = ["main", "master", "trunk", "develop"]
            .into_iter()
            .find(|name| branches.iter().any(|it| it == name));
        Ok(of_remote.or(usual.map(str::to_owned)))
    }

    pub(super) async fn under_way(&self) -> Result<Option<Operation>> {
        use Operation::*;
        let marks = ["rebase-merge", "rebase-apply", "MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"];
        let mut marks =
            self.git().own_files(marks).await?.into_iter().zip([Rebase, Rebase, Merge, CherryPick, Revert]);
        Ok(marks.find(|(mark, _)| mark.exists()).map(|(_, operation)| operation))
    }

    /// `staged_version` is that of the listing that the user saw.
    pub async fn commit(&self, message: &str, staged_version: &str) -> Result<()> {
        if Status::read(self.git(), &[]).await?.staged_version() != staged_version {
            return Err(problem!(ChangedSince, "staging-changed"));
        }
        self.git().fed(message.as_bytes()).act(["commit", "--quiet", "--file=-"]).await
    }

    /// Pushes the branch under its own name. `commit` is the one that the user saw.
    pub async fn push(&self, commit: &str) -> Result<()> {
        let (branch, remote) = self.branch_and_remote().await?;
        if self.git().head().await?.as_deref() != Some(commit) {
            return Err(problem!(ChangedSince, "branch-moved"));
        }
        let has_upstream = self.setting(&format!("branch.{branch}.merge")).await?.is_some();
        // Named in full, so that no setting of the remote's can force it or push other branches.
        let refspec = format!("refs/heads/{branch}:refs/heads/{branch}");
        let upstream = (!has_upstream).then_some("--set-upstream");
        self.git().act(["push"].into_iter().chain(upstream).chain(["--", &remote, &refspec])).await
    }

    /// The remote is the one that `git push` would choose.
    pub(super) async fn branch_and_remote(&self) -> Result<(String, String)> {
        let branch = self.git().ask(["branch", "--show-current"]).await?.filter(|name| !name.is_empty());
        let branch = branch.ok_or_else(|| problem!(NoRemote, "no-branch"))?;
        let remotes = self.git().ask(["remote"]).await?.unwrap_or_default();
        for key in
            [&format!("branch.{branch}.pushRemote"), "remote.pushDefault", &format!("branch.{branch}.remote")]
        {
            if let Some(remote) = self.setting(key).await?.filter(|remote| remote != ".") {
                return Ok((branch, remote));
            }
        }
        let remote = remotes.lines().find(|name| *name == "origin").or(remotes.lines().next());
        Ok((branch, remote.ok_or_else(|| problem!(NoRemote, "no-remote"))?.to_owned()))
    }

    pub(super) async fn setting(&self, key: &str) -> Result<Option<String>> {
        self.git().ask(["config", "--get", key]).await
    }
}
