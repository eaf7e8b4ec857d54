//! Taking files back to how they were before a message, and undoing that.

use std::path::PathBuf;

use holdpoint_agent::query::{Query, rewound_files};
use holdpoint_protocol::{MessageId, Result, Rewind, SessionId, problem};
use holdpoint_store::Store;
use holdpoint_workspace::Undo;

use crate::events::{Events, SessionWriter};
use crate::hosting::SessionTasks;
use crate::review::UndoCopies;
use crate::review::undo::{not_copied, shown};
use crate::running::RunningSessions;
use crate::session::words;

pub struct FileRewind {
    pub(crate) store: Store,
    pub(crate) events: Events,
    pub(crate) writer: SessionWriter,
    pub(crate) running: RunningSessions,
    pub(crate) tasks: SessionTasks,
    pub(crate) undo: UndoCopies,
}

impl FileRewind {
    pub async fn rewind(&self, session: &SessionId, message: &MessageId, preview: bool) -> Result<Rewind> {
        // Claude Code would list the files of the new folder, and then restore none of them.
        if let Some(moved_at) = self.store.session(session)?.moved_at
            && self.store.sent_at(session, message)?.is_some_and(|sent| sent < moved_at)
        {
            return Err(problem!(RewindMoved, "rewind-moved"));
        }
        let planned = self.ask_to_rewind(session, message, true).await?;
        if preview || planned.files_changed.is_empty() {
            return Ok(planned);
        }
        if self.running.is_in_turn(session) {
            return Err(words::busy());
        }

        let id = uuid::Uuid::new_v4().to_string();
        let folder = self.undo.folder(session, &id);
        let files = planned.files_changed.iter().map(PathBuf::from).collect();
        let undo = Undo::prepare(folder.clone(), files).map_err(|cause| not_copied(&folder, &cause))?;
        // One that fails may have changed files all the same.
        let outcome = self.ask_to_rewind(session, message, false).await;
        let (changed, skipped) = undo.finish().map_err(|cause| not_copied(&folder, &cause))?;
        if changed.is_empty() {
            let _ = std::fs::remove_dir_all(folder);
            return outcome.and(Err(problem!(RewindFailed, "rewind-failed")));
        }
        self.writer.change(session, |session| session.rewinds.push(id))?;
        self.events.files_changed(session, outcome).map(|_| Rewind {
            files_changed: shown(&changed),
            skipped: shown(&skipped),
            ..planned
        })
    }

    pub fn undo(&self, session: &SessionId) -> Result<()> {
        if self.running.is_in_turn(session) {
            return Err(words::busy());
        }
        let outcome = self.undo.undo_last(session, |session| &mut session.rewinds);
        self.events.files_changed(session, outcome)
    }

    async fn ask_to_rewind(&self, session: &SessionId, message: &str, preview: bool) -> Result<Rewind> {
        let response =
            self.tasks.query(session, Query::RewindFiles { message: message.into(), preview }).await?;
        rewound_files(&response).map_err(|error| words::refused(&error))
    }
}
