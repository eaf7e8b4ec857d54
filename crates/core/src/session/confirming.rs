//! Takes a process's route, mode and model from Claude Code's own answers.

use std::sync::Arc;

use futures_util::FutureExt;
use holdpoint_agent as agent;
use holdpoint_agent::query::Query;
use holdpoint_agent::{Control, Greeting};
use holdpoint_gate as gate;
use holdpoint_gate::Checks;
use holdpoint_protocol::{Abilities, Code, Event, Mode, NoticeCause, Result, problem};
use holdpoint_settings::Account;
use serde_json::Value;

use super::life::{Input, Urgency};
use super::process::{Awaited, Job};
use super::state::State;
use super::{budget, handover, own_classifier, trust, warnings};

pub(super) fn greeted(state: &mut State, response: Value) -> Result<()> {
    let greeting = agent::greeting(&response);
    if greeting.hook_refused {
        return Err(problem!(HookRefused, "hook-refused"));
    }
    state.route.plan_consents = greeting.plan_consents;
    follow_version(state, &greeting)?;
    state.script.tell_caller(|caller| caller.greeted(&response));
    let Some(running) = state.process.running_mut() else { return Ok(()) };
    running.inquiry.greeting = Some(response);
    if let Some(asked_for) = running.setup.mode {
        state.signal(runs_in(greeting.mode.unwrap_or(asked_for), asked_for));
    }
    ask_about_mcp(state);
    handover::watch(state);
    keep_abilities(state, &greeting.abilities)?;
    conclude(state)
}

/// The version that was found before the start may be stale, as when a launcher script stands before the program.
fn follow_version(state: &mut State, greeting: &Greeting) -> Result<()> {
    let Some(running) = state.process.running_mut() else { return Ok(()) };
    if let Some(reported) =
        greeting.version.as_ref().filter(|reported| **reported != running.setup.claude.version)
    {
        running.setup.claude.version = reported.clone();
        state.settings.correct_version(&running.setup.claude)?;
        if let Some(request) = running.meter.correct_version(reported) {
            running.request(Control::Raw(&request), Awaited::Nothing);
        }
    }
    let version = running.setup.claude.version.clone();
    running.falls_back_by_itself = agent::usage::falls_back_by_itself(&version) || greeting.is_third_party;
    running.reader.user_hooks.are_ignored = !running.may_bill_by_itself();
    state.told.untested_version = version > agent::NEWEST_TESTED;
    state.record.update(|session| session.claude_version = Some(version.to_string()))
}

pub(super) fn ask_about_mcp(state: &mut State) {
    if !state.record.is_unattended() {
        state.process.request(Control::Query(&Query::McpServers), Awaited::McpServers(None));
    }
}

pub(super) fn refresh_status_line(state: &mut State) {
    let Some(running) = state.process.running().filter(|_| !state.record.is_unattended()) else { return };
    let (Some(account), Some(resolved)) = (running.inquiry.account.clone(), running.setup.confirmed.clone())
    else {
        return;
    };
    let session = state.record.session.clone();
    let line = agent::status_line(account, resolved, session, state.status_metrics.clone());
    running.jobs.push(line.map(Job::StatusLine).boxed());
}

pub(super) fn keep_abilities(state: &State, abilities: &Abilities) -> Result<()> {
    if !state.record.is_unattended() {
        state.host.keep_abilities(&state.record.session, abilities)?;
        // The window reads the abilities again on this event.
        state.host.emit(Event::Live { live: Box::new(state.live()) });
    }
    Ok(())
}

fn runs_in(mode: Mode, asked_for: Mode) -> gate::Input {
    gate::Input::Mode { mode, auto_refused: asked_for == Mode::Auto && mode != Mode::Auto }
}

/// Does nothing until every answer is there.
pub(super) fn conclude(state: &mut State) -> Result<()> {
    let Some(running) = state.process.running_mut() else { return Ok(()) };
    let inquiry = &mut running.inquiry;
    let (Some(greeting), Some(status), Some(settings)) =
        (&inquiry.greeting, &inquiry.status, &inquiry.settings)
    else {
        return Ok(());
    };
    // The answers show the files as they are now, and the next request could make the process apply them.
    if let Some(question) = trust::changed_settings(&state.settings, &running.setup, &state.record.session) {
        return trust::stop_for(state, &question);
    }
    let account = Account::read(greeting, status, settings);
    let asks_for_server_checks = agent::own_classifier::asks_for_server_checks(status);
    let starts_in =
        running.setup.mode.is_none().then(|| agent::greeting(greeting).mode.unwrap_or(Mode::Auto));
    (inquiry.is_open, inquiry.status, inquiry.settings) = (false, None, None);
    let before = inquiry.account.replace(account.clone());
    let command = inquiry.command.take_if(|_| !state.life.is_in_turn());
    if let Some(request) =
        agent::rules_request(&account, &state.record.session.folder, &mut inquiry.folder_rules)
    {
        running.request(Control::Raw(&request), Awaited::Setting);
    }

    // Over one bad key of a script's, Claude Code drops Holdpoint's settings too.
    if state.record.is_unattended() && agent::lacks_own_settings(&account) {
        let cause = warnings::fit_to_show(state, &account.faults.join("; "));
        return Err(problem!(BadFlag, "flag-unreadable", flag = "--settings", cause));
    }
    follow_route(state, &account, before.is_none())?;
    own_classifier::follow_status(state, asks_for_server_checks);
    if before.is_none() {
        refresh_status_line(state);
    }
    warnings::of_settings(state, &account.faults)?;
    state.signal(gate::Input::RouteKnown);
    if let Some((command, before)) = command.zip(before) {
        state.record.update(|session| agent::follow_command(&command, &before, &account, session))?;
    }
    match starts_in {
        Some(mode) => open_mode(state, mode, account.default_mode),
        // A message must not overtake the opening switch.
        None if state.is(|running| running.is_opening()) => Ok(()),
        None => {
            state.signal(Input::Confirmed);
            Ok(())
        }
    }
}

/// Where Claude Code's route differs from the one that Holdpoint resolved, Claude Code's counts.
fn follow_route(state: &mut State, account: &Account, is_first: bool) -> Result<()> {
    let Some(running) = state.process.running_mut() else { return Ok(()) };
    let setup = &mut running.setup;
    let confirmed = setup.confirmed.insert(Arc::new(setup.launched.confirm(account)?));
    if state.script.chooses_built_in {
        state.route.check_built_in_is_allowed(confirmed)?;
    }
    let has_moved = state.route.confirm(confirmed);
    running.meter.change_route(state.route.gateway().cloned())?;

    let checks = confirmed.off_switch.clone().map_or(Checks::Server, Checks::TurnedOff);
    // A running process does not begin to ask for server checks.
    if setup.checks != Checks::Fallback && setup.checks != checks && (is_first || checks != Checks::Server) {
        setup.checks = checks.clone();
        state.signal(gate::Input::ProcessStarted(checks));
    }
    if !has_moved {
        return Ok(());
    }
    budget::forget(state);
    // A new process was started for this very route, unless it was for the old one's consent.
    state.signal(if is_first { gate::Input::TryServerChecks } else { gate::Input::Afresh });
    Ok(())
}

/// The mode is the one of the user's settings, and auto only where they name none.
fn open_mode(state: &mut State, mode: Mode, of_settings: Option<Mode>) -> Result<()> {
    let Some(running) = state.process.running_mut() else { return Ok(()) };
    let wanted = of_settings.unwrap_or(Mode::Auto);
    running.setup.mode = Some(wanted);
    if of_settings.is_none() && mode != Mode::Auto {
        running.request(Control::SetMode(Mode::Auto), Awaited::OpeningMode(mode));
        state.signal(gate::Input::Switching);
    } else {
        state.signal(runs_in(mode, wanted));
        state.signal(Input::Confirmed);
    }
    state.record.update(|session| session.mode_is_open = false)
}

/// A model or a policy may have refused the switch to auto mode. That is shown, and is no error.
pub(super) fn opened_in(state: &mut State, mode: Mode) {
    state.signal(gate::Input::Switched(mode));
    state.signal(runs_in(mode, Mode::Auto));
    state.signal(Input::Confirmed);
}

pub(super) fn settings_changed(state: &mut State) -> Result<()> {
    // Its profile may have been renamed.
    state.record.session.profile = state.host.store().session(&state.record.session.id)?.profile;
    if let Some(running) = state.process.running_mut() {
        let (settings, session) = (state.settings.clone(), state.record.session.clone());
        let launched = running.setup.launched.clone();
        let compare = async move {
            let is_stale = match settings.session_route(&session).await {
                Ok(resolved) => resolved != *launched,
                // Nothing is left of what the process was started with.
                Err(problem) => problem.code == Code::UnknownProfile,
            };
            Job::Compared { is_stale }
        };
        running.jobs.push(compare.boxed());
    }
    state.signal(gate::Input::RouteUnsure);
    if let Some((_, NoticeCause::DailyLimit { limit })) = state.gate.notice()
        && (state.route.daily_limit() != Some(limit) || !state.route.is_at_limit(state.host.store())?)
    {
        state.signal(gate::Input::AtLimit(state.route.is_at_limit(state.host.store())?));
        state.signal(gate::Input::LimitChanged);
    }
    state.signal(Input::SettingsChanged);
    Ok(())
}

pub(super) fn compared(state: &mut State, is_stale: bool) {
    // A process that was only started ahead of the first message has nothing to lose.
    if is_stale && state.record.session.conversation.is_none() && !state.life.is_in_turn() {
        state.signal(Input::Replace(Urgency::AfterBackgroundWork));
    } else if let Some(running) = state.process.running_mut() {
        running.setup.is_stale = is_stale;
    }
}
