//! Changes of the permission mode.

use holdpoint_agent::Control;
use holdpoint_gate::Input;
use holdpoint_protocol::{Body, Mode, Result};

use super::process::Awaited;
use super::state::State;
use super::{life, words};

pub(super) fn set(state: &mut State, mode: Mode) -> Result<()> {
    if puts_off(state, mode) {
        return Ok(());
    }
    if let Some(running) = state.process.running_mut() {
        running.setup.mode = Some(mode);
        running.request(Control::SetMode(mode), Awaited::Mode(mode));
        state.signal(Input::Switching);
    } else {
        state.signal(Input::Mode { mode, auto_refused: false });
        // Only a process can tell whether the mode really runs.
        if state.settings.trust_question(&state.record.session.folder).is_none() {
            state.signal(life::Input::Wake);
        }
    }
    if state.record.session.mode_is_open {
        state.record.update(|session| session.mode_is_open = false)
    } else {
        Ok(())
    }
}

pub(super) fn cycle(state: &mut State) -> Result<()> {
    let under_way = state.process.running().and_then(|running| running.mode_asked_for());
    let next = match state.later.auto_mode.then_some(Mode::Auto).or(under_way).unwrap_or(state.gate.mode()) {
        Mode::Default => Mode::AcceptEdits,
        Mode::AcceptEdits => Mode::Plan,
        Mode::Plan => Mode::Auto,
        Mode::Auto | Mode::DontAsk | Mode::BypassPermissions => Mode::Default,
    };
    set(state, next)
}

pub(super) fn refused(state: &mut State, wanted: Mode, error: &str) -> Result<()> {
    let mode = state.gate.mode();
    state.signal(Input::Switched(mode));
    state.signal(Input::Mode { mode, auto_refused: wanted == Mode::Auto });
    state.transcript.add(None, Body::Problem(words::refused(error)))?;
    // Shift+Tab must not get stuck in front of a mode that is not to be had.
    if (wanted, mode) == (Mode::Auto, Mode::Plan) { set(state, Mode::Default) } else { Ok(()) }
}

/// Claude Code decides on a call some time after the gate has left it to another mode. Were auto mode
/// on by then, its classifier would be billed unseen. So auto mode waits, and [`catch_up`] tries again.
pub(super) fn puts_off(state: &mut State, mode: Mode) -> bool {
    state.later.auto_mode = mode == Mode::Auto && has_call_left_to_mode(state);
    state.later.auto_mode
}

pub(super) fn has_call_left_to_mode(state: &State) -> bool {
    state.is(|running| {
        state.transcript.left_to_the_mode().any(|call| !running.reader.subagents.has_task_for(call))
    })
}

pub(super) fn catch_up(state: &mut State) -> Result<()> {
    if state.later.auto_mode && !state.life.is_closing() { set(state, Mode::Auto) } else { Ok(()) }
}
