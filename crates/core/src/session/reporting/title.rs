//! Gives a session its title: at once from its first message, and a moment later from Claude Code.

use holdpoint_agent as agent;
use holdpoint_agent::Control;
use holdpoint_protocol::{Result, TitleState, title_from};
use serde_json::Value;

use crate::session::process::Awaited;
use crate::session::state::State;

/// With this variable a user turns off the titles of plain Claude Code.
const OFF_SWITCH: &str = "CLAUDE_CODE_DISABLE_TERMINAL_TITLE";
/// Only this much of a long message is sent again for its title.
const MAX_TASK_BYTES: usize = 2000;

/// Call this after a message has gone out. The route is confirmed by then, and the turn does not wait.
pub fn on_message_sent(state: &mut State, text: &str) -> Result<()> {
    let session = &state.record.session;
    let names_task = !text.trim().is_empty() && !agent::is_command(text);
    if session.title_state != TitleState::AwaitsTask || !names_task {
        return Ok(());
    }
    let is_wanted = state.operator.uses_window()
        && session.rehearsal.is_none()
        && state.route.generates_titles()
        && state.process.is_running_and(|process| !process.route().effective.is_on(OFF_SWITCH));
    state.record.update(|session| {
        // The user may have renamed the session since it was read.
        if session.title_state == TitleState::AwaitsTask {
            session.title_state = if is_wanted { TitleState::Requested } else { TitleState::Settled };
        }
    })?;
    if state.record.session.title_state == TitleState::Requested {
        let task = &text[..text.floor_char_boundary(MAX_TASK_BYTES)];
        state.process.request(Control::GenerateTitle(task), Awaited::Title);
    }
    Ok(())
}

/// A failure is not shown, because the first message is a usable title.
pub fn on_response(state: &mut State, response: &Value) -> Result<()> {
    let Some(process) = state.process.running_mut() else { return Ok(()) };
    let title = title_from(&process.route().hide_credentials(response["title"].as_str().unwrap_or_default()));
    // The title's cost comes with the turn's result. If the turn has ended already, it must be asked for.
    if !state.lifecycle.is_in_turn() {
        let request = process.meter_mut().request_between_turns();
        process.request(Control::Raw(&request), Awaited::Nothing);
    }
    state.record.update(|session| {
        if session.title_state == TitleState::Requested && !title.is_empty() {
            session.title = title;
        }
        session.title_state = TitleState::Settled;
    })
}
