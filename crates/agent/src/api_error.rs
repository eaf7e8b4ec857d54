//! Reads why a request failed, from the fields that Claude Code sets.

use serde_json::Value;

use super::events::{ApiError, ApiErrorKind};
use super::json::content_text;
use super::system_messages::warns_of_no_server_checks;

/// Claude Code 2.1.303 has no field for a failed connection, and starts its own sentence in one of these ways.
const NO_CONNECTION: [&str; 3] =
    ["API Error: Connection", "API Error: Unable to connect", "API Error: Can't reach"];
/// LiteLLM reports a spent budget in these sentences. Its error type does not reach a host.
const BUDGET_SPENT: [&str; 2] = ["Budget has been exceeded! ", "ExceededBudget: "];
/// Claude Code puts this before any 401 or 403, whatever the gateway's reason.
const BLAME: &str = "Failed to authenticate. ";

/// Takes an `assistant` message with `is_api_error_message`.
pub(super) fn read(line: &Value) -> ApiError {
    let whole = content_text(&line["message"]["content"]);
    let text = whole.strip_prefix(BLAME).unwrap_or(&whole);
    let is_about_access = line["error"] == "authentication_failed";
    let kind = match line["api_error_status"].as_u64() {
        _ if line["api_error"] == "gateway_signin_required" => ApiErrorKind::GatewaySignedOut,
        _ if line["api_error_code"] == "spend_limit_reached" => ApiErrorKind::BudgetSpent,
        _ if line["message"]["stop_reason"] == "refusal" => ApiErrorKind::Refusal,
        Some(400..500) if BUDGET_SPENT.iter().any(|sentence| text.contains(sentence)) => {
            ApiErrorKind::BudgetSpent
        }
        _ if is_about_access && whole.starts_with("Not logged in") => ApiErrorKind::SignedOut,
        Some(403) => ApiErrorKind::Forbidden,
        _ if is_about_access => ApiErrorKind::Unauthorized,
        // A reply with an HTTP status shows that the server was reached.
        Some(_) => ApiErrorKind::Other,
        None if line["api_error"] == "connection_failed" => ApiErrorKind::Connection,
        None if NO_CONNECTION.iter().any(|start| text.starts_with(start)) => ApiErrorKind::Connection,
        None => ApiErrorKind::Other,
    };
    ApiError { kind, text: text.to_owned() }
}

/// Passes each text of a line that can quote a gateway's error through `change`.
pub fn change_error_texts(line: &mut Value, change: impl Fn(&str) -> String) {
    let fields: &[&str] = match line["type"].as_str().unwrap_or_default() {
        "assistant" if line["is_api_error_message"] == true => {
            &["/message/content", "/api_error_params", "/error_details"]
        }
        "result" if line["is_error"] == true => {
            &["/result", "/errors", "/api_error_params", "/error_details"]
        }
        // It is Claude Code's own sentence, and the gateway's name is read from it.
        "system" if warns_of_no_server_checks(line) => &[],
        "system" if line["subtype"] == "task_notification" && line["status"] == "failed" => &["/summary"],
        "system" if line["subtype"] != "local_command_output" => {
            &["/content", "/text", "/error", "/compact_error", "/decision_reason", "/api_refusal_explanation"]
        }
        "auth_status" => &["/error"],
        "control_response" => &["/response/error"],
        _ => &[],
    };
    for field in fields {
        line.pointer_mut(field).into_iter().for_each(|value| change_texts(value, &change));
    }
}

fn change_texts(value: &mut Value, change: &impl Fn(&str) -> String) {
    match value {
        Value::String(text) => *text = change(text),
        Value::Array(items) => items.iter_mut().for_each(|item| change_texts(item, change)),
        Value::Object(fields) => {
            // A block's type is no text, and a placeholder key may well be the word "text".
            let texts = fields.iter_mut().filter(|(name, _)| *name != "type");
            texts.for_each(|(_, field)| change_texts(field, change));
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_kind_comes_from_the_fields_and_not_from_a_word_of_the_gateways() {
        use ApiErrorKind::*;
        for (status, error, text, expected) in [
            (Some(400), "unknown", "API Error: 400 cannot connect this tool", Other),
            (Some(502), "server_error", "API Error: 502 upstream connect error", Other),
            (Some(500), "server_error", "API Error: 500 no class ExceededBudget: see the log", Other),
            (
                Some(401),
                "authentication_failed",
                "Failed to authenticate. API Error: 401 Not logged in",
                Unauthorized,
            ),
            (Some(403), "authentication_failed", "Failed to authenticate. API Error: 403 Blocked", Forbidden),
            (
                Some(429),
                "rate_limit",
                "API Error: 429 Budget has been exceeded! Current cost: 2",
                BudgetSpent,
            ),
            (None, "authentication_failed", "Not logged in · Please run /login", SignedOut),
            (None, "server_error", "API Error: Connection dropped (ECONNRESET)", Connection),
            (None, "unknown", "API Error: the connector is overloaded", Other),
        ] {
            let found =
                read(&json!({"api_error_status": status, "error": error, "message": {"content": text}}));
            assert_eq!(found.kind, expected, "{text}");
            assert!(text.ends_with(&found.text) && !found.text.contains("authenticate"), "{text}");
        }
    }
}
