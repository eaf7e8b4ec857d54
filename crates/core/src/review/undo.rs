//! Undoes a discard or a rewind from the copies that were made before it.

use std::io;
use std::path::{Path, PathBuf};

use holdpoint_protocol::{Problem, Result, Session, SessionId, problem};
use holdpoint_settings::Home;
use holdpoint_store::Store;
use holdpoint_workspace::Undo;

use crate::data_folders;
use crate::events::SessionWriter;

#[derive(Clone)]
pub struct UndoCopies {
    pub(crate) home: Home,
    pub(crate) store: Store,
    pub(crate) writer: SessionWriter,
}

impl UndoCopies {
    /// Where the copies of one change are kept.
    pub fn folder(&self, session: &SessionId, id: &str) -> PathBuf {
        data_folders::undo_copies(&self.home, session).join(id)
    }

    /// `ids` gives the session's list of such changes.
    pub fn undo_last(&self, session: &SessionId, ids: fn(&mut Session) -> &mut Vec<String>) -> Result<()> {
        let id =
            ids(&mut self.store.session(session)?).pop().ok_or_else(|| problem!(NoRewind, "no-rewind"))?;
        let folder = self.folder(session, &id);
        let left = Undo::open(folder.clone()).and_then(|undo| undo.apply());
        let left = shown(&left.map_err(|cause| not_copied(&folder, &cause))?).join(", ");
        self.writer.change(session, |session| ids(session).retain(|other| *other != id))?;
        if left.is_empty() {
            let _ = std::fs::remove_dir_all(folder);
            return Ok(());
        }
        let folder = folder.display();
        Err(problem!(UndoIncomplete, "undo-incomplete", left, folder))
    }
}

pub fn shown(files: &[PathBuf]) -> Vec<String> {
    files.iter().map(|file| file.display().to_string()).collect()
}

pub fn not_copied(folder: &Path, cause: &io::Error) -> Problem {
    let folder = folder.display();
    problem!(RewindCopies, "rewind-copies", folder, cause)
}
