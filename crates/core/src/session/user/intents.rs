//! What a session does with each intent of its user.

use std::path::{Path, PathBuf};

use holdpoint_agent::Control;
use holdpoint_gate as gate;
use holdpoint_gate::{Checks, Gate};
use holdpoint_protocol::{
    Answer, DisabledReason, Intent, Message, Mode, Result, ServerState, Unfinished, new_id, problem,
};

use super::{allow_once, answers};
use crate::session::checks::{modes, sandbox};
use crate::session::folder::typed_folder;
use crate::session::lifecycle::{Input, Urgency};
use crate::session::process::{Awaited, ProcessSlot};
use crate::session::startup::locked_model;
use crate::session::state::State;
use crate::session::state::record::Record;
use crate::session::state::route::Route;
use crate::session::state::signals::Signals;
use crate::session::turns::{end, steering};
use crate::session::{other_programs, texts};

/// The first result is for the caller: a refusal leaves the session running. An error in the second stops it.
pub fn on_intent(state: &mut State, intent: Intent) -> (Result<()>, Result<()>) {
    match act(state, intent) {
        Ok(outcome) => (Ok(()), outcome),
        Err(refusal) => (Err(refusal), Ok(())),
    }
}

pub fn send(state: &mut State, message: Message, steers: bool) -> Result<()> {
    if !state.host.store().has_message(&state.record.session.id, &message.id)? {
        other_programs::check_no_script_at_work(state)?;
        if steers && (state.lifecycle.is_in_turn() || state.outbox.has_message()) {
            steering::mark(&mut state.record, &state.outbox, &message)?;
        }
        state.turn.revoke_allow_once();
        state.outbox.add(&message)?;
        replace_process_after_fix(state);
        state.signals.push(Input::Send);
        // The sender may have answered an open trust question with `--trust`.
        state.signals.push(Input::SettingsChanged);
    }
    Ok(())
}

/// Settings that have changed by the time a failed turn is tried again are the user's fix for it.
fn replace_process_after_fix(state: &mut State) {
    if state.record.session.unfinished == Some(Unfinished::Failed)
        && state.process.is_running_and(|process| process.setup().is_stale())
    {
        state.signals.push(Input::Replace(Urgency::AfterBackgroundWork));
    }
}

/// The outer error refuses the intent, and the inner one stops the session.
fn act(state: &mut State, intent: Intent) -> Result<Result<()>> {
    if !other_programs::needs_no_process(&state.shell_command, &intent) {
        other_programs::check_no_script_at_work(state)?;
    }
    if matches!(
        intent,
        Intent::WorkInSandbox
            | Intent::SetMode { mode: Mode::Sandbox }
            | Intent::Answer { answer: Answer::Sandbox { .. }, .. }
    ) {
        sandbox::check_is_allowed(&state.route)?;
    }
    match intent {
        Intent::Send { text, images } => send(state, Message { id: new_id(), text, images }, false)?,
        Intent::GoOn => {
            state.record.reload()?;
            match state.record.session.unfinished {
                Some(Unfinished::Interrupted) => state.outbox.add_first_once(texts::GO_ON)?,
                Some(Unfinished::Failed) => {
                    // A message that could not be sent is still in the queue.
                    state.outbox.refresh()?;
                    if !state.outbox.has_message() {
                        state.outbox.add_first_once(texts::AFTER_FAILURE)?;
                    }
                    replace_process_after_fix(state);
                }
                _ => return Ok(Ok(())),
            }
            state.signals.push(Input::Send);
        }
        Intent::SendQueue => {
            state.outbox.refresh()?;
            state.signals.push(Input::Send);
        }
        Intent::EditQueued { id, text } => state.outbox.edit(&id, text)?,
        Intent::HoldQueued { id } => state.outbox.hold(id),
        Intent::Withdraw { id } => state.outbox.withdraw(&id)?,
        Intent::UseBilledChecks
        | Intent::Answer { answer: Answer::Continue | Answer::ContinueAndStopAsking, .. }
            if state.route.forbids_billing() =>
        {
            return Err(problem!(BilledChecksForbidden, "billed-checks-forbidden"));
        }
        Intent::Answer { ask, answer } => {
            if answer == Answer::Continue
                && state.asks.offers_built_in(&ask)
                && !state.route.chooses_built_in()
            {
                answers::choose_built_in(&state.settings, &mut state.route)?;
            }
            let subject = state.asks.take(&ask, &answer)?;
            return Ok(answers::answer(state, subject, answer));
        }
        Intent::RunCommand { command } => {
            state.shell_command.start(command, &state.settings, &state.record, &mut state.transcript)?
        }
        Intent::StopTask { id } if state.shell_command.call() == Some(&id) => {
            return Ok(state.close_shell_command(None));
        }
        Intent::Stop if state.shell_command.call().is_some() && !state.lifecycle.is_in_turn() => {
            return Ok(state.close_shell_command(None));
        }
        Intent::Stop => {
            state.turn.set_retry(false);
            state.turn.revoke_allow_once();
            state.signals.push(gate::Input::Stop);
            state.signals.push(Input::Stop);
        }
        Intent::StopTask { id } => state.process.request(Control::StopTask(&id), Awaited::Setting),
        Intent::StopSchedule { id } => {
            if state.process.is_running_and(|process| process.background().has_schedule(&id)) {
                send(
                    state,
                    Message { id: new_id(), text: texts::stop_schedule(&id), images: Vec::new() },
                    true,
                )?;
            }
        }
        Intent::AddFolder { folder } => {
            let folder = typed_folder(&state.settings, &state.record.session.folder, &folder)?;
            return Ok(change_folders(&mut state.record, &mut state.signals, &folder, Some(folder.clone())));
        }
        Intent::RemoveFolder { folder } => {
            return Ok(change_folders(&mut state.record, &mut state.signals, &folder, None));
        }
        Intent::CycleMode if state.gate.notice().is_some() => {
            return Err(problem!(NoticeOpen, "notice-open"));
        }
        Intent::CycleMode => return Ok(modes::cycle(state)),
        Intent::SetMode { mode } => return Ok(modes::set(state, mode)),
        Intent::SetModel { model } => {
            let applied = locked_model::check_choice(state, model.as_deref())?;
            state.process.request(Control::SetModel(applied.as_deref()), Awaited::Setting);
            return Ok(state.record.update(|session| session.chosen_model = model));
        }
        Intent::SetEffort { effort } => {
            state.process.request(Control::SetEffort(effort.as_deref()), Awaited::Setting);
            return Ok(state.record.update(|session| session.effort = effort));
        }
        Intent::SetProfile { profile } => return Ok(set_profile(state, profile)),
        // The card may be from before the gateway was mended.
        Intent::UseBilledChecks if state.gate.state() == ServerState::Enabled => return Ok(retry(state)),
        Intent::UseBilledChecks => {
            state.signals.push(gate::Input::UseBilledChecks);
            // The user was told what the restart ends. Holdpoint's own classifier needs none.
            let built_in = state.gate_facts().built_in;
            state.signals.push(Input::Replace(if built_in {
                Urgency::AfterBackgroundWork
            } else {
                Urgency::Now
            }));
            return Ok(retry(state));
        }
        Intent::AllowOnce { seq } => allow_once::allow(state, seq)?,
        Intent::RunOutsideSandbox { seq } => allow_once::run_outside_sandbox(state, seq)?,
        Intent::WorkInSandbox => return Ok(modes::set(state, Mode::Sandbox).and_then(|()| retry(state))),
        Intent::LeaveAutoMode => return Ok(modes::set(state, Mode::Default).and_then(|()| retry(state))),
        Intent::TryServerChecks => {
            undo_continue(&state.process, &mut state.signals, gate::Input::TryServerChecks);
            check_server_checks_can_resume(&state.process, &state.route, &state.gate)?;
        }
        Intent::ForceServerChecks => {
            if let Some(gateway) = state.route.not_to_ask() {
                state.settings.ask_again(gateway)?;
                state.host.settings_changed();
            }
            state.signals.push(gate::Input::BackgroundWork(false));
            state.signals.push(Input::Replace(Urgency::Now));
            undo_continue(&state.process, &mut state.signals, gate::Input::Afresh);
        }
        Intent::Restart => state.signals.push(Input::Replace(Urgency::Now)),
    }
    Ok(Ok(()))
}

fn change_folders(
    record: &mut Record,
    signals: &mut Signals,
    removed: &Path,
    added: Option<PathBuf>,
) -> Result<()> {
    signals.push(Input::Replace(Urgency::Now));
    record.update(|session| {
        session.added_folders.retain(|folder| folder != removed);
        session.added_folders.extend(added);
    })
}

/// The model may yet try again by itself while its turn runs.
fn retry(state: &mut State) -> Result<()> {
    let is_in_turn = state.lifecycle.is_in_turn();
    state.turn.set_retry(is_in_turn);
    if !is_in_turn {
        end::retry_denied(&state.transcript, &mut state.outbox, &mut state.signals)?;
    }
    Ok(())
}

fn undo_continue(process: &ProcessSlot, signals: &mut Signals, input: gate::Input) {
    signals.push(input);
    // The setting that a process was started with may be gone by now.
    if process.is_running_and(|process| matches!(process.setup().checks(), Checks::TurnedOff(_))) {
        signals.push(Input::Replace(Urgency::AfterBackgroundWork));
    }
}

/// Fails with whatever keeps the session from asking for server checks, although its Continue is undone.
fn check_server_checks_can_resume(process: &ProcessSlot, route: &Route, gate: &Gate) -> Result<()> {
    let work = process.running().map_or(0, |process| process.background().count());
    match (route.not_to_ask(), gate.state()) {
        (Some(gateway), _) => Err(texts::not_to_ask(gateway, work)),
        (None, ServerState::Disabled { reason: DisabledReason::Setting(switch) })
            if process.is_running_and(|process| !process.setup().is_stale()) =>
        {
            Err(texts::turned_off(&switch))
        }
        _ if work > 0 => Err(problem!(ServerChecksBlocked, "server-checks-blocked", work)),
        _ => Ok(()),
    }
}

fn set_profile(state: &mut State, profile: Option<String>) -> Result<()> {
    let session = &state.record.session;
    if profile == state.settings.session_profile(session)? || state.settings.confinement().is_some() {
        return Ok(());
    }
    if let Err(problem) = state.settings.remember_profile(&session.folder, profile.as_deref()) {
        state.transcript.note(problem.message, true)?;
    }
    state.record.update(|session| {
        (session.declines_profile, session.shell_host) = (profile.is_none(), None);
        session.last_shell.iter_mut().for_each(|last| last.route_host = None);
        session.profile = profile;
    })?;
    // A Continue was given for another gateway, or another credential.
    undo_continue(&state.process, &mut state.signals, gate::Input::TryServerChecks);
    state.signals.push(Input::Replace(Urgency::Now));
    Ok(())
}
