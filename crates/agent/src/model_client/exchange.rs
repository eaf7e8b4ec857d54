//! What the API answered to one message, read from Claude Code's output.
//!
//! The result's `structured_output` is not used: of two calls it keeps the last, and it is set after a cut reply too.

use serde_json::Value;

use crate::Tokens;
use crate::json::{content_text, list, parse, words};

#[derive(Clone, Debug, Default)]
pub struct Exchange {
    /// There is more than one if Claude Code asked again after a reply that broke off.
    pub replies: Vec<Reply>,
    /// The error with which Claude Code gave up.
    pub error: Option<ApiError>,
    /// A request may be on its way, and has been neither answered nor refused.
    pub awaits_reply: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub id: String,
    pub is_streamed: bool,
    /// These are all content blocks that are neither text nor thinking.
    pub calls: Vec<Call>,
    /// This is None if the reply broke off.
    pub stop_reason: Option<String>,
    pub safeguard_results: Value,
    pub tokens: Tokens,
}

#[derive(Clone, Debug)]
pub struct Call {
    /// The block's `type`.
    pub kind: String,
    pub id: String,
    pub name: String,
    /// The JSON text as the model wrote it.
    pub input: String,
}

#[derive(Clone, Debug)]
pub struct ApiError {
    /// This is None if no HTTP reply came.
    pub status: Option<u16>,
    /// Claude Code's name for the kind of error, such as `authentication_failed`.
    pub kind: String,
    pub words: String,
}

impl Exchange {
    /// A request that the API refused is not billed. One that it never answered may have been, so it counts.
    pub fn billed_requests(&self) -> u32 {
        self.replies.len() as u32 + u32::from(self.awaits_reply)
    }

    /// Returns None if no reply reported any tokens.
    pub fn tokens(&self) -> Option<Tokens> {
        let sum =
            self.replies.iter().map(|reply| reply.tokens).reduce(|a, b| a.combine(b, u64::saturating_add));
        sum.filter(|tokens| *tokens != Tokens::default())
    }

    pub(super) fn observe(&mut self, line: &Value) {
        match line["type"].as_str() {
            Some("stream_event") => self.observe_event(&line["event"]),
            Some("assistant") if line["is_api_error_message"] == true => {
                let words = content_text(&line["message"]["content"]);
                let (status, kind) = (parse(&line["api_error_status"]), crate::json::words(&line["error"]));
                self.error = Some(ApiError { status, kind, words });
            }
            Some("assistant") => self.observe_message(&line["message"]),
            Some("system") if line["subtype"] == "api_retry" => self.awaits_reply = false,
            Some("result") => {
                self.awaits_reply = false;
                if self.replies.is_empty() && self.error.is_none() {
                    let words = list(&line["errors"])
                        .chain([&line["result"]])
                        .map(words)
                        .collect::<Vec<_>>()
                        .join(" ");
                    self.error = Some(ApiError {
                        status: parse(&line["api_error_status"]),
                        kind: String::new(),
                        words,
                    });
                }
            }
            _ => {}
        }
    }

    fn begin_reply(&mut self, message: &Value, is_streamed: bool) {
        self.awaits_reply = false;
        let tokens = Tokens::from_usage(&message["usage"]);
        self.replies.push(Reply { id: words(&message["id"]), is_streamed, tokens, ..Reply::default() });
    }

    fn observe_event(&mut self, event: &Value) {
        let is_repeated = self.replies.last().is_some_and(|reply| reply.id == event["message"]["id"]);
        if event["type"] == "message_start" && !is_repeated {
            return self.begin_reply(&event["message"], true);
        }
        let Some(reply) = self.replies.last_mut() else { return };
        match event["type"].as_str() {
            Some("content_block_start") => reply.calls.extend(Call::of(&event["content_block"])),
            Some("content_block_delta") => {
                if let (Some(call), Some(json)) =
                    (reply.calls.last_mut(), event["delta"]["partial_json"].as_str())
                {
                    call.input.push_str(json);
                }
            }
            Some("message_delta") => {
                reply.tokens = reply.tokens.combine(Tokens::from_usage(&event["usage"]), u64::max);
                reply.observe_end(&event["delta"]);
            }
            _ => {}
        }
    }

    /// Claude Code repeats each streamed block as a message. Only a reply that was not streamed is new here.
    fn observe_message(&mut self, message: &Value) {
        let last = self.replies.last().filter(|reply| reply.id == message["id"]);
        match last {
            Some(reply) if !reply.is_streamed => {}
            Some(reply) if reply.stop_reason.is_some() || message["stop_reason"].is_null() => return,
            _ => self.begin_reply(message, false),
        }
        if let Some(reply) = self.replies.last_mut() {
            reply.calls.extend(list(&message["content"]).filter_map(Call::of));
            reply.observe_end(message);
        }
    }
}

impl Reply {
    /// Some gateways send two `message_delta` events, each with a part of these.
    fn observe_end(&mut self, end: &Value) {
        self.stop_reason = self.stop_reason.take().or(parse(&end["stop_reason"]));
        if !end["safeguard_results"].is_null() {
            self.safeguard_results = end["safeguard_results"].clone();
        }
    }
}

impl Call {
    fn of(block: &Value) -> Option<Self> {
        let kind = words(&block["type"]);
        if matches!(kind.as_str(), "text" | "thinking" | "redacted_thinking") {
            return None;
        }
        // A streamed block starts with an empty input, and its text follows.
        let is_empty = block["input"].is_null() || block["input"] == serde_json::json!({});
        let input = if is_empty { String::new() } else { block["input"].to_string() };
        Some(Self { kind, id: words(&block["id"]), name: words(&block["name"]), input })
    }
}
