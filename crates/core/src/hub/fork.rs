//! A second session that goes on from where another stands.

use holdpoint_agent as agent;
use holdpoint_protocol::{Event, Result, Session, SessionId, problem};

use super::Hub;
use crate::session::words;

super::calls::calls! {
    fork(session: SessionId) -> Session;
}

impl Hub {
    pub async fn fork(&self, session: impl Into<SessionId>) -> Result<Session> {
        let session = session.into();
        if self.is_in_turn(&session) {
            return Err(words::busy());
        }
        let fork = self.fork_from(self.store.session(&session)?).await?;
        self.store.insert_session(&fork)?;
        self.store.copy_entries(&session, &fork.id)?;
        self.emit(Event::Session { session: Box::new(fork.clone()) });
        self.task(&fork.id).await?;
        Ok(fork)
    }

    /// It is not stored yet.
    pub(super) async fn fork_from(&self, original: Session) -> Result<Session> {
        if original.rehearsal.is_some() {
            return Err(problem!(RehearsalNotForked, "rehearsal-not-forked"));
        }
        // Claude Code copies the context only at the fork's first turn, when the original may have moved on.
        let (fork_of, fork_at) = match &original.conversation {
            Some(conversation) => {
                let path = agent::transcript_path(&self.resolve(&original).await?.effective, conversation);
                let last = tokio::task::spawn_blocking(move || agent::last_message(&path?)).await;
                (Some(conversation.clone()), last.ok().flatten())
            }
            None => (original.fork_of, original.fork_at),
        };
        let Session { title, profile, mode, chosen_model, effort, model, folder, worktree, moved_at, .. } =
            original;
        Ok(Session {
            is_fork: true,
            fork_of,
            fork_at,
            title,
            profile,
            mode,
            chosen_model,
            effort,
            model,
            worktree,
            moved_at,
            ..Session::new(folder)
        })
    }
}
