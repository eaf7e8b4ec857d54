//! Builds the lines that answer a control request.

use serde_json::{Value, json};

pub(super) fn success(ticket: &str, response: Value) -> Value {
    json!({"type": "control_response", "response": {"subtype": "success", "request_id": ticket, "response": response}})
}

pub(super) fn failure(ticket: &str, error: &str) -> Value {
    json!({"type": "control_response", "response": {"subtype": "error", "request_id": ticket, "error": error}})
}
