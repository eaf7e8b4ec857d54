//! Takes each of Claude Code's tool calls to the gate.

use holdpoint_agent as agent;
use holdpoint_agent::{Hook, Permission};
use holdpoint_gate::unchecked::{is_unchecked_with, overrules_hooks};
use holdpoint_gate::{Call, CallKind, Input};
use holdpoint_protocol::{Mode, Result, ToolCard};

use super::{approvals, spared};
use crate::session::process::{PendingCall, ProcessSlot};
use crate::session::state::State;
use crate::session::state::signals::Signals;

pub fn on_hook(state: &mut State, mut hook: Hook) -> Result<()> {
    state.operator.with_caller(|caller| caller.rewrite(&mut hook));
    let folder = &state.record.session.folder;
    let added = state.process.running().map_or(&[][..], |process| process.setup().added_folders());
    let kind = match &hook.call {
        call if agent::hands_back(call) && hook.agent.is_some() => CallKind::Report,
        call if state.turn.allows_once(call, &hook.cwd) => CallKind::AllowedOnce,
        _ if hook.rewritten => CallKind::Rewritten,
        call if is_unchecked_with(call, folder, added, &hook.cwd) => CallKind::Unchecked,
        _ => CallKind::Checked,
    };
    // The yes is used up by its call, and lapses with anything else that can change what that call does.
    let only_reads = kind == CallKind::Unchecked
        && (hook.call.name == "Bash" || ToolCard::READ_TOOLS.contains(&hook.call.name.as_str()));
    if !only_reads {
        state.turn.revoke_allow_once();
    }
    take_to_gate(state, hook, kind)
}

pub fn take_to_gate(state: &mut State, hook: Hook, kind: CallKind) -> Result<()> {
    let Hook { ticket, call, mode, agent, parent, cwd, .. } = hook;
    state.transcript.open_card(parent.as_deref(), &call)?;
    if agent.is_some() && kind != CallKind::Unchecked {
        state.signals.push(Input::AtLimit(state.route.is_at_limit(state.host.store())?));
    }
    let id = parent.filter(|_| kind.ends_subagent()).unwrap_or_else(|| call.id.clone());
    let overrules_hooks =
        overrules_hooks(&call, state.process.is_running_and(|process| process.sandbox().is_on));
    let input = Call { ticket, id, mode, kind, subagent: agent.is_some(), overrules_hooks };
    let pending = PendingCall { call, kind, agent, permission: None, reason: None, cwd: Some(cwd) };
    admit(&mut state.process, &mut state.signals, input, pending);
    Ok(())
}

pub fn on_permission(state: &mut State, permission: Permission) -> Result<()> {
    if permission.uncheckable {
        spared::on_uncheckable(&mut state.process, &permission.call.id);
    }
    // With server checks off, a call that nothing can check shows that Claude Code's classifier is gone.
    let relies_on_own_classifier = !state.gate_facts().built_in && !state.gate.continue_restarts(false);
    if !(permission.uncheckable && relies_on_own_classifier) {
        return approvals::ask(state, permission);
    }
    let (ticket, call, subagent) = (permission.ticket.clone(), permission.call.clone(), permission.subagent);
    let kind = CallKind::Returned;
    let input =
        Call { ticket, id: call.id.clone(), mode: Mode::Auto, kind, subagent, overrules_hooks: false };
    let pending =
        PendingCall { call, kind, agent: None, permission: Some(permission), reason: None, cwd: None };
    admit(&mut state.process, &mut state.signals, input, pending);
    Ok(())
}

fn admit(process: &mut ProcessSlot, signals: &mut Signals, call: Call, pending: PendingCall) {
    let Some(process) = process.running_mut() else { return };
    process.calls_mut().add_pending(call.ticket.clone(), pending);
    // A running Claude Code follows its settings files, so its route may have changed.
    if call.kind != CallKind::Unchecked {
        signals.push(Input::RouteUnsure);
    }
    signals.push(Input::Call(call));
}
