//! Reviewing a session's changes, and acting on them with git.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Image;
use crate::changes::{FileChange, FileDiff, FileMode};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Scope {
    Uncommitted,
    LastTurn,
    /// The changes since the branch left `base`, uncommitted work included. The default is the worktree's own base, or
    /// the repository's main branch.
    Branch {
        base: Option<String>,
    },
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Review {
    Untrusted,
    NoRepository,
    Files(Listing),
}

#[derive(Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    /// The top of the checkout, where all paths start.
    pub root: String,
    pub head: Head,
    /// What the branch's scope is compared with.
    pub base: Option<String>,
    pub files: Vec<ReviewFile>,
    /// More files have changed than are listed.
    pub more: bool,
    /// Stands for all that a commit would take.
    pub staged_version: String,
    /// The scope is the last turn, and its changes are not known.
    pub is_unknown: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Head {
    pub branch: Option<String>,
    pub commit: Option<String>,
    /// How many commits a push would send. This is none if the branch is not known to be on the remote.
    pub unpushed: Option<u32>,
    pub has_remote: bool,
    pub under_way: Option<Operation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Operation {
    Rebase,
    Merge,
    CherryPick,
    Revert,
    /// `git am`, which applies patches from mails.
    Am,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct ChangedLines {
    pub added: usize,
    pub removed: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ReviewFile {
    pub path: String,
    /// Its name before a rename.
    pub from: Option<String>,
    pub change: FileChange,
    pub part: Part,
    /// Lines added and removed, where they were counted.
    pub lines: Option<(usize, usize)>,
    /// This differs as soon as the file's diff may. Nothing is applied to another version than the one that was shown.
    pub version: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Staged,
    Unstaged,
    /// The file belongs to a scope that can only be read.
    Whole,
}

#[derive(Debug, PartialEq, Serialize, TS)]
pub struct FileReview {
    pub diff: FileDiff,
    /// The mode before and after, if it has changed.
    pub modes: Option<(FileMode, FileMode)>,
    /// For an image, these are its versions before and after.
    pub images: Option<(Option<Image>, Option<Image>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FileAction {
    Stage,
    Unstage,
    Discard,
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum MergeOutcome {
    Merged {
        base: String,
    },
    /// The base already had every commit of the branch.
    UpToDate {
        base: String,
    },
    /// Nothing was changed.
    Conflict {
        base: String,
        files: Vec<String>,
    },
}

/// What the user has written and marked in a review. It is stored as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ReviewNotes {
    pub comments: Vec<Comment>,
    /// The version of each file that was marked as viewed.
    pub viewed: BTreeMap<String, String>,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Comment {
    pub id: String,
    pub path: String,
    /// The numbers of its first and last line.
    pub lines: (u32, u32),
    /// All its lines were removed, so the numbers are those of the old file.
    pub removed: bool,
    pub quote: Vec<String>,
    pub text: String,
}

/// The last turn as release 0.1 stored it: git trees from before the turn and once it had ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnTrees {
    /// The name of the folder that has their objects.
    pub id: String,
    pub before: String,
    pub after: Option<String>,
}

/// The line that a turn ends in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TurnSummary {
    /// The `seq` of the turn's last entry.
    pub seq: u32,
    pub milliseconds: u64,
    /// How many files the turn changed. It is `None` for a turn with no checkpoint.
    pub files: Option<u32>,
    /// The cost in dollars, billed checks included.
    pub cost: Option<f64>,
    pub free_checks: i64,
    pub billed_checks: i64,
}

/// The user's choices for a new worktree.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct WorktreeOptions {
    /// By default it is named after the first message.
    pub branch: Option<String>,
    /// The default is the folder's current branch.
    pub base: Option<String>,
}
