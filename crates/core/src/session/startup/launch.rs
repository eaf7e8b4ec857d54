//! Starting a process, from the folder's trust to Holdpoint's first requests.

use std::path::PathBuf;

use futures_util::FutureExt;
use holdpoint_agent as agent;
use holdpoint_agent::{Caller, Context, Control, Launch};
use holdpoint_gate as gate;
use holdpoint_gate::Checks;
use holdpoint_ledger::Meter;
use holdpoint_protocol::{Mode, Result, Session, problem, text};
use holdpoint_settings::{Home, Resolved};

use super::{locked_model, settings_change, trust};
use crate::session::checks::sandbox;
use crate::session::folder::existing_folder;
use crate::session::host::Prepared;
use crate::session::lifecycle::Input;
use crate::session::process::sandbox::Task;
use crate::session::process::{Awaited, JobResult, Process, ProcessSlot, Setup};
use crate::session::state::route::Route;
use crate::session::state::{State, gate_for};
use crate::session::turns::steering;
use crate::session::{claude_files, other_programs, texts};

pub fn prepare(state: &mut State) -> Result<()> {
    state.settings.config()?;
    // Removing a worktree moves its session.
    let Session { folder, worktree, .. } = state.host.store().session(&state.record.session.id)?;
    (state.record.session.folder, state.record.session.worktree) = (folder, worktree);
    // Claude Code works under a folder's real name, also where it was moved and a link was left.
    let folder = existing_folder(&state.record.session.folder)?;
    if folder != state.record.session.folder {
        state.record.update(|session| session.folder = folder)?;
    }
    if trust::allows_start(state)? {
        let mut stored = state.host.store().session(&state.record.session.id)?;
        let profile = state.settings.session_profile(&stored)?;
        if profile != stored.profile {
            stored.profile.clone_from(&profile);
            state.record.update(|session| session.profile = profile)?;
        }
        state.process = ProcessSlot::Preparing(state.host.prepare(stored, state.settings.clone()));
    }
    Ok(())
}

pub async fn launch(
    state: &mut State,
    Prepared { lock, claude, resolved, measuring }: Prepared,
) -> Result<()> {
    if let Some(script_lock) = state.operator.lock() {
        script_lock.take_again(state.host.store()).await?;
    }
    take_over(state)?;
    // Preparing can take long, and can check out a worktree with other settings.
    if !trust::allows_start(state)? {
        return Ok(());
    }
    // The set-up may have been accepted only after the preparation had passed it by.
    if !state.host.has_setup_ended(&state.record.session)? {
        return prepare(state);
    }
    if resolved.effective.is_on(agent::BARE_SWITCH) {
        return Err(problem!(HookRefused, "flag-turns-hooks-off", flag = agent::BARE_SWITCH));
    }
    let checks = match resolved.off_switch.clone() {
        _ if state.route.forbids_billing() => Checks::Server,
        Some(switch) => Checks::TurnedOff(switch),
        None if state.gate.wants_fallback_process(state.uses_built_in(&resolved)) => Checks::Fallback,
        None => Checks::Server,
    };
    let server_checks = match checks {
        Checks::Fallback => Some(false),
        // Where nothing may be billed, the user's off switch would only leave every action unchecked.
        Checks::Server if resolved.off_switch.is_some() => Some(true),
        Checks::Server | Checks::TurnedOff(_) => None,
    };
    locked_model::before_start(state, &resolved)?;
    let last_shell = Some(state.settings.describe_shell(&resolved));
    if !state.operator.is_script() && last_shell != state.record.session.last_shell {
        state.record.update(|session| session.last_shell = last_shell)?;
    }
    let context = context(state, &resolved)?;
    let (session, attended) = (&state.record.session, state.operator.can_be_asked());
    let mode = match session.mode {
        _ if state.operator.bypasses_permissions() => Some(Mode::BypassPermissions),
        // Only a flag or the user's own settings turn the checks off, and never because an earlier run did.
        Mode::BypassPermissions => None,
        mode => (!session.mode_is_open).then_some(mode),
    };
    let is_sandboxed = mode == Some(Mode::Sandbox);
    let may_enter_sandbox = attended
        || is_sandboxed
        || state.operator.chooses_sandbox()
        || state.settings.config().is_ok_and(|config| config.has_standing_sandbox());
    // Without the script the caches are read-only in the sandbox, which is no reason not to start.
    let shell_script =
        may_enter_sandbox.then(|| sandbox::caches(state).write_script(&resolved.effective).ok()).flatten();
    let launch = Launch {
        program: &claude.path,
        session,
        resolved: &resolved,
        context,
        // Edits are accepted only once the sandbox has started.
        mode: if is_sandboxed { Some(Mode::Default) } else { mode },
        shell_script: shell_script.as_deref(),
        server_checks,
        attended,
        flags: state.operator.flags_for_next_process(),
    };
    let link = state.host.start(&launch).await.map_err(|error| texts::cannot_start(&claude.path, &error))?;
    let version = claude.version.to_string();
    tracing::info!(
        session = session.id.as_str(),
        version,
        gateway = resolved.gateway.as_deref(),
        ?checks,
        "started Claude Code"
    );

    let gateway = state.route.gateway().cloned();
    let meter = Meter::new(state.host.store().clone(), session, gateway, &claude.version);
    let added_folders = [state.operator.added_folders(), session.added_folders.clone()].concat();
    let setup = Setup::new(resolved, claude, session.folder.clone(), added_folders, checks.clone(), mode);
    let figures = state.host.store().session_figures(&session.id)?;
    let mut process = Process::new(link, lock, meter, figures, setup);
    let measuring = measuring.shared();
    process.pause_until(measuring.clone().map(drop).boxed());
    process.start_job(measuring.map(JobResult::MeasuredStart));
    let (of_script, resumes_turn) =
        (state.operator.caller().map(Caller::greeting), state.lifecycle.is_in_turn());
    let counts_steps = state.operator.has_turn_limit();
    process.request(Control::Initialize { of_script, resumes_turn, counts_steps }, Awaited::Greeting);
    state.operator.with_caller(|caller| caller.process_started(resumes_turn));
    if let Some(request) = process.meter().opening_request() {
        process.request(Control::Raw(&request), Awaited::Nothing);
    }
    process.ask_for_route();
    state.process = ProcessSlot::Running(Box::new(process));
    state.signals.push(gate::Input::ProcessStarted(checks));
    if is_sandboxed {
        state.signals.push(gate::Input::Switching);
        sandbox::add_task(&mut state.process, Task::Resume);
    } else if attended {
        sandbox::add_task(&mut state.process, Task::Offer);
    }
    state.signals.push(Input::Spawned);
    if std::mem::take(&mut state.postponed.settings_comparison) {
        settings_change::compare(state);
    }
    Ok(())
}

/// Takes up the mode, the consent and the gateway that a terminal or a script has left in the store.
pub fn reload_from_store(state: &mut State) -> Result<()> {
    if state.record.reload_status()? {
        state.route = Route::new(&state.record.session);
        state.route.read_config(&state.settings);
        state.gate = gate_for(&state.record.session, &state.route, &state.operator);
    }
    state.route.read_config(&state.settings);
    Ok(())
}

/// Another Holdpoint may have driven the session, or died with it, while this one held no lock.
fn take_over(state: &mut State) -> Result<()> {
    let known = state.record.session.clone();
    reload_from_store(state)?;
    let stored = &state.record.session;
    if state.lifecycle.is_in_turn() {
        return Ok(());
    }
    state.transcript.settle_stored(state.shell_command.seq())?;
    if other_programs::has_left_turn_open(&known, stored) { state.record.cut_off() } else { Ok(()) }
}

/// What a fork starts from if its original was rewound before the fork's first turn.
pub(crate) fn fork_copy(home: &Home, fork: &str) -> PathBuf {
    home.data_dir.join("forks").join(format!("{fork}.jsonl"))
}

/// The transcript on disk decides, because a crash can come before the first is written.
fn context(state: &mut State, resolved: &Resolved) -> Result<Context> {
    let (home, session) = (state.settings.home().clone(), state.record.session.clone());
    claude_files::remember_folders(state.host.store(), &session.id, &resolved.effective)?;
    let transcript = |id: &String| {
        let path = claude_files::restored_transcript(&home, &resolved.effective, id)?;
        claude_files::mark_as_used(&path);
        claude_files::keep(&home, id, &path);
        Some(path)
    };
    let id = session.conversation.clone().unwrap_or(session.id.into());
    let id = match transcript(&id) {
        None => id,
        Some(path) if agent::is_blank(&path) => uuid::Uuid::new_v4().to_string(),
        Some(path) => {
            steering::dequeue_delivered(&mut state.record, &mut state.outbox, &state.transcript, &path)?;
            return Ok(Context::Resume(id));
        }
    };
    let can_be_copied = |of: &String| transcript(of).is_some_and(|path| !agent::is_blank(&path));
    let copy = Some(fork_copy(state.settings.home(), &state.record.session.id)).filter(|copy| copy.is_file());
    let copy = copy.filter(|_| session.fork_of.is_some()).map(|copy| copy.display().to_string());
    if let Some(of) = copy.or(session.fork_of.clone().filter(can_be_copied)) {
        return Ok(Context::Fork { of, at: session.fork_at, id });
    }
    if session.conversation.is_some() || session.fork_of.is_some() {
        state.transcript.note_once("context", text!("session-context-lost"), true)?;
    }
    Ok(Context::New(id))
}
