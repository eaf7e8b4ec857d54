//! Keeps from the built-in classifier what Claude Code would keep from its own.

use holdpoint_agent::permissions;
use holdpoint_gate::unchecked::{Exemptions, is_left_to_sandbox, is_spared};
use holdpoint_gate::{CallKind, Input, Ticket};
use holdpoint_protocol::Result;
use serde_json::Value;

use super::effects;
use crate::session::process::ProcessSlot;
use crate::session::state::State;

pub fn spare_or_reserve(state: &mut State, ticket: Ticket, past_limit: bool, listed: &Value) -> Result<()> {
    let file_commands = state.gate.passes_file_commands(&ticket, state.gate_facts());
    let Some(process) = state.process.running_mut() else { return Ok(()) };
    let Some(pending) = process.calls().pending(&ticket) else { return Ok(()) };
    let (rules, folder) = (permissions::allow_rules(listed), &state.record.session.folder);
    let sandbox = process.sandbox();
    let is_sandboxed =
        sandbox.is_on && sandbox.state.allows_commands && !sandbox.state.may_run_outside(&pending.call);
    let passes = |cwd| {
        let added = process.setup().added_folders();
        (is_sandboxed && file_commands && is_left_to_sandbox(&pending.call))
            || is_spared(&pending.call, &Exemptions { rules: &rules, file_commands, folder, added, cwd })
    };
    let is_checked = pending.kind != CallKind::Checked || !pending.cwd.as_deref().is_some_and(passes);
    if is_checked || process.calls().has_spared_wrongly() {
        return effects::reserve_billed_check(state, ticket, true, past_limit);
    }
    let call = pending.call.id.clone();
    process.calls_mut().add_spared(call);
    state.signals.push(Input::Spared(ticket));
    Ok(())
}

/// Claude Code has said that nothing can check this call.
pub fn on_uncheckable(process: &mut ProcessSlot, call: &str) {
    if let Some(process) = process.running_mut() {
        process.calls_mut().found_uncheckable(call);
    }
}
