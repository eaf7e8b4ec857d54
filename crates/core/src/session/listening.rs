//! What a session does with each thing that Claude Code says.

use std::process::ExitStatus;
use std::time::Duration;

use futures_util::FutureExt;
use holdpoint_agent as agent;
use holdpoint_agent::{
    Control, Heard, Hook, HookAnswer, Line, Move, Outcome, Said, SubagentNews, ToolEnding, ToolResult,
};
use holdpoint_gate::{CallKind, Input, Results};
use holdpoint_protocol::{
    Abilities, Activity, Body, ConsentBy, Decider, McpServer, Mode, Result, Text, ToolState, Worktree,
    problem, text,
};
use holdpoint_settings::Resolved;
use serde_json::{Value, json};

use super::orders::Report;
use super::process::{Awaited, Job, Running, now};
use super::state::State;
use super::summary::TurnStart;
use super::{budget, confirming, life, modes, rulings, steering, subagents, todos, trust, warnings, words};

const WAIT_FOR_USER_HOOKS: Duration = Duration::from_secs(5);

/// What a line says. Each piece is to be handled, and its signals carried, before the next.
pub(super) fn read(state: &mut State, heard: Heard) -> Result<Vec<Said>> {
    let mut line = match heard {
        Heard::Line(Line::Message(line)) => line,
        Heard::Line(Line::Blank) => return Ok(Vec::new()),
        Heard::Line(Line::Garbled { vital: true }) => {
            return Err(problem!(ProtocolGarbled, "protocol-garbled"));
        }
        Heard::Line(Line::Garbled { vital: false }) => {
            return state.transcript.note_once("garbled", words::garbled(), true).map(|()| Vec::new());
        }
        Heard::Stderr(words) => return warnings::of_stderr(state, &words).map(|()| Vec::new()),
        Heard::TooLong => return Err(words::line_too_long()),
        Heard::Exited { status, stderr } => return exited(state, &status, &stderr).map(|()| Vec::new()),
    };
    if let Some(running) = state.process.running() {
        agent::change_error_texts(&mut line, |text| running.setup.route().hide_secrets(text));
    }
    if state.script.caller.as_mut().is_some_and(|caller| caller.takes(&line)) {
        return Ok(Vec::new());
    }
    let Some(running) = state.process.running_mut() else { return Ok(Vec::new()) };
    running.own_classifier.observe(&line);
    let mut said = running.reader.read(&line);
    said.iter_mut().for_each(|said| hide_credentials(said, running.setup.route()));
    if running.meter.observe(&line)? {
        state.record.usage_changed();
    }
    if !state.record.is_unattended() {
        state.status_metrics.observe(&line);
        let session = &state.record.session;
        let context = running.reader.context.follow(&line, session.model.as_deref(), session.context);
        if context != session.context {
            state.record.update(|session| session.context = context)?;
        }
    }
    state.transcript.now_reading(line["uuid"].as_str());
    subagents::tell_of_discovered(state)?;
    if !agent::is_control(&line) {
        state.record.report(Report::Line(line));
    }
    Ok(said)
}

/// A command can print the session's own key, and a subagent's result can quote a gateway that does.
fn hide_credentials(said: &mut Said, route: &Resolved) {
    match said {
        Said::Words { text, .. } => *text = route.hide_credentials(text),
        Said::ToolResult(result)
        | Said::Subagent(
            SubagentNews::SkillEnded(result) | SubagentNews::Told { result: Some(result), .. },
        ) => {
            result.output = route.hide_credentials(&result.output);
        }
        _ => {}
    }
}

fn exited(state: &mut State, status: &str, stderr: &str) -> Result<()> {
    let session = &state.record.session;
    tracing::info!(session = session.id.as_str(), status, "Claude Code ended");
    if !session.folder.is_dir() {
        return Err(words::folder_missing(&session.folder));
    }
    if state.script.flags.needs_no_prompt() && status == ExitStatus::default().to_string() {
        state.signal(life::Input::Close);
        return Ok(());
    }
    state.signal(life::Input::Exited(words::crashed(status, &warnings::fit_to_show(state, stderr))));
    Ok(())
}

pub(super) fn on_said(state: &mut State, said: Said) -> Result<()> {
    match said {
        Said::Response { id, outcome } => return on_response(state, &id, outcome),
        Said::Hook(hook) if state.is(|running| running.is_of_aside(&hook)) => {
            state.process.send(HookAnswer::Deny(words::NOT_IN_ASIDE).message(&hook.ticket))
        }
        Said::Hook(hook) => {
            state.host.before_call(&state.record.session.id, &hook.call, &hook.cwd);
            return rulings::on_hook(state, hook);
        }
        Said::BrokenHook(ticket) => {
            state.process.send(HookAnswer::Deny(words::UNREADABLE_CALL).message(&ticket));
            return state.transcript.note_once("garbled", words::garbled(), true);
        }
        Said::Permission(permission) => return rulings::on_permission(state, permission),
        Said::Elicited(elicited) if state.record.is_unattended() => state.process.send(elicited.decline()),
        Said::Elicited(elicited) => {
            let title = text!("session-needs-you-server", server = &elicited.question.server);
            state.record.call_user(title, Text::verbatim(state.record.name()), false);
            state.asks.open_elicitation(elicited);
        }
        Said::BetweenSteps { ticket, of_subagent } => {
            if !of_subagent {
                steering::hand_over(state)?;
            }
            state.process.send(HookAnswer::Release.message(&ticket));
        }
        Said::SettingsFileChanged { ticket } => return trust::on_file_changed(state, &ticket),
        Said::Stopping { ticket, schedules } => {
            if let Some(listed) = schedules {
                change_background_work(state, |running| running.schedules.set(listed));
            }
            state.process.send(HookAnswer::Release.message(&ticket));
        }
        Said::Delivered { message, taken } => return steering::delivered(state, &message, taken),
        Said::UnknownRequest { ticket, subtype } => {
            state.process.send(agent::refusal(&ticket));
            return state.transcript.note_once(
                &subtype,
                text!("session-unknown-request", kind = subtype),
                true,
            );
        }
        Said::Withdrawn(ticket) => {
            state.asks.withdraw(&ticket);
            if let Some(running) = state.process.running_mut() {
                running.calls.pending.remove(&ticket);
            }
            state.signal(Input::Withdrawn(ticket));
        }
        Said::BehindUserHooks(ticket) => {
            let waited =
                tokio::time::sleep(WAIT_FOR_USER_HOOKS).map(|()| Job::WaitedForHooks(ticket)).boxed();
            if let Some(running) = state.process.running_mut() {
                running.jobs.push(waited);
            }
        }
        Said::Subagent(news) => return on_news(state, news),

        Said::Init { conversation, model, mcp, cwd } => {
            state.process.running_mut().into_iter().for_each(|running| running.has_begun = true);
            let progress = &mut state.script.progress;
            progress.is_at_work = true;
            if !std::mem::replace(&mut progress.has_begun, true) && state.script.flags.has("--worktree") {
                follow_move(state, Move::by_flag(cwd))?;
            }
            // This list has no errors.
            let states = |servers: &[McpServer]| Vec::from_iter(servers.iter().map(|it| it.status.clone()));
            if states(&mcp) != states(&state.told.mcp) {
                confirming::ask_about_mcp(state);
            }
            state.told.activity = Activity::Working;
            state.signal(life::Input::TurnBegan);
            begin_summary(state)?;
            state.signal(Input::TurnBegan);
            change_background_work(state, |running| running.schedules.turn_began(now()));
            return state.record.update(|session| {
                (session.conversation, session.model) = (Some(conversation), Some(model));
                (session.fork_of, session.fork_at) = (None, None);
                (session.in_turn, session.unfinished) = (true, None);
            });
        }
        Said::Mode(mode) => state.signal(Input::Mode { mode, auto_refused: false }),
        Said::Activity(activity) => {
            // Claude Code retries for minutes, also where it is the budget that has ended.
            if matches!(activity, Activity::Retrying { attempt: 1, status: Some(429), .. }) {
                budget::refresh(state);
            }
            state.told.activity = activity;
        }
        Said::Requesting => {
            state.told.activity = Activity::Working;
            state.signal(Input::Requesting);
        }
        Said::TurnEnded(outcome) => return turn_ended(state, outcome),
        Said::Idle => {
            state.script.progress.is_at_work = false;
            state.signal(life::Input::Idle);
        }

        Said::ReplyBegan(id) => {
            state.told.activity = Activity::Working;
            state.signal(Input::ReplyBegan(id));
            return state.transcript.drop_stream();
        }
        Said::BrokeOff if state.life.is_stopping() => {}
        Said::BrokeOff => return state.transcript.drop_stream(),
        Said::NotStreamed => state.signal(Input::NotStreamed),
        Said::Announced(call) => state.signal(Input::Announced(call)),
        // Claude Code 2.1.303 closes a reply that is stopped like one that came without results.
        Said::ReplyEnded(Results::Absent) if state.life.is_stopping() => {}
        Said::ReplyEnded(results) => {
            // The reply may have taken minutes.
            state.signal(Input::RouteUnsure);
            state.signal(Input::ReplyEnded(results));
        }
        Said::Streamed { thinking, text } => return state.transcript.stream(thinking, &text),
        Said::Words { parent, thinking, text } => {
            return state.transcript.words(parent.as_deref(), thinking, text);
        }
        Said::Call { parent, call } => return state.transcript.open_card(parent.as_deref(), &call),
        Said::ToolResult(result) => return on_tool_result(state, result),
        Said::Denied { call, reason, uncheckable, check_failed } => {
            if check_failed {
                state.transcript.change_card(&call, |card| {
                    (card.state, card.decided_by) = (ToolState::CheckFailed, None)
                })?;
            }
            state.transcript.change_card(&call, |card| card.reason = card.reason.take().or(Some(reason)))?;
            if uncheckable {
                state.signal(Input::Refused);
            }
        }
        Said::ApiError(error) => {
            state.transcript.add(None, Body::Problem(words::api_error(&error, state.route.gateway())))?;
        }
        Said::Retracted(messages) => return state.transcript.retract(&messages, text!("session-retracted")),
        Said::Model(model) => return state.record.update(|session| session.model = Some(model)),

        Said::Commands(commands) => {
            let greeting = state.process.running().and_then(|running| running.inquiry.greeting.as_ref());
            let Some(greeting) = greeting.map(agent::greeting) else { return Ok(()) };
            return confirming::keep_abilities(state, &Abilities { commands, ..greeting.abilities });
        }
        Said::Tasks(tasks) => change_background_work(state, |running| running.tasks = tasks),
        Said::RateLimit(limit, resets_at) => budget::on_rate_limit(state, limit, resets_at),
        Said::Compacted { tokens } => drop(state.transcript.add(None, Body::Compacted { tokens })?),
        Said::Cleared { conversation } => {
            state.transcript.count_as_noted("context");
            state.transcript.note(text!("session-cleared"), false)?;
            return state
                .record
                .update(|session| (session.conversation, session.todos) = (Some(conversation), Vec::new()));
        }
        Said::Note { text, warning } => return state.transcript.note(Text::verbatim(text), warning),
        Said::NoServerChecks { gateway } => {
            state
                .route
                .identify(gateway.filter(|_| !state.is(|running| running.setup.route().plays_direct())));
            if let Some(running) = state.process.running_mut() {
                running.meter.set_gateway(state.route.gateway().cloned())?;
            }
            state.signal(Input::FactsChanged);
            return subagents::fell_back(state);
        }
        Said::ClassifierEnds { date } => {
            if let Some(running) = state.process.running_mut() {
                running.own_classifier.announce_end(date.clone());
            }
            state.transcript.note_once("classifier ends", words::classifier_ends(date.as_deref()), true)?;
            // What silences the notice of `-p` silences this too.
            if !matches!(state.gate.consent(), Some(ConsentBy::Acknowledged | ConsentBy::Plan)) {
                state.record.report(Report::ClassifierEnds { date });
            }
        }
        Said::Warning(words) => return warnings::of_message(state, &words),
        Said::SignIn { output, is_waiting } => return warnings::of_sign_in(state, &output, is_waiting),
        Said::WritesLost => return state.transcript.note(text!("session-writes-lost"), true),
    }
    Ok(())
}

fn begin_summary(state: &mut State) -> Result<()> {
    let session = &state.record.session.id;
    let running =
        state.process.running_mut().filter(|_| state.turn.is_none() && !state.record.is_unattended());
    if let Some(running) = running {
        state.turn = Some(TurnStart::now(state.host.store(), session)?);
        running.pause = Some(state.host.begin_turn(session, false));
    }
    Ok(())
}

fn on_news(state: &mut State, news: SubagentNews) -> Result<()> {
    match news {
        SubagentNews::SkillTyped(call) => {
            state.transcript.open_card(None, &call)?;
            state.transcript.change_card(&call.id, |card| {
                (card.state, card.decided_by) = (ToolState::Running, Some(Decider::NoCheck));
            })
        }
        SubagentNews::SkillEnded(result) => {
            state.transcript.close_card(&result, state.life.is_stopping()).map(drop)
        }
        SubagentNews::Ended(call) => state.transcript.abandon_cards(|parent| parent == Some(&call)),
        SubagentNews::Review(hook) if hook.mode == Mode::Auto || state.gate.may_be_auto() => {
            rulings::take_to_gate(state, hook, CallKind::Review)
        }
        SubagentNews::Review(Hook { ticket, call, .. }) => {
            on_news(state, SubagentNews::Told { ticket, call: call.id, result: None })
        }
        SubagentNews::Told { ticket, call, result } => {
            let remark = state.process.running_mut().and_then(|running| running.calls.remarks.remove(&call));
            // Claude Code takes no limit of zero. While this hook waits, no request can overtake the interrupt.
            if state.script.is_out_of_turns() {
                state.process.request(Control::Interrupt, Awaited::Nothing);
            }
            state
                .process
                .send(remark.as_deref().map_or(HookAnswer::Release, HookAnswer::Add).message(&ticket));
            // Stored while Claude Code goes on. Its next action still waits for this loop.
            result.map_or(Ok(()), |result| on_tool_result(state, result))
        }
    }
}

fn change_background_work(state: &mut State, change: impl FnOnce(&mut Running)) {
    let Some(running) = state.process.running_mut() else { return };
    let had_any = running.has_background_work();
    change(running);
    if running.has_background_work() != had_any {
        state.signal(Input::BackgroundWork(!had_any));
    }
}

fn turn_ended(state: &mut State, Outcome { deferred, failed, requests, errors }: Outcome) -> Result<()> {
    state.script.progress.used.requests += requests;
    if let Some(running) = state.process.running_mut() {
        running.calls.trusted.retain(|trusted| !trusted.is_told_late);
    }
    if !state.life.is_behind_leftover() {
        state.transcript.flush()?;
        if !errors.is_empty() && !state.life.is_stopping() {
            state
                .transcript
                .add(None, Body::Problem(problem!(TurnFailed, "turn-failed", errors = errors.join("; "))))?;
        }
        state.signal(Input::TurnEnded { deferred });
    }
    state.signal(life::Input::TurnEnded { failed });
    Ok(())
}

fn on_response(state: &mut State, id: &str, outcome: Result<Value, String>) -> Result<()> {
    let Some(running) = state.process.running_mut() else { return Ok(()) };
    let Some(awaited) = running.take_awaited(id) else { return Ok(()) };
    match (awaited, outcome) {
        (Awaited::Greeting, Ok(response)) => return confirming::greeted(state, response),
        (Awaited::Greeting, Err(error)) => return Err(words::refused(&error)),
        // What an older Claude Code cannot answer stays as Holdpoint resolved it.
        (Awaited::Status, outcome) => {
            running.inquiry.status = Some(outcome.unwrap_or_default());
            return confirming::conclude(state);
        }
        (Awaited::Settings, outcome) => {
            running.inquiry.settings = Some(outcome.unwrap_or_default());
            return confirming::conclude(state);
        }
        (Awaited::OpeningMode(before), outcome) => {
            confirming::opened_in(state, outcome.map_or(before, |_| Mode::Auto))
        }
        (Awaited::Mode(mode), Ok(_)) => state.signal(Input::Switched(mode)),
        (Awaited::Mode(wanted), Err(error)) => return modes::refused(state, wanted, &error),
        (Awaited::Setting, Err(error)) => {
            drop(state.transcript.add(None, Body::Problem(words::refused(&error)))?)
        }
        (Awaited::McpServers(reply), outcome) => {
            state.told.mcp = outcome.iter().flat_map(agent::query::mcp_servers).collect();
            for error in state.told.mcp.iter_mut().flat_map(|server| &mut server.error) {
                *error = running.setup.route().hide_secrets(error);
            }
            reply.into_iter().for_each(|reply| drop(reply.send(Ok(json!({"mcpServers": state.told.mcp})))));
        }
        (Awaited::Query(reply) | Awaited::Aside(reply), outcome) => {
            drop(reply.send(outcome.map_err(|error| words::refused(&error))))
        }
        (Awaited::Setting | Awaited::Nothing, _) => {}
    }
    Ok(())
}

fn on_tool_result(state: &mut State, result: ToolResult) -> Result<()> {
    if let Some(running) = state.process.running_mut() {
        running.calls.trusted.retain(|trusted| trusted.call != result.call || trusted.is_told_late);
    }
    let Some(closed) = state.transcript.close_card(&result, state.life.is_stopping())? else { return Ok(()) };
    if matches!(result.ending, ToolEnding::Done | ToolEnding::Failed) && !closed.passed_gate {
        return Err(problem!(GateBypassed, "gate-bypassed", tool = closed.call.name));
    }
    if let Some(running) = state.process.running_mut().filter(|_| closed.checked_twice) {
        running.meter.fallback_check(&closed.call.id, None)?;
        state.record.usage_changed();
    }
    if result.ending != ToolEnding::Done {
        return Ok(());
    }
    change_background_work(state, |running| running.schedules.follow(&closed.call, now()));
    if closed.nested {
        return Ok(());
    }
    if let Some(change) = agent::todo_change(&closed.call) {
        state.record.update(|session| todos::follow(&mut session.todos, change, result.todo))?;
    }
    result.moved.filter(|moved| moved.is_by(&closed.call)).map_or(Ok(()), |moved| follow_move(state, moved))
}

/// The model has entered or left a worktree, and its edits and changes are there from now on.
fn follow_move(state: &mut State, Move { worktree: path, branch, back_to }: Move) -> Result<()> {
    state.record.update(|session| match back_to {
        Some(folder) => {
            session.worktree.take_if(|worktree| worktree.path == path);
            session.folder = folder;
        }
        None => {
            let repository = holdpoint_settings::main_checkout(&path);
            if let Some(repository) = repository.filter(|_| session.worktree.is_none()) {
                session.worktree = Some(Worktree { path: path.clone(), repository, branch });
            }
            session.folder = path;
        }
    })
}
