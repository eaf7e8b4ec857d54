//! A folder's uncommitted changes, and what removing a worktree would lose.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Result, problem};

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Changes {
    /// Git was not run, because a repository's own settings can start programs.
    Untrusted,
    NoRepository,
    Files {
        branch: Option<String>,
        files: Vec<ChangedFile>,
        /// More files have changed than are listed.
        more: bool,
    },
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ChangedFile {
    /// Relative to the folder.
    pub path: String,
    pub renamed_from: Option<String>,
    pub change: FileChange,
    /// Lines added and removed, where they were counted.
    pub lines: Option<(usize, usize)>,
    /// None while the file is folded.
    pub diff: Option<FileDiff>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FileChange {
    Added,
    Untracked,
    Modified,
    Renamed,
    Deleted,
    Conflicted,
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum FileDiff {
    /// No hunks: the file is empty, or only its name or mode changed.
    Text {
        hunks: Vec<Hunk>,
    },
    Binary,
    TooLarge,
    /// Such as a nested repository, or a file that may not be read.
    Unreadable,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Hunk {
    pub old_start: u32,
    pub new_start: u32,
    /// As in a unified diff: each starts with a space, `+`, `-` or `\`.
    pub lines: Vec<String>,
}

/// What removing a worktree would lose.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Unsaved {
    pub file_count: usize,
    /// The first few uncommitted files.
    pub files: Vec<String>,
    pub commit_count: usize,
    /// The newest few commits that no other branch holds. Those of submodules come first, under their names.
    pub commits: Vec<String>,
    pub ignored_count: usize,
    /// The first few files and folders that git ignores. They go without being agreed to one by one.
    pub ignored: Vec<String>,
    /// The session has a turn, a background task or a schedule.
    pub working: bool,
}

impl Unsaved {
    /// Refuses the loss of anything but what the user saw.
    pub fn check_against(&self, agreed: &Self) -> Result<()> {
        let files =
            self.file_count == 0 || (self.file_count, &self.files) == (agreed.file_count, &agreed.files);
        let commits = self.commit_count == 0
            || (self.commit_count, &self.commits) == (agreed.commit_count, &agreed.commits);
        if files && commits && (agreed.working || !self.working) {
            return Ok(());
        }
        Err(problem!(WorktreeUnsaved, "worktree-unsaved"))
    }
}

/// One level of the service's disk, for a window that has no dialog onto it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Folders {
    pub path: PathBuf,
    pub parent: Option<PathBuf>,
    /// By name, the hidden ones last.
    pub inside: Vec<PathBuf>,
}
