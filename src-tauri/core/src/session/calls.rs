//! One process's requests that the gate has yet to rule on.

use std::collections::HashMap;

use crate::agent::Permission;
use crate::gate::{Doubt, Ticket};
use crate::protocol::ToolCall;

#[derive(Default)]
pub(super) struct Calls {
    pub pending: HashMap<Ticket, Pending>,
    /// Why the gate sent a call to a person, by call id, until Claude Code asks.
    pub doubts: HashMap<String, Doubt>,
}

pub(super) struct Pending {
    pub call: ToolCall,
    /// Set if it came as an approval and not through the hook.
    pub permission: Option<Permission>,
    /// The built-in classifier's words.
    pub reason: Option<String>,
}
