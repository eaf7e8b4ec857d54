//! Answers as the Messages API writes them.

use std::io;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use futures_util::{Stream, StreamExt, stream};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::ids::unique;
use crate::log::{Call, Request, Usage};
use crate::shape::Events;
use crate::{Route, Shape};

const PAGE: &str = "<!doctype html><html><head><title>Gateway</title></head>\n\
                    <body><h1>Something went wrong</h1><script>document.title = 'ran'</script></body></html>";

pub(crate) enum Answer {
    Message(Box<Message>),
    Json(Value),
    Error { status: u16, words: String, retry_after: Option<String> },
    Html(u16),
    Dropped,
    Hang,
    Pings,
    Flood,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Delivery {
    Whole,
    /// The reply is cut off, whether it is streamed or not.
    Cut,
    CutStream,
    EmptyStream,
}

pub(crate) struct Message {
    pub content: Vec<Value>,
    pub stop_reason: String,
    pub results: Option<Value>,
    pub delivery: Delivery,
    pub shape: Option<Shape>,
    pub pace: Option<Pace>,
    pub pause: Option<String>,
}

impl From<Message> for Answer {
    fn from(message: Message) -> Self {
        Self::Message(Box::new(message))
    }
}

impl Answer {
    pub fn error(status: u16, words: &str) -> Self {
        Self::Error { status, words: words.to_owned(), retry_after: None }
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
            Self::Message(message) if request.streamed => message.streamed(request, released),
            Self::Message(message) => message.at_once(request, released),
            Self::Json(value) => axum::Json(value).into_response(),
            Self::Error { status, words, retry_after } => {
                let error = request.route.error_body(error_type(status), &words);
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
            Self::Pings => events(
                request.route,
                stream::repeat(json!({"type": "ping"})).then(|ping| async {
                    tokio::time::sleep(Duration::from_millis(200)).await;
                    ping
                }),
            ),
            Self::Flood => respond(request.route.stream_type(), stream::repeat("x".repeat(1 << 16).into())),
        }
    }
}

impl Message {
    pub fn new(content: Vec<Value>) -> Self {
        let calls = content.iter().any(|block| block["type"] == "tool_use");
        let stop_reason = if calls { "tool_use" } else { "end_turn" }.to_owned();
        Self {
            content,
            stop_reason,
            results: None,
            delivery: Delivery::Whole,
            shape: None,
            pace: None,
            pause: None,
        }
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
            "id": unique("msg"), "type": "message", "role": "assistant", "model": request.model,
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
        if self.shape == Some(Shape::NullStopReason) {
            message["stop_reason"] = Value::Null;
        }
        let mut body = message.to_string();
        if self.delivery == Delivery::Cut {
            body.pop();
        }
        respond("application/json", after(released, vec![body.into()]))
    }

    fn streamed(self, request: &Request, released: impl Future + Send + 'static) -> Response {
        if self.delivery == Delivery::EmptyStream {
            return events(request.route, stream::empty());
        }
        let Pace { chunks, every_ms } = self.pace.unwrap_or(Pace { chunks: 1, every_ms: 0 });
        let mut blocks = Vec::new();
        for (index, block) in self.content.iter().enumerate() {
            let (start, deltas) = split(block, chunks);
            blocks.push(json!({"type": "content_block_start", "index": index, "content_block": start}));
            let delta = |delta| json!({"type": "content_block_delta", "index": index, "delta": delta});
            blocks.extend(deltas.into_iter().map(delta));
            blocks.push(json!({"type": "content_block_stop", "index": index}));
        }
        let start = json!({"type": "message_start", "message": Self::opening(request, 1)});
        let (delta, usage) = (
            self.ended(json!({"stop_sequence": null})),
            json!({"output_tokens": request.usage.output_tokens}),
        );
        let whole =
            Events { start, blocks, delta: json!({"type": "message_delta", "delta": delta, "usage": usage}) };
        let (content, ending) = match self.shape {
            Some(shape) => shape.apply(whole),
            None => whole.unchanged(),
        };
        let content = stream::iter(content).then(move |next| async move {
            if every_ms > 0 && next["delta"]["type"] == "text_delta" {
                tokio::time::sleep(Duration::from_millis(every_ms)).await;
            }
            next
        });
        let ending = if self.delivery == Delivery::Whole { ending } else { Vec::new() };
        events(request.route, content.chain(after(released, ending)))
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

fn after<T>(signal: impl Future, items: Vec<T>) -> impl Stream<Item = T> {
    let all = async {
        signal.await;
        stream::iter(items)
    };
    stream::once(all).flatten()
}

fn events(route: Route, events: impl Stream<Item = Value> + Send + 'static) -> Response {
    respond(route.stream_type(), events.map(move |event| route.frame(&event)))
}

fn respond(content_type: &'static str, body: impl Stream<Item = Bytes> + Send + 'static) -> Response {
    ([(header::CONTENT_TYPE, content_type)], Body::from_stream(body.map(Ok::<_, io::Error>))).into_response()
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Pace {
    pub chunks: usize,
    pub every_ms: u64,
}
