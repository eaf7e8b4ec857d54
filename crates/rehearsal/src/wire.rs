//! Answers as the Messages API writes them.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use futures_util::{Stream, StreamExt, stream};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::log::{Call, Request, Usage};

const PAGE: &str = "<!doctype html><html><head><title>Gateway</title></head>\n\
                    <body><h1>Something went wrong</h1><script>document.title = 'ran'</script></body></html>";

pub(crate) enum Answer {
    Message(Box<Message>),
    Json(Value),
    Error { status: u16, words: &'static str, retry_after: Option<String> },
    Html(u16),
    Dropped,
    Hang,
    Pings,
    Flood,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Delivery {
    Whole,
    /// Whether it is streamed or not.
    Cut,
    CutStream,
    EmptyStream,
}

pub(crate) struct Message {
    pub content: Vec<Value>,
    pub stop_reason: String,
    pub results: Option<Value>,
    pub delivery: Delivery,
    pub pace: Option<Pace>,
    pub pause: Option<String>,
}

impl From<Message> for Answer {
    fn from(message: Message) -> Self {
        Self::Message(Box::new(message))
    }
}

impl Answer {
    pub fn error(status: u16, words: &'static str) -> Self {
        Self::Error { status, words, retry_after: None }
    }

    pub fn unauthorized() -> Self {
        Self::error(401, "invalid x-api-key")
    }

    pub fn pause(&self) -> Option<String> {
        if let Self::Message(message) = self { message.pause.clone() } else { None }
    }

    /// A message ends only after `released`.
    pub fn into_response(self, request: &Request, released: impl Future + Send + 'static) -> Response {
        let code = |status| StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        match self {
            Self::Message(message) if request.body["stream"] == true => message.streamed(request, released),
            Self::Message(message) => message.at_once(request, released),
            Self::Json(value) => axum::Json(value).into_response(),
            Self::Error { status, words, retry_after } => {
                let error = json!({"type": "error", "error": {"type": error_type(status), "message": words}});
                let mut response = (code(status), axum::Json(error)).into_response();
                let retry_after = retry_after.and_then(|value| HeaderValue::try_from(value).ok());
                response.headers_mut().extend(retry_after.map(|value| (header::RETRY_AFTER, value)));
                response
            }
            Self::Html(status) => (code(status), Html(PAGE)).into_response(),
            Self::Dropped | Self::Hang => {
                Body::from_stream(stream::iter([Err::<Bytes, _>(io::Error::other("dropped"))]))
                    .into_response()
            }
            Self::Pings => events(stream::repeat(event(json!({"type": "ping"}))).then(|ping| async {
                tokio::time::sleep(Duration::from_millis(200)).await;
                ping
            })),
            Self::Flood => events(stream::repeat("x".repeat(1 << 16))),
        }
    }
}

impl Message {
    pub fn new(content: Vec<Value>) -> Self {
        let calls = content.iter().any(|block| block["type"] == "tool_use");
        let stop_reason = if calls { "tool_use" } else { "end_turn" }.to_owned();
        Self { content, stop_reason, results: None, delivery: Delivery::Whole, pace: None, pause: None }
    }

    pub fn text(text: &str) -> Self {
        Self::new(vec![json!({"type": "text", "text": text})])
    }

    pub fn calls(&self) -> Vec<Call> {
        let string = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let calls = self.content.iter().filter(|block| block["type"] == "tool_use");
        calls
            .map(|call| Call {
                id: string(&call["id"]),
                name: string(&call["name"]),
                input: call["input"].clone(),
            })
            .collect()
    }

    pub fn usage(&self, request_bytes: usize) -> Usage {
        let written = self.content.iter().map(|block| block.to_string().len()).sum();
        Usage { input_tokens: tokens(request_bytes), output_tokens: tokens(written) }
    }

    fn opening(request: &Request, output_tokens: u64) -> Value {
        json!({
            "id": unique("msg"), "type": "message", "role": "assistant", "model": request.body["model"],
            "content": [], "stop_reason": null, "stop_sequence": null,
            "usage": {
                "input_tokens": request.usage.input_tokens, "output_tokens": output_tokens,
                "cache_creation_input_tokens": 0, "cache_read_input_tokens": 0,
            },
        })
    }

    fn ended(&self, mut object: Value) -> Value {
        object["stop_reason"] = json!(self.stop_reason);
        if let Some(results) = &self.results {
            object["safeguard_results"] = results.clone();
        }
        object
    }

    fn at_once(self, request: &Request, released: impl Future + Send + 'static) -> Response {
        let mut message = self.ended(Self::opening(request, request.usage.output_tokens));
        message["content"] = Value::Array(self.content);
        let mut body = message.to_string();
        if self.delivery == Delivery::Cut {
            body.pop();
        }
        respond("application/json", after(released, body))
    }

    fn streamed(self, request: &Request, released: impl Future + Send + 'static) -> Response {
        if self.delivery == Delivery::EmptyStream {
            return events(stream::empty());
        }
        let Pace { chunks, every_ms } = self.pace.unwrap_or(Pace { chunks: 1, every_ms: 0 });
        let mut content = vec![json!({"type": "message_start", "message": Self::opening(request, 1)})];
        for (index, block) in self.content.iter().enumerate() {
            let (start, deltas) = split(block, chunks);
            content.push(json!({"type": "content_block_start", "index": index, "content_block": start}));
            let delta = |delta| json!({"type": "content_block_delta", "index": index, "delta": delta});
            content.extend(deltas.into_iter().map(delta));
            content.push(json!({"type": "content_block_stop", "index": index}));
        }
        let content = stream::iter(content).then(move |next| async move {
            if every_ms > 0 && next["delta"]["type"] == "text_delta" {
                tokio::time::sleep(Duration::from_millis(every_ms)).await;
            }
            event(next)
        });
        let mut end = String::new();
        if self.delivery == Delivery::Whole {
            let delta = self.ended(json!({"stop_sequence": null}));
            let usage = json!({"output_tokens": request.usage.output_tokens});
            end += &event(json!({"type": "message_delta", "delta": delta, "usage": usage}));
            end += &event(json!({"type": "message_stop"}));
        }
        events(content.chain(after(released, end)))
    }
}

/// A block's empty start, and the deltas that fill it.
fn split(block: &Value, chunks: usize) -> (Value, Vec<Value>) {
    match block["type"].as_str() {
        Some("text") => {
            let letters: Vec<char> = block["text"].as_str().unwrap_or_default().chars().collect();
            let pieces = letters.chunks(letters.len().div_ceil(chunks.max(1)).max(1));
            let deltas = pieces.map(|piece| json!({"type": "text_delta", "text": String::from_iter(piece)}));
            (json!({"type": "text", "text": ""}), deltas.collect())
        }
        Some("thinking") => (
            json!({"type": "thinking", "thinking": "", "signature": ""}),
            vec![
                json!({"type": "thinking_delta", "thinking": block["thinking"]}),
                json!({"type": "signature_delta", "signature": block["signature"]}),
            ],
        ),
        Some("tool_use") => (
            json!({"type": "tool_use", "id": block["id"], "name": block["name"], "input": {}}),
            vec![json!({"type": "input_json_delta", "partial_json": block["input"].to_string()})],
        ),
        _ => (block.clone(), Vec::new()),
    }
}

pub(crate) fn tool_use(name: &str, input: &Value) -> Value {
    json!({"type": "tool_use", "id": unique("toolu"), "name": name, "input": input})
}

pub(crate) fn tokens(bytes: usize) -> u64 {
    bytes.div_ceil(4) as u64
}

/// Random, so that a session resumed against a new server meets no id twice.
fn unique(prefix: &str) -> String {
    format!("{prefix}_{:016x}", RandomState::new().hash_one(()))
}

fn error_type(status: u16) -> &'static str {
    match status {
        400 => "invalid_request_error",
        401 => "authentication_error",
        403 => "permission_error",
        404 => "not_found_error",
        429 => "rate_limit_error",
        529 => "overloaded_error",
        _ => "api_error",
    }
}

fn after(signal: impl Future, text: String) -> impl Stream<Item = String> {
    stream::once(async {
        signal.await;
        text
    })
}

fn event(data: Value) -> String {
    format!("event: {}\ndata: {data}\n\n", data["type"].as_str().unwrap_or_default())
}

fn events(events: impl Stream<Item = String> + Send + 'static) -> Response {
    respond("text/event-stream", events)
}

fn respond(content_type: &'static str, body: impl Stream<Item = String> + Send + 'static) -> Response {
    ([(header::CONTENT_TYPE, content_type)], Body::from_stream(body.map(Ok::<_, io::Error>))).into_response()
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Pace {
    pub chunks: usize,
    pub every_ms: u64,
}
