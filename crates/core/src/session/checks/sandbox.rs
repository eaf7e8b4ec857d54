//! Starts the sandbox, and makes sure before each call that it still holds.
//!
//! A task asks Claude Code for its settings, works out the walls, applies them, and asks whether they stand.

use holdpoint_agent::sandbox::{self as requests, SandboxState};
use holdpoint_agent::{Caller, Control};
use holdpoint_gate::Input;
use holdpoint_protocol::settings::SandboxPolicy;
use holdpoint_protocol::{Body, Mode, Problem, Result, SandboxOffer, problem, text};
use holdpoint_sandbox::{Caches, Place, missing_parts, plain_commit};
use holdpoint_settings::Account;
use holdpoint_telemetry::Fact;
use serde_json::Value;

use crate::data_folders;
use crate::session::command::Report;
use crate::session::process::sandbox::{Commit, Step, Survey, Task};
use crate::session::process::{Awaited, JobResult, Process, ProcessSlot};
use crate::session::reporting::telemetry;
use crate::session::state::State;
use crate::session::state::operator::Operator;
use crate::session::state::route::Route;

pub fn check_is_allowed(route: &Route) -> Result<()> {
    if route.sandbox_policy() == SandboxPolicy::Never {
        return Err(problem!(SettingLocked, "sandbox-forbidden"));
    }
    Ok(())
}

pub fn caches(state: &State) -> Caches {
    Caches(data_folders::sandbox(state.settings.home(), &state.record.session.id))
}

/// The gate must already count a task that enters or resumes the sandbox as a change of mode.
pub fn add_task(process: &mut ProcessSlot, task: Task) {
    let Some(process) = process.running_mut() else { return };
    if matches!(task, Task::Resume | Task::Enter { .. }) {
        process.sandbox_mut().is_wanted = true;
    }
    process.sandbox_mut().tasks.push_back(task);
    if process.sandbox().tasks.len() == 1 {
        begin_next_task(process);
    }
}

fn begin_next_task(process: &mut Process) {
    match process.sandbox().tasks.front() {
        Some(Task::Offer) => ask_for_state(process),
        Some(_) => process.request(Control::GetSettings, Awaited::Sandbox(Step::Settings)),
        None => {}
    }
}

fn ask_for_state(process: &mut Process) {
    process.request(Control::Raw(&requests::state_request()), Awaited::Sandbox(Step::State));
}

pub fn on_response(state: &mut State, step: Step, outcome: Result<Value, String>) -> Result<()> {
    let Some(process) = state.process.running_mut() else { return Ok(()) };
    let response = match outcome {
        Ok(response) => response,
        Err(cause) => return finish(state, Err(problem!(SandboxUnavailable, "sandbox-not-started", cause))),
    };
    match step {
        Step::Settings => survey(state, Account::read(&Value::Null, &Value::Null, &response)),
        Step::Apply => ask_for_state(process),
        Step::State => {
            let found = SandboxState::read(&response);
            let is_offer = process.sandbox().tasks.front() == Some(&Task::Offer);
            let outcome = if !found.is_supported {
                Err(problem!(SandboxUnavailable, "sandbox-unsupported"))
            } else if !found.errors.is_empty() {
                Err(missing_parts(&found.errors.join("; ")))
            } else if is_offer {
                process.request(Control::GetSettings, Awaited::Sandbox(Step::Settings));
                return Ok(());
            } else if !found.is_enabled {
                Err(problem!(SandboxUnavailable, "sandbox-turned-off"))
            } else {
                Ok(())
            };
            process.sandbox_mut().state = found;
            return finish(state, outcome);
        }
    }
    Ok(())
}

fn survey(state: &State, account: Account) {
    let Some(process) = state.process.running() else { return };
    let (setup, folder) = (process.setup(), &state.record.session.folder);
    let mut added_folders = setup.added_folders().to_vec();
    // The model may have moved the session to a worktree.
    if setup.folder() != folder {
        added_folders.push(setup.folder().to_owned());
    }
    let place = Place {
        folder: folder.clone(),
        added_folders,
        caches: caches(state),
        home: state.settings.home().clone(),
        claude: setup.claude().path.clone(),
        route: process.route().clone(),
        account,
        hosts: state.route.sandbox_grants(folder).hosts,
    };
    let pending = match process.sandbox().tasks.front() {
        Some(Task::Check(ticket)) => process.calls().pending(ticket),
        _ => None,
    };
    let commit = pending.and_then(|pending| {
        Some((plain_commit(requests::command_of(&pending.call)?)?, pending.cwd.clone()?))
    });
    let is_allowed = check_is_allowed(&state.route);
    let survey = async move {
        is_allowed?;
        let walls = place.walls().await?;
        let Some((command, cwd)) = commit else { return Ok(Survey { walls, commit: None }) };
        Ok(Survey { walls, commit: Some(Commit { command, risk: place.commit_risk(&cwd).await? }) })
    };
    process.start_job(async { JobResult::SurveyedSandbox(survey.await) });
}

pub fn on_surveyed(state: &mut State, survey: Result<Survey>) -> Result<()> {
    let caches = caches(state);
    let Some(process) = state.process.running_mut() else { return Ok(()) };
    let survey = match survey {
        Ok(survey) if process.sandbox().tasks.front() != Some(&Task::Offer) => survey,
        outcome => return finish(state, outcome.map(drop)),
    };
    if let Err(error) = caches.prepare(&process.route().effective) {
        return finish(state, Err(problem!(NotSaved, "not-saved", path = caches.0.display(), error)));
    }
    let settings = survey.walls.settings.clone();
    process.sandbox_mut().survey = survey;
    if settings == process.sandbox().applied {
        ask_for_state(process);
    } else {
        let sandbox = process.sandbox_mut();
        sandbox.was_turned_on = !sandbox.was_on_at_start;
        apply(process, &state.operator, settings, Awaited::Sandbox(Step::Apply));
    }
    Ok(())
}

/// The request replaces the sandbox settings of earlier requests, so it repeats those of the calling program.
fn apply(process: &mut Process, operator: &Operator, settings: Value, awaited: Awaited) {
    let of_caller = operator.caller().map(Caller::sandbox_settings).unwrap_or_default();
    process.request(Control::Raw(&requests::apply_request(of_caller, &settings)), awaited);
    process.sandbox_mut().applied = settings;
}

/// The calling program may have replaced the settings that close the network. It cannot replace the walls.
pub fn on_caller_settings(process: &mut ProcessSlot) {
    if let Some(process) = process.running_mut()
        && process.sandbox().applied == requests::closed_network()
    {
        process.sandbox_mut().applied = Value::Null;
    }
}

fn finish(state: &mut State, outcome: Result<()>) -> Result<()> {
    let Some(process) = state.process.running_mut() else { return Ok(()) };
    let Some(task) = process.sandbox_mut().tasks.pop_front() else { return Ok(()) };
    begin_next_task(process);
    state.reported.sandbox = Some(match &outcome {
        Ok(()) => SandboxOffer::Available,
        Err(problem) => SandboxOffer::Unavailable { reason: problem.message.clone() },
    });
    if task == Task::Resume {
        // The first message has waited for this.
        process.ask_for_route();
    }
    let is_wanted = process.sandbox().is_wanted;
    match task {
        Task::Offer => {}
        Task::Check(ticket) => {
            outcome?;
            state.signals.push(Input::SandboxHolds(ticket));
        }
        // The user has chosen another mode meanwhile.
        Task::Resume | Task::Enter { .. } if !is_wanted => {
            state.signals.push(Input::Switched(state.gate.mode()))
        }
        Task::Resume => {
            outcome?;
            process.switch_mode(Mode::Sandbox);
        }
        Task::Enter { chosen_by } => {
            if let Err(problem) = outcome {
                process.sandbox_mut().is_wanted = state.gate.mode() == Mode::Sandbox;
                return stay_outside(state, problem);
            }
            process.switch_mode(Mode::Sandbox);
            return announce(state, chosen_by);
        }
    }
    Ok(())
}

/// A person keeps the mode that they had, and gets the notice back. A script stops.
fn stay_outside(state: &mut State, problem: Problem) -> Result<()> {
    if !state.operator.can_be_asked() {
        return Err(problem);
    }
    state.turn.set_retry(false);
    state.signals.push(Input::Switched(state.gate.mode()));
    state.transcript.add(None, Body::Problem(problem)).map(drop)
}

pub fn announce(state: &mut State, chosen_by: &'static str) -> Result<()> {
    // A yes to a blocked action was no yes to leaving the sandbox.
    state.turn.revoke_allow_once();
    telemetry::send(&*state.host, &state.record.session, &state.route, &[Fact::Sandbox { by: chosen_by }]);
    let note = text!("sandbox-entered", by = chosen_by);
    state.operator.report(Report::Warning(note.en.clone()));
    state.transcript.note(note, false)
}

/// Takes the walls down once another mode runs, and no call that was let into the sandbox may yet start.
///
/// In auto mode it also closes the network of a sandbox that came late, for the reason that `own_sandbox` gives.
pub fn follow_mode(state: &mut State) {
    let Some(process) = state.process.running_mut() else { return };
    let sandbox = process.sandbox();
    let bills_connections = sandbox.was_turned_on && process.may_bill_by_itself() && state.gate.may_be_auto();
    let wanted = if bills_connections { requests::closed_network() } else { Value::Null };
    let is_entering = process.open_requests().requested_mode() == Some(Mode::Sandbox);
    if sandbox.applied == wanted
        || !sandbox.tasks.is_empty()
        || is_entering
        || state.gate.mode() == Mode::Sandbox
    {
        return;
    }
    let has_walls = sandbox.applied["enabled"] == true;
    if !has_walls || state.transcript.left_to_the_mode().all(|call| process.subagents().has_task_for(call)) {
        apply(process, &state.operator, wanted, Awaited::Setting);
    }
}

/// The session's mode, given the one that Claude Code reports.
pub fn mode_of(process: &mut ProcessSlot, reported: Mode) -> Mode {
    let Some(process) = process.running_mut() else { return reported };
    let is_requested = process.open_requests().requested_mode() == Some(Mode::Sandbox);
    process.sandbox_mut().follow(reported, is_requested)
}
