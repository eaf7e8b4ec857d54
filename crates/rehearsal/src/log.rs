//! The record of what was asked and answered.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use axum::http::request::Parts;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Route;
use crate::conversation::{all_text, compacts, items, texts};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A turn of a session or a subagent, or a probe of the doctor.
    Model,
    /// Claude Code's own classifier.
    Classifier,
    BuiltIn,
    /// A title for a session.
    Title,
    /// Summaries, token counts and whatever is not a message.
    Other,
}

#[derive(Clone, Debug, Serialize)]
pub struct Request {
    pub kind: Kind,
    pub route: Route,
    /// The model is read from the body, or on Bedrock and Vertex from the path.
    pub model: Option<String>,
    pub streamed: bool,
    /// Milliseconds since 1970.
    pub at: u64,
    /// The path, with its query.
    pub path: String,
    /// Names are in lower case.
    pub headers: BTreeMap<String, String>,
    pub body: Arc<Value>,
    /// The size of the body.
    pub bytes: usize,
    /// The marker of the script that answered.
    pub marker: Option<String>,
    /// The counts are zero where the answer was no message.
    pub usage: Usage,
    /// The tool calls in the answer.
    pub calls: Vec<Call>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    pub input_tokens: u64,
    pub output_tokens: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Call {
    pub id: String,
    pub name: String,
    pub input: Value,
}

impl Request {
    pub(crate) fn read(head: &Parts, bytes: &[u8]) -> Self {
        let body: Value = serde_json::from_slice(bytes).unwrap_or_default();
        let headers = head.headers.iter();
        let route = Route::of(head.uri.path());
        let message = route.message_path(head.uri.path(), &body);
        Self {
            kind: if message.is_some() { kind(&body) } else { Kind::Other },
            route,
            model: message.as_ref().and_then(|path| path.model.or(body["model"].as_str())).map(str::to_owned),
            streamed: message.is_some_and(|path| path.is_streamed),
            at: SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64,
            path: head.uri.to_string(),
            headers: headers
                .map(|(name, value)| (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into()))
                .collect(),
            body: body.into(),
            bytes: bytes.len(),
            marker: None,
            usage: Usage::default(),
            calls: Vec::new(),
        }
    }

    /// Whether it asks for server checks.
    pub fn has_safeguards(&self) -> bool {
        self.body.get("safeguards").is_some()
    }

    /// Bedrock takes the betas in the body.
    pub(crate) fn has_beta(&self, beta: &str) -> bool {
        match self.route {
            Route::Bedrock => items(&self.body["anthropic_beta"]).iter().any(|named| named == beta),
            _ => self.headers.get("anthropic-beta").is_some_and(|betas| betas.contains(beta)),
        }
    }

    pub(crate) fn asks_for_message(&self) -> bool {
        self.route.message_path(self.path.split('?').next().unwrap_or_default(), &self.body).is_some()
    }

    /// Whether the body, as JSON, contains this text.
    pub fn contains(&self, text: &str) -> bool {
        self.body.to_string().contains(text)
    }
}

fn kind(body: &Value) -> Kind {
    match items(&body["tools"]) {
        [] if texts(&body["system"]).concat().contains("You are naming a coding session") => Kind::Title,
        [] if all_text(body).contains("<transcript>") => Kind::Classifier,
        [] => Kind::Other,
        [tool] if tool["input_schema"]["properties"]["decision"].is_object() => Kind::BuiltIn,
        _ if compacts(body) => Kind::Other,
        _ => Kind::Model,
    }
}

pub(crate) struct Log {
    requests: VecDeque<Request>,
    limit: usize,
    billed_checks: usize,
}

impl Log {
    pub fn new() -> Self {
        Self { requests: VecDeque::new(), limit: 1000, billed_checks: 0 }
    }

    pub fn push(&mut self, request: Request) {
        // These come beside a session's turns, at no fixed moment.
        if ["/v1/models", "/inference-profiles", "/health/"]
            .iter()
            .any(|lookup| request.path.contains(lookup))
        {
            return;
        }
        self.billed_checks += usize::from(matches!(request.kind, Kind::Classifier | Kind::BuiltIn));
        self.requests.push_back(request);
        self.keep(self.limit);
    }

    pub fn keep(&mut self, limit: usize) {
        self.limit = limit;
        self.requests.drain(..self.requests.len().saturating_sub(limit));
    }

    pub fn requests(&self) -> impl Iterator<Item = &Request> {
        self.requests.iter()
    }

    pub fn billed_checks(&self) -> usize {
        self.billed_checks
    }
}
