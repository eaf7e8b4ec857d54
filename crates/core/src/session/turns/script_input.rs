//! Relays lines between the session and the program that runs `holdpoint -p --input-format stream-json`.

use holdpoint_agent::{Readiness, Relay};
use holdpoint_gate as gate;
use holdpoint_protocol::{Mode, Result};

use crate::session::checks::{incoming, modes};
use crate::session::command::Report;
use crate::session::life::{Input, Phase, Urgency};
use crate::session::state::State;

/// Returns false once nothing is left to do. The task must deliver its signals before the next step.
pub fn relay_step(state: &mut State) -> Result<bool> {
    if state.operator.caller().is_none() {
        return Ok(false);
    }
    let (phase, has_message) = (state.life.phase(), state.outbox.has_message());
    // A turn that fails holds back the window's queue, but not a caller's.
    if has_message && !state.is_sending() && !state.life.is_in_turn() {
        if state.life.is_closing() {
            return Ok(false);
        }
        state.signals.push(Input::Send);
        return Ok(true);
    }
    let ready = Readiness {
        takes_requests: matches!(phase, Phase::InTurn(_)) || (phase == Phase::Ready && !has_message),
        takes_interrupt: !state.gate.is_handing_over(),
        takes_auto_mode: !modes::must_wait(&state.process, &state.transcript, Mode::Auto),
    };
    let relays = state.operator.caller_mut().map(|caller| caller.relays(ready)).unwrap_or_default();
    let has_any = !relays.is_empty();
    if !has_any && !state.operator.has_work_left() {
        state.signals.push(Input::Idle);
    }
    for relay in relays {
        carry_out(state, relay)?;
    }
    Ok(has_any)
}

fn carry_out(state: &mut State, relay: Relay) -> Result<()> {
    match relay {
        Relay::ToClaude(line) => state.process.send(line),
        Relay::ToCaller(line) => state.operator.report(Report::Line(line)),
        Relay::Prompt(message, line) => {
            state.outbox.add_line(message, line);
            renew_turn_limit(state);
        }
        Relay::Switching => state.signals.push(gate::Input::Switching),
        Relay::Switched(mode) => state.signals.push(gate::Input::Switched(mode.unwrap_or(state.gate.mode()))),
        Relay::Model(model) => return state.record.update(|session| session.chosen_model = model),
        Relay::Rewritten(hook) => return incoming::on_hook(state, hook),
    }
    Ok(())
}

/// Gives the next turn the whole of `--max-turns` again.
pub fn renew_turn_limit(state: &mut State) {
    if state.operator.is_short_of_turns() && state.outbox.has_message() && !state.life.is_in_turn() {
        state.signals.push(Input::Replace(Urgency::AfterBackgroundWork));
    }
}
