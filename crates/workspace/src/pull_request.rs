//! What git knows of a branch's pull request: where the branch goes, and the page of the forge's own form.

use std::process::Stdio;
use std::time::Duration;

use holdpoint_protocol::{Result, problem};
use tokio::process::Command;

use super::Repository;
use super::forge::RemoteAddress;

const SSH_TIMEOUT: Duration = Duration::from_secs(20);

impl Repository {
    /// Returns the form for a new pull request.
    pub async fn pull_request_page(&self, base: Option<&str>) -> Result<String> {
        let branch = self.branch().await?;
        for mut address in self.push_remote_addresses().await? {
            if address.may_be_ssh_alias() {
                let Some(host) = self.ssh_host_name(&address.host).await? else { continue };
                address.host = host;
            }
            if let Some(page) = address.pull_request_form(&branch, base) {
                return Ok(page.into());
            }
        }
        Err(problem!(NoRemote, "no-forge"))
    }

    /// Returns each host and path under which a forge may know the repository that the branch is pushed to.
    pub async fn push_addresses(&self) -> Result<Vec<(String, String)>> {
        let mut found = Vec::new();
        for mut address in self.push_remote_addresses().await? {
            let written = address.host_and_path();
            if address.may_be_ssh_alias()
                && let Some(host) = self.ssh_host_name(&address.host).await?
            {
                address.host = host;
            }
            for place in [address.host_and_path(), written] {
                if !found.contains(&place) {
                    found.push(place);
                }
            }
        }
        Ok(found)
    }

    /// Whether a remote leads to the repository with this path, and `gh repo set-default` has not chosen the fork.
    pub async fn contributes_to(&self, path: &str) -> Result<bool> {
        let settings = self.remote_settings().await?;
        let own = settings.push_remote(&self.branch().await?)?;
        if settings.get(format!("remote.{own}.gh-resolved")) == Some("base") {
            return Ok(false);
        }
        let urls =
            settings.remotes().into_iter().filter_map(|name| settings.get(format!("remote.{name}.url")));
        Ok(urls
            .filter_map(RemoteAddress::parse)
            .any(|address| address.host_and_path().1.eq_ignore_ascii_case(path)))
    }

    /// Whether the branch has been pushed, and is not the main one.
    pub async fn may_have_pull_request(&self) -> Result<bool> {
        let Some(branch) = self.git().branch().await? else { return Ok(false) };
        if self.push_state().await?.unpushed.is_none() {
            return Ok(false);
        }
        let Some(main) = self.main_branch().await? else { return Ok(true) };
        Ok(self.name_on_remote(&main).await? != Some(branch))
    }

    /// Returns `main` for both `main` and `origin/main`, and none for a branch that no remote is known to have.
    pub async fn name_on_remote(&self, base: &str) -> Result<Option<String>> {
        let settings = self.remote_settings().await?;
        for remote in settings.remotes() {
            let name = base.strip_prefix(&format!("{remote}/")).unwrap_or(base);
            if self.git().reference(&format!("refs/remotes/{remote}/{name}")).await?.is_some() {
                return Ok(Some(name.to_owned()));
            }
        }
        Ok(None)
    }

    /// Returns whether the checkout's history has this commit of the forge's. One that git lacks is fetched, so that
    /// git can tell which of the local commits it holds.
    pub async fn fetch_and_find(&self, commit: &str) -> Result<bool> {
        if !commit.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Ok(false);
        }
        let (git, settings) = (self.git(), self.remote_settings().await?);
        if git.ask(["cat-file", "-e", commit]).await?.is_none()
            && let Ok(remote) = settings.push_remote(&git.branch().await?.unwrap_or_default())
        {
            let fetch = ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules"];
            // Without it, more commits are listed as lost than are.
            let _ = git.change(fetch).args(["--", remote, commit]).without_grace().run().await;
        }
        git.is_ancestor(commit, "HEAD").await
    }

    pub async fn branch(&self) -> Result<String> {
        self.git().required_branch().await
    }

    pub async fn head_commit(&self) -> Result<Option<String>> {
        self.git().head().await
    }

    async fn push_remote_addresses(&self) -> Result<Vec<RemoteAddress>> {
        let settings = self.remote_settings().await?;
        let remote = settings.push_remote(&self.branch().await?)?;
        // Git applies `insteadOf` to the first address. The second helps where that leads to a mirror.
        let rewritten = self.git().ask(["remote", "get-url", "--push", "--", remote]).await?;
        let written =
            ["pushurl", "url"].iter().find_map(|key| settings.get(format!("remote.{remote}.{key}")));
        let addresses = [rewritten.as_deref(), Some(written.unwrap_or(remote))];
        Ok(addresses.into_iter().flatten().filter_map(RemoteAddress::parse).collect())
    }

    /// Asks the ssh that git would use which host a name stands for. `-G` makes no connection.
    async fn ssh_host_name(&self, alias: &str) -> Result<Option<String>> {
        let shell = &self.git().runner.shell;
        let configured = self.git().setting("core.sshCommand").await?;
        let ssh = match shell.filled("GIT_SSH_COMMAND").or(configured.as_deref()) {
            // `RemoteAddress` takes no host with a character that a shell would read.
            Some(line) => holdpoint_platform::shell_command(&format!("{line} -G {alias}"), None),
            None => {
                let mut ssh = Command::new(shell.filled("GIT_SSH").unwrap_or("ssh"));
                ssh.args(["-G", alias]);
                ssh
            }
        };
        let settings = self.output_of(ssh).await.unwrap_or_default();
        Ok(settings.lines().find_map(|line| line.strip_prefix("hostname ")).map(str::to_lowercase))
    }

    /// Returns none if the program is missing or fails.
    async fn output_of(&self, mut command: Command) -> Option<String> {
        command.current_dir(&self.top).env_clear().envs(self.git().runner.shell.iter());
        command.stdin(Stdio::null()).kill_on_drop(true);
        let output = tokio::time::timeout(SSH_TIMEOUT, command.output()).await.ok()?.ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    }
}
