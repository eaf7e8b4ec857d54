//! Finds out whether the session's Claude Code still has a classifier of its own.

use futures_util::FutureExt;
use holdpoint_agent as agent;
use holdpoint_gate::Input;
use holdpoint_protocol::{Fault, Session};

use crate::session::process::{JobResult, ProcessSlot};
use crate::session::state::State;
use crate::session::state::signals::Signals;

/// Asks a second process, unless the answer is known or on its way.
pub fn find(state: &mut State) {
    let Some(process) = state.process.running_mut() else { return };
    if !process.own_classifier_mut().begin_asking() {
        return;
    }
    let (setup, is_rehearsed) = (process.setup(), rehearses_its_end(&state.record.session));
    if is_rehearsed || !agent::usage::reports_classifier(&setup.claude().version) {
        return on_found(&mut state.process, &mut state.signals, is_rehearsed);
    }
    let is_gone = state.host.is_classifier_gone(setup.claude().path.clone(), setup.launched_route());
    process.start_job(is_gone.map(|is_gone| JobResult::FoundClassifier { is_gone }));
}

/// A session that has met a fault will need the answer again, so it asks while the model is still replying.
pub fn find_early(state: &mut State) {
    if state.record.session.server.state.shows_a_fault() {
        find(state);
    }
}

pub fn on_found(process: &mut ProcessSlot, signals: &mut Signals, is_gone: bool) {
    if let Some(process) = process.running_mut()
        && process.own_classifier_mut().record_answer(is_gone)
    {
        signals.push(Input::FactsChanged);
    }
}

/// A process that asks for server checks although they are switched off has no classifier. Its status lags
/// behind an edit of the settings, so only a switch that was there from the start counts.
pub fn on_status(
    process: &mut ProcessSlot,
    signals: &mut Signals,
    session: &Session,
    asks_for_server_checks: bool,
) {
    let is_status_reliable = process.is_running_and(|process| {
        process.setup().started_with_server_switch_off() && !process.own_classifier().is_last_day()
    });
    if is_status_reliable && !rehearses_its_end(session) {
        on_found(process, signals, asks_for_server_checks);
    }
}

fn rehearses_its_end(session: &Session) -> bool {
    session.rehearsal == Some(Fault::ClassifierEnded)
}
