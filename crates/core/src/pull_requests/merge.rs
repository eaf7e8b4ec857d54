//! Merge and archive. Each step can be taken again, so a second try goes on where the first one ended.

use holdpoint_protocol::pull_request::{MergeChoice, MergeEnd, MergePlan, PullRequest, PullRequestState};
use holdpoint_protocol::{Code, Result, SessionId, problem};

use super::PullRequests;
use crate::sessions::{History, SessionFolders};

pub struct PullRequestMerges {
    pub(crate) pull_requests: PullRequests,
    pub(crate) folders: SessionFolders,
    pub(crate) history: History,
}

impl PullRequestMerges {
    pub async fn plan(&self, session: &SessionId) -> Result<MergePlan> {
        let access = self.pull_requests.access_forge(session).await?;
        let mut pull_request = self.pull_requests.stored(session)?;
        let mut methods = Vec::new();
        if pull_request.state != PullRequestState::Merged {
            pull_request = self.pull_requests.read_again(&access).await?;
            methods = access.programs.at(&pull_request.repository).info().await?.merge_methods;
        }
        let has_unseen_commits = !access.repository.fetch_and_find(&pull_request.commit).await?;
        let (unsaved, keeps_worktree) = match self.folders.unsaved_after(session, Some(&pull_request)).await {
            Ok(unsaved) => (Some(unsaved), None),
            Err(problem) if problem.code == Code::NoWorktree => (None, None),
            Err(problem) => (None, Some(problem)),
        };
        Ok(MergePlan { pull_request, methods, has_unseen_commits, unsaved, keeps_worktree })
    }

    pub async fn merge_and_archive(&self, session: &SessionId, choice: MergeChoice) -> Result<MergeEnd> {
        let access = self.pull_requests.access_forge(session).await?;
        let mut request = self.pull_requests.stored(session)?;
        if request.state != PullRequestState::Merged {
            request = self.pull_requests.read_again(&access).await?;
        }
        check_as_shown(&request, &choice)?;
        if request.is_open() {
            if let Some(discard) = &choice.discard {
                self.folders.unsaved_after(session, Some(&request)).await?.check_against(discard)?;
            }
            let forge = access.programs.at(&request.repository);
            let merged = forge.merge(request.number, &choice.commit, choice.method).await;
            // Only the forge's state counts. A command can succeed with no merge, and lose the reply to one.
            let after = self.pull_requests.read_again(&access).await;
            if !after.as_ref().is_ok_and(|after| after.state == PullRequestState::Merged) {
                return merged.and(after).map(|_| MergeEnd::Queued);
            }
        }
        if let Some(discard) = choice.discard {
            self.folders.remove_worktree(session, discard).await?;
        }
        self.history.archive(session, true).await?;
        Ok(MergeEnd::Archived)
    }
}

/// A forge merges over checks that it does not require, so one that has failed or begun since stops the merge here.
fn check_as_shown(request: &PullRequest, choice: &MergeChoice) -> Result<()> {
    let (now, shown) = (request.checks, choice.checks);
    let has_worse_checks = now.failed > shown.failed || (now.pending > 0 && shown.pending == 0);
    if request.state == PullRequestState::Closed {
        Err(problem!(NoPullRequest, "pull-request-closed"))
    } else if request.commit != choice.commit
        || request.base != choice.base
        || (request.is_open() && has_worse_checks)
    {
        Err(problem!(ChangedSince, "pull-request-changed"))
    } else {
        Ok(())
    }
}
