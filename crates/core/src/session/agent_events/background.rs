//! Updates a process's background work.

use std::path::PathBuf;
use std::time::Duration;

use holdpoint_agent::task_log;
use holdpoint_gate::Input;
use holdpoint_protocol::{Result, TaskEnd, TaskStatus};

use crate::session::process::{BackgroundWork, JobResult, ProcessSlot};
use crate::session::state::State;
use crate::session::state::signals::Signals;

/// Claude Code reports a command's end before it has written the last of its output.
const TIME_TO_WRITE_LOG: Duration = Duration::from_secs(1);

/// Puts a command's end on its card at once, and again when its log is complete.
pub fn on_task_ended(state: &mut State, call: String, status: TaskStatus, log: PathBuf) -> Result<()> {
    let so_far = task_log(&log).unwrap_or_default();
    state.transcript.end_task(&call, TaskEnd { status, log: so_far.clone() })?;
    if let Some(process) = state.process.running() {
        process.start_job(async move {
            tokio::time::sleep(TIME_TO_WRITE_LOG).await;
            JobResult::ReadTaskLog { call, end: TaskEnd { status, log: task_log(&log).unwrap_or(so_far) } }
        });
    }
    Ok(())
}

/// Applies the change, and tells the gate if background work has begun or ended.
pub fn update(process: &mut ProcessSlot, signals: &mut Signals, change: impl FnOnce(&mut BackgroundWork)) {
    let Some(process) = process.running_mut() else { return };
    let work = process.background_mut();
    let was_empty = work.is_empty();
    change(work);
    if work.is_empty() != was_empty {
        signals.push(Input::BackgroundWork(!work.is_empty()));
    }
}
