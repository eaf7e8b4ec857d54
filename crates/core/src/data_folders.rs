//! Where Holdpoint keeps files beside its database.

use std::path::PathBuf;

use holdpoint_checkpoints::{Checkpoints, Limits, SessionCheckpoints};
use holdpoint_settings::Home;

/// All sessions share this folder.
pub const CHECKPOINTS: &str = "checkpoints";

pub fn worktrees(home: &Home) -> PathBuf {
    home.data_dir.join("worktrees")
}

/// It holds an empty file for each session that a script asked not to keep, until that session is deleted.
pub fn temporary_sessions(home: &Home) -> PathBuf {
    home.data_dir.join("unkept")
}

pub fn attachments(home: &Home, session: &str) -> PathBuf {
    home.data_dir.join("attachments").join(session)
}

/// It holds the copies that undo a discard, and those that the undo of a rewind could not put back.
pub fn undo_copies(home: &Home, session: &str) -> PathBuf {
    home.data_dir.join("rewinds").join(session)
}

pub fn checkpoints(home: &Home, session: &str) -> SessionCheckpoints {
    Checkpoints::new(home.data_dir.join(CHECKPOINTS), Limits::default()).of(session)
}

/// Release 0.1 kept the last turn's files here.
pub fn snapshots(home: &Home, session: &str) -> PathBuf {
    home.data_dir.join("snapshots").join(session)
}

/// Everything that a rehearsal touches lies under this folder.
pub fn rehearsal(home: &Home, session: &str) -> PathBuf {
    home.data_dir.join("rehearsals").join(session)
}

/// It holds the package caches of the session's sandbox.
pub fn sandbox(home: &Home, session: &str) -> PathBuf {
    home.data_dir.join("sandboxes").join(session)
}

/// The folders that are deleted with a session.
pub fn all_of(home: &Home, session: &str) -> [PathBuf; 5] {
    [attachments, undo_copies, snapshots, rehearsal, sandbox].map(|folder| folder(home, session))
}
