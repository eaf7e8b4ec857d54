//! Steering messages, which reach the model in the middle of its turn.
//!
//! They stay in the stored queue until Claude Code has started on them, so neither a handover nor a crash loses one.

use std::path::Path;

use holdpoint_agent as agent;
use holdpoint_agent::Control;
use holdpoint_protocol::{Body, Message, MessageId, Result};
use holdpoint_store::Store;
use serde_json::Value;

use crate::session::process::{Awaited, ProcessSlot};
use crate::session::state::State;
use crate::session::state::outbox::Outbox;
use crate::session::state::record::Record;
use crate::session::state::transcript::Transcript;

/// Marks a message as one that does not wait for the turn to end.
pub fn mark(record: &mut Record, outbox: &Outbox, message: &Message) -> Result<()> {
    // Claude Code runs a slash command only between turns.
    if agent::is_command(&message.text) {
        return Ok(());
    }
    let queue = outbox.queue()?;
    record.update(|session| {
        session.steering.retain(|id| queue.iter().any(|queued| queued.id == *id));
        session.steering.push(message.id.clone());
    })
}

/// Sends the marked messages. Call this between two steps of a turn, while Claude Code waits for a hook.
pub fn send_marked(state: &mut State) -> Result<()> {
    let turn_goes_on = !state.lifecycle.is_stopping() && !state.gate.is_handing_over();
    if !turn_goes_on || state.record.session.steering.is_empty() || !state.is_sending() {
        return Ok(());
    }
    for message in state.outbox.hand_over(&state.record.session.steering)? {
        let line = line_for(&mut state.record, state.host.store(), &message)?;
        state.process.send(line);
    }
    Ok(())
}

/// Takes the messages back before an interrupt, after which Claude Code would begin a new turn with them.
pub fn recall(outbox: &Outbox, process: &mut ProcessSlot) {
    for message in outbox.handed() {
        process.request(Control::Recall(message), Awaited::Nothing);
    }
}

pub fn on_delivered(state: &mut State, message: &MessageId, taken: bool) -> Result<()> {
    if !(state.outbox.take_back(message) && taken) {
        return Ok(());
    }
    move_to_transcript(&mut state.record, &mut state.outbox, &state.transcript, message)?;
    if state.turn.has_recorded_start()
        && let Some(process) = state.process.running_mut()
    {
        process.pause_until(state.host.begin_turn(&state.record.session.id, true));
    }
    Ok(())
}

/// A process can start on a message and end before it has said so. Then only Claude Code's transcript shows it.
pub fn dequeue_delivered(
    record: &mut Record,
    outbox: &mut Outbox,
    transcript: &Transcript,
    claude_transcript: &Path,
) -> Result<()> {
    for message in record.session.steering.clone() {
        if agent::message_before(claude_transcript, &message).is_some() {
            move_to_transcript(record, outbox, transcript, &message)?;
        }
    }
    Ok(())
}

fn move_to_transcript(
    record: &mut Record,
    outbox: &mut Outbox,
    transcript: &Transcript,
    message: &MessageId,
) -> Result<()> {
    if let Some(entry) = outbox.dequeue(message)? {
        transcript.show(entry);
    }
    record.update(|session| session.steering.retain(|id| id != message))
}

/// Returns a message as Claude Code gets it, after the output of the user's own commands.
pub fn line_for(record: &mut Record, store: &Store, message: &Message) -> Result<Value> {
    if record.session.unsent_commands.is_empty() || agent::is_command(&message.text) {
        return Ok(agent::prompt(message));
    }
    let (mut unsent, mut cards) = (Vec::new(), Vec::new());
    record.update(|session| unsent = std::mem::take(&mut session.unsent_commands))?;
    for seq in unsent {
        if let Some(Body::Tool(card)) = store.entry(&record.session.id, seq)?.map(|entry| entry.body) {
            cards.push(card);
        }
    }
    Ok(agent::prompt_after(&cards, message))
}
