//! Carries out the effects that the [`lifecycle`](super::lifecycle) state machine returns.

use holdpoint_agent::{Caller, Control, Ending};
use holdpoint_gate as gate;
use holdpoint_protocol::{Result, problem};

use super::lifecycle::Effect;
use super::process::Awaited;
use super::reporting::telemetry;
use super::startup::launch;
use super::state::State;
use super::texts;
use super::turns::{begin, end, steering};

pub fn carry_out(state: &mut State, effect: Effect) -> Result<()> {
    match effect {
        Effect::Start => return launch::prepare(state),
        Effect::Confirm => state.process.ask_for_route(),
        Effect::SendNext => return begin::send_next_message(state),
        Effect::Interrupt => {
            state.process.resume_user_hooks();
            steering::recall(&state.outbox, &mut state.process);
            state.operator.cancel_unstarted(&mut state.process);
            for elicitation in state.asks.take_elicitations() {
                state.process.send(elicitation.decline());
            }
            state.process.request(Control::Interrupt, Awaited::Nothing);
        }
        Effect::End(how) => return end_process(state, how),
        Effect::TurnOver(how) => return end::finish(state, how),
        Effect::Fail(problem) => return Err(problem),
        Effect::Hung => return Err(problem!(ClaudeUnresponsive, "claude-unresponsive")),
    }
    Ok(())
}

fn end_process(state: &mut State, how: Ending) -> Result<()> {
    let how = if state.operator.caller().is_some_and(Caller::has_unstarted) { Ending::Busy } else { how };
    let mut notes_on_lost_work = Vec::new();
    if let Some(process) = state.process.running() {
        let background = process.background();
        if !background.is_empty() {
            let tasks = Vec::from_iter(background.tasks().iter().map(|task| task.description.as_str()));
            notes_on_lost_work = texts::background_work_ended(&tasks, background.schedules().count());
        }
        state.operator.process_ended(process.meter().dollars_spent(), state.gate.mode());
    }
    end::keep_claude_transcript(&state.process, &state.record.session, state.settings.home());
    // The process must end even if this fails, so the error is returned last.
    let telemetry_outcome = state.book_estimates().and_then(|()| telemetry::send_check_counts(state));
    state.process.end(how);
    if state.operator.is_script() && state.lifecycle.is_closing() {
        let store = state.host.store().clone();
        state.process.while_ending(move || store.prepare_to_close());
    }
    state.asks.clear();
    state.outbox.take_back_handed();
    state.signals.push(gate::Input::ProcessEnded);
    let turn_goes_on = state.lifecycle.is_in_turn();
    state.transcript.abandon(|parent| parent.is_some() || !turn_goes_on)?;
    for note in notes_on_lost_work {
        state.transcript.note(note, true)?;
    }
    telemetry_outcome
}
