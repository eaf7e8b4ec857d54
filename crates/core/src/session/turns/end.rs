//! Ends a turn: it closes what the turn left open, stores the summary and notifies the user.

use std::mem;

use holdpoint_gate as gate;
use holdpoint_protocol::{Result, Session, ToolState, Unfinished, text};
use holdpoint_settings::Home;
use jiff::Timestamp;

use crate::session::lifecycle::{Input, TurnEnd};
use crate::session::process::ProcessSlot;
use crate::session::reporting::{budget, telemetry, window};
use crate::session::state::State;
use crate::session::state::outbox::Outbox;
use crate::session::state::signals::Signals;
use crate::session::state::transcript::Transcript;
use crate::session::{claude_files, texts};

pub fn finish(state: &mut State, end: TurnEnd) -> Result<()> {
    state.signals.push(gate::Input::TurnEnded { deferred: false });
    state.operator.reset_request_count();
    state.process.resume_user_hooks();
    let has_tasks = state.process.has_background_tasks();
    state.asks.close_approvals(|permission| !permission.subagent || !has_tasks);
    state.transcript.abandon(|parent| parent.is_none() || !has_tasks)?;
    if state.process.is_running_and(|process| process.info().has_slash_command()) {
        state.process.ask_for_route();
    }
    keep_claude_transcript(&state.process, &state.record.session, state.settings.home());
    let turn = mem::take(&mut state.turn);
    if end == TurnEnd::CutOff {
        if turn.has_recorded_start() {
            state.host.end_turn(&state.record.session.id, None);
        }
        return state.record.cut_off();
    }
    let is_blocked = end == TurnEnd::Finished
        && state.operator.uses_window()
        && state.transcript.last_checked_card()?.is_some_and(|card| card.is_blocked());
    let unfinished = match end {
        TurnEnd::Failed => Some(Unfinished::Failed),
        _ => is_blocked.then_some(Unfinished::Blocked),
    };
    // This turn was not cut off, even if the update below cannot be stored.
    state.record.session.in_turn = false;
    window::refresh_status_line(state);
    budget::refresh(state);
    state.record.update(|session| {
        (session.in_turn, session.updated_at) = (false, Timestamp::now());
        session.unfinished = unfinished;
    })?;
    telemetry::send_check_counts(state)?;
    if turn.has_recorded_start() {
        let session = &state.record.session.id;
        state.host.end_turn(session, turn.summary(state.host.store(), session)?);
    }
    if turn.wants_retry()
        && end != TurnEnd::Stopped
        && retry_denied(&state.transcript, &mut state.outbox, &mut state.signals)?
    {
        return Ok(());
    }
    let title = match end {
        TurnEnd::Failed => text!("session-stopped"),
        TurnEnd::Finished if is_blocked => text!("session-blocked"),
        TurnEnd::Finished if !state.is_sending() => text!("session-finished"),
        _ => return Ok(()),
    };
    if state.operator.uses_window() { state.record.notify_work_ended(title) } else { Ok(()) }
}

/// Protects Claude Code's own transcript of the session from its cleanup.
pub fn keep_claude_transcript(process: &ProcessSlot, session: &Session, home: &Home) {
    if let (Some(process), Some(conversation)) = (process.running(), &session.conversation)
        && let Some(path) =
            holdpoint_agent::transcript_path(&process.setup().launched_route().effective, conversation)
    {
        claude_files::keep(home, conversation, &path);
    }
}

/// Asks the model to repeat its last checked action if that got no verdict, and returns whether it asked.
pub fn retry_denied(transcript: &Transcript, outbox: &mut Outbox, signals: &mut Signals) -> Result<bool> {
    let card = transcript.last_checked_card()?;
    let got_no_verdict = card.is_some_and(|card| matches!(card.state, ToolState::NoVerdict { .. }));
    if got_no_verdict {
        outbox.add_first_once(texts::TRY_AGAIN)?;
        signals.push(Input::Send);
    }
    Ok(got_no_verdict)
}

pub fn after_panic(state: &mut State) -> Result<()> {
    state.transcript.settle_stored(state.shell_command.seq())?;
    state.report_failure(texts::panicked())?;
    state.outbox.refresh()?;
    finish(state, TurnEnd::Failed)
}
