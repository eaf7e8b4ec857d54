//! Stores why a turn failed. On a full disk that fails too, and is tried again until there is room.

use std::time::Duration;

use holdpoint_protocol::{Body, Event, Problem, Result, Unfinished};

use crate::session::other_programs;
use crate::session::process::now;
use crate::session::state::{State, UnstoredFailure};

const RETRY: Duration = Duration::from_millis(500);

pub fn record(state: &mut State, problem: Problem) {
    // While nothing can be stored, each further attempt fails for the same reason.
    if state.unstored_failure.as_ref().is_some_and(|earlier| earlier.problem == problem) {
        return;
    }
    let has_entry = state.report_failure(problem.clone()).is_ok();
    if !has_entry {
        state.host.emit(Event::Problem { problem: problem.clone() });
    }
    state.unstored_failure = Some(UnstoredFailure { problem, has_entry, retry_at: now() });
    retry(state);
}

pub fn retry(state: &mut State) {
    if let Some(mut failure) = state.unstored_failure.take()
        && store(state, &mut failure).is_err()
    {
        state.unstored_failure = Some(UnstoredFailure { retry_at: now() + RETRY, ..failure });
    }
}

fn store(state: &mut State, failure: &mut UnstoredFailure) -> Result<()> {
    if !failure.has_entry {
        state.transcript.add(None, Body::Problem(failure.problem.clone()))?;
        failure.has_entry = true;
    }
    // What is open now belongs to a later turn, here or in a script.
    if state.lifecycle.is_in_turn() || other_programs::check_no_script(state).is_err() {
        return Ok(());
    }
    if state.process.running().is_none() {
        state.transcript.settle_stored(state.shell_command.seq())?;
    }
    if state.host.store().session(&state.record.session.id)?.in_turn {
        state
            .record
            .update(|session| (session.in_turn, session.unfinished) = (false, Some(Unfinished::Failed)))?;
    }
    Ok(())
}
