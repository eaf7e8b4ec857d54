//! Keeps the sessions' pull requests up to date.

use holdpoint_protocol::{Result, SessionId};
use jiff::{SignedDuration, Timestamp};

use super::{ForgeAccess, PullRequests};
use crate::poll_schedule::Outcome;
use crate::threads::with_store;

/// Opening a review does not read a pull request that is fresher than this.
const FRESH: SignedDuration = SignedDuration::from_secs(60);

impl PullRequests {
    pub fn watch(&self) {
        let pull_requests = self.clone();
        tokio::spawn(async move {
            let sessions = with_store(&pull_requests.store, |store| store.sessions()).await;
            for session in sessions.unwrap_or_default() {
                if session.pull_request.is_some_and(|request| request.is_open()) {
                    pull_requests.polls.soon(&session.id);
                }
            }
            loop {
                let session = pull_requests.polls.next().await;
                if let Err(problem) = pull_requests.poll(&session).await {
                    tracing::debug!(%session, code = %problem.code, "a pull request was not read");
                }
            }
        });
    }

    async fn poll(&self, id: &SessionId) -> Result<()> {
        let session = self.store.session(id).ok().filter(|session| !session.archived);
        // Many sessions can share a checkout, and its branch is not theirs until the user opens their review.
        let is_followed = session.is_some_and(|it| {
            it.worktree.is_some() || it.pull_request.is_some_and(|request| request.is_open())
        });
        if !is_followed {
            self.polls.record(id, Outcome::Over);
            return Ok(());
        }
        let access = self.access_forge(id).await.inspect_err(|problem| self.note_problem(id, problem))?;
        let outcome = self.look(&access).await;
        self.polls.pay_for(access.programs.requests());
        outcome
    }

    /// With `force`, the user has asked for it.
    pub async fn refresh(&self, id: &SessionId, force: bool) -> Result<()> {
        let access = self.access_forge(id).await?;
        let read_at = self.store.session(id)?.pull_request.map(|request| request.read_at);
        if !force && read_at.is_some_and(|at| Timestamp::now().duration_since(at).abs() < FRESH) {
            return Ok(());
        }
        self.look(&access).await
    }

    async fn look(&self, access: &ForgeAccess) -> Result<()> {
        let session = self.store.session(&access.session)?;
        if session.pull_request.is_some_and(|request| request.is_open()) {
            self.read_again(access).await.map(drop)
        } else if session.archived {
            // The session has left its worktree, and the branch of its folder is other work.
            Ok(())
        } else {
            self.discover(access).await
        }
    }
}
