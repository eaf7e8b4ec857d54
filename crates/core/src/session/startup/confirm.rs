//! Takes a process's route, mode and model from Claude Code's own answers.

use holdpoint_agent as agent;
use holdpoint_agent::Control;
use holdpoint_gate as gate;
use holdpoint_gate::Checks;
use holdpoint_protocol::{Mode, Result, problem};
use holdpoint_settings::Account;
use serde_json::Value;

use super::{handover, locked_model, trust};
use crate::session::checks::{own_classifier, own_sandbox};
use crate::session::lifecycle::Input;
use crate::session::process::{Awaited, ProcessSlot};
use crate::session::reporting::{budget, warnings, window};
use crate::session::state::State;
use crate::session::state::record::Record;
use crate::session::state::signals::Signals;

/// Handles the response to Holdpoint's first request, `initialize`.
pub fn on_greeting(state: &mut State, response: Value) -> Result<()> {
    let greeting = agent::greeting(&response);
    if greeting.hook_refused {
        return Err(problem!(HookRefused, "hook-refused"));
    }
    state.route.set_plan_consent(greeting.plan_consents);
    let Some(process) = state.process.running_mut() else { return Ok(()) };
    process.adopt_version(&greeting, &state.settings)?;
    let version = &process.setup().claude().version;
    state.reported.untested_version = *version > agent::NEWEST_TESTED;
    state.record.update(|session| session.claude_version = Some(version.to_string()))?;
    state.operator.with_caller(agent::Caller::greeted);
    process.info_mut().set_greeting(response);
    if let Some(requested) = process.setup().mode().filter(|mode| *mode != Mode::Sandbox) {
        state.signals.push(mode_input(greeting.mode.unwrap_or(requested), requested));
    }
    window::refresh_mcp_servers(&mut state.process, &state.operator);
    handover::start_timer(&state.process, &state.gate);
    window::store_abilities(state, &greeting.abilities)?;
    on_answer(state)
}

fn mode_input(actual: Mode, requested: Mode) -> gate::Input {
    gate::Input::Mode { mode: actual, auto_refused: requested == Mode::Auto && actual != Mode::Auto }
}

/// Confirms the process once its greeting, its status and its settings have all arrived.
pub fn on_answer(state: &mut State) -> Result<()> {
    let Some(process) = state.process.running_mut() else { return Ok(()) };
    let Some((greeting, status, settings)) = process.info().complete_answers() else { return Ok(()) };
    // The answers show the files as they are now, and the next request could make the process apply them.
    if let Some(question) = trust::changed_settings(&state.settings, process.setup(), &state.record.session) {
        return trust::stop_for(state, &question);
    }
    let mut account = Account::read(greeting, status, settings);
    let asks_for_server_checks = agent::own_classifier::asks_for_server_checks(status);
    let opening_mode =
        process.setup().mode().is_none().then(|| agent::greeting(greeting).mode.unwrap_or(Mode::Auto));
    let info = process.info_mut();
    let before = info.finish_asking(account.clone());
    let command = if state.lifecycle.is_in_turn() { None } else { info.take_slash_command() };
    if let Some(request) = info.folder_rules_request(&account, &state.record.session.folder) {
        process.request(Control::Raw(&request), Awaited::Setting);
    }

    // If one key of a script's settings is bad, Claude Code drops Holdpoint's settings too.
    if state.operator.is_script() && agent::lacks_own_settings(&account) {
        let cause = warnings::redact_and_shorten(&state.process, &account.faults.join("; "));
        return Err(problem!(BadFlag, "flag-unreadable", flag = "--settings", cause));
    }
    locked_model::restore(state, before.as_ref(), &mut account)?;
    adopt_route(state, &account, before.is_none())?;
    own_sandbox::on_settings(state, &account, before.is_none())?;
    let session = &state.record.session;
    own_classifier::on_status(&mut state.process, &mut state.signals, session, asks_for_server_checks);
    if before.is_none() {
        window::refresh_status_line(state);
    }
    warnings::show_settings_faults(&state.process, &mut state.transcript, &state.operator, &account.faults)?;
    state.signals.push(gate::Input::RouteKnown);
    if let Some((command, before)) = command.zip(before) {
        state.record.update(|session| agent::follow_command(&command, &before, &account, session))?;
    }
    if let Some(mode) = opening_mode {
        let of_settings = account.default_mode.or(state.operator.is_host().then_some(mode));
        let State { process, signals, record, .. } = state;
        return choose_opening_mode(process, signals, record, mode, of_settings);
    }
    confirm_unless_switching(state);
    Ok(())
}

/// Goes on with what has waited for the admin's model.
pub fn on_locked_model(state: &mut State) {
    match state.process.running_mut() {
        Some(process) if process.info().is_asking() => process.send_route_questions(),
        _ => confirm_unless_switching(state),
    }
}

/// A message must not overtake the opening switch of the mode, or the one back to the admin's model.
fn confirm_unless_switching(state: &mut State) {
    if !state.process.is_running_and(|process| {
        let open = process.open_requests();
        open.has_opening_mode_switch() || open.has_locked_model_switch() || process.sandbox().is_resuming()
    }) {
        state.signals.push(Input::Confirmed);
    }
}

/// Where Claude Code's route differs from the one that Holdpoint resolved, Claude Code's counts.
fn adopt_route(state: &mut State, account: &Account, is_first: bool) -> Result<()> {
    let Some(process) = state.process.running_mut() else { return Ok(()) };
    let confirmed = process.setup_mut().confirm_route(account)?;
    if state.operator.chooses_built_in() {
        state.route.check_built_in_is_allowed(&confirmed)?;
    }
    let has_moved = state.route.confirm(&confirmed);
    process.meter_mut().change_route(state.route.gateway().cloned())?;

    let checks = confirmed.off_switch.clone().map_or(Checks::Server, Checks::TurnedOff);
    if process.setup_mut().adopt_checks(&checks, is_first) {
        state.signals.push(gate::Input::ProcessStarted(checks));
    }
    if !has_moved {
        return Ok(());
    }
    budget::forget(&mut state.process, &mut state.reported);
    // A new process was started for this very route, unless it was for the old one's consent.
    state.signals.push(if is_first { gate::Input::TryServerChecks } else { gate::Input::Afresh });
    Ok(())
}

/// A new session runs in the mode of the user's settings, and in auto mode only where they name none.
/// A host's run stays in the mode that Claude Code has chosen.
fn choose_opening_mode(
    process: &mut ProcessSlot,
    signals: &mut Signals,
    record: &mut Record,
    actual: Mode,
    of_settings: Option<Mode>,
) -> Result<()> {
    let Some(process) = process.running_mut() else { return Ok(()) };
    let wanted = of_settings.unwrap_or(Mode::Auto);
    process.setup_mut().set_mode(wanted);
    if of_settings.is_none() && actual != Mode::Auto {
        process.request(Control::SetMode(Mode::Auto), Awaited::OpeningMode(actual));
        signals.push(gate::Input::Switching);
    } else {
        signals.push(mode_input(actual, wanted));
        signals.push(Input::Confirmed);
    }
    record.update(|session| session.mode_is_open = false)
}

/// A model or a policy may have refused the switch to auto mode. That is shown, and is no error.
pub fn on_opening_mode(signals: &mut Signals, mode: Mode) {
    signals.push(gate::Input::Switched(mode));
    signals.push(mode_input(mode, Mode::Auto));
    signals.push(Input::Confirmed);
}
