//! Keeps a turn from waiting for ever on a deferred call that the new process does not resume.
//!
//! Claude Code skips such a call when something follows it in the transcript, such as the end of a background task.

use std::time::Duration;

use futures_util::FutureExt;
use holdpoint_gate::Gate;
use holdpoint_protocol::{Result, problem};

use crate::session::lifecycle::Input;
use crate::session::process::{JobResult, Process, ProcessSlot};
use crate::session::state::State;
use crate::session::texts;

/// A call that still comes after this time is denied as a leftover.
const TIME_TO_RESUME: Duration = Duration::from_secs(15);

pub fn start_timer(process: &ProcessSlot, gate: &Gate) {
    if gate.is_handing_over()
        && let Some(process) = process.running()
    {
        process.start_job(tokio::time::sleep(TIME_TO_RESUME).map(|()| JobResult::WaitedForHandover));
    }
}

pub fn on_timeout(state: &mut State) -> Result<()> {
    if !state.gate.is_handing_over() || state.process.is_running_and(Process::has_begun_turn) {
        return Ok(());
    }
    if state.operator.is_script() {
        return Err(problem!(ClaudeUnresponsive, "claude-unresponsive"));
    }
    state.outbox.add_first_once(texts::TRY_AGAIN)?;
    state.signals.push(Input::Send);
    state.signals.push(Input::TurnEnded { failed: false });
    Ok(())
}
