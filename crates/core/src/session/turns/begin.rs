//! Begins a turn.

use holdpoint_agent::Caller;
use holdpoint_gate as gate;
use holdpoint_protocol::{Activity, Body, Entry, Message, Result, TitleState, title_from};
use jiff::Timestamp;

use super::steering;
use crate::session::lifecycle::Input;
use crate::session::reporting::title;
use crate::session::state::State;
use crate::session::texts;

pub fn send_next_message(state: &mut State) -> Result<()> {
    state.settings.config()?;
    if !state.record.session.folder.is_dir() {
        return Err(texts::folder_missing(&state.record.session.folder));
    }
    if state.operator.is_script() {
        state.operator.with_caller(Caller::send_message);
        return Ok(());
    }
    let next = state.outbox.take()?;
    let Some(entry @ Entry { body: Body::User(message), .. }) = &next else {
        state.signals.push(Input::NothingToSend);
        return Ok(());
    };
    state.transcript.show(entry.clone());
    note_first_message(state, message)?;
    let line = steering::line_for(&mut state.record, state.host.store(), message)?;
    state.process.send(line);
    Ok(())
}

/// Marks the session as at work on the message that begins its turn.
pub fn note_first_message(state: &mut State, message: &Message) -> Result<()> {
    let is_scripted = state.operator.is_script();
    state.record.update(|session| {
        session.is_scripted &= is_scripted;
        if session.title.is_empty() {
            (session.title, session.title_state) = (title_from(&message.text), TitleState::AwaitsTask);
        }
        (session.archived, session.in_turn, session.unfinished) = (false, true, None);
        session.updated_at = Timestamp::now();
    })?;
    if let Some(process) = state.process.running_mut() {
        process.info_mut().message_sent(&message.text);
    }
    state.reported.activity = Activity::Working;
    state.signals.push(gate::Input::TurnBegan);
    title::on_message_sent(state, &message.text)
}

/// Starts the turn's summary and its checkpoint. A turn that goes on in a new process has both already.
pub fn record_start(state: &mut State) -> Result<()> {
    let session = &state.record.session.id;
    if state.operator.uses_window()
        && !state.turn.has_recorded_start()
        && let Some(process) = state.process.running_mut()
    {
        state.turn.record_start(state.host.store(), session)?;
        process.pause_until(state.host.begin_turn(session, false));
    }
    Ok(())
}
