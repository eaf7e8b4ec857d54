//! Pushing a branch under its own name, and counting what is left to push.

use holdpoint_protocol::{Result, problem};

use super::Repository;
use super::git::OUTPUT_LIMIT;

/// The settings under `remote.` and `branch.`, in the order in which git reads them.
pub(super) struct RemoteSettings(Vec<(String, String)>);

impl RemoteSettings {
    fn all(&self, key: String) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(found, _)| *found == key).map(|(_, value)| value.as_str())
    }

    pub fn get(&self, key: String) -> Option<&str> {
        self.all(key).last()
    }

    pub fn remotes(&self) -> Vec<&str> {
        let names = self.0.iter().filter_map(|(key, _)| key.strip_prefix("remote.")?.strip_suffix(".url"));
        let mut names = Vec::from_iter(names);
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Returns the remote that `git push` would choose, which may also be an address.
    pub fn push_remote(&self, branch: &str) -> Result<&str> {
        let keys = [
            format!("branch.{branch}.pushremote"),
            "remote.pushdefault".into(),
            format!("branch.{branch}.remote"),
        ];
        if let Some(remote) = keys.into_iter().filter_map(|key| self.get(key)).find(|remote| *remote != ".") {
            return Ok(remote);
        }
        match self.remotes()[..] {
            [] => Err(problem!(NoRemote, "no-remote")),
            [only] => Ok(only),
            ref several if several.contains(&"origin") => Ok("origin"),
            _ => Err(problem!(NoRemote, "several-remotes")),
        }
    }

    /// Returns the reference in which git notes where the remote's copy of the branch is. A clone that is
    /// bare, shallow or of a single branch has none.
    fn tracking_reference(&self, remote: &str, branch: &str) -> Option<String> {
        let name = format!("refs/heads/{branch}");
        let mut mapped = self.all(format!("remote.{remote}.fetch")).filter_map(|refspec| {
            let (source, destination) = refspec.trim_start_matches('+').split_once(':')?;
            let Some((before, after)) = source.split_once('*') else {
                return (source == name).then(|| destination.to_owned());
            };
            Some(destination.replacen('*', name.strip_prefix(before)?.strip_suffix(after)?, 1))
        });
        mapped.find(|reference| !reference.starts_with("refs/heads/"))
    }
}

fn usual_tracking_reference(remote: &str, branch: &str) -> String {
    format!("refs/remotes/{remote}/{branch}")
}

pub(super) struct PushState {
    pub has_remote: bool,
    /// This is none if the branch is not known to be on the remote.
    pub unpushed: Option<u32>,
}

impl Repository {
    /// `commit` is the one that the user saw.
    pub async fn push(&self, commit: &str) -> Result<()> {
        self.share_hooks().await?;
        let (branch, settings) = (self.branch_as_shown(commit).await?, self.remote_settings().await?);
        let remote = settings.push_remote(&branch)?;
        // With both names in full, no setting of the remote's can force it or push other branches.
        let refspec = format!("refs/heads/{branch}:refs/heads/{branch}");
        let has_upstream = settings.get(format!("branch.{branch}.merge")).is_some();
        let push = ["push"].into_iter().chain((!has_upstream).then_some("--set-upstream"));
        self.git().change(push.chain(["--", remote, &refspec])).with_hooks().run().await?;

        if settings.tracking_reference(remote, &branch).is_none() && settings.remotes().contains(&remote) {
            // Without this note the review would go on offering the same push. The push is done either way.
            let note = ["update-ref", &usual_tracking_reference(remote, &branch), commit];
            let _ = self.git().change(note).run().await;
        }
        Ok(())
    }

    pub async fn push_if_ahead(&self, commit: &str) -> Result<()> {
        self.branch_as_shown(commit).await?;
        if self.push_state().await?.unpushed == Some(0) { Ok(()) } else { self.push(commit).await }
    }

    /// It compares with the branch that a push would write, which need not be the upstream.
    pub(super) async fn push_state(&self) -> Result<PushState> {
        let (branch, settings) = tokio::try_join!(self.git().branch(), self.remote_settings())?;
        let mut state = PushState { has_remote: !settings.remotes().is_empty(), unpushed: None };
        if let Some(branch) = branch
            && let Ok(remote) = settings.push_remote(&branch)
        {
            let pushed = settings.tracking_reference(remote, &branch);
            let range = pushed.unwrap_or_else(|| usual_tracking_reference(remote, &branch)) + "..HEAD";
            let count = self.git().ask(["rev-list", "--count", "--end-of-options", &range, "--"]).await?;
            state = PushState { has_remote: true, unpushed: count.and_then(|count| count.parse().ok()) };
        }
        Ok(state)
    }

    pub(super) async fn remote_settings(&self) -> Result<RemoteSettings> {
        // Git fails if nothing matches.
        let list = ["config", "-z", "--get-regexp", r"^(remote|branch)\."];
        let entries = self.git().attempt(list, OUTPUT_LIMIT).await?.text_fields();
        let pairs = entries.iter().filter_map(|entry| entry.split_once('\n'));
        Ok(RemoteSettings(pairs.map(|(key, value)| (key.to_owned(), value.to_owned())).collect()))
    }
}
