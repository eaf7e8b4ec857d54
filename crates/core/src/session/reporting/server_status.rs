//! Stores what the gate says of a session: its mode, its consent, and what its next checked action would meet.

use holdpoint_gate::{Facts, Gate};
use holdpoint_protocol::{Consent, ConsentBy, Mode, NextCheck, Result, ServerStatus, Session, text};
use holdpoint_settings::Settings;
use holdpoint_store::Store;

use crate::session::state::State;
use crate::session::state::route::Route;

/// The stored consent follows the gate's, so whatever ends one ends the other.
pub fn store(state: &mut State) -> Result<()> {
    // A run that never bills sets a person's consent aside, and leaves it to later runs.
    if !state.operator.never_bills() {
        let has_continued = state.gate.consent() == Some(ConsentBy::Person);
        state.record.store_consent(
            has_continued.then(|| Consent::new(state.route.gateway(), state.route.classifier())),
        )?;
    }
    let status =
        status_of(&state.gate, state.gate_facts(), &state.route, state.host.store(), &state.record.session)?;
    let (before, now) = (&state.record.session.server.state, &status.state);
    let has_found_fault = state.lifecycle.is_in_turn() && now.shows_a_fault() && !before.shows_a_fault();
    if let Some(gateway) = state.route.gateway().filter(|_| has_found_fault) {
        state.host.gateway_failed(gateway);
    }
    if state.operator.is_temporary_mode(state.gate.mode()) {
        return Ok(());
    }
    let has_process = state.process.running().is_some();
    let was_sandboxed = state.record.session.mode == Mode::Sandbox;
    state.record.store_status(state.gate.mode(), status, has_process)?;
    if was_sandboxed && state.record.session.mode != Mode::Sandbox {
        state.transcript.note(text!("sandbox-left"), false)?;
    }
    Ok(())
}

/// The status of a session that has no task, as its gate would give it now.
pub(crate) fn status_at_rest(session: &Session, settings: &Settings, store: &Store) -> Result<ServerStatus> {
    let mut route = Route::new(session);
    route.read_config(settings);
    let facts =
        Facts { standing: route.standing_consent(), forbidden: route.forbids_billing(), ..Facts::default() };
    let gate = Gate::at_rest(session.mode, route.has_consent_of(session), &session.server.state, facts);
    status_of(&gate, facts, &route, store, session)
}

fn status_of(
    gate: &Gate,
    facts: Facts,
    route: &Route,
    store: &Store,
    session: &Session,
) -> Result<ServerStatus> {
    let at_limit = gate.next_check(facts, false) == NextCheck::Billed && route.is_at_limit(store)?;
    Ok(ServerStatus {
        state: gate.state(),
        next: gate.next_check(facts, at_limit),
        gateway: route.gateway().cloned(),
        changed_at: session.server.changed_at,
    })
}
