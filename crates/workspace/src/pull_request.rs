//! Finds the web page for a branch's pull request.

use std::process::Stdio;
use std::time::Duration;

use holdpoint_protocol::{Result, problem};
use tokio::process::Command;

use super::Repository;
use super::forge::RemoteAddress;

const TOOL_TIMEOUT: Duration = Duration::from_secs(20);

impl Repository {
    /// Returns the page of the open pull request if `gh` or `glab` knows of one, and else the form for a new
    /// one. Nothing is created.
    pub async fn pull_request_page(&self, base: Option<&str>) -> Result<String> {
        let (branch, settings) = (self.git().required_branch().await?, self.remote_settings().await?);
        let remote = settings.push_remote(&branch)?;
        if let Some(page) = self.page_from_tools(base).await {
            return Ok(page);
        }
        // Git applies `insteadOf` to the first address. The second helps where that leads to a mirror.
        let rewritten = self.git().ask(["remote", "get-url", "--push", "--", remote]).await?;
        let written =
            ["pushurl", "url"].iter().find_map(|key| settings.get(format!("remote.{remote}.{key}")));
        for address in [rewritten.as_deref(), Some(written.unwrap_or(remote))].into_iter().flatten() {
            let Some(mut address) = RemoteAddress::parse(address) else { continue };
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

    async fn page_from_tools(&self, base: Option<&str>) -> Option<String> {
        let base_flag = base.map(|base| format!("--base={base}"));
        let view = vec!["pr", "view", "--json=url,state", "--jq=select(.state == \"OPEN\").url"];
        let create = Vec::from_iter(["pr", "create", "--web"].into_iter().chain(base_flag.as_deref()));
        for arguments in [view, create] {
            let mut gh = Command::new("gh");
            gh.args(arguments);
            let output = self.output_of(gh).await.unwrap_or_default();
            if let Some(page) = output.lines().last().and_then(web_page) {
                return Some(page);
            }
        }
        let mut glab = Command::new("glab");
        glab.args(["mr", "view", "--output=json"]);
        let request: serde_json::Value = serde_json::from_str(&self.output_of(glab).await?).ok()?;
        let is_over = matches!(request["state"].as_str(), Some("merged" | "closed"));
        request["web_url"].as_str().filter(|_| !is_over).and_then(web_page)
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

    /// Returns none if the program is missing or fails, as a tool does that is not signed in.
    async fn output_of(&self, mut command: Command) -> Option<String> {
        command.current_dir(&self.top).env_clear().envs(self.git().runner.shell.iter());
        // The browser is on the window's machine, so `gh` only prints the address.
        command.env("GH_BROWSER", "echo").env("GH_PROMPT_DISABLED", "1");
        command.stdin(Stdio::null()).kill_on_drop(true);
        let output = tokio::time::timeout(TOOL_TIMEOUT, command.output()).await.ok()?.ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

fn web_page(line: &str) -> Option<String> {
    let page = line.trim();
    (page.starts_with("https://") || page.starts_with("http://")).then(|| page.to_owned())
}
