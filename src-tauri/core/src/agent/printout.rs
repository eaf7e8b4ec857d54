//! Makes a hosted turn read like the output of plain `claude -p`.
//!
//! It leaves out what only a host is sent, and joins the two halves of a turn that was restarted.

use serde_json::{Value, json};

use super::reader::{Reader, list, words};
use super::said::Said;

/// The fields of a result that count only for the process that wrote it.
const ADDED_UP: [&str; 4] = ["duration_ms", "num_turns", "usage", "permission_denials"];

#[derive(Default)]
pub struct Printout {
    /// The last `result`, as it is printed.
    result: Option<Value>,
    first_half: Option<Value>,
    conversation: String,
    sent_back: Vec<Value>,
    is_resuming: bool,
}

/// What the caller of `-p` learns from the end of its turn.
pub struct Printed {
    pub text: String,
    pub failed: bool,
    /// The tools that were denied.
    pub denied: Vec<String>,
}

impl Printout {
    /// The message as plain `claude -p --verbose` would print it, if at all.
    pub fn take(&mut self, mut line: Value) -> Option<Value> {
        if let Some(conversation) = line["session_id"].as_str() {
            conversation.clone_into(&mut self.conversation);
        }
        match (line["type"].as_str()?, line["subtype"].as_str().unwrap_or_default()) {
            ("control_request" | "control_response" | "control_cancel_request", _)
            | ("stream_event" | "command_lifecycle" | "keep_alive" | "attachment", _)
            | ("system", "session_state_changed") => None,
            ("system", "status") if line["status"] == "requesting" => None,
            ("system", "init") if std::mem::take(&mut self.is_resuming) => None,
            // Holdpoint gives both of these in its own words.
            ("system", "informational") => {
                let said = Reader::default().read(&line);
                (!matches!(said[..], [Said::NoServerChecks { .. } | Said::ClassifierEnds { .. }]))
                    .then_some(line)
            }
            ("user", _) => {
                let blocks = list(&line["message"]["content"]);
                let sent_back =
                    blocks.filter(|block| words(&block["content"]).contains(super::request::SENT_BACK));
                self.sent_back.extend(sent_back.map(|block| block["tool_use_id"].clone()));
                Some(line)
            }
            ("result", _) => {
                if let Some(first_half) = self.first_half.take() {
                    ADDED_UP.into_iter().for_each(|field| add(&mut line[field], &first_half[field]));
                }
                if let Some(denials) = line["permission_denials"].as_array_mut() {
                    denials.retain(|denial| !self.sent_back.contains(&denial["tool_use_id"]));
                }
                if line["stop_reason"] == "tool_deferred" {
                    (self.first_half, self.is_resuming) = (Some(line), true);
                    return None;
                }
                self.result = Some(line.clone());
                Some(line)
            }
            _ => Some(line),
        }
    }

    pub fn system_message(&self, level: &str, content: &str) -> Value {
        let (session_id, uuid) = (&self.conversation, uuid::Uuid::new_v4().to_string());
        json!({"type": "system", "subtype": "informational", "level": level, "content": content, "session_id": session_id, "uuid": uuid})
    }

    /// A `result` for a turn that has begun and got none.
    pub fn failure(&mut self, error: &str) -> Option<Value> {
        let result = json!({
            "type": "result", "subtype": "error_during_execution", "is_error": true, "errors": [error],
            "session_id": self.conversation, "uuid": uuid::Uuid::new_v4().to_string(),
        });
        (self.result.is_none() && !self.conversation.is_empty()).then(|| self.result.insert(result).clone())
    }

    pub fn result(&self) -> Option<&Value> {
        self.result.as_ref()
    }

    pub fn printed(&self) -> Option<Printed> {
        let result = self.result.as_ref()?;
        Some(Printed {
            text: result["result"].as_str().unwrap_or("Execution error").to_owned(),
            failed: result["is_error"] == true,
            denied: list(&result["permission_denials"]).map(|denial| words(&denial["tool_name"])).collect(),
        })
    }
}

fn add(total: &mut Value, earlier: &Value) {
    match (total, earlier) {
        (Value::Object(total), Value::Object(_)) => {
            total.iter_mut().for_each(|(key, value)| add(value, &earlier[key]))
        }
        (Value::Array(total), Value::Array(earlier)) => drop(total.splice(..0, earlier.iter().cloned())),
        (total, earlier) => {
            if let (Some(later), Some(earlier)) = (total.as_u64(), earlier.as_u64()) {
                *total = json!(later.saturating_add(earlier));
            }
        }
    }
}
