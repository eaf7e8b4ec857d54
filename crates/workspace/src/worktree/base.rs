//! Finds the commit that a new worktree starts from, with what the base's remote has gained since the last fetch.

use std::time::Duration;

use holdpoint_protocol::{Result, Text, text};

use crate::git::Git;

const FETCH_TIMEOUT: Duration = Duration::from_secs(15);

/// The remote branch that a base follows, or is.
struct Upstream {
    remote: String,
    /// Its full name on the remote.
    branch: String,
    /// The reference in which git notes where it is.
    tracking: String,
}

impl Git<'_> {
    /// Returns the commit that the base's remote branch had at the last fetch.
    pub(crate) async fn upstream_tip(self, base: &str) -> Result<Option<String>> {
        match self.upstream_of(base).await? {
            Some(upstream) => self.reference(&upstream.tracking).await,
            None => Ok(None),
        }
    }

    async fn upstream_of(self, branch: &str) -> Result<Option<Upstream>> {
        let name = format!("refs/heads/{branch}");
        let format = "--format=%(refname) %(upstream:remotename) %(upstream:remoteref) %(upstream)";
        let listed = self.ask(["for-each-ref", "--count=1", format, &name]).await?.unwrap_or_default();
        match Vec::from_iter(listed.split(' '))[..] {
            [found, remote, branch, tracking] if found == name && tracking.starts_with("refs/remotes/") => {
                Ok(Some(Upstream { remote: remote.into(), branch: branch.into(), tracking: tracking.into() }))
            }
            _ => self.remote_branch_named(branch).await,
        }
    }

    /// Finds the remote branch for a branch that was pushed with no `--set-upstream`, and for a name such as
    /// `origin/main`.
    async fn remote_branch_named(self, name: &str) -> Result<Option<Upstream>> {
        let (remote, branch) = match name.split_once('/') {
            Some(parts) if self.branch_tip(name).await?.is_none() => parts,
            _ => ("origin", name),
        };
        let tracking = format!("refs/remotes/{remote}/{branch}");
        let is_known = self.reference(&tracking).await?.is_some();
        Ok(is_known.then(|| Upstream {
            remote: remote.into(),
            branch: format!("refs/heads/{branch}"),
            tracking,
        }))
    }
}

/// Returns the newer of the base's own commit and its remote's, and a warning if that may be out of date.
///
/// Commits that only the local base has are never left out. The local base itself does not move.
pub(super) async fn fresh_commit(git: Git<'_>, base: &str, local: String) -> Result<(String, Option<Text>)> {
    let Some(upstream) = git.upstream_of(base).await? else { return Ok((local, None)) };
    let name = upstream.tracking.trim_start_matches("refs/remotes/");
    let warning = fetch(git, &upstream).await.err().map(|cause| text!("worktree-not-fetched", name, cause));
    let Some(remote) = git.reference(&upstream.tracking).await? else { return Ok((local, warning)) };
    if remote == local || git.is_ancestor(&local, &remote).await? {
        Ok((remote, warning))
    } else if git.is_ancestor(&remote, &local).await? {
        Ok((local, warning))
    } else {
        Ok((local, warning.or_else(|| Some(text!("worktree-base-diverged", base, name)))))
    }
}

async fn fetch(git: Git<'_>, Upstream { remote, branch, tracking }: &Upstream) -> Result<(), Text> {
    let refspec = format!("+{branch}:{tracking}");
    let options = ["--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-maintenance"];
    let fetch = || {
        git.change(["fetch", "--quiet"]).args(options).args(["--", remote, &refspec]).without_grace().run()
    };
    let attempts = async {
        match fetch().await {
            // Another fetch, such as the next worktree's, has moved the reference at the same moment.
            Err(problem) if problem.message.en.contains(tracking.as_str()) => fetch().await,
            outcome => outcome,
        }
    };
    match tokio::time::timeout(FETCH_TIMEOUT, attempts).await {
        Ok(outcome) => outcome.map_err(|problem| problem.message),
        Err(_) => Err(text!("worktree-fetch-slow", seconds = FETCH_TIMEOUT.as_secs())),
    }
}
