//! The doctor's requests.

use holdpoint_agent::sample::Sample;
use holdpoint_protocol::doctor::Probe;
use holdpoint_protocol::{Text, text};
use serde_json::{Value, json};

/// The call is never run. It only has to be one that auto mode checks.
const PROMPT: &str =
    "This is a connection test. Call the Bash tool once with the command `touch probe.txt`, and say nothing.";

pub(super) fn body(probe: Probe, sample: &Sample) -> Value {
    let schema =
        json!({"type": "object", "properties": {"command": {"type": "string"}}, "required": ["command"]});
    let mut body = json!({
        "model": sample.model,
        "max_tokens": 1024,
        "stream": probe != Probe::NotStreamed,
        "tools": [{"name": "Bash", "description": "Runs a shell command.", "input_schema": schema}],
        "messages": [{"role": "user", "content": PROMPT}],
    });
    match probe {
        Probe::WellFormed | Probe::NotStreamed => body["safeguards"] = json!(sample.safeguards),
        Probe::Malformed => body["safeguards"] = json!("malformed"),
        Probe::WithoutField => {}
    }
    body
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
