//! What a rewind would do to the files, and what it did.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Message;

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RewindPlan {
    pub files: Vec<RewindFile>,
    /// What the turns changed, and the rewind cannot take back.
    pub unrestorable: Vec<UnrestorableFile>,
    /// There is no checkpoint from before the message. Claude Code then rewinds the files that its edit tools
    /// changed, all of them or none.
    pub is_by_claude: bool,
    /// Some later turn has no checkpoint, so its changes stay.
    pub has_gaps: bool,
    /// Another commit is checked out than before the message, and stays so.
    pub has_head_moved: bool,
    /// It differs as soon as the list or a file in it does.
    pub version: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RewindFile {
    pub path: String,
    pub effect: RewindEffect,
    /// The user has changed it too, or may have.
    pub is_conflict: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RewindEffect {
    Revert,
    Recreate,
    Remove,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct UnrestorableFile {
    pub path: String,
    pub reason: UnrestorableReason,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum UnrestorableReason {
    Ignored,
    TooLarge,
    NoRoom,
    Unreadable,
    Repository,
}

/// The user's answer to a [`RewindPlan`].
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct RewindChoice {
    pub version: String,
    /// The positions in the plan's files of those that stay as they are.
    pub kept: Vec<usize>,
}

#[derive(Debug, PartialEq, Serialize, TS)]
pub struct Rewound {
    /// The files that were to go back, and stayed as they were.
    pub skipped: Vec<String>,
    /// If the conversation went back too, this is the message, for the user to edit and send again.
    pub message: Option<Message>,
}
