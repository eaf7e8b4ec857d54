//! Reads that the model has entered or left a git worktree.

use std::path::PathBuf;

use holdpoint_protocol::ToolCall;
use serde_json::Value;

#[derive(Debug, PartialEq)]
pub struct WorktreeMove {
    pub worktree: PathBuf,
    pub branch: String,
    /// This is set if the model has left the worktree.
    pub back_to: Option<PathBuf>,
}

impl WorktreeMove {
    /// Reads a move from a tool's `tool_use_result`.
    pub(super) fn read(result: &Value) -> Option<Self> {
        let path = |key: &str| result[key].as_str().map(PathBuf::from);
        Some(Self {
            worktree: path("worktreePath")?,
            branch: result["worktreeBranch"].as_str().unwrap_or_default().to_owned(),
            back_to: path("restoredCwd").or_else(|| path("originalCwd")),
        })
    }

    /// Describes the worktree that `--worktree` has made before the first turn.
    pub fn by_flag(worktree: PathBuf) -> Self {
        let branch = format!("worktree-{}", worktree.file_name().unwrap_or_default().to_string_lossy());
        Self { worktree, branch, back_to: None }
    }

    /// Whether this call made the move. A subagent's result names its worktree too, but does not move the session.
    pub fn is_by(&self, call: &ToolCall) -> bool {
        call.name == if self.back_to.is_some() { "ExitWorktree" } else { "EnterWorktree" }
    }
}
