//! Makes a hosted turn read like the output of plain `claude -p`.
//!
//! It leaves out what only a host is sent, and joins the two halves of a turn that was restarted.

use std::mem;

use holdpoint_protocol::ToolCall;
use holdpoint_settings::Env;
use serde_json::{Value, json};

use super::Flags;
use super::events::AgentEvent;
use super::json::{list, words};
use super::reader::Reader;

/// The fields of a result that count only for the process that wrote it.
const ADDED_UP: [&str; 6] = [
    "duration_ms",
    "num_turns",
    "usage",
    "permission_denials",
    "model_usage_since_last_result",
    "tool_calls",
];
/// Programs recognise the error of an unchecked action by this tag.
const UNCHECKED_TAG: &str = "[auto_mode_unchecked]";
/// The fields of a message that only `stream-json` has.
const STREAM_ONLY: [&str; 2] = ["model_usage_since_last_result", "written_at"];

/// What the gate has done that Claude Code's own lines do not show. It comes ahead of the lines that it explains.
#[derive(Debug, PartialEq)]
pub enum GateEvent {
    /// The next result only hands the turn to another process.
    HandsOver,
    /// The turn is stopped at `--max-turns`.
    OutOfTurns,
    /// The turn is stopped at `--max-budget-usd`.
    OutOfBudget,
    NoVerdict(ToolCall),
    Checked(ToolCall),
}

#[derive(Default)]
pub struct PrintOutput {
    flags: Flags,
    /// A caller writes turn after turn, and waits for each result.
    has_caller: bool,
    states: States,
    state: Value,
    /// Why Holdpoint stops the turn.
    cause: Option<String>,
    /// How the gate ends the turn.
    ending: Option<GateEvent>,
    /// The turn's calls that got no verdict, and have not been checked since.
    unchecked: Vec<ToolCall>,
    is_in_turn: bool,
    /// A turn has more than one result if a subagent in the background made the model go on.
    results: Vec<Value>,
    /// How many of the results were printed. They are held back until no work is left.
    released: usize,
    first_half: Option<Value>,
    conversation: String,
    sent_back: Vec<Value>,
    has_begun: bool,
    is_resuming: bool,
}

/// Who is told when the session begins and ends its work.
#[derive(Clone, Copy, Default, PartialEq)]
enum States {
    #[default]
    Nobody,
    Sdk,
    Everyone,
}

impl PrintOutput {
    /// The output will be what Claude Code would print with these flags and variables.
    pub fn new(flags: Flags, has_caller: bool, env: &Env) -> Self {
        let states = if env.is_on("CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS") {
            States::Everyone
        } else if env.is_on("CLAUDE_CODE_SDK_READS_SESSION_STATE") {
            States::Sdk
        } else {
            States::Nobody
        };
        Self { flags, has_caller, states, ..Self::default() }
    }

    /// Records the cause that the result of the turn that is being stopped will give.
    pub fn explain(&mut self, cause: &str) {
        self.cause = Some(cause.to_owned());
    }

    pub fn note(&mut self, news: GateEvent) {
        match news {
            GateEvent::NoVerdict(call) => self.unchecked.push(call),
            GateEvent::Checked(call) => {
                let effect = |call: &ToolCall| call.input.get("command").unwrap_or(&call.input).clone();
                self.unchecked
                    .retain(|earlier| earlier.name != call.name || effect(earlier) != effect(&call));
            }
            ending => self.ending = Some(ending),
        }
    }

    /// Takes one line, and returns the messages that plain `claude -p --verbose` would print now.
    pub fn take(&mut self, line: Value) -> Vec<Value> {
        if let Some(conversation) = line["session_id"].as_str() {
            conversation.clone_into(&mut self.conversation);
        }
        let is_printed =
            match (line["type"].as_str().unwrap_or_default(), line["subtype"].as_str().unwrap_or_default()) {
                ("system", "session_state_changed") => return self.change_state(line),
                ("result", _) => {
                    self.keep_result(line);
                    return if self.has_caller { self.release() } else { Vec::new() };
                }
                (
                    "control_request" | "control_response" | "control_cancel_request" | "command_lifecycle",
                    _,
                )
                | ("system", "ui_invalidate") => self.has_caller,
                ("keep_alive" | "attachment", _) => false,
                ("stream_event", _) => self.flags.has("--include-partial-messages"),
                ("system", "status") if line["status"] == "requesting" => {
                    self.flags.has("--include-partial-messages")
                }
                // Before the turn it only confirms the mode that Holdpoint has opened with.
                ("system", "status") => self.has_begun,
                ("system", "hook_started" | "hook_progress" | "hook_response") => {
                    match line["hook_event"].as_str() {
                        Some("SessionStart" | "Setup") => !self.is_resuming,
                        _ => self.flags.has("--include-hook-events"),
                    }
                }
                ("system", "init") => {
                    (self.has_begun, self.is_in_turn) = (true, true);
                    !mem::take(&mut self.is_resuming)
                }
                ("system", "informational") if line["prevent_continuation"] == true => self.ending.is_none(),
                // Holdpoint gives both of these in its own words.
                ("system", "informational") => !matches!(
                    Reader::default().read(&line)[..],
                    [AgentEvent::NoServerChecks { .. } | AgentEvent::ClassifierEnds { .. }]
                ),
                ("user", _) => {
                    let blocks = list(&line["message"]["content"]);
                    let sent_back =
                        blocks.filter(|block| words(&block["content"]).contains(super::SENT_BACK));
                    self.sent_back.extend(sent_back.map(|block| block["tool_use_id"].clone()));
                    true
                }
                _ => true,
            };
        Vec::from_iter(is_printed.then_some(line))
    }

    fn change_state(&mut self, mut line: Value) -> Vec<Value> {
        let mut printed = if line["state"] == "idle" { self.release() } else { Vec::new() };
        // A second process says again that it is running.
        let is_news = mem::replace(&mut self.state, line["state"].clone()) != self.state || !self.is_resuming;
        if self.states == States::Sdk {
            line["sdk_host_only"] = json!(true);
        }
        printed.extend((is_news && self.states != States::Nobody).then_some(line));
        printed
    }

    fn keep_result(&mut self, mut result: Value) {
        if let Some(first_half) = self.first_half.take() {
            for field in ADDED_UP {
                result.get_mut(field).into_iter().for_each(|total| add(total, &first_half[field]));
            }
            // The second process knows nothing of the messages that began the turn.
            let messages =
                [&first_half, &result].into_iter().flat_map(|half| list(&half["user_message_uuids"]));
            let messages = Vec::from_iter(messages.cloned());
            if let Some(last) = first_half.get("user_message_uuid").or(messages.last()) {
                result["user_message_uuid"] = last.clone();
                result["user_message_uuids"] = json!(messages);
            }
        }
        if let Some(Value::Array(denials)) = result.get_mut("permission_denials") {
            denials.retain(|denial| !self.sent_back.contains(&denial["tool_use_id"]));
        }
        match self.ending.take() {
            Some(GateEvent::HandsOver) => {
                (self.first_half, self.is_resuming) = (Some(result), true);
                return;
            }
            Some(GateEvent::OutOfTurns) => {
                stop_at_limit(&mut result, "error_max_turns", "max_turns");
                result["num_turns"] = json!(self.flags.max_turns().map(|limit| limit + 1));
            }
            Some(GateEvent::OutOfBudget) => {
                stop_at_limit(&mut result, "error_max_budget_usd", "budget_exhausted");
            }
            _ => {}
        }
        self.is_resuming = false;
        self.mark_unchecked(&mut result);
        // A second process knows only what was left of a limit.
        let error = match result["subtype"].as_str() {
            Some("error_max_turns") => {
                self.flags.max_turns().map(|limit| format!("Reached maximum number of turns ({limit})"))
            }
            Some("error_max_budget_usd") => {
                self.flags.max_dollars().map(|limit| format!("Reached maximum budget (${limit})"))
            }
            _ => self.cause.take().filter(|_| result["is_error"] == true),
        };
        if let Some(error) = error {
            result["errors"] = json!([error]);
        }
        if result.get("result_index").is_some() {
            result["result_index"] = json!(self.results.len());
        }
        self.is_in_turn = false;
        self.results.push(result);
    }

    /// Claude Code fails a turn in which an action stayed unchecked, but takes the gate's denial for any hook's.
    fn mark_unchecked(&mut self, result: &mut Value) {
        let (unchecked, mut tools) = (mem::take(&mut self.unchecked), Vec::new());
        for denial in result.get_mut("permission_denials").and_then(Value::as_array_mut).into_iter().flatten()
        {
            if let Some(call) = unchecked.iter().find(|call| denial["tool_use_id"] == call.id) {
                denial["auto_mode_unchecked"] = json!("no_verdict");
                if !tools.contains(&call.name.as_str()) {
                    tools.push(call.name.as_str());
                }
            }
        }
        if !tools.is_empty() && result["is_error"] != true {
            let error = format!(
                "Auto mode could not check some actions Claude tried, so they did not run: {}. To run them, try \
                 again or use another permission mode. {UNCHECKED_TAG}",
                tools.join(", ")
            );
            (result["is_error"], result["errors"]) = (json!(true), json!([error]));
        }
    }

    /// The errors that plain Claude Code writes to stderr, unless it prints `stream-json`.
    pub fn errors(&self) -> impl Iterator<Item = String> {
        let errors = self.results.iter().flat_map(|result| list(&result["errors"])).map(words);
        errors.filter(|error| error.ends_with(UNCHECKED_TAG))
    }

    fn release(&mut self) -> Vec<Value> {
        self.results[mem::replace(&mut self.released, self.results.len())..].to_vec()
    }

    /// Returns what is left to print. A turn that began and got no result gets one with this error.
    pub fn end(&mut self, error: Option<&str>) -> Vec<Value> {
        let lacks_result = self.is_in_turn || (self.results.is_empty() && !self.conversation.is_empty());
        if let Some(error) = error.filter(|_| lacks_result) {
            self.results.push(json!({
                "type": "result", "subtype": "error_during_execution", "is_error": true, "errors": [error],
                "session_id": self.conversation, "uuid": uuid::Uuid::new_v4().to_string(),
            }));
        }
        self.release()
    }

    pub fn system_message(&self, level: &str, content: &str) -> Value {
        let (session_id, uuid) = (&self.conversation, uuid::Uuid::new_v4().to_string());
        json!({"type": "system", "subtype": "informational", "level": level, "content": content, "session_id": session_id, "uuid": uuid})
    }

    /// Returns the last result that a model wrote or that failed.
    pub fn result(&self) -> Option<&Value> {
        self.results
            .iter()
            .rfind(|result| result["num_turns"] != 0 || result["is_error"] == true)
            .or(self.results.last())
    }

    /// Converts a message to the form that the `json` format has.
    pub fn unstreamed(mut message: Value) -> Value {
        if let Some(fields) = message.as_object_mut() {
            fields.retain(|field, _| !STREAM_ONLY.contains(&field.as_str()));
        }
        message
    }

    pub fn succeeded(&self) -> bool {
        self.result().is_some_and(|result| result["is_error"] != true)
    }

    pub fn text(&self) -> String {
        let texts = self.results.iter().map(|result| self.text_of(result));
        texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
    }

    fn text_of(&self, result: &Value) -> String {
        match (result["subtype"].as_str(), self.flags.max_turns(), self.flags.max_dollars()) {
            (Some("error_max_turns"), Some(limit), _) => format!("Error: Reached max turns ({limit})"),
            (Some("error_max_budget_usd"), _, Some(limit)) => format!("Error: Exceeded USD budget ({limit})"),
            (Some("error_max_structured_output_retries"), ..) => {
                format!("Error: {}", words(&result["errors"][0]))
            }
            _ => result["result"].as_str().unwrap_or("Execution error").to_owned(),
        }
    }

    /// Returns the tool of each call that was denied, except for those that [`Self::errors`] names.
    pub fn denied(&self) -> impl Iterator<Item = String> {
        self.results
            .iter()
            .flat_map(|result| list(&result["permission_denials"]))
            .filter(|denial| denial["auto_mode_unchecked"].is_null())
            .map(|denial| words(&denial["tool_name"]))
    }
}

fn stop_at_limit(result: &mut Value, subtype: &str, reason: &str) {
    (result["subtype"], result["terminal_reason"]) = (json!(subtype), json!(reason));
    (result["is_error"], result["stop_reason"]) = (json!(true), json!("tool_use"));
    if let Some(fields) = result.as_object_mut() {
        fields.shift_remove("result");
    }
}

fn add(total: &mut Value, earlier: &Value) {
    match (total, earlier) {
        (Value::Object(total), Value::Object(_)) => {
            let amounts = total
                .iter_mut()
                .filter(|(key, _)| !matches!(key.as_str(), "contextWindow" | "maxOutputTokens"));
            amounts.for_each(|(key, amount)| add(amount, &earlier[key]));
        }
        (Value::Array(total), Value::Array(earlier)) => drop(total.splice(..0, earlier.iter().cloned())),
        (total, earlier) => {
            if let Some((later, earlier)) = total.as_u64().zip(earlier.as_u64()) {
                *total = json!(later.saturating_add(earlier));
            } else if let Some((later, earlier)) = total.as_f64().zip(earlier.as_f64()) {
                *total = json!(later + earlier);
            }
        }
    }
}
