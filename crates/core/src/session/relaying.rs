//! Carries lines between a script's caller and the session.

use holdpoint_agent::{Readiness, Relay};
use holdpoint_gate as gate;
use holdpoint_protocol::Result;
use serde_json::Value;

use super::life::{Input, Phase, Urgency};
use super::orders::Report;
use super::script::Script;
use super::state::State;
use super::{limits, modes, rulings};

/// Takes a line of the caller's, or the end of its input. Too much that waits ends the run.
pub(super) fn take_line(state: &mut State, line: Option<Value>) -> Result<()> {
    let Script { caller: Some(caller), unrelayed_bytes, .. } = &mut state.script else { return Ok(()) };
    if !caller.has_waiting_lines() {
        *unrelayed_bytes = 0;
    }
    // An answer never waits.
    if let Some(line) = line.as_ref().filter(|line| line["type"] != "control_response") {
        let (waiting, size) = (*unrelayed_bytes + state.outbox.script_bytes(), limits::size_of_line(line));
        limits::check_waiting_input(waiting, size)?;
        *unrelayed_bytes += size;
    }
    caller.says(line);
    Ok(())
}

/// False once nothing is left to do. Its signals are to be carried before the next step.
pub(super) fn step(state: &mut State) -> Result<bool> {
    if state.script.caller.is_none() {
        return Ok(false);
    }
    let (phase, has_message) = (state.life.phase(), state.outbox.has_message());
    // A turn that fails holds back the window's queue, but not a caller's.
    if has_message && !state.life.is_sending(state.life_facts()) && !state.life.is_in_turn() {
        if state.life.is_closing() {
            return Ok(false);
        }
        state.signal(Input::Send);
        return Ok(true);
    }
    let ready = Readiness {
        takes_requests: matches!(phase, Phase::InTurn(_)) || (phase == Phase::Ready && !has_message),
        takes_interrupt: !state.gate.is_handing_over(),
        takes_auto_mode: !modes::has_call_left_to_mode(state),
    };
    let relays = state.script.caller.as_mut().map(|caller| caller.relays(ready)).unwrap_or_default();
    let has_any = !relays.is_empty();
    if !has_any && !state.script.progress.is_at_work {
        state.signal(Input::Idle);
    }
    relays.into_iter().try_for_each(|relay| carry_out(state, relay)).map(|()| has_any)
}

fn carry_out(state: &mut State, relay: Relay) -> Result<()> {
    match relay {
        Relay::ToClaude(line) => state.process.send(line),
        Relay::ToCaller(line) => state.record.report(Report::Line(line)),
        Relay::Prompt(message, line) => {
            state.outbox.add_line(message, line);
            renew_turns(state);
        }
        Relay::Switching => state.signal(gate::Input::Switching),
        Relay::Switched(mode) => state.signal(gate::Input::Switched(mode.unwrap_or(state.gate.mode()))),
        Relay::Model(model) => return state.record.update(|session| session.chosen_model = model),
        Relay::Rewritten(hook) => return rulings::on_hook(state, hook),
    }
    Ok(())
}

/// Gives the next turn the whole of `--max-turns` again.
pub(super) fn renew_turns(state: &mut State) {
    if state.script.progress.is_short_of_turns && state.outbox.has_message() && !state.life.is_in_turn() {
        state.signal(Input::Replace(Urgency::AfterBackgroundWork));
    }
}
