//! Takes the files or the conversation back to before one of the user's messages, and undoes that.

mod conversation;
mod conversation_undo;
mod files;

pub use conversation::ConversationRewind;
pub use files::FileRewind;
use holdpoint_protocol::rewind::{RewindChoice, Rewound};
use holdpoint_protocol::{MessageId, Problem, Result, SessionId, new_id, problem};
use holdpoint_store::Store;

use crate::events::{Events, SessionWriter};
use crate::running::RunningSessions;
use crate::session::texts;

/// This many rewinds of a session can be undone.
const REWINDS_KEPT: usize = 20;

/// Joins both parts of a rewind under one id, so that one undo takes both back.
pub struct Rewinds {
    pub(crate) store: Store,
    pub(crate) events: Events,
    pub(crate) writer: SessionWriter,
    pub(crate) running: RunningSessions,
    pub(crate) file_rewind: FileRewind,
    pub(crate) conversation_rewind: ConversationRewind,
}

impl Rewinds {
    pub async fn rewind(
        &self,
        session: &SessionId,
        message: &MessageId,
        files: RewindChoice,
        with_conversation: bool,
    ) -> Result<Rewound> {
        if self.running.is_in_turn(session) {
            return Err(texts::busy());
        }
        if with_conversation {
            self.conversation_rewind.check(session, message).await?;
        }
        // The files go first, because Claude Code forgets its own copies with the messages.
        let id: String = new_id();
        let skipped = self.file_rewind.rewind(session, message, files, &id).await;
        let skipped = self.events.files_changed(session, skipped)?;
        if !with_conversation {
            return Ok(Rewound { skipped, message: None });
        }
        let message = self.conversation_rewind.rewind_as(session, message, &id).await?;
        Ok(Rewound { skipped, message: Some(message) })
    }

    /// Both parts can be repeated, so an undo that is cut short is simply made again.
    pub async fn undo(&self, session: &SessionId) -> Result<()> {
        if self.running.is_in_turn(session) {
            return Err(texts::busy());
        }
        let id = self.store.session(session)?.rewinds.pop().ok_or_else(|| problem!(NoRewind, "no-rewind"))?;
        let conversation = self.conversation_rewind.undo(session, &id).await?;
        let files = self.events.files_changed(session, self.file_rewind.undo(session, &id).await)?;
        withdraw_undo(&self.writer, session, &id)?;
        match (files, conversation) {
            (Undone::InPart(problem), _) | (_, Undone::InPart(problem)) => Err(problem),
            (Undone::Nothing, Undone::Nothing) => Err(problem!(NoRewind, "undo-expired")),
            _ => Ok(()),
        }
    }
}

/// How the undo of one part of a rewind went.
enum Undone {
    /// Nothing is stored of such a part.
    Nothing,
    Whole,
    /// Another try would get no further.
    InPart(Problem),
}

/// Offers the undo of a rewind. This comes before the rewind changes anything, because a kill can end it anywhere.
fn offer_undo(writer: &SessionWriter, session: &SessionId, id: &str) -> Result<()> {
    let offered = writer.change(session, |session| {
        session.rewinds.retain(|other| other != id);
        session.rewinds.push(id.to_owned());
        session.rewinds.drain(..session.rewinds.len().saturating_sub(REWINDS_KEPT));
    });
    offered.map(drop)
}

fn withdraw_undo(writer: &SessionWriter, session: &SessionId, id: &str) -> Result<()> {
    writer.change(session, |session| session.rewinds.retain(|other| other != id)).map(drop)
}
