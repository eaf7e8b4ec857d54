//! Deletes the sessions of `--no-session-persistence`, also those whose run was killed.

use holdpoint_protocol::{Result, SessionId, problem};
use holdpoint_settings::Home;

use super::PrintRuns;
use crate::data_folders;
use crate::session::ScriptLock;

/// Call this with the session's script lock held, and before anything of it is stored.
pub(super) fn mark(home: &Home, session: &str) -> Result<()> {
    let folder = data_folders::temporary_sessions(home);
    let path = folder.join(session);
    let marked = Home::create_dir(&folder).and_then(|()| Home::open_file(&path));
    marked.map(drop).map_err(|error| problem!(LockFailed, "lock-failed", path = path.display(), error))
}

/// The sessions that are marked, and whose run has ended.
pub fn abandoned(home: &Home) -> Vec<SessionId> {
    let marks = std::fs::read_dir(data_folders::temporary_sessions(home)).into_iter().flatten().flatten();
    let sessions = marks.filter_map(|mark| mark.file_name().into_string().ok());
    sessions.filter(|session| !ScriptLock::is_held(home, session)).map(SessionId::from).collect()
}

impl PrintRuns {
    pub async fn delete_if_temporary(&self, session: &SessionId) -> Result<()> {
        let deleted = self.deletions.delete(session).await;
        // Another Holdpoint may have got there first, or a kill may have come halfway through the deletion.
        if deleted.is_err() && self.store.session_by_conversation(session)?.is_none() {
            self.deletions.erase_deleted().await?;
        } else {
            deleted?;
        }
        // If the mark cannot be removed, the deletion is only repeated later.
        let _ = std::fs::remove_file(
            data_folders::temporary_sessions(self.settings.home()).join(session.as_str()),
        );
        Ok(())
    }
}
