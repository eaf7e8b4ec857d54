//! The web page for a branch's pull request.

use std::process::Stdio;
use std::time::Duration;

use holdpoint_protocol::{Result, problem};
use url::Url;

use super::Repository;

const PATIENCE: Duration = Duration::from_secs(20);

impl Repository {
    /// That of the open one if `gh` or `glab` knows of any, and else the form for a new one. Nothing is created.
    pub async fn pull_request_page(&self, base: Option<&str>) -> Result<String> {
        let (branch, remote) = self.branch_and_remote().await?;
        let address = self.setting(&format!("remote.{remote}.url")).await?.unwrap_or(remote);
        let base_flag = base.map(|base| format!("--base={base}"));
        let create = Vec::from_iter(["pr", "create", "--web"].into_iter().chain(base_flag.as_deref()));
        let tries: [(_, &[&str]); 3] = [
            ("gh", &["pr", "view", "--json=url,state", "--jq=select(.state == \"OPEN\").url"]),
            ("gh", &create),
            ("glab", &["mr", "view", "--output=json"]),
        ];
        for (tool, arguments) in tries {
            if let Some(page) = self.page_from(tool, arguments).await {
                return Ok(page);
            }
        }
        form_page(&address, &branch, base).map(String::from).ok_or_else(|| problem!(NoRemote, "no-forge"))
    }

    /// None if the tool is missing, is not signed in, or does not know the remote.
    async fn page_from(&self, tool: &str, arguments: &[&str]) -> Option<String> {
        let mut command = tokio::process::Command::new(tool);
        command.args(arguments).current_dir(&self.top).env_clear().envs(self.shell.iter());
        // The browser is on the window's machine, so the tool only prints the address.
        command
            .env("GH_BROWSER", "echo")
            .env("GH_PROMPT_DISABLED", "1")
            .stdin(Stdio::null())
            .kill_on_drop(true);
        let output = tokio::time::timeout(PATIENCE, command.output()).await.ok()?.ok()?;
        let said = String::from_utf8_lossy(&output.stdout);
        let of_json = serde_json::from_str::<serde_json::Value>(&said).unwrap_or_default();
        let page = of_json["web_url"].as_str().or(said.lines().last())?.trim();
        (output.status.success() && page.starts_with("http")).then(|| page.to_owned())
    }
}

/// From the remote's address, without its credentials.
fn form_page(address: &str, branch: &str, base: Option<&str>) -> Option<Url> {
    // `git@host:team/shop.git` is no URL.
    let as_url = if address.contains("://") {
        address.to_owned()
    } else {
        format!("ssh://{}", address.replacen(':', "/", 1))
    };
    let remote = Url::parse(&as_url).ok()?;
    let host = remote
        .host_str()
        .filter(|host| !host.is_empty() && !host.starts_with('.') && address.contains(':'))?;
    let is_web = remote.scheme().starts_with("http");
    let origin = if is_web { remote.origin().ascii_serialization() } else { format!("https://{host}") };
    let mut page =
        Url::parse(&(origin + remote.path().trim_end_matches('/').trim_end_matches(".git"))).ok()?;
    let compared = base.map_or(branch.to_owned(), |base| format!("{base}...{branch}"));
    let (path, query) = if host.contains("gitlab") {
        let target = base.map(|base| ("merge_request[target_branch]", base));
        ("-/merge_requests/new".to_owned(), [Some(("merge_request[source_branch]", branch)), target])
    } else if host.contains("bitbucket") {
        ("pull-requests/new".to_owned(), [Some(("source", branch)), base.map(|base| ("dest", base))])
    } else {
        (format!("compare/{compared}"), [Some(("expand", "1")), None])
    };
    page.path_segments_mut().ok()?.extend(path.split('/'));
    page.query_pairs_mut().extend_pairs(query.into_iter().flatten());
    Some(page)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_a_remote_gives_its_page() {
        for (address, wanted) in [
            (
                "git@github.com:team/shop.git",
                Some("https://github.com/team/shop/compare/main...fix/%231?expand=1"),
            ),
            (
                "https://me:token@git.example:8443/shop/",
                Some("https://git.example:8443/shop/compare/main...fix/%231?expand=1"),
            ),
            (
                "ssh://git@bitbucket.org:22/team/shop.git",
                Some("https://bitbucket.org/team/shop/pull-requests/new?source=fix%2F%231&dest=main"),
            ),
            ("/srv/git/shop.git", None),
            ("../shop", None),
            ("file:///srv/shop", None),
        ] {
            assert_eq!(
                form_page(address, "fix/#1", Some("main")).map(String::from).as_deref(),
                wanted,
                "{address}"
            );
        }
        let page = form_page("git@gitlab.example:a/b/c.git", "fix", None).unwrap();
        assert_eq!(
            page.as_str(),
            "https://gitlab.example/a/b/c/-/merge_requests/new?merge_request%5Bsource_branch%5D=fix"
        );
    }
}
