//! Carries out what the process's life decides.

use holdpoint_agent::{Caller, Control, Ending};
use holdpoint_gate as gate;
use holdpoint_protocol::{Activity, Body, Mode, Result, ToolState, Unfinished, problem, text, title_from};
use jiff::Timestamp;

use super::life::{Effect, Input, TurnEnd};
use super::process::Awaited;
use super::state::State;
use super::{budget, claude_files, confirming, observing, relaying, starting, steering, words};

pub(super) fn carry_out(state: &mut State, effect: Effect) -> Result<()> {
    match effect {
        Effect::Start => return starting::prepare(state),
        Effect::Confirm => state.process.running_mut().into_iter().for_each(|running| running.inquire()),
        Effect::SendNext => return send_next(state),
        Effect::Interrupt => {
            steering::recall(state);
            state.asks.take_elicitations().into_iter().for_each(|open| state.process.send(open.decline()));
            state.process.request(Control::Interrupt, Awaited::Nothing);
        }
        Effect::End(how) => return end_process(state, how),
        Effect::TurnOver(end) => return turn_over(state, end),
        Effect::Fail(problem) => return Err(problem),
        Effect::Hung => return Err(problem!(ClaudeUnresponsive, "claude-unresponsive")),
    }
    Ok(())
}

fn send_next(state: &mut State) -> Result<()> {
    state.settings.config()?;
    if !state.record.session.folder.is_dir() {
        return Err(words::folder_missing(&state.record.session.folder));
    }
    let (entry, line) = state.outbox.take()?.unzip();
    let Some((entry, Body::User(message))) = entry.as_ref().map(|entry| (entry, &entry.body)) else {
        state.signal(Input::NothingToSend);
        return Ok(());
    };
    state.transcript.show(entry.clone());
    let is_scripted = state.record.is_unattended();
    state.record.update(|session| {
        session.is_scripted &= is_scripted;
        if session.title.is_empty() {
            session.title = title_from(&message.text);
        }
        (session.archived, session.in_turn, session.unfinished) = (false, true, None);
        session.updated_at = Timestamp::now();
    })?;
    if let Some(running) = state.process.running_mut() {
        running.inquiry.command = holdpoint_agent::is_command(&message.text).then(|| message.text.clone());
    }
    let line = line.flatten().map_or_else(|| steering::line_for(state, message), Ok)?;
    state.process.send(line);
    state.script.progress.is_at_work = true;
    state.told.activity = Activity::Working;
    state.signal(gate::Input::TurnBegan);
    Ok(())
}

fn end_process(state: &mut State, how: Ending) -> Result<()> {
    let lost = state.process.running().filter(|running| running.has_background_work()).map(|running| {
        let tasks: Vec<_> = running.tasks.iter().map(|task| task.description.as_str()).collect();
        words::background_work_ended(&tasks, running.schedules.count())
    });
    if let Some(running) = state.process.running() {
        let script = &mut state.script;
        script.progress.used.dollars += running.meter.dollars_spent();
        script.bypass = state.record.is_unattended() && state.gate.mode() == Mode::BypassPermissions;
        script.tell_caller(Caller::process_ended);
    }
    keep_transcript(state);
    let counted = observing::count_checks(state);
    state.process.end(how);
    state.asks.clear();
    state.outbox.take_back_handed();
    state.signal(gate::Input::ProcessEnded);
    let goes_on = state.life.is_in_turn();
    state.transcript.abandon(|parent| parent.is_some() || !goes_on)?;
    lost.into_iter().flatten().try_for_each(|note| state.transcript.note(note, true)).and(counted)
}

fn turn_over(state: &mut State, end: TurnEnd) -> Result<()> {
    state.signal(gate::Input::TurnEnded { deferred: false });
    state.script.progress.used.requests = 0;
    relaying::renew_turns(state);
    let has_tasks = state.is(|running| !running.tasks.is_empty());
    state.asks.close_approvals(|permission| !permission.subagent || !has_tasks);
    state.transcript.abandon(|parent| parent.is_none() || !has_tasks)?;
    if let Some(running) = state.process.running_mut().filter(|running| running.inquiry.command.is_some()) {
        running.inquire();
    }
    keep_transcript(state);
    let start = state.turn.take();
    if end == TurnEnd::CutOff {
        start.iter().for_each(|_| state.host.end_turn(&state.record.session.id, None));
        return state.record.cut_off();
    }
    state.allowed_once = None;
    let is_blocked = end == TurnEnd::Finished
        && !state.record.is_unattended()
        && state.transcript.last_checked_card()?.is_some_and(|card| card.is_blocked());
    let unfinished = match end {
        TurnEnd::Failed => Some(Unfinished::Failed),
        _ => is_blocked.then_some(Unfinished::Blocked),
    };
    // Also if it cannot be stored: this turn was not cut off.
    state.record.session.in_turn = false;
    confirming::refresh_status_line(state);
    budget::refresh(state);
    state.record.update(|session| {
        (session.in_turn, session.updated_at) = (false, Timestamp::now());
        session.unfinished = unfinished;
    })?;
    observing::count_checks(state)?;
    let session = &state.record.session.id;
    if let Some(summary) = start.map(|start| start.sum_up(state.host.store(), session)).transpose()? {
        state.host.end_turn(session, summary);
    }
    if std::mem::take(&mut state.later.retry) && end != TurnEnd::Stopped && retry_denied(state)? {
        return Ok(());
    }
    match end {
        TurnEnd::Failed => state.record.call_back(text!("session-stopped")),
        TurnEnd::Finished if is_blocked => state.record.call_back(text!("session-blocked")),
        TurnEnd::Finished if !state.life.is_sending(state.life_facts()) => {
            state.record.call_back(text!("session-finished"))
        }
        _ => Ok(()),
    }
}

fn keep_transcript(state: &State) {
    if let (Some(running), Some(conversation)) = (state.process.running(), &state.record.session.conversation)
        && let Some(path) = holdpoint_agent::transcript_path(&running.setup.launched.effective, conversation)
    {
        claude_files::keep(state.settings.home(), conversation, &path);
    }
}

/// Asks the model for the last turn's last checked action again, if that got no verdict. False if it did.
pub(super) fn retry_denied(state: &mut State) -> Result<bool> {
    if !state
        .transcript
        .last_checked_card()?
        .is_some_and(|card| matches!(card.state, ToolState::NoVerdict { .. }))
    {
        return Ok(false);
    }
    state.outbox.add_first_once(words::TRY_AGAIN)?;
    state.signal(Input::Send);
    Ok(true)
}

pub(super) fn after_panic(state: &mut State) -> Result<()> {
    state.transcript.settle_stored(state.own_command.seq())?;
    state.tell_of(words::panicked())?;
    state.outbox.refresh()?;
    turn_over(state, TurnEnd::Failed)
}
