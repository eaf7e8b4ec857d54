//! Handles what is particular to subagents: their cards, their ends, and checks that Claude Code bills for them.

use holdpoint_agent as agent;
use holdpoint_agent::Control;
use holdpoint_gate::{CallKind, Denial, Input, OwnClassifier, Ruling};
use holdpoint_protocol::{Code, ConsentBy, Decider, Problem, Result, Text, ToolState, text};

use crate::session::command::Report;
use crate::session::process::{Awaited, PendingCall, ProcessSlot};
use crate::session::state::State;
use crate::session::state::operator::Operator;
use crate::session::state::transcript::Transcript;
use crate::session::texts;

/// Returns whether Claude Code would refuse the call where it should ask a person.
pub fn would_not_ask(process: &ProcessSlot, operator: &Operator, pending: &PendingCall) -> bool {
    let (Some(process), Some(agent)) = (process.running(), &pending.agent) else { return false };
    operator.can_be_asked() && process.subagents().is_in_typed_skill(agent)
}

/// Records what follows from letting a call through.
pub fn on_released(state: &mut State, pending: &PendingCall, decider: Option<Decider>) -> Result<()> {
    let Some(process) = state.process.running_mut() else { return Ok(()) };
    let call = &pending.call;
    if let Some(agent) = &pending.agent {
        if pending.kind == CallKind::Report {
            process.reader_mut().subagents.has_reported(agent);
        }
        if pending.kind == CallKind::Review && decider.is_none() {
            process.reader_mut().subagents.let_end_unreviewed(agent);
        }
        if decider == Some(Decider::Server) && process.falls_back_by_itself() {
            let may_be_reported_late = process.subagents().is_in_typed_skill(agent);
            process.calls_mut().add_trusted(call.id.clone(), may_be_reported_late);
        } else if decider == Some(Decider::Server) && pending.kind == CallKind::Report {
            process.meter_mut().trust_report();
        }
    }
    match (pending.kind, decider) {
        // No result will come, because a review's verdict goes to the model alone.
        (CallKind::Review, _) => state.transcript.change_card(&call.id, |card| card.state = ToolState::Done),
        (_, Some(_)) if agent::starts_workflow(call) => {
            state.transcript.note(text!("session-workflow-is-reviewed"), true)
        }
        _ => Ok(()),
    }
}

/// Stops a subagent whose end the gate has denied. Claude Code then withdraws the request, which must stay
/// unanswered: any answer could overtake the stop, and be billed.
pub fn stop(
    process: &mut ProcessSlot,
    transcript: &mut Transcript,
    pending: &PendingCall,
    denial: Denial,
) -> Result<()> {
    let (Some(process), Some(agent)) = (process.running_mut(), &pending.agent) else { return Ok(()) };
    let tasks = process.subagents().tasks_of(agent);
    let (task, note) = match denial {
        Denial::Undeliverable => (tasks.first(), text!("session-report-undeliverable")),
        // A subagent in the foreground ends with its turn. If it were stopped alone in auto mode, it would be reviewed.
        _ => (tasks.iter().find(|id| process.background().has_task(id)), text!("session-subagent-stopped")),
    };
    let Some(task) = task else { return Ok(()) };
    process.request(Control::StopTask(task), Awaited::Nothing);
    transcript.note(note, true)
}

/// Says why a check is billed in a session that has not continued.
pub fn explain_bill(state: &mut State, ruling: Ruling, kind: CallKind) -> Result<()> {
    let is_billed = matches!(ruling, Ruling::Release(Some(Decider::Fallback)) | Ruling::Allow);
    if !is_billed || state.gate.consent().is_some() || !state.gate.continue_restarts(false) {
        return Ok(());
    }
    match kind {
        CallKind::Rewritten => warn_once(state, "rewritten", text!("session-rewritten-is-billed")),
        CallKind::Report | CallKind::Review => warn_once(state, "review", text!("session-review-is-billed")),
        _ => Ok(()),
    }
}

fn warn_once(state: &mut State, key: &str, warning: Text) -> Result<()> {
    if !state.transcript.has_noted(key) && state.gate_facts().standing == Some(ConsentBy::Unattended) {
        state.operator.report(Report::Warning(warning.en.clone()));
    }
    state.transcript.note_once(key, warning, true)
}

/// A Claude Code that falls back by itself says so only afterwards. The calls that were released on trust and
/// are still being decided have then gone to its classifier.
pub fn on_fallback(state: &mut State) -> Result<()> {
    let Some(process) = state.process.running_mut() else { return Ok(()) };
    if !process.falls_back_by_itself() || process.own_classifier().state() == OwnClassifier::Gone {
        return Ok(());
    }
    let mut billed = process.calls_mut().take_trusted();
    billed.retain(|call| !process.subagents().has_task_for(call));
    for call in &billed {
        process.meter_mut().billed_after_all(call)?;
        state.transcript.change_card(call, |card| card.decided_by = Some(Decider::Fallback))?;
    }
    state.signals.push(Input::StoppedAsking { billed: !billed.is_empty() });
    if billed.is_empty() {
        return Ok(());
    }
    state.record.usage_changed();
    report_unseen_checks(state, billed.len() as u64)
}

/// A later version of Claude Code shows such checks only in the cost of a turn, where the meter discovers them.
pub fn report_discovered_checks(state: &mut State) -> Result<()> {
    let count = state.process.running_mut().map_or(0, |process| process.meter_mut().take_discovered());
    if count == 0 {
        return Ok(());
    }
    report_unseen_checks(state, count)
}

fn report_unseen_checks(state: &mut State, count: u64) -> Result<()> {
    let warning = texts::billed_unseen(count);
    if state.operator.never_bills() || state.route.forbids_billing() {
        return Err(Problem { code: Code::FallbackRefused, message: warning });
    }
    state.operator.report(Report::Warning(warning.en.clone()));
    state.transcript.note(warning, true)
}
