//! What Holdpoint remembers of a worktree. The file lies in git's folder for the worktree, and goes with it.

use std::path::PathBuf;

use holdpoint_protocol::Result;
use serde::{Deserialize, Serialize};

use crate::git::{Git, not_saved};

const FILE: &str = "holdpoint.json";

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Record {
    /// The branch that was made for the worktree, and is deleted with it.
    pub branch: Option<String>,
    pub base: Option<String>,
    /// The checkout that the session returns to.
    pub repository: Option<PathBuf>,
}

/// Returns none for a checkout that Holdpoint has not made.
pub(crate) async fn read_record(worktree: Git<'_>) -> Result<Option<Record>> {
    let content = std::fs::read(worktree.git_path(FILE).await?);
    Ok(content.ok().and_then(|content| serde_json::from_slice(&content).ok()))
}

pub(super) async fn write_record(worktree: Git<'_>, record: &Record) -> Result<()> {
    let file = worktree.git_path(FILE).await?;
    let content = serde_json::to_vec(record).map_err(std::io::Error::other);
    content.and_then(|content| std::fs::write(&file, content)).map_err(|error| not_saved(&file, error))
}
