//! How a file has changed, and what removing a worktree would lose.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Result, problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FileChange {
    Added,
    Untracked,
    Modified,
    Renamed,
    Deleted,
    /// It has become a link, a file or a submodule, and was another of these.
    TypeChanged,
    Conflicted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FileMode {
    File,
    Executable,
    Link,
    Submodule,
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum FileDiff {
    /// With no hunks, the file is empty, or only its name or mode changed.
    Text {
        hunks: Vec<Hunk>,
    },
    Binary,
    TooLarge,
    /// The file cannot be shown, as with a nested repository or a file that may not be read.
    Unreadable,
}

impl FileDiff {
    /// Keeps only this many lines from the start.
    pub fn truncate(&mut self, mut lines: usize) {
        let Self::Text { hunks } = self else { return };
        hunks.retain_mut(|hunk| {
            hunk.lines.truncate(lines);
            lines -= hunk.lines.len();
            !hunk.lines.is_empty()
        });
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Hunk {
    pub old_start: u32,
    pub new_start: u32,
    /// As in a unified diff, each line starts with a space, `+`, `-` or `\`.
    pub lines: Vec<String>,
}

/// What removing a worktree would lose.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Unsaved {
    pub file_count: usize,
    /// The uncommitted files. Like the other lists, it ends early if it is very long.
    pub files: Vec<String>,
    pub commit_count: usize,
    /// The commits that no other branch holds. Those of submodules come first, under their names.
    pub commits: Vec<String>,
    pub ignored_count: usize,
    /// The files and folders that git ignores.
    pub ignored: Vec<String>,
    /// Stands for all these files and commits, including those that the lists leave out.
    pub version: String,
    /// The branch that is deleted with the worktree.
    pub branch: Option<String>,
    /// The base, if it has all of the worktree's commits.
    pub merged_into: Option<String>,
    /// The session has a turn, a background task or a schedule.
    pub working: bool,
}

impl Unsaved {
    /// Refuses the loss of anything but what the user saw.
    pub fn check_against(&self, agreed: &Self) -> Result<()> {
        let loses_nothing = self.file_count + self.commit_count + self.ignored_count == 0;
        if (loses_nothing || self.version == agreed.version) && (agreed.working || !self.working) {
            return Ok(());
        }
        Err(problem!(WorktreeUnsaved, "worktree-unsaved"))
    }
}

/// One folder of the service's disk, for a remote window that cannot open a file dialog there.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Folders {
    pub path: PathBuf,
    pub parent: Option<PathBuf>,
    /// The folders inside are sorted by name, with the hidden ones last.
    pub inside: Vec<PathBuf>,
}

#[test]
fn a_truncated_diff_keeps_its_first_lines_in_their_hunks() {
    let diff = |lengths: &[usize]| {
        let hunk = |&length| Hunk { old_start: 1, new_start: 1, lines: vec!["+a".to_owned(); length] };
        FileDiff::Text { hunks: lengths.iter().map(hunk).collect() }
    };
    for (lines, kept) in [(2, &[2][..]), (3, &[3]), (4, &[3, 1]), (99, &[3, 2, 4])] {
        let mut truncated = diff(&[3, 2, 4]);
        truncated.truncate(lines);
        assert_eq!(truncated, diff(kept));
    }
}
