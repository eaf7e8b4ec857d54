//! What a session does when a person tells it something.

use std::path::{Path, PathBuf};

use holdpoint_agent::Control;
use holdpoint_gate as gate;
use holdpoint_gate::Checks;
use holdpoint_protocol::{
    Answer, DisabledReason, Intent, Message, Mode, Problem, Result, ServerState, Unfinished, new_id, problem,
};

use super::folder::typed_folder;
use super::life::{Input, Urgency};
use super::process::Awaited;
use super::state::State;
use super::{allow_once, answers, elsewhere, modes, steering, steps, words};

/// The first result is for the caller: a refusal leaves the session running. An error in the second stops it.
pub(super) fn tell(state: &mut State, intent: Intent) -> (Result<()>, Result<()>) {
    match act(state, intent) {
        Ok(outcome) => (Ok(()), outcome),
        Err(refusal) => (Err(refusal), Ok(())),
    }
}

pub(super) fn send(state: &mut State, message: Message, steers: bool) -> Result<()> {
    if !state.host.store().has_message(&state.record.session.id, &message.id)? {
        elsewhere::check_no_script(state)?;
        if steers && (state.life.is_in_turn() || state.outbox.has_message()) {
            steering::mark(state, &message)?;
        }
        state.allowed_once = None;
        state.outbox.add(&message)?;
        state.signal(Input::Send);
        // The sender may have answered an open trust question with `--trust`.
        state.signal(Input::SettingsChanged);
    }
    Ok(())
}

/// Here `?` is a refusal.
fn act(state: &mut State, intent: Intent) -> Result<Result<()>> {
    if !elsewhere::needs_no_process(state, &intent) {
        elsewhere::check_no_script(state)?;
    }
    match intent {
        Intent::Send { text, images } => send(state, Message { id: new_id(), text, images }, false)?,
        Intent::GoOn => {
            state.record.reload()?;
            if state.record.session.unfinished == Some(Unfinished::Interrupted) {
                state.outbox.add_first_once(words::GO_ON)?;
                state.signal(Input::Send);
            }
        }
        Intent::SendQueue => {
            state.outbox.refresh()?;
            state.signal(Input::Send);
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
                answers::choose_built_in(state)?;
            }
            let subject = state.asks.take(&ask, &answer)?;
            return Ok(answers::answer(state, subject, answer));
        }
        Intent::RunCommand { command } => {
            state.own_command.start(command, &state.settings, &state.record, &mut state.transcript)?
        }
        Intent::StopTask { id } if state.own_command.call() == Some(&id) => {
            return Ok(state.close_own_command(None));
        }
        Intent::Stop if state.own_command.call().is_some() && !state.life.is_in_turn() => {
            return Ok(state.close_own_command(None));
        }
        Intent::Stop => {
            (state.later.retry, state.allowed_once) = (false, None);
            state.signal(gate::Input::Stop);
            state.signal(Input::Stop);
        }
        Intent::StopTask { id } => state.process.request(Control::StopTask(&id), Awaited::Setting),
        Intent::StopSchedule { id } => {
            if state.is(|running| running.schedules.listed.iter().any(|listed| listed.id == id)) {
                send(
                    state,
                    Message { id: new_id(), text: words::stop_schedule(&id), images: Vec::new() },
                    true,
                )?;
            }
        }
        Intent::AddFolder { folder } => {
            let folder = typed_folder(&state.settings, &state.record.session.folder, &folder)?;
            return Ok(change_folders(state, &folder, Some(folder.clone())));
        }
        Intent::RemoveFolder { folder } => return Ok(change_folders(state, &folder, None)),
        Intent::CycleMode if state.gate.notice().is_some() => {
            return Err(problem!(NoticeOpen, "notice-open"));
        }
        Intent::CycleMode => return Ok(modes::cycle(state)),
        Intent::SetMode { mode } => return Ok(modes::set(state, mode)),
        Intent::SetModel { model } => {
            state.process.request(Control::SetModel(model.as_deref()), Awaited::Setting);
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
            state.signal(gate::Input::UseBilledChecks);
            // The user was told what the restart ends. Holdpoint's own classifier needs none.
            let built_in = state.gate_facts().built_in;
            state.signal(Input::Replace(if built_in { Urgency::AfterBackgroundWork } else { Urgency::Now }));
            return Ok(retry(state));
        }
        Intent::AllowOnce { seq } => allow_once::allow(state, seq)?,
        Intent::LeaveAutoMode => return Ok(modes::set(state, Mode::Default).and_then(|()| retry(state))),
        Intent::TryServerChecks => {
            undo_continue(state, gate::Input::TryServerChecks);
            return obstacle(state).map_or(Ok(Ok(())), Err);
        }
        Intent::ForceServerChecks => {
            if let Some(gateway) = state.route.not_to_ask() {
                state.settings.ask_again(gateway)?;
                state.host.settings_changed();
            }
            state.signal(gate::Input::BackgroundWork(false));
            state.signal(Input::Replace(Urgency::Now));
            undo_continue(state, gate::Input::Afresh);
        }
        Intent::Restart => state.signal(Input::Replace(Urgency::Now)),
    }
    Ok(Ok(()))
}

fn change_folders(state: &mut State, removed: &Path, added: Option<PathBuf>) -> Result<()> {
    state.signal(Input::Replace(Urgency::Now));
    state.record.update(|session| {
        session.added_folders.retain(|folder| folder != removed);
        session.added_folders.extend(added);
    })
}

/// The model may yet try again by itself while its turn runs.
fn retry(state: &mut State) -> Result<()> {
    state.later.retry = state.life.is_in_turn();
    if state.later.retry { Ok(()) } else { steps::retry_denied(state).map(drop) }
}

fn undo_continue(state: &mut State, input: gate::Input) {
    state.signal(input);
    // The setting that a process was started with may be gone by now.
    if state.is(|running| matches!(running.setup.checks, Checks::TurnedOff(_))) {
        state.signal(Input::Replace(Urgency::AfterBackgroundWork));
    }
}

/// What keeps the session from asking for server checks, although its Continue is undone.
fn obstacle(state: &State) -> Option<Problem> {
    let running = state.process.running();
    let work = running.map_or(0, |running| running.tasks.len() as u32 + running.schedules.count());
    match (state.route.not_to_ask(), state.gate.state()) {
        (Some(gateway), _) => Some(words::not_to_ask(gateway, work)),
        (None, ServerState::Disabled { reason: DisabledReason::Setting(switch) })
            if running.is_some_and(|running| !running.setup.is_stale) =>
        {
            Some(words::turned_off(&switch))
        }
        _ => (work > 0).then(|| problem!(ServerChecksBlocked, "server-checks-blocked", work)),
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
        session.profile = profile;
    })?;
    // A Continue was given for another gateway, or another credential.
    undo_continue(state, gate::Input::TryServerChecks);
    state.signal(Input::Replace(Urgency::Now));
    Ok(())
}
