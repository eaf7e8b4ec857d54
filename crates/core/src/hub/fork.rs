//! A second session that goes on from where another stands.

use holdpoint_agent as agent;
use holdpoint_protocol::{Event, Result, Session, SessionId, problem};

use super::Hub;
use crate::session::{fork_copy, words};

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
        self.begin_fork(&session, fork, self.store.last_seq(&session)?).await
    }

    /// With the original's entries up to `last`.
    pub(super) async fn begin_fork(&self, original: &SessionId, fork: Session, last: u32) -> Result<Session> {
        let [from, to] = [original, &fork.id].map(|session| fork_copy(self.settings.home(), session));
        if self.store.session(original)?.conversation.is_none() && from.exists() {
            std::fs::hard_link(from, &to)
                .map_err(|error| problem!(NotSaved, "not-saved", path = to.display(), error))?;
        }
        self.store.insert_session(&fork)?;
        let (from, to) = (original.clone(), fork.id.clone());
        self.in_background(move |store| store.copy_entries_up_to(&from, &to, last)).await?;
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
                let last = last.ok().flatten();
                // One that was rewound to its start has nothing to copy.
                let is_empty = last.is_none() && !original.cuts.is_empty();
                (Some(conversation.clone()).filter(|_| !is_empty), last)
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
            cuts: original.cuts,
            unsent_commands: original.unsent_commands,
            added_folders: original.added_folders,
            branch: original.branch,
            context: original.context,
            ..Session::new(folder)
        })
    }
}
