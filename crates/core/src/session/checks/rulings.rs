//! Stores the gate's ruling on a call, and sends it to Claude Code.

use holdpoint_agent::{Caller, Control, GateEvent, HookAccess, HookAnswer, Permission};
use holdpoint_gate::{Denial, Ruling, Ticket};
use holdpoint_protocol::{Decider, Result, ToolState, text};

use super::{approvals, sandbox_calls, subagents};
use crate::session::command::Report;
use crate::session::lifecycle::Urgency;
use crate::session::process::{Awaited, PendingCall, Process};
use crate::session::state::State;
use crate::session::{lifecycle, texts};

pub fn apply(state: &mut State, ticket: &Ticket, ruling: Ruling) -> Result<()> {
    let Some(process) = state.process.running_mut() else { return Ok(()) };
    let Some(pending) = process.calls_mut().take_pending(ticket) else { return Ok(()) };
    let PendingCall { call, reason, .. } = &pending;
    tracing::info!(session = state.record.session.id.as_str(), tool = call.name, ?ruling, "gate");
    let (card_state, decided_by) = card_state_after(ruling);
    // The card is stored first. After a crash, a call that may have run must not read as one that did not.
    state.transcript.change_card(&call.id, |card| {
        (card.state, card.decided_by, card.reason) = (card_state, decided_by, reason.clone());
        card.cwd = pending.cwd.clone().filter(|cwd| *cwd != state.record.session.folder);
        card.route = process.route().host();
    })?;
    state.transcript.store_new_card()?;
    if matches!(
        ruling,
        Ruling::Release(_) | Ruling::Allow | Ruling::AllowOnce | Ruling::Sandbox | Ruling::AskPerson(_)
    ) {
        state.transcript.passed_gate(&call.id);
    }
    if let Ruling::AskPerson(doubt) = ruling {
        process.calls_mut().add_doubt(call.id.clone(), doubt);
    }
    match ruling {
        Ruling::Defer => prepare_handover(state, &call.id),
        Ruling::Deny(Denial::NoVerdict(_) | Denial::CheckFailed) => {
            state.operator.report(Report::Gate(GateEvent::NoVerdict(call.clone())));
        }
        _ if decided_by.is_some() || ruling == Ruling::Sandbox => {
            state.operator.report(Report::Gate(GateEvent::Checked(call.clone())))
        }
        _ => {}
    }
    subagents::explain_bill(state, ruling, pending.kind)?;
    match ruling {
        Ruling::Sandbox => return sandbox_calls::answer(state, ticket, &pending),
        Ruling::Release(decider) => subagents::on_released(state, &pending, decider)?,
        Ruling::Deny(Denial::MightBill) => state.transcript.note(text!("session-call-might-bill"), true)?,
        Ruling::Deny(denial) if pending.kind.ends_subagent() => {
            return subagents::stop(&mut state.process, &mut state.transcript, &pending, denial);
        }
        Ruling::AskPerson(_) if subagents::would_not_ask(&state.process, &state.operator, &pending) => {
            return approvals::ask(state, Permission::of_hook(ticket.clone(), pending.call));
        }
        _ => {}
    }
    send_answer(state, ticket, pending, ruling)?;
    // A free check is booked while its action runs.
    if decided_by == Some(Decider::Server)
        && let Some(process) = state.process.running_mut()
    {
        process.meter_mut().server_check()?;
        state.record.usage_changed();
    }
    Ok(())
}

/// A script's messages that wait in this process are taken back for the next, ahead of the answer that defers.
fn prepare_handover(state: &mut State, call: &str) {
    state.turn.set_deferred(call);
    if state.operator.cancel_unstarted(&mut state.process) {
        state.operator.with_caller(Caller::recall);
        // This process would pass over them from now on, so it ends even if the turn is not handed over after all.
        state.signals.push(lifecycle::Input::Replace(Urgency::Now));
    }
}

fn card_state_after(ruling: Ruling) -> (ToolState, Option<Decider>) {
    match ruling {
        Ruling::Release(decider) => (ToolState::Running, decider),
        Ruling::Allow => (ToolState::Running, Some(Decider::BuiltIn)),
        Ruling::AllowOnce => (ToolState::Running, Some(Decider::User)),
        Ruling::AskPerson(_) | Ruling::Defer | Ruling::Sandbox => (ToolState::Checking, None),
        Ruling::Deny(Denial::NoVerdict(cause)) => (ToolState::NoVerdict { cause }, None),
        Ruling::Deny(Denial::Blocked) => (ToolState::Denied, Some(Decider::BuiltIn)),
        Ruling::Deny(Denial::CheckFailed) => (ToolState::CheckFailed, None),
        Ruling::Deny(Denial::Cancelled | Denial::Leftover | Denial::Undeliverable | Denial::MightBill) => {
            (ToolState::Cancelled, None)
        }
        Ruling::Deny(Denial::SendBack | Denial::SendBackAlone) => (ToolState::SentBack, None),
    }
}

fn send_answer(state: &mut State, ticket: &Ticket, pending: PendingCall, ruling: Ruling) -> Result<()> {
    let reason = pending.reason.unwrap_or_default();
    let denial =
        if let Ruling::Deny(denial) = ruling { texts::denial(denial, &reason) } else { String::new() };
    let mut answer = match (pending.permission, ruling) {
        (Some(permission), Ruling::Deny(_)) => permission.deny(&denial),
        (Some(permission), _) => return approvals::ask(state, permission),
        (None, Ruling::Release(_) | Ruling::Sandbox) => HookAnswer::Release.message(ticket),
        (None, Ruling::Allow | Ruling::AllowOnce) => HookAnswer::Allow(&reason).message(ticket),
        (None, Ruling::AskPerson(doubt)) => HookAnswer::Ask(&texts::doubt(doubt).en).message(ticket),
        (None, Ruling::Defer) => HookAnswer::Defer.message(ticket),
        (None, Ruling::Deny(_)) => HookAnswer::Deny(&denial).message(ticket),
    };
    if ruling == Ruling::Deny(Denial::Leftover) {
        // The interrupt goes first, or Claude Code would go on with a turn that has long been stopped.
        state.process.request(Control::Interrupt, Awaited::Nothing);
        state.signals.push(lifecycle::Input::Leftover);
    }
    let access = match ruling {
        Ruling::Defer | Ruling::Deny(_) => HookAccess::Closed,
        Ruling::Allow | Ruling::AllowOnce | Ruling::Sandbox => HookAccess::AsItIs,
        Ruling::Release(Some(Decider::Server | Decider::NoCheck))
            if state.process.is_running_and(Process::may_bill_by_itself) =>
        {
            HookAccess::AsItIs
        }
        Ruling::Release(_) | Ruling::AskPerson(_) => HookAccess::Open,
    };
    state.operator.with_caller(|caller| {
        answer = caller.amend(answer.take());
        caller.ruled(&pending.call.id, access);
    });
    state.process.send(answer);
    Ok(())
}
