//! What a session does when a script or a terminal works on it too.

use std::time::{Duration, Instant};

use holdpoint_protocol::{ConsentBy, DisabledReason, Intent, Result, ServerState, Session, text};
use jiff::Timestamp;

use super::lifecycle::{Input, Phase};
use super::lock::{Lock, ScriptLock};
use super::process::now;
use super::reporting::server_status::status_at_rest;
use super::state::State;
use super::state::shell_command::ShellCommand;

/// How often an idle session looks whether another Holdpoint waits for it.
const LOOK_INTERVAL: Duration = Duration::from_millis(500);

/// Returns when to call [`make_way`], if the session has a process that it could do without.
pub fn next_look(state: &State) -> Option<Instant> {
    let is_idle = state.lifecycle.phase() == Phase::Ready
        && state.asks.is_empty()
        && !state.process.has_background_work();
    (is_idle && state.operator.can_make_way()).then(|| now() + LOOK_INTERVAL)
}

/// Leaves an idle session to another Holdpoint that waits for it. The next message takes it back.
pub fn make_way(state: &mut State) {
    if next_look(state).is_some() && Lock::is_wanted(state.settings.home(), &state.record.session.id) {
        state.operator.lock().into_iter().for_each(ScriptLock::release);
        state.signals.push(Input::Release);
    }
}

/// Refuses while a script in another process is in a turn. An idle one makes way.
pub fn check_no_script_at_work(state: &State) -> Result<()> {
    match check_no_script(state) {
        Err(refusal) if state.host.store().session(&state.record.session.id)?.in_turn => Err(refusal),
        _ => Ok(()),
    }
}

/// Refuses while a script in another process drives the session.
pub fn check_no_script(state: &State) -> Result<()> {
    if state.operator.is_script() || state.process.running().is_some() {
        return Ok(());
    }
    ScriptLock::check_free(state.settings.home(), &state.record.session.id)
}

/// Returns whether the intent can be carried out while a script drives the session.
pub fn needs_no_process(shell_command: &ShellCommand, intent: &Intent) -> bool {
    match intent {
        Intent::EditQueued { .. } | Intent::HoldQueued { .. } | Intent::Withdraw { .. } => true,
        Intent::StopTask { id } => shell_command.call() == Some(id),
        _ => false,
    }
}

/// Returns whether another Holdpoint has left a turn open. One that this task has ended does not count, even if
/// the store still shows it as open.
pub fn has_left_turn_open(known: &Session, stored: &Session) -> bool {
    stored.in_turn && (known.in_turn || stored.updated_at != known.updated_at)
}

/// Closes the work of a script that was killed, and takes the script's consent out of the status.
pub fn close_if_abandoned(state: &mut State) -> Result<()> {
    let (home, known) = (state.settings.home(), &state.record.session);
    if state.lifecycle.phase() != Phase::Asleep || ScriptLock::is_held(home, &known.id) {
        return Ok(());
    }
    let Some(_lock) = Lock::try_take(home, &known.id)? else { return Ok(()) };
    let stored = state.host.store().session(&known.id)?;
    let reason = DisabledReason::Continued { consent: ConsentBy::Unattended };
    if has_left_turn_open(known, &stored) || (stored.in_background && !known.in_background) {
        state.transcript.settle_stored(state.shell_command.seq())?;
        state.record.cut_off()?;
    } else if stored.server.state != (ServerState::Disabled { reason }) {
        return Ok(());
    }
    let status = status_at_rest(&stored, &state.settings, state.host.store())?;
    state.record.update(|session| session.server = status)
}

/// A process knows nothing of a turn that was taken in a terminal after its start. Whatever it did next would
/// branch off before that turn, and the model would never see it. So it ends, and the next one reads the turn.
pub fn continued_in_terminal(state: &mut State, at: Timestamp) -> Result<()> {
    let Some(process) = state.process.running() else { return Ok(()) };
    let is_outdated = process.started_at() < at;
    let is_busy = state.live().is_at_work() || !state.asks.is_empty();
    if is_outdated || !is_busy {
        state.signals.push(Input::Release);
    }
    if is_outdated && (state.lifecycle.is_in_turn() || state.process.has_background_work()) {
        state.transcript.note(text!("session-went-on-in-terminal"), true)?;
    }
    Ok(())
}
