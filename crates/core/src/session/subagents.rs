//! What is particular to subagents: their cards, their ends, and checks that Claude Code bills for them.

use holdpoint_agent as agent;
use holdpoint_agent::Control;
use holdpoint_gate::{CallKind, Denial, Input, OwnClassifier, Ruling};
use holdpoint_protocol::{Code, ConsentBy, Decider, Problem, Result, Text, ToolState, text};

use super::calls::{Pending, Trusted};
use super::orders::Report;
use super::process::Awaited;
use super::state::State;
use super::{own_classifier, words};

/// Whether Claude Code would refuse the call where it should ask a person.
pub(super) fn asks_nobody(state: &State, pending: &Pending) -> bool {
    let is_in_typed_skill = |agent| state.is(|running| running.reader.subagents.is_in_typed_skill(agent));
    !state.record.is_unattended() && pending.agent.as_deref().is_some_and(is_in_typed_skill)
}

/// Notes what follows from letting a call through.
pub(super) fn released(state: &mut State, pending: &Pending, decider: Option<Decider>) -> Result<()> {
    let Some(running) = state.process.running_mut() else { return Ok(()) };
    let call = &pending.call;
    if let Some(agent) = &pending.agent {
        if pending.kind == CallKind::Report {
            running.reader.subagents.has_reported(agent);
        }
        if decider == Some(Decider::Server) && running.falls_back_by_itself {
            let is_told_late = running.reader.subagents.is_in_typed_skill(agent);
            running.calls.trusted.push(Trusted { call: call.id.clone(), is_told_late });
            // Only a Claude Code that has a classifier can bill for it.
            own_classifier::find(state);
        } else if decider == Some(Decider::Server) && pending.kind == CallKind::Report {
            running.meter.trust_report();
        }
    }
    match (pending.kind, decider) {
        // No result will come: a review's verdict goes to the model alone.
        (CallKind::Review, _) => state.transcript.change_card(&call.id, |card| card.state = ToolState::Done),
        (_, Some(_)) if agent::starts_workflow(call) => {
            state.transcript.note(text!("session-workflow-is-reviewed"), true)
        }
        _ => Ok(()),
    }
}

/// Stops a subagent whose end the gate has denied. Claude Code then withdraws the request, which must stay
/// unanswered: any answer could overtake the stop, and be billed.
pub(super) fn stop(state: &mut State, pending: &Pending, denial: Denial) -> Result<()> {
    let (Some(running), Some(agent)) = (state.process.running_mut(), &pending.agent) else { return Ok(()) };
    let tasks = running.reader.subagents.tasks_of(agent);
    let task = match denial {
        Denial::Undeliverable => tasks.first(),
        // One in the foreground ends with its turn. Stopped by itself in auto mode, it would be reviewed.
        _ => tasks.iter().find(|id| running.tasks.iter().any(|task| task.id == **id)),
    };
    let Some(task) = task else { return Ok(()) };
    running.request(Control::StopTask(task), Awaited::Nothing);
    let is_undeliverable = denial == Denial::Undeliverable;
    state.transcript.note(
        if is_undeliverable {
            text!("session-report-undeliverable")
        } else {
            text!("session-subagent-stopped")
        },
        true,
    )
}

/// Says why a check is billed in a session that has not continued.
pub(super) fn explain_bill(state: &mut State, ruling: Ruling, kind: CallKind) -> Result<()> {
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
        state.record.report(Report::Warning(warning.en.clone()));
    }
    state.transcript.note_once(key, warning, true)
}

/// A Claude Code that falls back by itself says so only once it has. What was released on trust and is still
/// being decided has then gone to its classifier.
pub(super) fn fell_back(state: &mut State) -> Result<()> {
    let Some(running) = state.process.running_mut().filter(|running| {
        running.falls_back_by_itself && running.own_classifier.state() != OwnClassifier::Gone
    }) else {
        return Ok(());
    };
    let mut billed = std::mem::take(&mut running.calls.trusted);
    billed.retain(|trusted| !running.reader.subagents.has_task_for(&trusted.call));
    for Trusted { call, .. } in &billed {
        running.meter.billed_after_all(call)?;
        state.transcript.change_card(call, |card| card.decided_by = Some(Decider::Fallback))?;
    }
    state.signal(Input::StoppedAsking { billed: !billed.is_empty() });
    if billed.is_empty() {
        return Ok(());
    }
    state.record.usage_changed();
    tell_of_unseen(state, billed.len() as u64)
}

/// A later Claude Code shows such checks only in the cost of a turn.
pub(super) fn tell_of_discovered(state: &mut State) -> Result<()> {
    let count = state.process.running_mut().map_or(0, |running| running.meter.take_discovered());
    if count == 0 {
        return Ok(());
    }
    tell_of_unseen(state, count)
}

fn tell_of_unseen(state: &mut State, count: u64) -> Result<()> {
    let warning = words::billed_unseen(count);
    if state.script.never_bills || state.route.forbids_billing() {
        return Err(Problem { code: Code::FallbackRefused, message: warning });
    }
    state.record.report(Report::Warning(warning.en.clone()));
    state.transcript.note(warning, true)
}
