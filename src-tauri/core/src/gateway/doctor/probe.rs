//! The doctor's requests.

use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

use crate::agent::sample::Sample;
use crate::{Text, text};

/// The call is never run. It only has to be one that auto mode checks.
const PROMPT: &str =
    "This is a connection test. Call the Bash tool once with the command `touch probe.txt`, and say nothing.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Probe {
    /// It alone decides whether the route is eligible. The others only explain.
    WellFormed,
    /// The same without streaming, which is what Claude Code tries after an empty stream.
    NotStreamed,
    /// The API must refuse it, so its fate shows whether the field arrives.
    Malformed,
    /// Shows whether a refusal is about the field.
    WithoutField,
}

impl Probe {
    pub(super) fn body(self, sample: &Sample) -> Value {
        let schema =
            json!({"type": "object", "properties": {"command": {"type": "string"}}, "required": ["command"]});
        let mut body = json!({
            "model": sample.model,
            "max_tokens": 1024,
            "stream": self != Self::NotStreamed,
            "tools": [{"name": "Bash", "description": "Runs a shell command.", "input_schema": schema}],
            "messages": [{"role": "user", "content": PROMPT}],
        });
        match self {
            Self::WellFormed | Self::NotStreamed => body["safeguards"] = json!(sample.safeguards),
            Self::Malformed => body["safeguards"] = json!("malformed"),
            Self::WithoutField => {}
        }
        body
    }

    pub(super) fn title(self) -> Text {
        match self {
            Self::WellFormed => text!(
                "A well-formed request for one tool call",
                "Eine gültige Anfrage nach einem Werkzeugaufruf"
            ),
            Self::NotStreamed => text!("The same request, not streamed", "Dieselbe Anfrage ohne Streaming"),
            Self::Malformed => text!(
                "A request with a malformed `safeguards`, which the API must refuse",
                "Eine Anfrage mit ungültigem `safeguards`, die die API ablehnen muss"
            ),
            Self::WithoutField => {
                text!("The same request without `safeguards`", "Dieselbe Anfrage ohne `safeguards`")
            }
        }
    }
}
