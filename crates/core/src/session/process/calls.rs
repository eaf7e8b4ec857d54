//! The tool calls of one process, from their arrival at the gate to their result.

use std::collections::{HashMap, HashSet};
use std::mem;
use std::path::PathBuf;

use holdpoint_agent::Permission;
use holdpoint_gate::{CallKind, Doubt, Ticket};
use holdpoint_protocol::ToolCall;

#[derive(Default)]
pub struct Calls {
    pending: HashMap<Ticket, PendingCall>,
    /// For each call id, this keeps why the gate sent the call to a person, until Claude Code asks for approval.
    doubts: HashMap<String, Doubt>,
    /// For each call id, this keeps a remark that the model gets with the call's result.
    remarks: HashMap<String, String>,
    trusted: Vec<TrustedCall>,
    /// These calls were kept from the built-in classifier, because Claude Code would not check them either.
    spared: HashSet<String>,
    /// Claude Code wanted one of those checked after all, as when its classifier has ended meanwhile.
    has_spared_wrongly: bool,
}

/// A call that the gate has not ruled on yet.
pub struct PendingCall {
    pub call: ToolCall,
    pub kind: CallKind,
    /// This is the subagent whose hook delivered the call.
    pub agent: Option<String>,
    /// This is set if the call came as a request for approval and not through the hook.
    pub permission: Option<Permission>,
    /// The built-in classifier gave this reason.
    pub reason: Option<String>,
    /// The call starts in this folder, if its hook has named one.
    pub cwd: Option<PathBuf>,
}

/// A subagent's call that was released as if it had a verdict, to a Claude Code that bills a check if it has none.
struct TrustedCall {
    id: String,
    /// Claude Code can report such a bill after the call's result.
    may_be_reported_late: bool,
}

impl Calls {
    pub fn add_pending(&mut self, ticket: Ticket, pending: PendingCall) {
        self.pending.insert(ticket, pending);
    }

    pub fn pending(&self, ticket: &Ticket) -> Option<&PendingCall> {
        self.pending.get(ticket)
    }

    pub fn pending_mut(&mut self, ticket: &Ticket) -> Option<&mut PendingCall> {
        self.pending.get_mut(ticket)
    }

    pub fn take_pending(&mut self, ticket: &Ticket) -> Option<PendingCall> {
        self.pending.remove(ticket)
    }

    pub fn has_pending_subagent_call(&self) -> bool {
        self.pending.values().any(|pending| pending.agent.is_some())
    }

    pub fn add_doubt(&mut self, call: String, doubt: Doubt) {
        self.doubts.insert(call, doubt);
    }

    pub fn take_doubt(&mut self, call: &str) -> Option<Doubt> {
        self.doubts.remove(call)
    }

    pub fn add_remark(&mut self, call: String, remark: String) {
        self.remarks.insert(call, remark);
    }

    pub fn take_remark(&mut self, call: &str) -> Option<String> {
        self.remarks.remove(call)
    }

    pub fn add_trusted(&mut self, id: String, may_be_reported_late: bool) {
        self.trusted.push(TrustedCall { id, may_be_reported_late });
    }

    /// Returns the ids of the calls that were released on trust and may still be billed.
    pub fn take_trusted(&mut self) -> Vec<String> {
        mem::take(&mut self.trusted).into_iter().map(|trusted| trusted.id).collect()
    }

    pub fn add_spared(&mut self, call: String) {
        self.spared.insert(call);
    }

    pub fn found_uncheckable(&mut self, call: &str) {
        self.has_spared_wrongly |= self.spared.contains(call);
    }

    pub fn was_spared(&self, call: &str) -> bool {
        self.spared.contains(call)
    }

    pub fn has_spared_wrongly(&self) -> bool {
        self.has_spared_wrongly
    }

    pub fn result_arrived(&mut self, call: &str) {
        self.trusted.retain(|trusted| trusted.id != call || trusted.may_be_reported_late);
    }

    pub fn turn_ended(&mut self) {
        self.trusted.retain(|trusted| !trusted.may_be_reported_late);
    }
}
