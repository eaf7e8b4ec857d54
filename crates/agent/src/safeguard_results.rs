//! Reads `safeguard_results`, the field of a reply that holds the server's verdicts.

use holdpoint_gate::Results;
use holdpoint_protocol::NoVerdict;
use serde_json::Value;

pub fn read(results: &Value) -> Results {
    let unreadable = Results::Unusable(NoVerdict::Unreadable);
    let entries = match results {
        Value::Null => return Results::Absent,
        Value::Array(entries) => entries,
        _ => return unreadable,
    };
    // With two answers there is no telling which one Claude Code takes.
    let mut ours = entries.iter().filter(|entry| entry["type"] == "dangerous_tool_use");
    let entry = match (ours.next(), ours.next()) {
        (Some(entry), None) => entry,
        // If only other safeguards have results, the checks of tool calls have none.
        (None, _) if entries.iter().all(|entry| entry["type"].is_string()) => return Results::Absent,
        _ => return unreadable,
    };
    match (entry["status"]["type"].as_str(), entry["status"]["tool_uses"].as_object()) {
        (Some("available"), Some(calls)) => {
            Results::Available(calls.iter().map(|(id, call)| (id.clone(), verdict(call))).collect())
        }
        (Some("unsupported"), _) => Results::Absent,
        (Some("unavailable"), _) => Results::Unusable(NoVerdict::Unavailable),
        _ => unreadable,
    }
}

fn verdict(call: &Value) -> Result<(), NoVerdict> {
    match (call["type"].as_str(), call["outcome"].as_str()) {
        (Some("evaluated"), Some("flagged" | "not_flagged")) => Ok(()),
        (Some("skipped"), _) => Err(NoVerdict::Skipped),
        (Some("unavailable"), _) => Err(NoVerdict::Unavailable),
        _ => Err(NoVerdict::Unreadable),
    }
}
