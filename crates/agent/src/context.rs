//! How full the model's context is, from the usage that replies carry anyway.

use holdpoint_protocol::ContextUse;
use serde_json::Value;

use super::Tokens;

#[derive(Default)]
pub struct ContextMeter {
    /// The tokens of the reply that is being streamed. Its start and its end may each hold only some of the figures.
    streamed: Option<Tokens>,
}

impl ContextMeter {
    /// Updates the context use from one line of output. `model` is the session's model.
    pub fn follow(&mut self, line: &Value, model: Option<&str>, before: ContextUse) -> ContextUse {
        let used = |used| ContextUse { used, ..before };
        let of_reply =
            |tokens: Tokens| if tokens.sent() > 0 { used(tokens.sent() + tokens.output) } else { before };
        let event = &line["event"];
        match (line["type"].as_str(), event["type"].as_str()) {
            _ if !line["parent_tool_use_id"].is_null() => before,
            (Some("assistant"), _) => {
                of_reply(self.streamed.unwrap_or_else(|| Tokens::from_usage(&line["message"]["usage"])))
            }
            (_, Some("message_start")) => {
                self.streamed = Some(Tokens::from_usage(&event["message"]["usage"]));
                before
            }
            (_, Some("message_delta")) => {
                let tokens = self.streamed.unwrap_or_default().updated(Tokens::from_usage(&event["usage"]));
                self.streamed = self.streamed.and(Some(tokens));
                of_reply(tokens)
            }
            (_, Some("message_stop")) => {
                self.streamed = None;
                before
            }
            (Some("system"), _) if line["subtype"] == "compact_boundary" => {
                used(line["compact_metadata"]["post_tokens"].as_u64().unwrap_or_default())
            }
            (Some("conversation_reset"), _) => used(0),
            (Some("result"), _) => {
                let window = line["modelUsage"][model.unwrap_or_default()]["contextWindow"].as_u64();
                ContextUse { window: window.unwrap_or(before.window), ..before }
            }
            _ => before,
        }
    }
}
