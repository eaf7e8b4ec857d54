//! How full the model's context is, from the usage that replies carry anyway.

use holdpoint_protocol::ContextUse;
use serde_json::Value;

use super::Tokens;

/// What this line makes of it. `model` is the session's.
pub fn follow_context(line: &Value, model: Option<&str>, before: ContextUse) -> ContextUse {
    let used = |used| ContextUse { used, ..before };
    let of_reply = |usage: &Value| {
        let Tokens { input, output, cache_read, cache_write } = Tokens::from_usage(usage);
        let read = input + cache_read + cache_write;
        if read > 0 && line["parent_tool_use_id"].is_null() { used(read + output) } else { before }
    };
    match line["type"].as_str() {
        Some("assistant") => of_reply(&line["message"]["usage"]),
        // Some gateways count only at the end of a stream.
        Some("stream_event") if line["event"]["type"] == "message_delta" => of_reply(&line["event"]["usage"]),
        Some("system") if line["subtype"] == "compact_boundary" => {
            used(line["compact_metadata"]["post_tokens"].as_u64().unwrap_or_default())
        }
        Some("conversation_reset") => used(0),
        Some("result") => {
            let window = line["modelUsage"][model.unwrap_or_default()]["contextWindow"].as_u64();
            ContextUse { window: window.unwrap_or(before.window), ..before }
        }
        _ => before,
    }
}
