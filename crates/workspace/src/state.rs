//! A quick look at a repository, for the built-in classifier's record.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use holdpoint_protocol::Result;

use super::git::{Git, GitRunner};

/// An action waits for these answers, so a slow one counts as unknown.
const TIME_LIMIT: Duration = Duration::from_secs(3);

/// The URLs that each remote fetches from and pushes to, without their credentials.
pub type Remotes = BTreeMap<String, Vec<String>>;

pub struct Branches {
    pub root: PathBuf,
    /// This is None with a detached head.
    pub current: Option<String>,
    /// Where a plain `git push` goes, such as `origin/main`.
    pub pushes_to: Option<String>,
    /// The default branch of the remote that it pushes to, or else of the first remote that names one.
    pub default: Option<String>,
}

/// Paths from the repository's root. A folder that is untracked or ignored as a whole ends in a slash.
#[derive(Default)]
pub struct Uncommitted {
    pub changed: Vec<String>,
    pub untracked: Vec<String>,
    pub ignored: Vec<String>,
}

/// Outside a repository there are none.
pub async fn remotes(runner: &GitRunner, folder: &Path) -> Result<Remotes> {
    let git = runner.at(folder);
    in_time(git, async {
        let mut remotes = Remotes::new();
        let output = match git.run(["remote", "--verbose"]).await {
            Err(_) if git.top().await?.is_none() => return Ok(remotes),
            output => output?,
        };
        for line in String::from_utf8_lossy(&output.bytes).lines() {
            let Some((name, rest)) = line.split_once('\t') else { continue };
            let url = without_credentials(rest.rsplit_once(" (").map_or(rest, |(url, _)| url));
            let urls = remotes.entry(name.to_owned()).or_default();
            if !urls.contains(&url) {
                urls.push(url);
            }
        }
        Ok(remotes)
    })
    .await
}

fn without_credentials(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://") else { return url.to_owned() };
    let rest = rest.split(['?', '#']).next().unwrap_or_default();
    let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    format!("{scheme}://{}{path}", authority.rsplit('@').next().unwrap_or_default())
}

/// Returns None outside a repository.
pub async fn branches(runner: &GitRunner, folder: &Path) -> Result<Option<Branches>> {
    let git = runner.at(folder);
    in_time(git, async {
        let (root, head) = tokio::try_join!(git.top(), git.ask(["symbolic-ref", "--quiet", "HEAD"]))?;
        let Some(root) = root else { return Ok(None) };
        let format = "--format=%(push:short) %(symref:short)";
        let listed = git
            .run(["for-each-ref", format, "refs/remotes/*/HEAD"].into_iter().chain(head.as_deref()))
            .await?;
        let listed = String::from_utf8_lossy(&listed.bytes);
        let rows: Vec<_> = listed.lines().filter_map(|line| line.split_once(' ')).collect();
        let pushes_to = rows.iter().map(|(target, _)| *target).find(|target| !target.is_empty());
        let remote = |branch: &str| branch.split('/').next().map(str::to_owned);
        let defaults = rows.iter().map(|(_, default)| *default).filter(|default| !default.is_empty());
        let default = defaults.min_by_key(|default| remote(default) != pushes_to.and_then(remote));
        Ok(Some(Branches {
            root,
            current: head.map(|head| head.trim_start_matches("refs/heads/").to_owned()),
            pushes_to: pushes_to.map(str::to_owned),
            default: default.map(str::to_owned),
        }))
    })
    .await
}

pub async fn uncommitted(runner: &GitRunner, folder: &Path) -> Result<Uncommitted> {
    let options =
        ["--untracked-files=normal", "--ignored=matching", "--no-renames", "--ignore-submodules=none"];
    let git = runner.at(folder);
    let status = git.run(["status", "--porcelain", "-z"].into_iter().chain(options));
    let mut files = Uncommitted::default();
    for line in in_time(git, status).await?.text_fields() {
        match line.split_at_checked(3) {
            Some(("?? ", path)) => files.untracked.push(path.to_owned()),
            Some(("!! ", path)) => files.ignored.push(path.to_owned()),
            Some((_, path)) => files.changed.push(path.to_owned()),
            None => {}
        }
    }
    Ok(files)
}

async fn in_time<T>(git: Git<'_>, work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(TIME_LIMIT, work).await.map_err(|_| git.timed_out(TIME_LIMIT))?
}
