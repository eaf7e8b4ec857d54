//! Follows whether the session's Claude Code still has a classifier of its own.

use futures_util::FutureExt;
use holdpoint_agent as agent;
use holdpoint_gate::{Checks, Input, OwnClassifier};
use holdpoint_protocol::{Fault, OffSwitch};
use holdpoint_settings::SERVER_SWITCH;
use serde_json::Value;

use super::process::{Job, Running};
use super::state::State;

/// What is known of one process's classifier.
#[derive(Default)]
pub(super) struct ClassifierWatch {
    is_gone: Option<bool>,
    is_asking: bool,
    /// The UTC day on which Claude Code has announced that it ends, as YYYY-MM-DD.
    last_day: Option<String>,
    /// Claude Code's own clock has reached that day.
    is_last_day: bool,
}

impl ClassifierWatch {
    pub fn state(&self) -> OwnClassifier {
        match self.is_gone {
            Some(true) => OwnClassifier::Gone,
            Some(false) => OwnClassifier::Present,
            None => OwnClassifier::Unknown,
        }
    }

    pub fn announce_end(&mut self, day: Option<String>) {
        self.last_day = day;
    }

    /// Takes every line that Claude Code prints. A running process loses its classifier without a word, so from
    /// the announced day on it is looked for again after each reply.
    pub fn observe(&mut self, line: &Value) {
        if let (Some(last_day), Some(now)) = (&self.last_day, line["timestamp"].as_str())
            && line["type"] == "assistant"
            && now >= last_day.as_str()
        {
            self.is_last_day = true;
            self.is_gone.take_if(|is_gone| !*is_gone);
        }
    }
}

/// Asks a second process, unless the answer is known or on its way.
pub(super) fn find(state: &mut State) {
    let rehearses_the_end = state.record.session.rehearsal == Some(Fault::ClassifierEnded);
    let Some(running) = state.process.running_mut() else { return };
    let watch = &mut running.own_classifier;
    if watch.is_gone.is_some() || std::mem::replace(&mut watch.is_asking, true) {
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
    let watch = &mut running.own_classifier;
    watch.is_asking = false;
    if watch.is_gone != Some(true) && watch.is_gone.replace(is_gone) != Some(is_gone) {
        state.signal(Input::FactsChanged);
    }
}

/// A process whose server checks are switched off tells by its own status, as of its start.
pub(super) fn follow_status(state: &mut State, asks_for_server_checks: bool) {
    let rehearses_the_end = state.record.session.rehearsal == Some(Fault::ClassifierEnded);
    if state.is(|running| is_switched_off(running) && !running.own_classifier.is_last_day)
        && !rehearses_the_end
    {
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
