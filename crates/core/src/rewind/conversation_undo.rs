//! Undoes the rewind of a conversation.

use holdpoint_agent as agent;
use holdpoint_protocol::history::Anchor;
use holdpoint_protocol::{Body, Cut, Entry, Result, Session, SessionId, problem, text};
use serde::{Deserialize, Serialize};

use super::{ConversationRewind, Undone, offer_undo};
use crate::session::texts;
use crate::threads::in_background;

/// What a session was like before a rewind.
#[derive(Serialize, Deserialize)]
struct BeforeRewind {
    last_seq: u32,
    /// How many rewinds Claude Code's transcript had.
    rewind_count: usize,
    fork_of: Option<String>,
    fork_at: Option<String>,
    cuts: Vec<Cut>,
    unsent_commands: Vec<u32>,
    context_used: u64,
}

fn record_name(id: &str) -> String {
    format!("rewind:{id}")
}

impl ConversationRewind {
    pub(super) fn prepare_undo(
        &self,
        session: &Session,
        id: &str,
        last_seq: u32,
        rewind_count: usize,
    ) -> Result<()> {
        let Session { fork_of, fork_at, cuts, unsent_commands, context, .. } = session.clone();
        let before = BeforeRewind {
            last_seq,
            rewind_count,
            fork_of,
            fork_at,
            cuts,
            unsent_commands,
            context_used: context.used,
        };
        self.store.set_session_value(&session.id, &record_name(id), &before)?;
        offer_undo(&self.writer, &session.id, id)
    }

    pub(super) async fn undo(&self, session: &SessionId, id: &str) -> Result<Undone> {
        let record = self.store.session_value::<Option<BeforeRewind>>(session, &record_name(id))?;
        let Some(before) = record.flatten() else { return Ok(Undone::Nothing) };
        // The model cannot have both what was rewound and what was said since, and the newer turns are not given up.
        if self.has_turn_after(session, before.last_seq)? {
            return Ok(Undone::InPart(problem!(UndoIncomplete, "undo-conversation-continued")));
        }
        if self.running.live_of(session).is_at_work() {
            return Err(texts::busy());
        }

        // Only a new process reads the transcript, and the old one writes to it until it has ended.
        let _lock = self.tasks.end_and_lock(session).await?;
        let stored = self.store.session(session)?;
        if stored.conversation.is_some() {
            let Some(transcript) = self.transcript_of(&stored).await? else {
                return Ok(Undone::InPart(problem!(MessageGone, "message-gone")));
            };
            self.copy_for_unstarted_forks(stored, transcript.clone()).await?;
            in_background(move || {
                agent::undo_rewind(&transcript, before.rewind_count)
                    .map_err(|error| problem!(NotSaved, "not-saved", path = transcript.display(), error))
            })
            .await?;
        }
        self.writer.change(session, |session| {
            (session.fork_of, session.fork_at, session.cuts) = (before.fork_of, before.fork_at, before.cuts);
            session.context.used = before.context_used;
            session.unsent_commands.retain(|seq| *seq > before.last_seq);
            session.unsent_commands.splice(..0, before.unsent_commands);
        })?;
        self.store.set_session_value(session, &record_name(id), &None::<BeforeRewind>)?;
        self.writer.add_note(session, text!("session-rewind-undone-note"), false)?;
        Ok(Undone::Whole)
    }

    fn has_turn_after(&self, session: &SessionId, mut seq: u32) -> Result<bool> {
        let is_of_turn = |entry: &Entry| matches!(entry.body, Body::User(_) | Body::Assistant { .. });
        loop {
            let page = self.store.entries(session, None, Anchor::After { seq }, 100)?;
            match page.entries.last() {
                Some(_) if page.entries.iter().any(is_of_turn) => return Ok(true),
                Some(last) if page.more_after => seq = last.seq,
                _ => return Ok(false),
            }
        }
    }
}
