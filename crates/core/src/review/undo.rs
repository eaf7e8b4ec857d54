//! Undoes a discard from the copies that were made before it.

use std::path::{Path, PathBuf};

use holdpoint_protocol::{Problem, Result, SessionId, problem};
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

    pub async fn undo_last_discard(&self, session: &SessionId) -> Result<()> {
        let id =
            self.store.session(session)?.discards.pop().ok_or_else(|| problem!(NoRewind, "no-rewind"))?;
        let folder = self.folder(session, &id);
        if let Ok(undo) = Undo::open(folder.clone()) {
            undo.wait_for_change().await;
        }
        let left = self.put_back(&folder)?;
        self.writer.change(session, |session| session.discards.retain(|other| *other != id))?;
        if !left.is_empty() {
            return Err(undo_incomplete(&left, &folder));
        }
        let _ = std::fs::remove_dir_all(folder);
        Ok(())
    }

    /// Returns the files that it left alone, because they have changed again.
    pub fn put_back(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let left = Undo::open(folder.to_owned()).and_then(|undo| undo.apply());
        left.map_err(|cause| problem!(RewindCopies, "rewind-copies", folder = folder.display(), cause))
    }
}

pub fn shown(files: &[PathBuf]) -> Vec<String> {
    files.iter().map(|file| file.display().to_string()).collect()
}

pub fn undo_incomplete(left: &[PathBuf], folder: &Path) -> Problem {
    let (left, folder) = (shown(left).join(", "), folder.display());
    problem!(UndoIncomplete, "undo-incomplete", left, folder)
}
