//! Relays lines between Claude Code and the program that runs `holdpoint -p`.

use holdpoint_agent::{Caller, Readiness, Relay};
use holdpoint_gate as gate;
use holdpoint_protocol::{Body, Message, Mode, Result};

use super::begin;
use crate::session::checks::{incoming, modes, sandbox};
use crate::session::command::Report;
use crate::session::lifecycle::{Input, Phase};
use crate::session::process::Process;
use crate::session::state::State;

/// Returns false once nothing is left to do. The task must deliver its signals before the next step.
pub fn relay_step(state: &mut State) -> Result<bool> {
    let Some(caller) = state.operator.caller() else { return Ok(false) };
    if let Some(input) = next_input(state, caller) {
        state.signals.push(input);
        return Ok(true);
    }
    let is_confirmed =
        matches!(state.lifecycle.phase(), Phase::Ready | Phase::Confirming { .. } | Phase::InTurn(_));
    let ready = Readiness {
        // No prompt may slip past the user's hooks.
        takes_requests: is_confirmed && !state.process.is_running_and(Process::has_paused_user_hooks),
        takes_messages: state.lifecycle.is_in_turn() || caller.has_unstarted(),
        is_handing_over: state.gate.is_handing_over(),
        is_sandboxed: state.process.is_running_and(|process| process.sandbox().is_wanted),
        takes_auto_mode: !modes::must_wait(&state.process, &state.transcript, Mode::Auto),
    };
    let relays = state.operator.caller_mut().map(|caller| caller.relays(ready)).unwrap_or_default();
    if relays.is_empty() {
        if is_confirmed && state.operator.has_just_run_out() {
            state.signals.push(Input::Idle);
        }
        return Ok(false);
    }
    relays.into_iter().try_for_each(|relay| carry_out(state, relay)).map(|()| true)
}

/// What the caller's next line needs before it can go.
fn next_input(state: &State, caller: &Caller) -> Option<Input> {
    match state.lifecycle.phase() {
        _ if state.lifecycle.is_closing() => None,
        Phase::Ready if caller.has_message() && !state.is_sending() => Some(Input::Send),
        // The run has left its session to another Holdpoint.
        Phase::Asleep if caller.has_waiting_lines() => Some(Input::Wake),
        Phase::Asleep if !caller.expects_more() => Some(Input::Close),
        _ => None,
    }
}

fn carry_out(state: &mut State, relay: Relay) -> Result<()> {
    match relay {
        Relay::ToClaude(line) => state.process.send(line),
        Relay::ToCaller(line) => state.operator.report(Report::Line(line)),
        Relay::Sent(id) => {
            if state.host.store().sent_at(&state.record.session.id, &id)?.is_some() {
                state.operator.with_caller(|caller| caller.mark_as_repeated(id));
            }
        }
        Relay::Started(message) => return on_started(state, message),
        Relay::Switching => state.signals.push(gate::Input::Switching),
        Relay::Switched(mode) => {
            let mode = mode.map_or(state.gate.mode(), |mode| sandbox::mode_of(&mut state.process, mode));
            state.signals.push(gate::Input::Switched(mode));
        }
        Relay::Model(model) => return state.record.update(|session| session.chosen_model = model),
        Relay::SettingsChanged => {
            sandbox::on_caller_settings(&mut state.process);
            state.process.ask_for_route();
        }
        Relay::Rewritten(hook) => return incoming::on_hook(state, hook),
    }
    Ok(())
}

/// Only Claude Code knows which turn a message belongs to, so the message is stored when that says so.
fn on_started(state: &mut State, message: Message) -> Result<()> {
    if !state.lifecycle.is_in_turn() {
        state.signals.push(Input::TurnBegan);
        begin::note_first_message(state, &message)?;
    }
    state.operator.set_work_left(true);
    state.transcript.add(None, Body::User(message)).map(drop)
}
