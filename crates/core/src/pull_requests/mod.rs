//! A session's pull request: creating it, following it, handing its failures to the session, and merging it.

mod create;
mod drafts;
mod merge;
mod news;
mod send_to_session;
mod watch;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

pub use drafts::Drafts;
use holdpoint_forge::Programs;
use holdpoint_protocol::pull_request::{ForgeRepository, PullRequest, PullRequestDetails};
use holdpoint_protocol::{Event, Problem, Result, SessionId, Text, problem};
use holdpoint_store::Store;
use holdpoint_workspace::Repository;
pub use merge::PullRequestMerges;
use tokio::sync::OwnedMutexGuard;

use crate::events::{Events, SessionWriter};
use crate::hosting::SessionTasks;
use crate::poll_schedule::{Outcome, Polls};
use crate::review::Repositories;
use crate::running::Views;
use crate::threads::lock;

const DETAILS: &str = "pull-request";

pub(crate) type PullRequestLocks = Arc<Mutex<HashMap<SessionId, Arc<tokio::sync::Mutex<()>>>>>;

#[derive(Clone)]
pub struct PullRequests {
    pub(crate) store: Store,
    pub(crate) events: Events,
    pub(crate) writer: SessionWriter,
    pub(crate) views: Views,
    pub(crate) repositories: Repositories,
    pub(crate) tasks: SessionTasks,
    pub(crate) polls: Polls,
    pub(crate) pull_request_locks: PullRequestLocks,
}

/// Exclusive access to a session's forge for one piece of work. The next waits for it, so no older answer replaces a
/// newer one.
struct ForgeAccess {
    session: SessionId,
    repository: Repository,
    programs: Programs,
    _lock: OwnedMutexGuard<()>,
}

impl PullRequests {
    pub fn details(&self, session: &SessionId) -> Result<PullRequestDetails> {
        Ok(self.store.session_value(session, DETAILS)?.unwrap_or_default())
    }

    async fn access_forge(&self, session: &SessionId) -> Result<ForgeAccess> {
        let mutex = lock(&self.pull_request_locks).entry(session.clone()).or_default().clone();
        let _lock = mutex.lock_owned().await;
        let repository = self.repositories.of(session).await?;
        let programs = Programs::new(self.repositories.runner().await.shell, repository.top.clone());
        Ok(ForgeAccess { session: session.clone(), repository, programs, _lock })
    }

    fn stored(&self, session: &SessionId) -> Result<PullRequest> {
        self.store.session(session)?.pull_request.ok_or_else(|| problem!(NoPullRequest, "no-pull-request"))
    }

    async fn read_again(&self, access: &ForgeAccess) -> Result<PullRequest> {
        let stored = self.stored(&access.session)?;
        self.read(access, &stored.repository, stored.number).await.inspect_err(|problem| {
            self.note_problem(&access.session, problem);
        })
    }

    /// Reads a pull request, makes it the session's, and tells the user what is new.
    async fn read(
        &self,
        access: &ForgeAccess,
        repository: &ForgeRepository,
        number: u32,
    ) -> Result<PullRequest> {
        let id = &access.session;
        let (fresh, details) = access.programs.at(repository).read(number).await?;
        let before = self.store.session(id)?.pull_request.filter(|before| before.url == fresh.url);
        let known = if before.is_some() { self.details(id)? } else { PullRequestDetails::default() };
        let is_same_commit = before.is_some_and(|before| before.commit == fresh.commit);
        let news = news::between(&known, &details, is_same_commit)
            .filter(|_| fresh.is_open() && !self.views.is_in_view(id));

        self.store.set_session_value(id, DETAILS, &details)?;
        let session = self.writer.change(id, |session| {
            let unseen =
                session.pull_request.take().and_then(|before| before.news).filter(|_| fresh.is_open());
            session.pull_request = Some(PullRequest { news: news.or(unseen), ..fresh.clone() });
            session.unread |= news.is_some();
        })?;
        if let Some(news) = news {
            let (title, body) = (news::title(news), Text::verbatim(&fresh.title));
            self.events.emit(Event::Attention { session: session.id, title, body, urgent: false });
        }
        let outcome = if !fresh.is_open() {
            Outcome::Over
        } else if !is_same_commit || known != details {
            Outcome::Changed
        } else if fresh.checks.pending > 0 {
            Outcome::Running
        } else {
            Outcome::Quiet
        };
        self.polls.record(id, outcome);
        Ok(fresh)
    }

    /// What was last read stays, and the window marks it as old.
    fn note_problem(&self, id: &SessionId, problem: &Problem) {
        let noted = self.writer.change(id, |session| {
            if let Some(request) = &mut session.pull_request {
                request.problem = Some(problem.clone());
            }
        });
        let is_open =
            noted.is_ok_and(|session| session.pull_request.is_some_and(|request| request.is_open()));
        self.polls.record(id, Outcome::after(problem, is_open));
    }
}
