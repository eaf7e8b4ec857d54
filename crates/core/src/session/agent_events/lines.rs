//! Turns Claude Code's output into events, with secrets hidden and costs counted.

use holdpoint_agent as agent;
use holdpoint_agent::{AgentEvent, AgentOutput, GateEvent, Line, Outcome, SubagentEvent};
use holdpoint_protocol::{Result, problem};
use holdpoint_settings::Resolved;
use serde_json::Value;

use crate::session::checks::subagents;
use crate::session::command::Report;
use crate::session::reporting::warnings;
use crate::session::state::State;
use crate::session::{lifecycle, texts};

/// The task must handle each event, and deliver its signals, before the next.
pub fn read(state: &mut State, output: AgentOutput) -> Result<Vec<AgentEvent>> {
    match output {
        AgentOutput::Line(Line::Message(line)) => return read_message(state, line),
        AgentOutput::Line(Line::Blank) => {}
        AgentOutput::Line(Line::Garbled { vital: true }) => {
            return Err(problem!(ProtocolGarbled, "protocol-garbled"));
        }
        AgentOutput::Line(Line::Garbled { vital: false }) => {
            state.transcript.note_once("garbled", texts::garbled(), true)?
        }
        AgentOutput::Stderr(text) => {
            warnings::show_stderr(&state.process, &mut state.transcript, &state.operator, &text)?
        }
        AgentOutput::TooLong => return Err(texts::line_too_long()),
        AgentOutput::Exited { status, code, stderr } => on_exit(state, &status, code, &stderr)?,
    }
    Ok(Vec::new())
}

fn read_message(state: &mut State, mut line: Value) -> Result<Vec<AgentEvent>> {
    if let Some(process) = state.process.running() {
        agent::change_error_texts(&mut line, |text| process.route().hide_secrets(text));
    }
    if state.operator.caller_mut().is_some_and(|caller| caller.takes(&mut line)) {
        return Ok(Vec::new());
    }
    let Some(process) = state.process.running_mut() else { return Ok(Vec::new()) };
    let mut events = process.read_line(&line);
    for event in &mut events {
        hide_credentials(event, process.route());
    }
    if process.meter_mut().observe(&line)? {
        state.record.usage_changed();
    }
    if state.operator.uses_window() {
        state.status_metrics.observe(&line);
        let session = &state.record.session;
        let context = process.reader_mut().context.follow(&line, session.model.as_deref(), session.context);
        if context != session.context {
            state.record.update(|session| session.context = context)?;
        }
    }
    state.transcript.now_reading(line["uuid"].as_str());
    subagents::report_discovered_checks(state)?;
    let is_deferred =
        |event: &AgentEvent| matches!(event, AgentEvent::TurnEnded(Outcome { deferred: true, .. }));
    if state.gate.is_handing_over() && events.iter().any(is_deferred) {
        state.operator.report(Report::Gate(GateEvent::HandsOver));
    }
    if !agent::is_control(&line) {
        state.operator.report(Report::Line(line));
    }
    Ok(events)
}

/// A command can print the session's own key, and a subagent's result can quote a gateway that does.
fn hide_credentials(event: &mut AgentEvent, route: &Resolved) {
    match event {
        AgentEvent::Text { text, .. } => *text = route.hide_credentials(text),
        AgentEvent::ToolResult(result)
        | AgentEvent::Subagent(
            SubagentEvent::SkillEnded(result) | SubagentEvent::AfterTool { result: Some(result), .. },
        ) => {
            result.output = route.hide_credentials(&result.output);
        }
        _ => {}
    }
}

fn on_exit(state: &mut State, status: &str, code: Option<i32>, stderr: &str) -> Result<()> {
    let session = &state.record.session;
    tracing::info!(session = session.id.as_str(), status, "Claude Code ended");
    if !session.folder.is_dir() {
        return Err(texts::folder_missing(&session.folder));
    }
    let stderr = warnings::redact_and_shorten(&state.process, stderr);
    // Only Claude Code can tell a script what is wrong with a flag or a line, or that a request has ended it.
    if let Some(code) = code.filter(|code| *code == 0 || !stderr.is_empty() || !state.lifecycle.is_in_turn())
        && state.operator.is_script()
        && !state.gate.is_handing_over()
    {
        if !stderr.is_empty() {
            state.operator.report(Report::Stderr(stderr));
        }
        state.operator.report(Report::Exited(code));
        state.signals.push(lifecycle::Input::Close);
    } else {
        state.signals.push(lifecycle::Input::Exited(texts::crashed(status, &stderr)));
    }
    Ok(())
}
