//! Handles each kind of event from Claude Code.

use std::time::Duration;

use futures_util::FutureExt;
use holdpoint_agent as agent;
use holdpoint_agent::{AgentEvent, ApiErrorKind, HookAnswer, Outcome, WorktreeMove};
use holdpoint_gate::{Input, Results};
use holdpoint_protocol::{
    Abilities, Activity, Body, ConsentBy, McpServer, Result, Text, ToolState, problem, text,
};

use super::{background, responses, subagents, tool_results};
use crate::session::checks::{self, incoming, spared};
use crate::session::command::Report;
use crate::session::process::{JobResult, now};
use crate::session::reporting::{budget, warnings, window};
use crate::session::startup::trust;
use crate::session::state::State;
use crate::session::turns::{after_handover, begin, steering};
use crate::session::{lifecycle, texts};

const WAIT_FOR_USER_HOOKS: Duration = Duration::from_secs(5);

pub fn on_event(state: &mut State, event: AgentEvent) -> Result<()> {
    match event {
        // These events come from the control channel.
        AgentEvent::Response { id, outcome } => return responses::on_response(state, &id, outcome),
        AgentEvent::Hook(hook) => {
            if state.process.is_running_and(|process| process.is_side_question_call(&hook)) {
                state.process.send(HookAnswer::Deny(texts::NOT_IN_ASIDE).message(&hook.ticket));
                return Ok(());
            }
            state.host.before_call(&state.record.session.id, &hook.call, &hook.cwd);
            return incoming::on_hook(state, hook);
        }
        AgentEvent::BrokenHook(ticket) => {
            state.process.send(HookAnswer::Deny(texts::UNREADABLE_CALL).message(&ticket));
            return state.transcript.note_once("garbled", texts::garbled(), true);
        }
        AgentEvent::Permission(permission) => return incoming::on_permission(state, permission),
        AgentEvent::Elicitation(elicited) if state.operator.can_be_asked() => {
            state.record.notify(text!("session-needs-you-server", server = &elicited.question.server));
            state.asks.open_elicitation(elicited);
        }
        AgentEvent::Elicitation(elicited) => state.process.send(elicited.decline()),
        AgentEvent::Prompted { ticket } => after_handover::on_prompt(state, &ticket),
        AgentEvent::UserHookReadsPrompt => state.turn.note_prompt_hook(),
        AgentEvent::BetweenSteps { ticket, of_subagent: false } if state.operator.is_script() => {
            after_handover::after_step(state, &ticket);
        }
        AgentEvent::BetweenSteps { ticket, of_subagent } => {
            if !of_subagent {
                steering::send_marked(state)?;
            }
            state.process.send(HookAnswer::Release.message(&ticket));
        }
        AgentEvent::SettingsFileChanged { ticket } => return trust::on_file_changed(state, &ticket),
        AgentEvent::Stopping { ticket, schedules } => {
            if let Some(listed) = schedules {
                background::update(&mut state.process, &mut state.signals, |work| {
                    work.schedules_mut().set(listed)
                });
            }
            state.process.send(HookAnswer::Release.message(&ticket));
        }
        AgentEvent::Delivered { message, taken } => return steering::on_delivered(state, &message, taken),
        AgentEvent::UnknownRequest { ticket, subtype } => {
            state.process.send(agent::refusal(&ticket));
            let note = text!("session-unknown-request", kind = subtype);
            return state.transcript.note_once(&subtype, note, true);
        }
        AgentEvent::Withdrawn(ticket) => {
            state.asks.withdraw(&ticket);
            if let Some(process) = state.process.running_mut() {
                process.calls_mut().take_pending(&ticket);
            }
            state.signals.push(Input::Withdrawn(ticket));
        }
        AgentEvent::BehindUserHooks(ticket) => {
            if let Some(process) = state.process.running() {
                let wait = tokio::time::sleep(WAIT_FOR_USER_HOOKS);
                process.start_job(wait.map(|()| JobResult::WaitedForHooks(ticket)));
            }
        }
        AgentEvent::Subagent(event) => return subagents::on_event(state, event),

        // These events mark the course of a turn.
        AgentEvent::Init { conversation, model, mcp, cwd } => {
            if let Some(process) = state.process.running_mut() {
                process.mark_turn_begun();
                process.resume_user_hooks();
            }
            let has_entered_worktree = state.operator.turn_began();
            if has_entered_worktree {
                tool_results::move_session(&mut state.record, WorktreeMove::by_flag(cwd))?;
            }
            // This list has the servers' states but not their errors, which need a request.
            let states = |servers: &[McpServer]| Vec::from_iter(servers.iter().map(|it| it.status.clone()));
            if states(&mcp) != states(&state.reported.mcp) {
                window::refresh_mcp_servers(&mut state.process, &state.operator);
            }
            state.reported.activity = Activity::Working;
            state.signals.push(lifecycle::Input::TurnBegan);
            begin::record_start(state)?;
            checks::own_classifier::find_early(state);
            state.signals.push(Input::TurnBegan);
            background::update(&mut state.process, &mut state.signals, |work| {
                work.schedules_mut().turn_began(now())
            });
            return state.record.update(|session| {
                (session.conversation, session.model) = (Some(conversation), Some(model));
                (session.fork_of, session.fork_at) = (None, None);
                (session.in_turn, session.unfinished) = (true, None);
            });
        }
        AgentEvent::Mode(reported) => {
            let mode = checks::sandbox::mode_of(&mut state.process, reported);
            state.signals.push(Input::Mode { mode, auto_refused: false });
        }
        AgentEvent::Activity(activity) => {
            // Claude Code retries for minutes, even when the cause is a used-up budget.
            if matches!(activity, Activity::Retrying { attempt: 1, status: Some(429), .. }) {
                budget::refresh(state);
            }
            state.reported.activity = activity;
        }
        AgentEvent::Requesting => {
            state.reported.activity = Activity::Working;
            state.signals.push(Input::Requesting);
        }
        AgentEvent::TurnEnded(outcome) => return on_turn_ended(state, outcome),
        AgentEvent::Idle => {
            // A message that is cancelled just after its start gets no result.
            if state.operator.is_script() && state.lifecycle.is_in_turn() && !state.gate.is_handing_over() {
                state.signals.push(lifecycle::Input::TurnEnded { failed: false });
            }
            state.operator.set_work_left(false);
            state.signals.push(lifecycle::Input::Idle);
        }

        // These events belong to one reply of the model.
        AgentEvent::ReplyBegan(id) => {
            state.reported.activity = Activity::Working;
            state.signals.push(Input::ReplyBegan(id));
            return state.transcript.drop_stream();
        }
        AgentEvent::BrokeOff if state.lifecycle.is_stopping() => {}
        AgentEvent::BrokeOff => return state.transcript.drop_stream(),
        AgentEvent::NotStreamed => state.signals.push(Input::NotStreamed),
        AgentEvent::Announced(call) => state.signals.push(Input::Announced(call)),
        // Claude Code 2.1.303 closes a reply that is stopped like one that came without results.
        AgentEvent::ReplyEnded(Results::Absent) if state.lifecycle.is_stopping() => {}
        AgentEvent::ReplyEnded(results) => {
            // The reply may have taken minutes, in which the route may have changed.
            state.signals.push(Input::RouteUnsure);
            state.signals.push(Input::ReplyEnded(results));
        }
        AgentEvent::Streamed { thinking, text } => return state.transcript.stream(thinking, &text),
        AgentEvent::Text { parent, thinking, text } => {
            return state.transcript.add_text(parent.as_deref(), thinking, text);
        }
        AgentEvent::Call { parent, call } => return state.transcript.open_card(parent.as_deref(), &call),
        AgentEvent::ToolResult(result) => return tool_results::on_result(state, result),
        AgentEvent::Denied { call, reason, uncheckable, check_failed } => {
            if check_failed {
                state.transcript.change_card(&call, |card| {
                    (card.state, card.decided_by) = (ToolState::CheckFailed, None)
                })?;
            }
            state.transcript.change_card(&call, |card| card.reason = card.reason.take().or(Some(reason)))?;
            if uncheckable {
                spared::on_uncheckable(&mut state.process, &call);
                state.signals.push(Input::Refused);
            }
        }
        AgentEvent::ApiError(error) => {
            // A process keeps the credential that it started with, so only a new one finds the user's fix.
            let is_about_credential = matches!(
                error.kind,
                ApiErrorKind::SignedOut | ApiErrorKind::GatewaySignedOut | ApiErrorKind::Unauthorized
            );
            if is_about_credential && state.operator.uses_window() {
                state.signals.push(lifecycle::Input::Replace(lifecycle::Urgency::AfterBackgroundWork));
            }
            state.transcript.add(None, Body::Problem(texts::api_error(&error, state.route.gateway())))?;
        }
        AgentEvent::Retracted(messages) => {
            return state.transcript.retract(&messages, text!("session-retracted"));
        }
        AgentEvent::Model(model) => return state.record.update(|session| session.model = Some(model)),

        // These events concern the whole session.
        AgentEvent::Commands(commands) => {
            let greeting = state.process.running().and_then(|process| process.info().greeting());
            let Some(greeting) = greeting.map(agent::greeting) else { return Ok(()) };
            return window::store_abilities(state, &Abilities { commands, ..greeting.abilities });
        }
        AgentEvent::Tasks(tasks) => {
            background::update(&mut state.process, &mut state.signals, |work| work.set_tasks(tasks))
        }
        AgentEvent::TaskEnded { call, status, log } => {
            return background::on_task_ended(state, call, status, log);
        }
        AgentEvent::RateLimit(limit, resets_at) => {
            budget::on_rate_limit(&mut state.process, &mut state.reported, limit, resets_at)
        }
        AgentEvent::Compacted { tokens } => {
            state.transcript.add(None, Body::Compacted { tokens })?;
        }
        AgentEvent::Cleared { conversation } => {
            state.transcript.count_as_noted("context");
            state.transcript.note(text!("session-cleared"), false)?;
            return state
                .record
                .update(|session| (session.conversation, session.todos) = (Some(conversation), Vec::new()));
        }
        AgentEvent::Note { text, warning } => return state.transcript.note(Text::verbatim(text), warning),
        AgentEvent::NoServerChecks { gateway } => {
            if !state.process.is_running_and(|process| process.route().plays_direct()) {
                state.route.identify(gateway);
            }
            if let Some(process) = state.process.running_mut() {
                process.meter_mut().set_gateway(state.route.gateway().cloned())?;
            }
            state.signals.push(Input::FactsChanged);
            return checks::subagents::on_fallback(state);
        }
        AgentEvent::ClassifierEnds { date } => {
            if let Some(process) = state.process.running_mut() {
                process.own_classifier_mut().announce_end(date.clone());
            }
            warnings::show_classifier_end(state, date.as_deref())?;
            // The consent that silences the notice of `-p` silences this warning too.
            if !matches!(state.gate.consent(), Some(ConsentBy::Acknowledged | ConsentBy::Plan)) {
                state.operator.report(Report::ClassifierEnds { date });
            }
        }
        AgentEvent::Warning(warning) => {
            return warnings::show_message(&state.process, &mut state.transcript, &warning);
        }
        AgentEvent::SignIn { output, is_waiting } => {
            return warnings::show_sign_in(state, &output, is_waiting);
        }
        AgentEvent::WritesLost => return state.transcript.note(text!("session-writes-lost"), true),
    }
    Ok(())
}

fn on_turn_ended(state: &mut State, Outcome { deferred, failed, requests, errors }: Outcome) -> Result<()> {
    if deferred {
        state.operator.count_first_half(requests);
    }
    if let Some(process) = state.process.running_mut() {
        process.calls_mut().turn_ended();
    }
    if !state.lifecycle.is_behind_leftover() {
        state.transcript.flush()?;
        if !errors.is_empty() && !state.lifecycle.is_stopping() {
            let problem = problem!(TurnFailed, "turn-failed", errors = errors.join("; "));
            state.transcript.add(None, Body::Problem(problem))?;
        }
        state.signals.push(Input::TurnEnded { deferred });
    }
    state.signals.push(lifecycle::Input::TurnEnded { failed });
    Ok(())
}
