//! Where Holdpoint keeps files beside its database.

use std::path::PathBuf;

use holdpoint_settings::Home;

pub fn worktrees(home: &Home) -> PathBuf {
    home.data_dir.join("worktrees")
}

pub fn attachments(home: &Home, session: &str) -> PathBuf {
    home.data_dir.join("attachments").join(session)
}

/// It holds the copies that undo a rewind or a discard.
pub fn undo_copies(home: &Home, session: &str) -> PathBuf {
    home.data_dir.join("rewinds").join(session)
}

pub fn snapshots(home: &Home, session: &str) -> PathBuf {
    home.data_dir.join("snapshots").join(session)
}

/// Everything that a rehearsal touches lies under this folder.
pub fn rehearsal(home: &Home, session: &str) -> PathBuf {
    home.data_dir.join("rehearsals").join(session)
}

/// The folders that are deleted with a session.
pub fn all_of(home: &Home, session: &str) -> [PathBuf; 4] {
    [attachments, undo_copies, snapshots, rehearsal].map(|folder| folder(home, session))
}
