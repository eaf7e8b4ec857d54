//! Makes a hosted turn read like the output of plain `claude -p`.
//!
//! It leaves out what only a host is sent, and joins the two halves of a turn that was restarted.

use serde_json::{Value, json};

use super::json::{list, words};
use super::reader::Reader;
use super::said::Said;

/// The fields of a result that count only for the process that wrote it.
const ADDED_UP: [&str; 5] =
    ["duration_ms", "num_turns", "usage", "permission_denials", "model_usage_since_last_result"];
/// The fields of a message that only `stream-json` has.
const STREAM_ONLY: [&str; 2] = ["model_usage_since_last_result", "written_at"];

#[derive(Default)]
pub struct Printout {
    /// More than one if a subagent in the background made the model go on.
    results: Vec<Value>,
    /// How many of them were printed. They are held back until no work is left.
    released: usize,
    first_half: Option<Value>,
    conversation: String,
    sent_back: Vec<Value>,
    has_begun: bool,
    is_resuming: bool,
}

impl Printout {
    /// The messages that plain `claude -p --verbose` would print now.
    pub fn take(&mut self, line: Value) -> Vec<Value> {
        if let Some(conversation) = line["session_id"].as_str() {
            conversation.clone_into(&mut self.conversation);
        }
        let is_printed =
            match (line["type"].as_str().unwrap_or_default(), line["subtype"].as_str().unwrap_or_default()) {
                ("system", "session_state_changed") if line["state"] == "idle" => return self.release(),
                ("result", _) => {
                    self.keep_result(line);
                    return Vec::new();
                }
                ("control_request" | "control_response" | "control_cancel_request", _)
                | ("stream_event" | "command_lifecycle" | "keep_alive" | "attachment", _)
                | ("system", "session_state_changed") => false,
                // Before the turn it only confirms the mode that Holdpoint has opened with.
                ("system", "status") => line["status"] != "requesting" && self.has_begun,
                ("system", "hook_started" | "hook_progress" | "hook_response") => {
                    line["hook_event"] == "SessionStart" || line["hook_event"] == "Setup"
                }
                ("system", "init") => {
                    self.has_begun = true;
                    !std::mem::take(&mut self.is_resuming)
                }
                // Holdpoint gives both of these in its own words.
                ("system", "informational") => !matches!(
                    Reader::default().read(&line)[..],
                    [Said::NoServerChecks { .. } | Said::ClassifierEnds { .. }]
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

    fn keep_result(&mut self, mut result: Value) {
        if let Some(first_half) = self.first_half.take() {
            for field in ADDED_UP {
                result.get_mut(field).into_iter().for_each(|total| add(total, &first_half[field]));
            }
        }
        if let Some(Value::Array(denials)) = result.get_mut("permission_denials") {
            denials.retain(|denial| !self.sent_back.contains(&denial["tool_use_id"]));
        }
        if result["stop_reason"] == "tool_deferred" {
            (self.first_half, self.is_resuming) = (Some(result), true);
        } else {
            self.results.push(result);
        }
    }

    fn release(&mut self) -> Vec<Value> {
        self.results[std::mem::replace(&mut self.released, self.results.len())..].to_vec()
    }

    /// What is left to print. A turn that began and got no result gets one with this error.
    pub fn end(&mut self, error: Option<&str>) -> Vec<Value> {
        if let Some(error) = error.filter(|_| self.results.is_empty() && !self.conversation.is_empty()) {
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

    /// The last one that a model wrote or that failed.
    pub fn result(&self) -> Option<&Value> {
        self.results
            .iter()
            .rfind(|result| result["num_turns"] != 0 || result["is_error"] == true)
            .or(self.results.last())
    }

    /// A message as the `json` format has it.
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
        let texts = self.results.iter().map(|result| result["result"].as_str().unwrap_or("Execution error"));
        texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
    }

    /// The tool of each call that was denied.
    pub fn denied(&self) -> impl Iterator<Item = String> {
        self.results
            .iter()
            .flat_map(|result| list(&result["permission_denials"]))
            .map(|denial| words(&denial["tool_name"]))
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
