//! Carries out the effects that the gate returns.

use holdpoint_agent::query::Query;
use holdpoint_agent::sandbox::state_request;
use holdpoint_agent::{Control, GateEvent};
use holdpoint_classifier as classifier;
use holdpoint_gate::{CallKind, Effect, Halt, Input, Ticket};
use holdpoint_protocol::{Consent, ConsentBy, Mode, OffSwitch, Problem, Result, problem, text};
use holdpoint_settings::is_server_switch;

use super::{built_in, own_classifier, rulings, sandbox};
use crate::session::command::Report;
use crate::session::lifecycle::{self, Urgency};
use crate::session::process::sandbox::Task;
use crate::session::process::{Awaited, ProcessSlot};
use crate::session::reporting::warnings;
use crate::session::state::State;
use crate::session::state::route::Route;
use crate::session::texts;

pub fn carry_out(state: &mut State, effect: Effect) -> Result<()> {
    match effect {
        Effect::Rule(ticket, ruling) => return rulings::apply(state, &ticket, ruling),
        Effect::Reserve { ticket, built_in: true, past_limit }
            if state.process.is_running_and(|process| process.sandbox().is_on) =>
        {
            state.process.request(Control::Raw(&state_request()), Awaited::OwnSandbox { ticket, past_limit });
        }
        Effect::Reserve { ticket, built_in: true, past_limit } => {
            // The rules are asked for before each check, because they can change at any time.
            state.process.request(Control::Query(&Query::Rules), Awaited::Rules { ticket, past_limit });
        }
        Effect::Reserve { ticket, built_in, past_limit } => {
            return reserve_billed_check(state, ticket, built_in, past_limit);
        }
        Effect::Classify(ticket) => {
            // The classifier reads the stored transcript.
            state.transcript.store_new_card()?;
            return built_in::classify(state, ticket);
        }
        Effect::Continued(consent) => return record_consent(state, consent),
        Effect::ConfirmRoute => state.process.ask_for_route(),
        Effect::FindClassifier => own_classifier::find(state),
        Effect::Restart => state.signals.push(lifecycle::Input::HandOver),
        Effect::LeaveAuto => {
            state.process.request(Control::SetMode(Mode::Default), Awaited::Mode(Mode::Default))
        }
        Effect::EnterSandbox { is_standing_answer } => {
            let chosen_by = state.sandbox_chosen_by().filter(|_| is_standing_answer).unwrap_or("person");
            sandbox::add_task(&mut state.process, Task::Enter { chosen_by });
        }
        Effect::CheckSandbox(ticket) => sandbox::add_task(&mut state.process, Task::Check(ticket)),
        Effect::Interrupt(halt) => return interrupt(state, halt),
    }
    Ok(())
}

fn interrupt(state: &mut State, halt: Halt) -> Result<()> {
    if let Halt::WouldBill(kind) = halt
        && !state.lifecycle.is_in_turn()
    {
        return Err(billing_refused(&state.process, &state.route, kind));
    }
    state
        .signals
        .push(lifecycle::Input::Interrupt { by_person: matches!(halt, Halt::Person | Halt::Cancelled) });
    let problem = match halt {
        Halt::Person => return state.transcript.note(text!("session-interrupted"), false),
        Halt::Cancelled => {
            // Claude Code may have stopped asking for server checks, and would miss their return.
            state.signals.push(lifecycle::Input::Replace(Urgency::AfterBackgroundWork));
            return state.transcript.note(text!("session-cancelled"), false);
        }
        Halt::NoVerdicts => {
            problem!(NoVerdicts, "no-verdicts", no_verdicts_in_a_row = holdpoint_gate::NO_VERDICTS_IN_A_ROW)
        }
        Halt::DailyLimit(limit) => {
            texts::daily_limit(limit, state.route.gateway(), state.route.limit_is_managed())
        }
        Halt::ClassifierGone => {
            let may_choose_built_in = state
                .process
                .is_running_and(|process| state.route.check_built_in_is_allowed(process.route()).is_ok());
            texts::classifier_gone(may_choose_built_in)
        }
        Halt::WouldBill(kind) => billing_refused(&state.process, &state.route, kind),
    };
    state.report_failure(problem)
}

/// Explains why a check would have been billed in a session that must not bill any.
fn billing_refused(process: &ProcessSlot, route: &Route, kind: CallKind) -> Problem {
    let off_switch = process.running().and_then(|process| process.route().off_switch.as_ref());
    // Where billing is forbidden, the process has asked the server whatever this switch says.
    let off_switch = off_switch.filter(|switch| !(route.forbids_billing() && is_server_switch(switch)));
    let is_of_subagent = process.is_running_and(|process| process.calls().has_pending_subagent_call());
    let cause = match (off_switch, kind, route.gateway()) {
        (Some(OffSwitch { setting, source }), ..) => text!("bill-cause-setting", setting, source),
        (_, CallKind::Rewritten, _) => text!("bill-cause-rewritten"),
        _ if is_of_subagent => text!("bill-cause-subagent"),
        (_, _, Some(gateway)) => text!("bill-cause-gateway", gateway),
        (_, _, None) => text!("bill-cause-direct"),
    };
    match (route.forbids_billing(), route.contact()) {
        (true, Some(contact)) => problem!(FallbackRefused, "fallback-forbidden-contact", cause, contact),
        (true, None) => problem!(FallbackRefused, "fallback-forbidden", cause),
        (false, _) => problem!(FallbackRefused, "fallback-refused", cause),
    }
}

fn record_consent(state: &mut State, consent: ConsentBy) -> Result<()> {
    match consent {
        ConsentBy::Person => {
            state.record.store_consent(Some(Consent::new(state.route.gateway(), state.route.classifier())))?
        }
        ConsentBy::Unattended => {
            state.operator.report(Report::Fallback { gateway: state.route.gateway().cloned() });
            if let Some(contact) = state.route.contact() {
                state.operator.report(Report::Warning(text!("session-gateway-contact", contact).en));
            }
        }
        ConsentBy::Acknowledged | ConsentBy::Plan => {}
    }
    state.transcript.note(texts::continued(consent), false)?;
    if state.route.chooses_built_in()
        && let Some(process) = state.process.running()
        && let Err(problem) = classifier::policy_allows(&process.route().managed)
    {
        state.transcript.note(problem.message, true)?;
    }
    Ok(())
}

/// Counts a billed check before it is made, unless the daily limit is reached.
pub(super) fn reserve_billed_check(
    state: &mut State,
    ticket: Ticket,
    built_in: bool,
    past_limit: bool,
) -> Result<()> {
    warnings::show_unmatched_limits(&state.route, &mut state.transcript, &state.operator)?;
    let Some(process) = state.process.running_mut() else { return Ok(()) };
    let Some(pending) = process.calls().pending(&ticket) else { return Ok(()) };
    let call = pending.call.id.clone();
    // Claude Code stops between a check that passes the budget and its action, but not for a deferred call.
    if let Some(left) = state.operator.dollars_left().filter(|_| !built_in && !process.has_begun_turn())
        && process.meter().likely_check_dollars()?.is_some_and(|price| price >= left)
    {
        state.operator.report(Report::Gate(GateEvent::OutOfBudget));
        state.signals.push(Input::Stop);
        return Ok(());
    }
    let limit = if past_limit { None } else { state.route.daily_limit() };
    let meter = process.meter_mut();
    let is_granted =
        if built_in { meter.built_in_check(limit)? } else { meter.fallback_check(&call, limit)? };
    state.record.usage_changed();
    state.signals.push(if is_granted {
        Input::Reserved(ticket)
    } else {
        Input::OverLimit(ticket, limit.unwrap_or_default())
    });
    Ok(())
}
