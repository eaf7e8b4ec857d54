//! Branches and the checkouts that have them. Git always gets a branch's full name, because a tag
//! with the same short name would win.

use std::path::{Path, PathBuf};

use holdpoint_protocol::{Result, problem};

use super::git::{self, Git, GitRunner};
use super::{Repository, worktree};

const USUAL_MAIN_BRANCHES: [&str; 4] = ["main", "master", "trunk", "develop"];

/// Returns none outside a repository, and with a detached head.
pub async fn current_branch(runner: &GitRunner, folder: &Path) -> Option<String> {
    runner.at(folder).branch().await.ok().flatten()
}

/// An entry of `git worktree list`.
#[derive(Default)]
pub(super) struct Checkout {
    pub path: PathBuf,
    pub commit: Option<String>,
    pub branch: Option<String>,
}

impl Checkout {
    /// A bare repository has no files, and neither has a checkout whose folder was deleted.
    pub fn has_files(&self) -> bool {
        self.commit.is_some() && self.path.join(".git").exists()
    }
}

impl Git<'_> {
    pub(super) async fn branch(self) -> Result<Option<String>> {
        let head = self.ask(["symbolic-ref", "--quiet", "HEAD"]).await?;
        Ok(head.and_then(|head| head.strip_prefix("refs/heads/").map(str::to_owned)))
    }

    pub(super) async fn required_branch(self) -> Result<String> {
        self.branch().await?.ok_or_else(|| problem!(NoRemote, "no-branch"))
    }

    /// Returns the commit of a reference, which is given by its full name.
    pub(super) async fn reference(self, name: &str) -> Result<Option<String>> {
        self.ask(["show-ref", "--verify", "--hash", "--", name]).await
    }

    pub(super) async fn branch_tip(self, branch: &str) -> Result<Option<String>> {
        self.reference(&format!("refs/heads/{branch}")).await
    }

    /// Returns the commit of a local branch, or else of a remote one such as `origin/main`.
    pub(super) async fn base_tip(self, base: &str) -> Result<Option<String>> {
        match self.branch_tip(base).await? {
            Some(tip) => Ok(Some(tip)),
            None => self.reference(&format!("refs/remotes/{base}")).await,
        }
    }

    pub(super) async fn is_ancestor(self, commit: &str, of: &str) -> Result<bool> {
        Ok(self.ask(["merge-base", "--is-ancestor", commit, of]).await?.is_some())
    }

    /// Returns the remote's default branch, or else a local one with a usual name.
    pub(super) async fn main_branch(self) -> Result<Option<String>> {
        for pattern in ["refs/remotes/origin/HEAD", "refs/remotes/*/HEAD"] {
            let list = ["for-each-ref", "--count=1", "--format=%(symref:lstrip=2)", pattern];
            if let Some(branch) = self.ask(list).await?.filter(|branch| !branch.is_empty()) {
                return Ok(Some(branch));
            }
        }
        for branch in USUAL_MAIN_BRANCHES {
            if self.branch_tip(branch).await?.is_some() {
                return Ok(Some(branch.to_owned()));
            }
        }
        Ok(None)
    }

    /// The main checkout, or the bare repository, comes first.
    pub(super) async fn checkouts(self) -> Result<Vec<Checkout>> {
        let list = self.run(["worktree", "list", "--porcelain", "-z"]).await?;
        let mut checkouts: Vec<Checkout> = Vec::new();
        for field in list.fields() {
            let value = |key: &str| Some(String::from_utf8_lossy(field.strip_prefix(key.as_bytes())?).into());
            if let Some(path) = field.strip_prefix(b"worktree ") {
                checkouts.push(Checkout { path: git::path(path), ..Checkout::default() });
            } else if let Some(checkout) = checkouts.last_mut() {
                checkout.commit = checkout.commit.take().or_else(|| value("HEAD "));
                checkout.branch = checkout.branch.take().or_else(|| value("branch refs/heads/"));
            }
        }
        // For a submodule, and after `--separate-git-dir`, git lists the git folder in the checkout's place.
        if let Some(main) = checkouts.first_mut().filter(|main| main.commit.is_some() && !main.has_files())
            && let Some(top) = self.main_checkout_of(&main.path).await?
        {
            main.path = top;
        }
        Ok(checkouts)
    }

    async fn main_checkout_of(self, git_dir: &Path) -> Result<Option<PathBuf>> {
        let configured = self.at(git_dir).ask(["rev-parse", "--show-toplevel"]).await?.map(PathBuf::from);
        let recorded = worktree::read_record(self).await?.and_then(|record| record.repository);
        for top in [configured, recorded, self.top().await?].into_iter().flatten().filter(|top| top.is_dir())
        {
            let found = self.at(&top).ask(["rev-parse", "--absolute-git-dir"]).await?;
            if found.is_some_and(|found| Path::new(&found) == git_dir) {
                return Ok(Some(top));
            }
        }
        Ok(None)
    }
}

impl Repository {
    /// Returns the local branches, with the most recently changed one first.
    pub async fn branches(&self) -> Result<Vec<String>> {
        let list = [
            "for-each-ref",
            "--sort=-committerdate",
            "--count=500",
            "--format=%(refname:lstrip=2)",
            "refs/heads",
        ];
        Ok(self.git().run(list).await?.text().lines().map(str::to_owned).collect())
    }

    pub async fn main_branch(&self) -> Result<Option<String>> {
        self.git().main_branch().await
    }
}
