//! A second session that goes on from where another stands.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use holdpoint_agent as agent;
use holdpoint_protocol::{Result, Session, SessionId, problem};
use holdpoint_settings::Home;
use holdpoint_store::Store;

use crate::events::Events;
use crate::hosting::SessionTasks;
use crate::running::RunningSessions;
use crate::session::{claude_files, fork_copy, texts};
use crate::settings::SessionSettings;
use crate::threads::with_store;

#[derive(Clone)]
pub struct Forks {
    pub(crate) home: Home,
    pub(crate) store: Store,
    pub(crate) events: Events,
    pub(crate) running: RunningSessions,
    pub(crate) session_settings: SessionSettings,
    pub(crate) tasks: SessionTasks,
}

impl Forks {
    pub async fn fork(&self, session: &SessionId) -> Result<Session> {
        if self.running.is_in_turn(session) {
            return Err(texts::busy());
        }
        let fork = self.fork_from(self.store.session(session)?).await?;
        self.begin_fork(session, fork, self.store.last_seq(session)?).await
    }

    /// Stores the fork, with the original's entries up to `last`.
    pub async fn begin_fork(&self, original: &SessionId, fork: Session, last: u32) -> Result<Session> {
        let [from, to] = [original, &fork.id].map(|session| fork_copy(&self.home, session));
        if self.store.session(original)?.conversation.is_none() && from.exists() {
            std::fs::hard_link(from, &to)
                .map_err(|error| problem!(NotSaved, "not-saved", path = to.display(), error))?;
        }
        self.store.insert_session(&fork)?;
        if let Some(shell) = self.session_settings.shell_of(original) {
            self.session_settings.set_shell(&fork.id, shell);
        }
        let (from, to) = (original.clone(), fork.id.clone());
        with_store(&self.store, move |store| store.copy_entries_up_to(&from, &to, last)).await?;
        self.events.session_changed(&fork);
        self.tasks.get_or_start(&fork.id).await?;
        Ok(fork)
    }

    /// Makes the fork's record, and does not store it yet.
    pub async fn fork_from(&self, original: Session) -> Result<Session> {
        if original.rehearsal.is_some() {
            return Err(problem!(RehearsalNotForked, "rehearsal-not-forked"));
        }
        let profile = self.session_settings.of(&original).await?.session_profile(&original)?;
        // Claude Code copies the context only at the fork's first turn, when the original may have moved on.
        let (fork_of, fork_at) = match &original.conversation {
            Some(conversation) => {
                let path = claude_files::restored_transcript(
                    &self.home,
                    &self.session_settings.resolve(&original).await?.effective,
                    conversation,
                );
                let last = tokio::task::spawn_blocking(move || agent::last_message(&path?)).await;
                let last = last.ok().flatten();
                // A session that was rewound to its start has nothing to copy.
                let is_empty = last.is_none() && !original.cuts.is_empty();
                (Some(conversation.clone()).filter(|_| !is_empty), last)
            }
            None => (original.fork_of, original.fork_at),
        };
        let Session { title, mode, chosen_model, effort, model, folder, worktree, moved_at, .. } = original;
        Ok(Session {
            is_fork: true,
            fork_of,
            fork_at,
            title,
            profile,
            declines_profile: original.declines_profile,
            shell_host: original.shell_host,
            last_shell: original.last_shell,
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

/// Claude Code copies a fork's context at its first turn, and cannot once that part is rewound or deleted.
/// So each fork that has not begun gets its part of the transcript now.
pub(crate) fn copy_for_unstarted_forks(
    home: &Home,
    sessions: &[Session],
    conversation: &str,
    transcript: &Path,
) -> Result<()> {
    for fork in sessions.iter().filter(|fork| fork.fork_of.as_deref() == Some(conversation)) {
        let path = fork_copy(home, &fork.id);
        let copy = || {
            path.parent().map_or(Ok(()), Home::create_dir)?;
            let new = path.with_added_extension("new");
            agent::copy_up_to(transcript, fork.fork_at.as_deref(), BufWriter::new(File::create(&new)?))?;
            std::fs::rename(new, &path)
        };
        if !path.exists() {
            copy().map_err(|error| problem!(NotSaved, "not-saved", path = path.display(), error))?;
        }
    }
    Ok(())
}
