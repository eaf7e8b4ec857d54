//! "Allow once" is a person's yes to exactly the call that a classifier has blocked.

use holdpoint_protocol::{Body, Decider, Result, ToolCard, problem};

use crate::session::lifecycle::Input;
use crate::session::state::State;
use crate::session::texts;

/// Asks the model to make the call of the card at `seq` again.
pub fn allow(state: &mut State, seq: u32) -> Result<()> {
    if state.route.forbids_allow_once() {
        return Err(problem!(SettingLocked, "allow-once-forbidden"));
    }
    ask_to_repeat(state, seq, ToolCard::is_blocked)
}

/// This is like [`allow`], for a command that the sandbox has stopped.
pub fn run_outside_sandbox(state: &mut State, seq: u32) -> Result<()> {
    let is_closed = state.process.is_running_and(|process| {
        let found = &process.sandbox().state;
        found.is_enabled && !found.may_be_left
    });
    if is_closed {
        return Err(problem!(SettingLocked, "sandbox-cannot-be-left"));
    }
    ask_to_repeat(state, seq, |card| card.decided_by == Some(Decider::Sandbox))
}

fn ask_to_repeat(state: &mut State, seq: u32, may_repeat: fn(&ToolCard) -> bool) -> Result<()> {
    let card = match state.host.store().entry(&state.record.session.id, seq)?.map(|entry| entry.body) {
        Some(Body::Tool(card)) if may_repeat(&card) && !state.record.session.is_cut(seq) => card,
        _ => return Err(problem!(AskGone, "ask-gone")),
    };
    if state.turn.has_allowed(&card.call.id) {
        return Ok(());
    }
    if state.lifecycle.is_in_turn() || state.outbox.has_message() {
        return Err(texts::busy());
    }
    state.outbox.add_first_once(&texts::allowed_once(&card.call.id))?;
    let cwd = card.cwd.unwrap_or_else(|| state.record.session.folder.clone());
    state.turn.allow_once(card.call, cwd);
    state.signals.push(Input::Send);
    Ok(())
}
