//! A session's pull request, which GitLab calls a merge request.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Problem;
use crate::changes::Unsaved;

/// The user's own program, through which Holdpoint reaches a forge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ForgeProgram {
    Gh,
    Glab,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ForgeRepository {
    pub program: ForgeProgram,
    pub host: String,
    /// This is a path such as `team/shop`.
    pub path: String,
}

/// What a session's row and `holdpoint sessions show` tell of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PullRequest {
    /// The repository that it goes into.
    pub repository: ForgeRepository,
    pub number: u32,
    pub url: String,
    pub title: String,
    pub state: PullRequestState,
    pub is_draft: bool,
    pub branch: String,
    pub base: String,
    /// Its last commit on the forge.
    pub commit: String,
    pub checks: CheckCounts,
    pub unresolved_threads: u32,
    pub review: Option<ReviewDecision>,
    pub has_conflicts: bool,
    /// The base has commits that the branch lacks.
    pub is_behind: bool,
    pub read_at: Timestamp,
    /// Why it could not be read again since then.
    pub problem: Option<Problem>,
    /// Why it waits in the inbox, until the user looks at the session.
    pub news: Option<PullRequestNews>,
}

impl PullRequest {
    pub fn is_open(&self) -> bool {
        self.state == PullRequestState::Open
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum PullRequestState {
    Open,
    Merged,
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ReviewDecision {
    Approved,
    ChangesRequested,
    Required,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PullRequestNews {
    CheckFailed,
    Commented,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct CheckCounts {
    pub passed: u32,
    pub failed: u32,
    pub pending: u32,
}

/// The lists that are too long to go out with every change of a session.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct PullRequestDetails {
    pub checks: Vec<ForgeCheck>,
    /// Those of unresolved threads come first, thread by thread.
    pub comments: Vec<ForgeComment>,
}

impl PullRequestDetails {
    pub fn check_counts(&self) -> CheckCounts {
        let count = |state| self.checks.iter().filter(|check| check.state == state).count() as u32;
        CheckCounts {
            passed: count(ForgeCheckState::Passed),
            failed: count(ForgeCheckState::Failed),
            pending: count(ForgeCheckState::Pending),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ForgeCheck {
    pub name: String,
    pub state: ForgeCheckState,
    pub url: Option<String>,
    /// Where the forge's API has its log. A check by another service has none.
    pub log_path: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ForgeCheckState {
    Failed,
    Pending,
    Passed,
    /// It was skipped, or it is allowed to fail.
    Skipped,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ForgeComment {
    pub id: String,
    pub author: String,
    pub is_own: bool,
    /// This is a place such as `cart.js:12`.
    pub place: Option<String>,
    pub text: String,
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum PullRequestPlan {
    /// The pull request can go into each of these. The first is the default.
    Form { targets: Vec<PullRequestTarget> },
    /// The branch has an open pull request, which the session now shows.
    Exists,
    /// No program reaches this forge, so the user fills in the form on this page.
    Page { url: String },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PullRequestTarget {
    /// The path of the repository that is pushed to, or of the one that it is a fork of.
    pub path: String,
    pub base: String,
}

/// The title and the text of a commit or a pull request.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Description {
    pub title: String,
    pub text: String,
}

/// What a session is asked to deal with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum PullRequestWork {
    FailedCheck {
        name: String,
    },
    /// The comments that the user saw.
    Comments {
        ids: Vec<String>,
    },
    /// The branch is behind its base, or conflicts with it.
    Update,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MergeMethod {
    Squash,
    Merge,
    Rebase,
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct MergePlan {
    /// The pull request as the forge has it now.
    pub pull_request: PullRequest,
    /// The methods that the repository allows. The first is the default.
    pub methods: Vec<MergeMethod>,
    /// It has commits that the session's checkout lacks, so the review has not shown them.
    pub has_unseen_commits: bool,
    /// What removing the worktree would lose once it is merged. There is none if no worktree is removed.
    pub unsaved: Option<Unsaved>,
    /// Why the session's worktree stays.
    pub keeps_worktree: Option<Problem>,
}

/// What the user saw of a [`MergePlan`], and agreed to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct MergeChoice {
    pub commit: String,
    pub base: String,
    pub checks: CheckCounts,
    pub method: MergeMethod,
    /// With none, the worktree stays.
    pub discard: Option<Unsaved>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MergeEnd {
    Archived,
    /// The forge will merge it later, as from a merge queue. Nothing was removed or archived.
    Queued,
}
