//! Follows whether the session's Claude Code still has a classifier of its own.

use futures_util::FutureExt;
use holdpoint_agent as agent;
use holdpoint_gate::{Checks, Input, OwnClassifier};
use holdpoint_protocol::{Fault, OffSwitch};
use holdpoint_settings::SERVER_SWITCH;

use super::process::{Job, Running};
use super::state::State;

/// Asks a second process, once for each of the session's processes.
pub(super) fn find(state: &mut State) {
    let rehearses_the_end = state.record.session.rehearsal == Some(Fault::ClassifierEnded);
    let Some(running) = state.process.running_mut() else { return };
    if running.own_classifier != OwnClassifier::Unknown
        || std::mem::replace(&mut running.is_finding_classifier, true)
    {
        return;
    }
    if rehearses_the_end || !agent::usage::reports_classifier(&running.setup.claude.version) {
        return found(state, rehearses_the_end);
    }
    let is_gone =
        state.host.is_classifier_gone(running.setup.claude.path.clone(), running.setup.launched.clone());
    running.jobs.push(is_gone.map(|is_gone| Job::FoundClassifier { is_gone }).boxed());
}

pub(super) fn found(state: &mut State, is_gone: bool) {
    let Some(running) = state.process.running_mut() else { return };
    let now = if is_gone { OwnClassifier::Gone } else { OwnClassifier::Present };
    if running.own_classifier != OwnClassifier::Gone && running.own_classifier != now {
        running.own_classifier = now;
        state.signal(Input::FactsChanged);
    }
}

/// A process whose server checks are switched off tells by its own status. It is asked before each billed check,
/// so a session that runs across the classifier's end notices at once.
pub(super) fn follow_status(state: &mut State, asks_for_server_checks: bool) {
    let rehearses_the_end = state.record.session.rehearsal == Some(Fault::ClassifierEnded);
    if state.is(is_switched_off) && !rehearses_the_end {
        found(state, asks_for_server_checks);
    }
}

fn is_switched_off(running: &Running) -> bool {
    let is_server_switch = |switch: &Option<OffSwitch>| {
        switch.as_ref().is_some_and(|switch| switch.setting.starts_with(SERVER_SWITCH))
    };
    let setup = &running.setup;
    // The status lags behind an edit of the settings, so only a switch that was there from the start counts.
    match setup.checks {
        Checks::Server => false,
        Checks::Fallback => true,
        Checks::TurnedOff(_) => {
            is_server_switch(&setup.launched.off_switch) && is_server_switch(&setup.route().off_switch)
        }
    }
}
