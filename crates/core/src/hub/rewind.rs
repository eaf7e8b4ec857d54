//! Taking files back to how they were before a message, and undoing that.

use std::io;
use std::path::{Path, PathBuf};

use holdpoint_agent::query::{Query, rewound_files};
use holdpoint_protocol::{MessageId, Problem, Result, Rewind, Session, SessionId, problem};
use holdpoint_workspace::Undo;

use super::Hub;
use crate::session::words;

super::calls::calls! {
    rewind(session: SessionId, message: MessageId, preview: bool) -> Rewind;
    undo_rewind(session: SessionId) -> ();
}

impl Hub {
    pub async fn rewind(
        &self,
        session: impl Into<SessionId>,
        message: MessageId,
        preview: bool,
    ) -> Result<Rewind> {
        let session = session.into();
        // Claude Code would list the files of the new folder, and then restore none of them.
        if let Some(moved_at) = self.store.session(&session)?.moved_at
            && self.store.sent_at(&session, &message)?.is_some_and(|sent| sent < moved_at)
        {
            return Err(problem!(RewindMoved, "rewind-moved"));
        }
        let planned = self.ask_to_rewind(&session, &message, true).await?;
        if preview || planned.files_changed.is_empty() {
            return Ok(planned);
        }
        if self.is_in_turn(&session) {
            return Err(words::busy());
        }

        let id = uuid::Uuid::new_v4().to_string();
        let folder = self.rewinds_folder(&session).join(&id);
        let files = planned.files_changed.iter().map(PathBuf::from).collect();
        let undo = Undo::prepare(folder.clone(), files).map_err(|cause| not_copied(&folder, &cause))?;
        // One that fails may have changed files all the same.
        let outcome = self.ask_to_rewind(&session, &message, false).await;
        let (changed, skipped) = undo.finish().map_err(|cause| not_copied(&folder, &cause))?;
        if changed.is_empty() {
            let _ = std::fs::remove_dir_all(folder);
            return outcome.and(Err(problem!(RewindFailed, "rewind-failed")));
        }
        self.change_session(&session, |session| session.rewinds.push(id))?;
        self.files_changed(session, outcome).map(|_| Rewind {
            files_changed: shown(&changed),
            skipped: shown(&skipped),
            ..planned
        })
    }

    /// Takes back the latest rewind. A file that has changed since stays as it is, and is named.
    pub async fn undo_rewind(&self, session: impl Into<SessionId>) -> Result<()> {
        let session = session.into();
        if self.is_in_turn(&session) {
            return Err(words::busy());
        }
        let outcome = self.undo_last(&session, |session| &mut session.rewinds);
        self.files_changed(session, outcome)
    }

    /// `ids` gives the session's list of such changes.
    pub(super) fn undo_last(
        &self,
        session: &SessionId,
        ids: fn(&mut Session) -> &mut Vec<String>,
    ) -> Result<()> {
        let id =
            ids(&mut self.store.session(session)?).pop().ok_or_else(|| problem!(NoRewind, "no-rewind"))?;
        let folder = self.rewinds_folder(session).join(&id);
        let left = Undo::open(folder.clone()).and_then(|undo| undo.apply());
        let left = shown(&left.map_err(|cause| not_copied(&folder, &cause))?).join(", ");
        self.change_session(session, |session| ids(session).retain(|other| *other != id))?;
        if left.is_empty() {
            let _ = std::fs::remove_dir_all(folder);
            return Ok(());
        }
        let folder = folder.display();
        Err(problem!(UndoIncomplete, "undo-incomplete", left, folder))
    }

    pub(super) fn rewinds_folder(&self, session: &str) -> PathBuf {
        self.settings.home().data_dir.join("rewinds").join(session)
    }

    async fn ask_to_rewind(&self, session: &str, message: &str, preview: bool) -> Result<Rewind> {
        let response = self.query(session, Query::RewindFiles { message: message.into(), preview }).await?;
        rewound_files(&response).map_err(|error| words::refused(&error))
    }
}

fn shown(files: &[PathBuf]) -> Vec<String> {
    files.iter().map(|file| file.display().to_string()).collect()
}

fn not_copied(folder: &Path, cause: &io::Error) -> Problem {
    let folder = folder.display();
    problem!(RewindCopies, "rewind-copies", folder, cause)
}
