//! Follows the events of a streamed reply, and ends it where Claude Code does.

use holdpoint_gate::Results;
use holdpoint_protocol::NoVerdict;
use serde_json::Value;

use super::events::AgentEvent;
use super::json::words;
use super::safeguard_results;

/// The main conversation's newest streamed reply.
#[derive(Default)]
pub(super) struct Stream {
    id: String,
    is_open: bool,
    in_block: bool,
    has_call: bool,
    has_results: bool,
}

impl Stream {
    /// Whether an `assistant` message with this id only repeats a block that is being streamed.
    pub fn is_sending(&self, id: &str) -> bool {
        (self.is_open || self.in_block) && self.id == id
    }

    /// Claude Code has taken up a whole tool call of this reply.
    pub fn note_call(&mut self) {
        self.has_call = true;
    }

    /// Takes a line of the type `stream_event`.
    pub fn read(&mut self, line: &Value) -> Vec<AgentEvent> {
        let (event, delta) = (&line["event"], &line["event"]["delta"]);
        let agent_event = match event["type"].as_str().unwrap_or_default() {
            "message_start" => {
                *self = Self { id: words(&event["message"]["id"]), is_open: true, ..Self::default() };
                Some(AgentEvent::ReplyBegan(self.id.clone()))
            }
            "content_block_start" => {
                self.in_block = true;
                let block = &event["content_block"];
                (block["type"] == "tool_use").then(|| AgentEvent::Announced(words(&block["id"])))
            }
            "content_block_delta" => delta["text"].as_str().or(delta["thinking"].as_str()).map(|text| {
                AgentEvent::Streamed { thinking: delta["type"] == "thinking_delta", text: text.to_owned() }
            }),
            "content_block_stop" => {
                self.in_block = false;
                None
            }
            // The first `safeguard_results` is final, even if it is `null`. A stop reason says nothing about it.
            "message_delta" => {
                delta.get("safeguard_results").and_then(|found| self.end(safeguard_results::read(found)))
            }
            // Claude Code writes this event itself for a stream that broke.
            "message_stop" if line["abandoned_blocks"].is_object() => {
                (self.is_open, self.in_block) = (false, false);
                // With no call to decide on, the request is made again, perhaps under the same id.
                let cut = if self.has_call { self.end(Results::Unusable(NoVerdict::ReplyCut)) } else { None };
                return [AgentEvent::BrokeOff].into_iter().chain(cut).collect();
            }
            "message_stop" => {
                (self.is_open, self.in_block) = (false, false);
                self.end(Results::Absent)
            }
            _ => None,
        };
        Vec::from_iter(agent_event)
    }

    fn end(&mut self, results: Results) -> Option<AgentEvent> {
        (!std::mem::replace(&mut self.has_results, true)).then_some(AgentEvent::ReplyEnded(results))
    }
}
