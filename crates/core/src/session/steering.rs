//! Messages that reach the model in the middle of its turn.
//!
//! They stay in the stored queue until Claude Code has taken them up, so neither a handover nor a crash loses one.

use std::path::Path;

use holdpoint_agent as agent;
use holdpoint_agent::Control;
use holdpoint_protocol::{Body, Message, MessageId, Result};
use serde_json::Value;

use super::process::Awaited;
use super::state::State;

pub(super) fn mark(state: &mut State, message: &Message) -> Result<()> {
    // Claude Code runs a slash command only between turns.
    if holdpoint_agent::is_command(&message.text) {
        return Ok(());
    }
    let queue = state.outbox.queue()?;
    state.record.update(|session| {
        session.steering.retain(|id| queue.iter().any(|queued| queued.id == *id));
        session.steering.push(message.id.clone());
    })
}

/// For the moment between two steps, while Claude Code waits for a hook.
pub(super) fn hand_over(state: &mut State) -> Result<()> {
    let goes_on = !state.life.is_stopping() && !state.gate.is_handing_over();
    if !goes_on || state.record.session.steering.is_empty() || !state.life.is_sending(state.life_facts()) {
        return Ok(());
    }
    for message in state.outbox.hand_over(&state.record.session.steering)? {
        let line = line_for(state, &message)?;
        state.process.send(line);
    }
    Ok(())
}

/// Ahead of an interrupt, after which Claude Code would begin a new turn with them.
pub(super) fn recall(state: &mut State) {
    for message in state.outbox.handed() {
        state.process.request(Control::Recall(message), Awaited::Nothing);
    }
}

pub(super) fn delivered(state: &mut State, message: &MessageId, taken: bool) -> Result<()> {
    if !(state.outbox.take_back(message) && taken) {
        return Ok(());
    }
    take(state, message)?;
    if let Some(running) = state.process.running_mut().filter(|_| state.turn.is_some()) {
        running.pause = Some(state.host.begin_turn(&state.record.session.id, true));
    }
    Ok(())
}

/// A process can take a message up and end before it has said so. Then only its transcript tells.
pub(super) fn settle(state: &mut State, transcript: &Path) -> Result<()> {
    for message in state.record.session.steering.clone() {
        if agent::message_before(transcript, &message).is_some() {
            take(state, &message)?;
        }
    }
    Ok(())
}

fn take(state: &mut State, message: &MessageId) -> Result<()> {
    state.outbox.dequeue(message)?.into_iter().for_each(|entry| state.transcript.show(entry));
    state.record.update(|session| session.steering.retain(|id| id != message))
}

/// A message as Claude Code gets it, behind the output of the user's own commands.
pub(super) fn line_for(state: &mut State, message: &Message) -> Result<Value> {
    if state.record.session.unsent_commands.is_empty() || holdpoint_agent::is_command(&message.text) {
        return Ok(agent::prompt(message));
    }
    let (mut unsent, mut cards) = (Vec::new(), Vec::new());
    state.record.update(|session| unsent = std::mem::take(&mut session.unsent_commands))?;
    for seq in unsent {
        if let Some(Body::Tool(card)) =
            state.host.store().entry(&state.record.session.id, seq)?.map(|entry| entry.body)
        {
            cards.push(card);
        }
    }
    Ok(agent::prompt_after(&cards, message))
}
