//! Keeps a turn from waiting for ever on a deferred call that the new process does not take up.
//!
//! Claude Code passes one over when something follows it in the transcript, as the end of a background task can.

use std::time::Duration;

use futures_util::FutureExt;
use holdpoint_protocol::{Result, problem};

use super::life::Input;
use super::process::Job;
use super::state::State;
use super::words;

/// A call that comes later all the same is denied as a leftover.
const TIME_TO_TAKE_UP: Duration = Duration::from_secs(15);

pub(super) fn watch(state: &mut State) {
    if let Some(running) = state.process.running().filter(|_| state.gate.is_handing_over()) {
        running.jobs.push(tokio::time::sleep(TIME_TO_TAKE_UP).map(|()| Job::WaitedForHandover).boxed());
    }
}

pub(super) fn waited(state: &mut State) -> Result<()> {
    if !state.gate.is_handing_over() || state.is(|running| running.has_begun) {
        return Ok(());
    }
    if state.record.is_unattended() {
        return Err(problem!(ClaudeUnresponsive, "claude-unresponsive"));
    }
    state.outbox.add_first_once(words::TRY_AGAIN)?;
    state.signal(Input::Send);
    state.signal(Input::TurnEnded { failed: false });
    Ok(())
}
