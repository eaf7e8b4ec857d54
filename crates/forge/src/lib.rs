//! Pull requests on GitHub and GitLab, through the user's own `gh` or `glab`. Holdpoint never sees a token.

mod failure;
mod github;
mod gitlab;
mod json;
mod log;
mod output;
mod program;
mod sign_in;

use holdpoint_protocol::Result;
use holdpoint_protocol::pull_request::{
    Description, ForgeProgram, ForgeRepository, MergeMethod, PullRequest, PullRequestDetails,
};
pub use program::Programs;

/// One repository on a forge.
pub struct Forge<'a> {
    programs: &'a Programs,
    repository: &'a ForgeRepository,
}

pub struct RepositoryInfo {
    /// The path as the forge spells it today, which a remote's address need not.
    pub path: String,
    pub default_branch: String,
    /// The path of the repository that this one is a fork of.
    pub parent: Option<String>,
    pub merge_methods: Vec<MergeMethod>,
}

/// A branch, and the path of the repository that it is pushed to.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub path: &'a str,
    pub branch: &'a str,
}

/// A pull request of a branch, open or not.
pub struct Found {
    pub number: u32,
    pub is_open: bool,
    pub commit: String,
}

impl Programs {
    pub fn at<'a>(&'a self, repository: &'a ForgeRepository) -> Forge<'a> {
        Forge { programs: self, repository }
    }
}

impl Forge<'_> {
    pub async fn info(&self) -> Result<RepositoryInfo> {
        match self.repository.program {
            ForgeProgram::Gh => github::info(self).await,
            ForgeProgram::Glab => gitlab::info(self).await,
        }
    }

    /// Leaves out those from a branch of the same name in somebody else's fork.
    pub async fn find(&self, source: Source<'_>) -> Result<Vec<Found>> {
        match self.repository.program {
            ForgeProgram::Gh => github::find(self, source).await,
            ForgeProgram::Glab => gitlab::find(self, source).await,
        }
    }

    /// Returns the new pull request's number. It pushes nothing.
    pub async fn create(&self, source: Source<'_>, base: &str, description: &Description) -> Result<u32> {
        match self.repository.program {
            ForgeProgram::Gh => github::create(self, source, base, description).await,
            ForgeProgram::Glab => gitlab::create(self, source, base, description).await,
        }
    }

    pub async fn read(&self, number: u32) -> Result<(PullRequest, PullRequestDetails)> {
        let (request, mut details) = match self.repository.program {
            ForgeProgram::Gh => github::read(self, number).await?,
            ForgeProgram::Glab => gitlab::read(self, number).await?,
        };
        details.checks.sort_by_key(|check| check.state);
        Ok((request, details))
    }

    /// Returns the part of a check's log that tells why it failed, as plain text.
    pub async fn log(&self, log_path: &str) -> Result<String> {
        let whole = match self.repository.program {
            ForgeProgram::Gh => github::log(self, log_path).await?,
            ForgeProgram::Glab => self.run(&["api", "--hostname", self.host(), log_path], "").await?,
        };
        Ok(log::excerpt(&whole))
    }

    /// The forge refuses unless the pull request ends in `commit`. A success may also mean that it was queued.
    pub async fn merge(&self, number: u32, commit: &str, method: MergeMethod) -> Result<()> {
        match self.repository.program {
            ForgeProgram::Gh => github::merge(self, number, commit, method).await,
            ForgeProgram::Glab => gitlab::merge(self, number, commit, method).await,
        }
    }

    fn host(&self) -> &str {
        &self.repository.host
    }
}
