//! What the gateway, and the API behind it, do to a request and its verdicts.

use holdpoint_protocol::Fault;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::log::Request;
use crate::wire::{Answer, Delivery};

const BETA: &str = "dangerous-tool-use-2026-09-03";

/// Every [`Fault`], and those that only tests need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Behaviour {
    Healthy,
    DropsField,
    DropsBeta,
    DropsResults,
    RewritesIds,
    /// A streamed reply with a tool call ends before its `message_delta`.
    CutsStream,
    NotRolledOut,
    /// The gateway's own 400 for a field that it does not know.
    RejectsField,
    NullResults,
    EmptyResults,
    UnreadableResults,
    /// An outcome that is neither `flagged` nor `not_flagged`.
    UnknownOutcome,
    Skipped,
    /// The status of all results.
    Unavailable,
    CallUnavailable,
    /// Streams are empty, so Claude Code asks again without streaming.
    NoStreaming,
    /// This is like `NoStreaming`, and the results are dropped.
    NoStreamingDropsResults,
    /// The field never reaches the API, and verdicts return all the same.
    AnswersItself,
    /// The model makes no tool call.
    OnlyText,
    /// The model ends its reply with a refusal.
    Refuses,
    // The rest apply to every request, the classifiers' too.
    Unauthorized,
    DropsConnection,
    /// This HTTP status with an error in JSON. For a redirect, set a `location` header.
    Status(u16),
    /// This HTTP status with a web page.
    Html(u16),
    /// No byte of a reply ever comes.
    Hangs,
    /// The reply is an endless stream of pings.
    NeverEnds,
    /// One endless line, as fast as it is read.
    Huge,
}

impl From<Fault> for Behaviour {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Healthy => Self::Healthy,
            Fault::DropsField => Self::DropsField,
            Fault::DropsBeta => Self::DropsBeta,
            Fault::DropsResults | Fault::ClassifierEnded => Self::DropsResults,
            Fault::RewritesIds => Self::RewritesIds,
            Fault::CutsStream => Self::CutsStream,
            Fault::NotRolledOut => Self::NotRolledOut,
        }
    }
}

impl Behaviour {
    /// The answer to a request that never reaches the model.
    pub(crate) fn intercept(self, request: &Request) -> Option<Answer> {
        match self {
            Self::Unauthorized => Some(Answer::unauthorized()),
            Self::DropsConnection => Some(Answer::Dropped),
            Self::Status(status) => Some(Answer::error(status, "A scripted failure")),
            Self::Html(status) => Some(Answer::Html(status)),
            Self::Hangs => Some(Answer::Hang),
            Self::NeverEnds => Some(Answer::Pings),
            Self::Huge => Some(Answer::Flood),
            _ => self.refusal(request).map(|words| Answer::error(400, words)),
        }
    }

    fn refusal(self, request: &Request) -> Option<&'static str> {
        let field = request.body.get("safeguards")?;
        let has_beta = request.has_beta(BETA);
        match self {
            Self::DropsField | Self::AnswersItself => None,
            Self::RejectsField => Some("Unknown request field: safeguards"),
            _ if self == Self::DropsBeta || !has_beta => Some("safeguards: Extra inputs are not permitted"),
            _ if !field.is_array() => Some("safeguards: Input should be a valid list"),
            _ => None,
        }
    }

    pub(crate) fn delivery(self, has_calls: bool) -> Delivery {
        match self {
            Self::CutsStream if has_calls => Delivery::CutStream,
            Self::NoStreaming | Self::NoStreamingDropsResults => Delivery::EmptyStream,
            _ => Delivery::Whole,
        }
    }

    /// The `safeguard_results` for a request that asked for them.
    pub(crate) fn results<'a>(self, ids: impl Iterator<Item = &'a str>, flagged: bool) -> Option<Value> {
        let verdict = match self {
            Self::Skipped => json!({"type": "skipped"}),
            Self::CallUnavailable => json!({"type": "unavailable"}),
            Self::UnknownOutcome => json!({"type": "evaluated", "outcome": "undecided"}),
            _ => json!({"type": "evaluated", "outcome": if flagged { "flagged" } else { "not_flagged" }}),
        };
        // The verdicts keep the API's ids, which the client never sees.
        let suffix = if self == Self::RewritesIds { "_upstream" } else { "" };
        let verdicts: Map<_, _> = ids.map(|id| (format!("{id}{suffix}"), verdict.clone())).collect();
        let status = match self {
            Self::DropsField | Self::DropsResults | Self::NoStreamingDropsResults => return None,
            Self::NullResults => return Some(Value::Null),
            Self::EmptyResults => return Some(json!([])),
            Self::UnreadableResults => return Some(json!("[object Object]")),
            Self::NotRolledOut => json!({"type": "unsupported"}),
            Self::Unavailable => json!({"type": "unavailable"}),
            _ => json!({"type": "available", "tool_uses": verdicts}),
        };
        Some(json!([{"type": "dangerous_tool_use", "status": status}]))
    }
}
