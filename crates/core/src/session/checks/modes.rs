//! Changes the permission mode.

use holdpoint_gate::Input;
use holdpoint_protocol::{Body, Mode, Result};

use super::sandbox;
use crate::session::process::ProcessSlot;
use crate::session::process::sandbox::Task;
use crate::session::state::State;
use crate::session::state::transcript::Transcript;
use crate::session::{lifecycle, texts};

pub fn set(state: &mut State, mode: Mode) -> Result<()> {
    state.postponed.auto_mode = must_wait(&state.process, &state.transcript, mode);
    if state.postponed.auto_mode {
        return Ok(());
    }
    if mode == Mode::Sandbox && state.process.running().is_some() {
        state.signals.push(Input::Switching);
        sandbox::add_task(&mut state.process, Task::Enter { chosen_by: "person" });
    } else if let Some(process) = state.process.running_mut() {
        process.sandbox_mut().is_wanted = false;
        process.switch_mode(mode);
        state.signals.push(Input::Switching);
    } else {
        if mode == Mode::Sandbox && state.gate.mode() != mode {
            sandbox::announce(state, "person")?;
        }
        state.signals.push(Input::Mode { mode, auto_refused: false });
        // Only a process can tell whether the mode really runs.
        if state.settings.trust_question(&state.record.session.folder).is_none() {
            state.signals.push(lifecycle::Input::Wake);
        }
    }
    if state.record.session.mode_is_open {
        state.record.update(|session| session.mode_is_open = false)?;
    }
    Ok(())
}

pub fn cycle(state: &mut State) -> Result<()> {
    let requested = state.process.running().and_then(|process| process.open_requests().requested_mode());
    let current = if state.postponed.auto_mode { Mode::Auto } else { requested.unwrap_or(state.gate.mode()) };
    let next = match current {
        Mode::Default => Mode::AcceptEdits,
        Mode::AcceptEdits => Mode::Plan,
        Mode::Plan => Mode::Auto,
        Mode::Auto | Mode::Sandbox | Mode::DontAsk | Mode::BypassPermissions => Mode::Default,
    };
    set(state, next)
}

pub fn on_refused(state: &mut State, wanted: Mode, error: &str) -> Result<()> {
    let mode = state.gate.mode();
    if let Some(process) = state.process.running_mut() {
        process.sandbox_mut().is_wanted = mode == Mode::Sandbox;
    }
    state.signals.push(Input::Switched(mode));
    state.signals.push(Input::Mode { mode, auto_refused: wanted == Mode::Auto });
    state.transcript.add(None, Body::Problem(texts::refused(error)))?;
    // Shift+Tab must not get stuck in front of a mode that is unavailable.
    if (wanted, mode) == (Mode::Auto, Mode::Plan) { set(state, Mode::Default) } else { Ok(()) }
}

/// Returns whether a switch to this mode has to be postponed.
///
/// Claude Code decides on a call, or on a subagent's review, some time after the gate has left it to another mode.
/// If auto mode were on by then, its classifier would be billed unseen. So auto mode waits, and
/// [`retry_postponed`] tries again.
pub fn must_wait(process: &ProcessSlot, transcript: &Transcript, mode: Mode) -> bool {
    mode == Mode::Auto
        && process.is_running_and(|process| {
            let subagents = process.subagents();
            subagents.any_is_ending_unreviewed()
                || transcript.left_to_the_mode().any(|call| !subagents.has_task_for(call))
        })
}

pub fn retry_postponed(state: &mut State) -> Result<()> {
    if state.postponed.auto_mode && !state.lifecycle.is_closing() { set(state, Mode::Auto) } else { Ok(()) }
}
