//! Finds the changes to a pull request that the user is notified of.

use holdpoint_protocol::pull_request::{ForgeCheckState, PullRequestDetails, PullRequestNews};
use holdpoint_protocol::{Text, text};

/// A check that fails again, on a new commit or in a new run, is news again.
pub fn between(
    known: &PullRequestDetails,
    fresh: &PullRequestDetails,
    is_same_commit: bool,
) -> Option<PullRequestNews> {
    let mut failed = fresh.checks.iter().filter(|check| check.state == ForgeCheckState::Failed);
    let mut by_others = fresh.comments.iter().filter(|comment| !comment.is_own);
    if failed.any(|check| !is_same_commit || !known.checks.contains(check)) {
        Some(PullRequestNews::CheckFailed)
    } else if by_others.any(|comment| known.comments.iter().all(|old| old.id != comment.id)) {
        Some(PullRequestNews::Commented)
    } else {
        None
    }
}

pub fn title(news: PullRequestNews) -> Text {
    match news {
        PullRequestNews::CheckFailed => text!("pull-request-check-failed"),
        PullRequestNews::Commented => text!("pull-request-commented"),
    }
}
