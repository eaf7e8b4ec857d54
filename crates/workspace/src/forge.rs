//! Turns a remote's address into the form for a new pull request, on the forges that an address gives away.

use url::Url;

#[derive(Clone, Copy)]
enum Forge {
    /// Gitea and Forgejo use the same path.
    GitHub,
    GitLab,
    BitbucketCloud,
    BitbucketServer,
    AzureDevOps,
}

/// Each public host, with the host of its web pages.
const PUBLIC_HOSTS: [(&str, &str, Forge); 12] = [
    ("github.com", "github.com", Forge::GitHub),
    ("www.github.com", "github.com", Forge::GitHub),
    ("ssh.github.com", "github.com", Forge::GitHub),
    ("codeberg.org", "codeberg.org", Forge::GitHub),
    ("gitlab.com", "gitlab.com", Forge::GitLab),
    ("www.gitlab.com", "gitlab.com", Forge::GitLab),
    ("altssh.gitlab.com", "gitlab.com", Forge::GitLab),
    ("bitbucket.org", "bitbucket.org", Forge::BitbucketCloud),
    ("altssh.bitbucket.org", "bitbucket.org", Forge::BitbucketCloud),
    ("dev.azure.com", "dev.azure.com", Forge::AzureDevOps),
    ("ssh.dev.azure.com", "dev.azure.com", Forge::AzureDevOps),
    ("vs-ssh.visualstudio.com", "dev.azure.com", Forge::AzureDevOps),
];

/// A remote's address, without its user name and password.
pub(super) struct RemoteAddress {
    pub host: String,
    is_ssh: bool,
    /// The scheme, host and port, if the address is a web address.
    web_origin: Option<String>,
    /// The segments of the path, percent-encoded and without `.git` at the end.
    path: Vec<String>,
}

impl RemoteAddress {
    /// Returns none for a local path, and for an address that needs a remote helper.
    pub fn parse(address: &str) -> Option<Self> {
        let url = if address.contains("://") { Url::parse(address).ok()? } else { parse_scp_form(address)? };
        let (is_ssh, web_origin) = match url.scheme() {
            "http" | "https" => (false, Some(url.origin().ascii_serialization())),
            "ssh" | "git+ssh" | "ssh+git" => (true, None),
            "git" => (false, None),
            _ => return None,
        };
        let host = url.host_str()?.to_lowercase();
        let is_plain = |sign: char| sign.is_ascii_alphanumeric() || "-._".contains(sign);
        if web_origin.is_none() && (host.starts_with('-') || !host.chars().all(is_plain)) {
            return None;
        }
        let path = url.path().trim_end_matches('/');
        let path = path.strip_suffix(".git").unwrap_or(path).split('/').filter(|segment| !segment.is_empty());
        Some(Self { host, is_ssh, web_origin, path: path.map(str::to_owned).collect() })
    }

    pub fn may_be_ssh_alias(&self) -> bool {
        self.is_ssh && PUBLIC_HOSTS.iter().all(|(host, ..)| *host != self.host)
    }

    /// Returns the host as `gh` and `glab` know it, and the repository's path.
    pub fn host_and_path(&self) -> (String, String) {
        let public =
            PUBLIC_HOSTS.iter().find(|(host, ..)| *host == self.host).map(|(_, web_host, _)| *web_host);
        let with_port = self.web_origin.as_deref().and_then(|origin| Some(origin.split_once("://")?.1));
        (public.or(with_port).unwrap_or(&self.host).to_owned(), self.path.join("/"))
    }

    /// Returns none where the page would be a guess.
    pub fn pull_request_form(&self, branch: &str, base: Option<&str>) -> Option<Url> {
        let (forge, origin) = self.forge()?;
        let mut page = Url::parse(&format!("{origin}/{}", self.repository_path(forge)?)).ok()?;
        let (path, source, target, prefix) = match forge {
            Forge::GitHub => {
                let compared = base.map_or(branch.to_owned(), |base| format!("{base}...{branch}"));
                page.path_segments_mut().ok()?.push("compare").extend(compared.split('/'));
                page.set_query(Some("expand=1"));
                return Some(page);
            }
            Forge::GitLab => {
                ("-/merge_requests/new", "merge_request[source_branch]", "merge_request[target_branch]", "")
            }
            Forge::BitbucketCloud => ("pull-requests/new", "source", "dest", ""),
            Forge::BitbucketServer => {
                page.set_query(Some("create"));
                ("pull-requests", "sourceBranch", "targetBranch", "refs/heads/")
            }
            Forge::AzureDevOps => ("pullrequestcreate", "sourceRef", "targetRef", ""),
        };
        page.path_segments_mut().ok()?.extend(path.split('/'));
        page.query_pairs_mut().append_pair(source, &format!("{prefix}{branch}"));
        page.query_pairs_mut().extend_pairs(base.map(|base| (target, format!("{prefix}{base}"))));
        Some(page)
    }

    /// Returns the kind of forge, and the origin of its web pages.
    fn forge(&self) -> Option<(Forge, String)> {
        if let Some((_, web_host, forge)) = PUBLIC_HOSTS.iter().find(|(host, ..)| *host == self.host) {
            return Some((*forge, format!("https://{web_host}")));
        }
        let labels = Vec::from_iter(self.host.split('.'));
        // An ssh alias that nothing resolves, such as `github.com-work`, is no domain.
        let is_domain = labels.len() > 1 && labels.last()?.chars().all(|sign| sign.is_ascii_alphabetic());
        let is_web = self.web_origin.is_some();
        let forge = match (&labels[..], &self.segments()[..]) {
            _ if !is_web && !is_domain => return None,
            (["github" | "gitea" | "forgejo", ..] | [_, "ghe", "com"], _) => Forge::GitHub,
            (["gitlab", ..], _) => Forge::GitLab,
            // Over ssh, these two do not tell where their web pages are.
            (_, [.., "_git", _]) if is_web => Forge::AzureDevOps,
            (_, [.., "scm", _, _]) if is_web => Forge::BitbucketServer,
            _ => return None,
        };
        Some((forge, self.web_origin.clone().unwrap_or_else(|| format!("https://{}", self.host))))
    }

    /// Returns the path of the repository's own web page.
    fn repository_path(&self, forge: Forge) -> Option<String> {
        let segments = self.segments();
        let path = match (forge, &segments[..]) {
            (Forge::AzureDevOps, ["v3", organization, project, name]) if self.is_ssh => {
                vec![*organization, project, "_git", name]
            }
            (Forge::AzureDevOps, [.., "_git", _]) if !self.is_ssh => segments,
            (Forge::BitbucketServer, [context @ .., "scm", project, name]) => {
                let owner = project.strip_prefix('~').map_or(["projects", project], |user| ["users", user]);
                [context, &owner, &["repos", name]].concat()
            }
            (_, [first, ..]) if first.starts_with('~') => return None,
            (Forge::GitHub | Forge::BitbucketCloud, [_, _]) | (Forge::GitLab, [_, _, ..]) => segments,
            _ => return None,
        };
        Some(path.join("/"))
    }

    fn segments(&self) -> Vec<&str> {
        self.path.iter().map(String::as_str).collect()
    }
}

/// Reads `user@host:path` and `[user@host:port]:path`. With a slash before the colon, it is a local path.
fn parse_scp_form(address: &str) -> Option<Url> {
    let (host, path) = match address.strip_prefix('[') {
        Some(bracketed) => bracketed.split_once("]:")?,
        None => address.split_once(':')?,
    };
    // Two colons name a remote helper, and one letter is a drive on Windows.
    if host.contains('/') || path.starts_with(':') || host.len() == 1 {
        return None;
    }
    let mut url = Url::parse(&format!("ssh://{host}/")).ok()?;
    url.set_path(path);
    Some(url)
}
