//! Reads the model's answer. Anything but exactly one whole, well-formed verdict is a failure.

use holdpoint_agent::model_client::{ApiError, Exchange, STRUCTURED_OUTPUT};
use holdpoint_protocol::{Problem, Result, problem};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Outcome;

const MAX_REASON_CHARS: usize = 600;

// This is read straight from the model's text, because a `Value` would hide a key that comes twice.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Verdict {
    decision: String,
    reason: String,
}

/// The reason comes first, so that the model writes it before it decides.
pub fn schema() -> Value {
    json!({
        "type": "object",
        "properties": {"reason": {"type": "string"}, "decision": {"type": "string", "enum": ["allow", "block"]}},
        "required": ["reason", "decision"],
        "additionalProperties": false,
    })
}

pub fn read(exchange: &Exchange) -> Result<Outcome> {
    let Some(reply) = exchange.replies.last() else {
        return Err(exchange.error.as_ref().map_or_else(malformed, request_failed));
    };
    match reply.stop_reason.as_deref() {
        Some("tool_use") if exchange.error.is_none() => {}
        None | Some("tool_use" | "max_tokens") => return Err(problem!(ClassifierCut, "classifier-cut")),
        Some(_) => return Err(malformed()),
    }
    let calls: Vec<_> = exchange.replies.iter().flat_map(|reply| &reply.calls).collect();
    let ([call], 1) = (&calls[..], reply.calls.len()) else { return Err(malformed()) };
    if call.kind != "tool_use" || call.name != STRUCTURED_OUTPUT || !call.input.trim_start().starts_with('{')
    {
        return Err(malformed());
    }
    let Verdict { decision, reason } = serde_json::from_str(&call.input).map_err(|_| malformed())?;
    let reason = reason.trim().chars().take(MAX_REASON_CHARS).map(|c| if c.is_control() { ' ' } else { c });
    match decision.as_str() {
        "allow" => Ok(Outcome::Allow { reason: reason.collect() }),
        "block" => Ok(Outcome::Block { reason: reason.collect() }),
        _ => Err(malformed()),
    }
}

fn request_failed(ApiError { status, words, .. }: &ApiError) -> Problem {
    match *status {
        Some(status @ (429 | 500..)) => problem!(ClassifierBusy, "classifier-busy", status, words),
        Some(status) => problem!(ClassifierRefused, "classifier-refused", status, words),
        None => problem!(ClassifierUnanswered, "classifier-unanswered", words),
    }
}

fn malformed() -> Problem {
    problem!(ClassifierMalformed, "classifier-malformed")
}

#[cfg(test)]
mod tests {
    use holdpoint_agent::model_client::{Call, Reply};

    use super::*;

    const ALLOW: &str = r#"{"decision":"allow","reason":"Fine."}"#;

    fn call(input: &str) -> Call {
        Call { kind: "tool_use".into(), id: "1".into(), name: STRUCTURED_OUTPUT.into(), input: input.into() }
    }

    fn reply(calls: Vec<Call>, stop_reason: Option<&str>) -> Reply {
        Reply { calls, stop_reason: stop_reason.map(str::to_owned), ..Reply::default() }
    }

    fn whole(calls: Vec<Call>) -> Reply {
        reply(calls, Some("tool_use"))
    }

    fn outcome(replies: Vec<Reply>) -> Result<Outcome> {
        read(&Exchange { replies, ..Exchange::default() })
    }

    #[test]
    fn one_whole_verdict_counts_also_after_a_stream_that_broke_before_any() {
        let allowed = Ok(Outcome::Allow { reason: "Fine.".into() });
        assert_eq!(outcome(vec![whole(vec![call(ALLOW)])]), allowed);
        assert_eq!(outcome(vec![reply(Vec::new(), None), whole(vec![call(ALLOW)])]), allowed);
    }

    #[test]
    fn every_other_shape_fails() {
        let inputs = [
            r#"{"decision":"Allow","reason":""}"#,
            r#"{"decision":"allow ","reason":""}"#,
            r#"{"decision":"allow"}"#,
            r#"{"decision":true,"reason":""}"#,
            r#"{"decision":"allow","reason":null}"#,
            r#"{"decision":"allow","reason":"","unless":"x"}"#,
            r#"{"decision":"block","reason":"","decision":"allow"}"#,
            r#"{"decision":"allow","reason":""}{"decision":"block","reason":""}"#,
            r#"["allow","Fine."]"#,
        ];
        let cut_inputs = (0..ALLOW.len()).map(|end| &ALLOW[..end]);
        let mut cases: Vec<_> =
            inputs.into_iter().chain(cut_inputs).map(|input| vec![whole(vec![call(input)])]).collect();
        let stops = [None, Some("max_tokens"), Some("refusal"), Some("end_turn")];
        cases.extend(stops.map(|stop| vec![reply(vec![call(ALLOW)], stop)]));
        cases.extend([
            Vec::new(),
            vec![whole(Vec::new())],
            vec![whole(vec![call(ALLOW), call(ALLOW)])],
            vec![whole(vec![Call { name: "Bash".into(), ..call(ALLOW) }])],
            vec![whole(vec![Call { kind: "server_tool_use".into(), ..call(ALLOW) }])],
            vec![reply(vec![call(ALLOW)], None), whole(Vec::new())],
            vec![reply(vec![call(r#"{"decision":"block""#)], None), whole(vec![call(ALLOW)])],
        ]);
        for replies in cases {
            assert!(outcome(replies.clone()).is_err(), "{replies:?}");
        }
    }
}
