//! One process's requests that the gate has yet to rule on.

use std::collections::HashMap;

use holdpoint_agent::Permission;
use holdpoint_gate::{CallKind, Doubt, Ticket};
use holdpoint_protocol::ToolCall;

#[derive(Default)]
pub(super) struct Calls {
    pub pending: HashMap<Ticket, Pending>,
    /// Why the gate sent a call to a person, by call id, until Claude Code asks.
    pub doubts: HashMap<String, Doubt>,
    /// What the model is told with a call's result, by call id.
    pub remarks: HashMap<String, String>,
    pub trusted: Vec<Trusted>,
}

/// A subagent's call that was released as if it had a verdict, to a Claude Code that bills a check if it has none.
pub(super) struct Trusted {
    pub call: String,
    /// Word of such a bill can come after the call's result.
    pub is_told_late: bool,
}

pub(super) struct Pending {
    pub call: ToolCall,
    pub kind: CallKind,
    /// The subagent whose hook it came through.
    pub agent: Option<String>,
    /// Set if it came as an approval and not through the hook.
    pub permission: Option<Permission>,
    /// The built-in classifier's words.
    pub reason: Option<String>,
    /// The folder in which it starts, if its hook has told.
    pub cwd: Option<std::path::PathBuf>,
}
