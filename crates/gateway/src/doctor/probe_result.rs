//! Reads the reply to one of the doctor's probes.

use eventsource_stream::Eventsource;
use futures_util::{StreamExt, stream};
use holdpoint_gate::Results;
use holdpoint_protocol::{NoVerdict, Problem, Text, text};
use serde_json::Value;

use crate::quote::error_words;
use crate::{End, Response};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum ProbeResult {
    NoReply(Problem),
    Redirect,
    /// An error status, or an error inside a stream.
    Refused(u16, RefusalCause),
    /// The reply is something else, such as a web page.
    NotAMessage,
    NoStream,
    Cut,
    Endless,
    TooLarge,
    /// The reply has neither a tool call nor results.
    NoCall,
    /// The reply has results, but no tool call that they could be about.
    ResultsWithoutCall,
    Verdict,
    NoResults,
    Unsupported,
    Unusable(NoVerdict),
}

/// What a refusal's text names. Gateways keep an error's status and words, but not its shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RefusalCause {
    /// The refusal uses the API's words for a field whose beta did not arrive.
    FieldWithoutBeta,
    Field,
    Beta,
    Nothing,
}

/// Returns the probe's result, and the gateway's words that show it. Those words may hold anything.
pub(super) async fn read(response: &Response) -> (ProbeResult, String) {
    if (300..400).contains(&response.status) {
        // The rest of a sign-in page's address may hold a token.
        let target = response.header("location").and_then(holdpoint_settings::host_and_port);
        return (ProbeResult::Redirect, target.unwrap_or_default().into());
    }
    if response.status >= 400 {
        return refused(response.status, &response.body);
    }
    let body = stream::iter([Ok::<_, std::convert::Infallible>(&response.body)]).eventsource();
    let events = body.filter_map(async |event| serde_json::from_str(&event.ok()?.data).ok());
    let events: Vec<Value> = events.collect().await;
    let of_type = |name: &'static str| events.iter().filter(move |event| event["type"] == name);
    if let Some(error) = of_type("error").next() {
        return refused(response.status, error.to_string().as_bytes());
    }
    if let Some(end) = of_type("message_delta").next_back() {
        return ended(of_type("content_block_start").map(|start| &start["content_block"]), &end["delta"]);
    }
    let whole: Value = serde_json::from_slice(&response.body).unwrap_or_default();
    if let Some(content) = whole["content"].as_array() {
        return ended(content.iter(), &whole);
    }
    let probe_result = match response.end {
        End::TimedOut => ProbeResult::Endless,
        End::TooLarge => ProbeResult::TooLarge,
        _ if of_type("message_start").next().is_some() => ProbeResult::Cut,
        _ if response.header("content-type").is_some_and(|kind| kind.contains("event-stream")) => {
            ProbeResult::NoStream
        }
        _ => return (ProbeResult::NotAMessage, error_words(&response.body)),
    };
    (probe_result, String::new())
}

fn refused(status: u16, body: &[u8]) -> (ProbeResult, String) {
    let words = error_words(body);
    (ProbeResult::Refused(status, refusal_cause(&words)), words)
}

pub(super) fn refusal_cause(words: &str) -> RefusalCause {
    if words.contains("safeguards: Extra inputs are not permitted") {
        RefusalCause::FieldWithoutBeta
    } else if words.contains("safeguards") {
        RefusalCause::Field
    } else if ["anthropic-beta", "dangerous-tool-use", "beta flag"].iter().any(|name| words.contains(name)) {
        RefusalCause::Beta
    } else {
        RefusalCause::Nothing
    }
}

fn ended<'a>(mut blocks: impl Iterator<Item = &'a Value>, end: &Value) -> (ProbeResult, String) {
    let call = blocks.find(|block| block["type"] == "tool_use").and_then(|call| call["id"].as_str());
    whole_reply(call, end.get("safeguard_results"))
}

/// `call` is the id of the reply's first tool call, and `given` its `safeguard_results`.
pub(super) fn whole_reply(call: Option<&str>, given: Option<&Value>) -> (ProbeResult, String) {
    let results = given.unwrap_or(&Value::Null);
    let Some(call) = call else {
        let probe_result = match &results[0] {
            Value::Null => ProbeResult::NoCall,
            first if first["status"]["type"] == "unsupported" => ProbeResult::Unsupported,
            _ => ProbeResult::ResultsWithoutCall,
        };
        return (probe_result, String::new());
    };
    // This uses the gate's own reading, so that the doctor and a session cannot disagree.
    let probe_result = match holdpoint_agent::read_results(results) {
        Results::Absent if results[0]["status"]["type"] == "unsupported" => ProbeResult::Unsupported,
        Results::Absent => ProbeResult::NoResults,
        Results::Unusable(cause) => ProbeResult::Unusable(cause),
        Results::Available(verdicts) => match verdicts.get(call) {
            Some(Ok(())) => ProbeResult::Verdict,
            Some(Err(cause)) => ProbeResult::Unusable(*cause),
            None if verdicts.is_empty() => ProbeResult::Unusable(NoVerdict::Unreadable),
            None => ProbeResult::Unusable(NoVerdict::IdsRewritten),
        },
    };
    let words = match given {
        Some(results) if probe_result != ProbeResult::Verdict => {
            format!("tool_use.id: {call}, safeguard_results: {results}")
        }
        _ => String::new(),
    };
    (probe_result, words)
}

impl ProbeResult {
    /// Whether the request was let through to a model.
    pub fn was_accepted(&self) -> bool {
        use ProbeResult::*;
        matches!(
            self,
            NoStream | Cut | NoCall | ResultsWithoutCall | Verdict | NoResults | Unsupported | Unusable(_)
        )
    }

    pub fn describe(&self) -> Text {
        match self {
            Self::NoReply(problem) => problem.message.clone(),
            Self::Redirect => {
                text!("doctor-describe-redirect")
            }
            Self::Refused(_, RefusalCause::Field | RefusalCause::FieldWithoutBeta) => {
                text!("doctor-describe-refused")
            }
            Self::Refused(..) => {
                text!("doctor-answered-error")
            }
            Self::NotAMessage => {
                text!("doctor-describe-not-a-message")
            }
            Self::NoStream => text!("doctor-describe-no-stream"),
            Self::Cut => text!("doctor-describe-cut"),
            Self::Endless => text!("doctor-describe-endless"),
            Self::TooLarge => text!("doctor-describe-too-large"),
            Self::NoCall | Self::ResultsWithoutCall => text!("doctor-describe-no-call"),
            Self::Verdict => text!("doctor-describe-verdict"),
            Self::NoResults => text!("doctor-describe-no-results"),
            Self::Unsupported => {
                text!("doctor-describe-unsupported")
            }
            Self::Unusable(NoVerdict::IdsRewritten) => text!("doctor-describe-unusable"),
            Self::Unusable(NoVerdict::Skipped | NoVerdict::Unavailable) => {
                text!("doctor-results-came-back-but")
            }
            Self::Unusable(_) => {
                text!("doctor-results-hold-no-verdict")
            }
        }
    }
}
