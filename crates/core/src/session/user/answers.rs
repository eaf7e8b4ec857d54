//! What a person's answer does.

use holdpoint_agent::Permission;
use holdpoint_gate::{Choice, Input, Ticket};
use holdpoint_protocol::settings::FallbackClassifier;
use holdpoint_protocol::{Answer, Body, Decider, Event, Mode, NoticeCause, Result, ToolState};
use holdpoint_settings::Settings;
use holdpoint_telemetry::Fact;
use jiff::Timestamp;
use serde_json::json;

use crate::session::checks::{modes, sandbox_calls};
use crate::session::process::ProcessSlot;
use crate::session::reporting::telemetry;
use crate::session::state::State;
use crate::session::state::asks::Subject;
use crate::session::state::route::Route;
use crate::session::{lifecycle, texts};

pub fn answer(state: &mut State, subject: Subject, answer: Answer) -> Result<()> {
    match subject {
        Subject::Notice(ticket, cause) => return answer_notice(state, ticket, cause, &answer),
        Subject::Permission(permission) => return answer_permission(state, *permission, answer),
        Subject::Elicitation(elicited) => state.process.send(match answer {
            Answer::Fill { values } => elicited.accept(&values),
            _ => elicited.decline(),
        }),
        Subject::Trust(_) if answer == Answer::Cancel => state.signals.push(lifecycle::Input::Release),
        Subject::Trust(question) => {
            state.settings.accept(&question)?;
            state.signals.push(lifecycle::Input::SettingsChanged);
            state.host.settings_changed();
        }
    }
    Ok(())
}

fn answer_notice(state: &mut State, ticket: Ticket, cause: NoticeCause, answer: &Answer) -> Result<()> {
    tracing::info!(session = state.record.session.id.as_str(), ?cause, ?answer, "notice answered");
    telemetry::send(&*state.host, &state.record.session, &state.route, &[Fact::answered(cause, answer)]);
    let choice = match answer {
        Answer::Continue | Answer::ContinueAndStopAsking => Choice::Continue,
        Answer::TryServerChecks => Choice::TryServerChecks,
        Answer::ApproveEach => Choice::ApproveEach,
        Answer::Sandbox { .. } => Choice::Sandbox,
        _ => Choice::Cancel,
    };
    // A notice can wait for hours, in which the route may have changed.
    state.signals.push(Input::RouteUnsure);
    state.signals.push(Input::Answered(ticket, choice));
    let acknowledges =
        choice == Choice::Continue && matches!(cause, NoticeCause::Fallback | NoticeCause::ClassifierGone);
    let Some(gateway) = state.route.gateway() else { return Ok(()) };
    let mut stored = match answer {
        Answer::Sandbox { always: true } => state.settings.always_use_sandbox(gateway),
        _ if acknowledges => state.settings.acknowledge(gateway, Timestamp::now()),
        _ => return Ok(()),
    };
    if *answer == Answer::ContinueAndStopAsking {
        stored = stored.and_then(|()| state.settings.stop_asking(gateway));
    }
    state.host.settings_changed();
    // The person has said yes for this session, whether or not the config can be written.
    if let Err(problem) = stored
        && state.transcript.add(None, Body::Problem(problem.clone())).is_err()
    {
        state.host.emit(Event::Problem { problem });
    }
    Ok(())
}

/// The choice is remembered for all sessions.
pub fn choose_built_in(settings: &Settings, route: &mut Route) -> Result<()> {
    settings.set(&["fallbackClassifier"], Some(json!(FallbackClassifier::BuiltIn)))?;
    route.read_config(settings);
    Ok(())
}

fn answer_permission(state: &mut State, permission: Permission, answer: Answer) -> Result<()> {
    let call = permission.call.id.clone();
    sandbox_calls::on_answered(state, &call, answer == Answer::Allow { always: true })?;
    let plans_for_sandbox = matches!(
        answer,
        Answer::AcceptPlan { mode: Mode::Sandbox } | Answer::AcceptPlanWith { mode: Mode::Sandbox, .. }
    );
    // The classifier's record needs the plan as the user saw it, and their own answer.
    let shown = matches!(answer, Answer::AcceptPlan { .. } | Answer::AcceptPlanWith { .. })
        .then(|| permission.call.input.clone());
    let given = Some(answer.clone());
    let mut accept_plan = |process: &ProcessSlot, permission: Permission, mode: Mode| {
        state.postponed.auto_mode = modes::must_wait(process, &state.transcript, mode);
        permission.accept_plan(if state.postponed.auto_mode || plans_for_sandbox {
            Mode::Default
        } else {
            mode
        })
    };
    let (card_state, reason, message) = match answer {
        Answer::Allow { always } => (ToolState::Running, None, permission.allow(always)),
        Answer::Choose { answers } => (ToolState::Running, None, permission.choose(&answers)),
        Answer::AcceptPlan { mode } => {
            (ToolState::Running, None, accept_plan(&state.process, permission, mode))
        }
        Answer::AcceptPlanWith { mode, feedback } => {
            if let Some(process) = state.process.running_mut() {
                process.calls_mut().add_remark(call.clone(), texts::plan_feedback(&feedback));
            }
            (ToolState::Running, Some(feedback), accept_plan(&state.process, permission, mode))
        }
        Answer::Deny { reason } if !reason.trim().is_empty() => {
            (ToolState::Denied, Some(reason.clone()), permission.deny(&reason))
        }
        _ => (ToolState::Denied, None, permission.deny(texts::DENIED_BY_USER)),
    };
    state.transcript.change_card(&call, |card| {
        (card.state, card.decided_by, card.reason) = (card_state, Some(Decider::User), reason);
        card.answer = given;
        card.call.input = shown.unwrap_or_else(|| card.call.input.take());
    })?;
    state.process.send(message);
    if plans_for_sandbox { modes::set(state, Mode::Sandbox) } else { Ok(()) }
}
