//! What a session does with each thing that Claude Code says.

use serde_json::Value;

use super::actor::Actor;
use super::process::Awaited;
use super::{Report, words};
use crate::agent::{self, Ending, HookAnswer, Line, Said, ToolEnding, ToolResult};
use crate::gate::Input;
use crate::protocol::{Activity, Body, Consent, Event, Mode};
use crate::{Result, Text};

/// Claude Code retries a refused credential for minutes. By this try a helper has had its chance to renew it.
const UNAUTHORIZED_TRIES: u32 = 3;

impl Actor {
    pub fn hear(&mut self, line: Line) -> Result<()> {
        let line = match line {
            Line::Message(line) => line,
            Line::Blank => return Ok(()),
            Line::Garbled { vital: true } => return Err(words::garbled_vital()),
            Line::Garbled { vital: false } => return self.note_once("garbled", words::garbled(), true),
        };
        let Some(running) = self.process.running_mut() else { return Ok(()) };
        let said = running.reader.read(&line);
        if running.meter.observe(&line)? {
            self.usage_changed();
        }
        self.report(Report::Line(line));
        said.into_iter().try_for_each(|said| self.on_said(said))
    }

    pub fn usage_changed(&self) {
        self.hub.emit(Event::UsageChanged { session: self.session.id.clone() });
    }

    fn on_said(&mut self, said: Said) -> Result<()> {
        match said {
            Said::Response { id, outcome } => return self.on_response(&id, outcome),
            Said::Hook(hook) => return self.on_hook(hook),
            Said::BrokenHook(ticket) => {
                self.process.send(HookAnswer::Deny(words::UNREADABLE_CALL).message(&ticket));
                return self.note_once("garbled", words::garbled(), true);
            }
            Said::Permission(permission) => return self.on_permission(permission),
            Said::UnknownRequest { ticket, subtype } => {
                self.process.send(agent::refusal(&ticket));
                return self.note_once(&subtype, words::unknown_request(&subtype), true);
            }
            Said::Withdrawn(ticket) => {
                self.close_approvals(|permission| permission.ticket == ticket);
                self.pending.remove(&ticket);
                return self.feed(Input::Withdrawn(ticket));
            }

            Said::Init { conversation, model, mcp } => {
                self.live.mcp = mcp;
                self.begin_turn()?;
                return self.update(|session| {
                    (session.conversation, session.model) = (Some(conversation), Some(model));
                    (session.fork_of, session.fork_at) = (None, None);
                });
            }
            Said::Mode(mode) => return self.feed(Input::Mode { mode, auto_refused: false }),
            Said::Activity(Activity::Retrying {
                attempt: UNAUTHORIZED_TRIES.., status: Some(401), ..
            }) if self.unattended.is_none() => {
                return Err(words::unauthorized("HTTP 401"));
            }
            Said::Activity(activity) => self.set_activity(activity),
            Said::Requesting => {
                self.set_activity(Activity::Working);
                return self.feed(Input::Requesting);
            }
            Said::TurnEnded(outcome) => return self.end_turn(outcome),
            Said::Idle if self.unattended.is_some() && self.turn.is_none() && !self.sending => {
                self.closed = true;
                return self.end_process(Ending::Idle);
            }
            Said::Idle => {}

            Said::ReplyBegan(id) => {
                self.set_activity(Activity::Working);
                self.transcript.end_stream()?;
                return self.feed(Input::ReplyBegan(id));
            }
            Said::Announced(call) => return self.feed(Input::Announced(call)),
            Said::ReplyEnded(results) => return self.feed(Input::ReplyEnded(results)),
            Said::Streamed { thinking, text } => return self.transcript.stream(thinking, &text),
            Said::Words { parent, thinking, text } => {
                return self.transcript.words(parent.as_deref(), thinking, text);
            }
            Said::Call { parent, call } => return self.transcript.open_card(parent.as_deref(), &call),
            Said::ToolResult(result) => return self.on_tool_result(result),
            Said::Denied { call, reason, uncheckable } => {
                self.transcript
                    .change_card(&call, |card| card.reason = card.reason.take().or(Some(reason)))?;
                if uncheckable {
                    return self.feed(Input::Refused);
                }
            }
            Said::ApiError(error) => {
                self.transcript
                    .add(None, Body::Problem(words::api_error(&error, self.gateway.as_deref())))?;
            }

            Said::Tasks(tasks) => self.live.tasks = tasks,
            Said::RateLimit(limit) => self.live.rate_limit = limit,
            Said::Compacted { tokens } => drop(self.transcript.add(None, Body::Compacted { tokens })?),
            Said::Cleared { conversation } => {
                self.todos = Default::default();
                self.live.todos.clear();
                self.noted.insert("context".to_owned());
                self.note(words::cleared(), false)?;
                return self.update(|session| session.conversation = Some(conversation));
            }
            Said::Note { text, warning } => return self.note(Text::verbatim(text), warning),
            Said::NoServerChecks { gateway } => {
                self.gateway = self.gateway.take().or(gateway);
                if let Some(running) = self.process.running_mut() {
                    running.meter.set_gateway(self.gateway.clone())?;
                }
                return self.feed(Input::FactsChanged);
            }
            Said::ClassifierEnds { date } => {
                self.note_once("classifier ends", words::classifier_ends(date.as_deref()), true)?;
                // What silences the notice of `-p` silences this too.
                if !matches!(self.gate.consent(), Some(Consent::Acknowledged | Consent::Plan)) {
                    self.report(Report::ClassifierEnds { date });
                }
            }
            Said::Unknown(kind) => return self.note_once(&kind, words::unknown_message(&kind), false),
        }
        Ok(())
    }

    fn on_response(&mut self, id: &str, outcome: Result<Value, String>) -> Result<()> {
        let Some(awaited) =
            self.process.running_mut().and_then(|running| running.awaited.remove(&id.parse().ok()?))
        else {
            return Ok(());
        };
        match (awaited, outcome) {
            (Awaited::Greeting { asked_for }, Ok(response)) => return self.greeted(asked_for, &response),
            (Awaited::Greeting { .. }, Err(error)) => return Err(words::refused(&error)),
            (Awaited::Mode(mode), Ok(_)) => return self.feed(Input::Switched(mode)),
            (Awaited::Mode(wanted), Err(error)) => {
                let mode = self.gate.mode();
                self.feed(Input::Switched(mode))?;
                self.feed(Input::Mode { mode, auto_refused: wanted == Mode::Auto })?;
                self.transcript.add(None, Body::Problem(words::refused(&error)))?;
                // Shift+Tab must not get stuck in front of a mode that is not to be had.
                if (wanted, mode) == (Mode::Auto, Mode::Plan) {
                    return self.set_mode(Mode::Default);
                }
            }
            (Awaited::Setting, Err(error)) => {
                drop(self.transcript.add(None, Body::Problem(words::refused(&error)))?)
            }
            (Awaited::McpStatus, Ok(response)) => self.live.mcp = agent::mcp_servers(&response),
            (Awaited::Query(reply), outcome) => {
                drop(reply.send(outcome.map_err(|error| words::refused(&error))))
            }
            (Awaited::Setting | Awaited::McpStatus | Awaited::Nothing, _) => {}
        }
        Ok(())
    }

    fn on_tool_result(&mut self, result: ToolResult) -> Result<()> {
        let is_stopping = self.turn.as_ref().is_some_and(|turn| turn.stop_by.is_some());
        let Some(closed) = self.transcript.close_card(&result, is_stopping)? else { return Ok(()) };
        if matches!(result.ending, ToolEnding::Done | ToolEnding::Failed) && !closed.passed_gate {
            return Err(words::ran_unchecked(&closed.call.name));
        }
        if let Some(running) = self.process.running_mut().filter(|_| closed.checked_twice) {
            running.meter.fallback_check(&closed.call.id, None)?;
            self.usage_changed();
        }
        if result.ending == ToolEnding::Done {
            if !closed.nested && self.todos.follow(&closed.call, result.todo) {
                self.live.todos = self.todos.list();
            }
            if let Some(running) = self.process.running_mut() {
                running.has_schedule |= agent::schedules_work(&closed.call);
            }
        }
        Ok(())
    }
}
