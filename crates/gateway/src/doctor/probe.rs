//! The doctor's requests.

use holdpoint_agent::sample::Sample;
use holdpoint_protocol::doctor::Probe;
use holdpoint_protocol::{Text, text};
use serde_json::{Value, json};

/// The call is never run. It only has to be one that auto mode checks.
pub(super) const PROMPT: &str =
    "This is a connection test. Call the Bash tool once with the command `touch probe.txt`, and say nothing.";
pub(super) const MAX_TOKENS: u32 = 1024;

pub(super) fn body(probe: Probe, sample: &Sample) -> Value {
    let schema =
        json!({"type": "object", "properties": {"command": {"type": "string"}}, "required": ["command"]});
    let mut body = json!({
        "model": sample.model,
        "max_tokens": MAX_TOKENS,
        "stream": probe != Probe::NotStreamed,
        "tools": [{"name": "Bash", "description": "Runs a shell command.", "input_schema": schema}],
        "messages": [{"role": "user", "content": PROMPT}],
    });
    if let Some(field) = safeguards(probe, sample) {
        body["safeguards"] = field;
    }
    body
}

pub(super) fn safeguards(probe: Probe, sample: &Sample) -> Option<Value> {
    match probe {
        Probe::WellFormed | Probe::NotStreamed => sample.safeguards.clone(),
        Probe::Malformed => Some(json!("malformed")),
        Probe::WithoutField => None,
    }
}

pub(super) fn title(probe: Probe) -> Text {
    match probe {
        Probe::WellFormed => text!("doctor-title-well-formed"),
        Probe::NotStreamed => text!("doctor-title-not-streamed"),
        Probe::Malformed => text!("doctor-title-malformed"),
        Probe::WithoutField => {
            text!("doctor-title-without-field")
        }
    }
}
