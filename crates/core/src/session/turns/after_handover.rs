//! Makes a turn that goes on in a new process behave like one that never stopped.
//!
//! That process runs the deferred call, and then sends the model a prompt of its own. It also counts a script's
//! `--max-turns` from its own start.

use holdpoint_agent::{GateEvent, HookAnswer};

use crate::session::command::Report;
use crate::session::process::Process;
use crate::session::state::State;

/// Answers the hook that follows a call. After the deferred call, the user's hooks are first paused, so that they
/// do not take Claude Code's prompt for the user's. That call's own hooks have started by now.
pub fn after_call(state: &mut State, call: &str, answer: serde_json::Value) {
    let must_pause =
        state.turn.take_deferred(call) && state.turn.has_prompt_hook() && !state.lifecycle.is_stopping();
    match state.process.running_mut() {
        // Work in the background could make a call meanwhile, which the user's hooks must see.
        Some(process) if must_pause && !process.has_begun_turn() && process.background().is_empty() => {
            process.pause_user_hooks(answer);
        }
        _ => state.process.send(answer),
    }
}

pub fn on_prompt(state: &mut State, ticket: &str) {
    state.process.resume_user_hooks();
    let is_own_prompt = !state.process.is_running_and(Process::has_begun_turn);
    go_on_unless(state, ticket, is_own_prompt && state.operator.is_out_of_turns());
}

/// Answers the hook between two steps of a script's turn.
pub fn after_step(state: &mut State, ticket: &str) {
    state.operator.count_step();
    go_on_unless(state, ticket, state.operator.is_out_of_turns());
}

fn go_on_unless(state: &State, ticket: &str, is_out_of_turns: bool) {
    if is_out_of_turns {
        state.operator.report(Report::Gate(GateEvent::OutOfTurns));
    }
    let answer = if is_out_of_turns { HookAnswer::EndTurn } else { HookAnswer::Release };
    state.process.send(answer.message(ticket));
}
