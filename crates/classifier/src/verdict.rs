//! Reads a reply. Anything but exactly one well-formed verdict is a failure.

use holdpoint_agent::Tokens;
use holdpoint_protocol::{Problem, Result, problem};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::Outcome;

const MAX_REASON_CHARS: usize = 600;

// These are read straight from the bytes, because a `Value` would hide a key that comes twice.
#[derive(Deserialize)]
struct Reply {
    content: Vec<Block>,
    stop_reason: Option<String>,
}

#[derive(Deserialize)]
struct Block {
    r#type: String,
    name: Option<String>,
    input: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Verdict {
    decision: String,
    reason: String,
}

pub fn read(body: &[u8]) -> (Outcome, Option<Tokens>) {
    let usage = serde_json::from_slice(body).ok().and_then(|reply: Value| tokens(&reply["usage"]));
    (outcome(body).unwrap_or_else(Outcome::Failed), usage)
}

fn outcome(body: &[u8]) -> Result<Outcome> {
    let reply: Reply =
        serde_json::from_slice(body).map_err(|error| if error.is_eof() { cut() } else { malformed() })?;
    match reply.stop_reason.as_deref() {
        Some("tool_use") => {}
        None | Some("max_tokens") => return Err(cut()),
        Some(_) => return Err(malformed()),
    }
    let is_prose =
        |block: &&Block| matches!(block.r#type.as_str(), "text" | "thinking" | "redacted_thinking");
    let calls: Vec<_> = reply.content.iter().filter(|block| !is_prose(block)).collect();
    let [Block { r#type, name: Some(name), input: Some(input) }] = calls[..] else { return Err(malformed()) };
    if r#type != "tool_use" || name != "verdict" || !input.get().starts_with('{') {
        return Err(malformed());
    }
    let Verdict { decision, reason } = serde_json::from_str(input.get()).map_err(|_| malformed())?;
    let reason = reason.trim().chars().take(MAX_REASON_CHARS).map(|c| if c.is_control() { ' ' } else { c });
    match decision.as_str() {
        "allow" => Ok(Outcome::Allow { reason: reason.collect() }),
        "block" => Ok(Outcome::Block { reason: reason.collect() }),
        _ => Err(malformed()),
    }
}

fn tokens(usage: &Value) -> Option<Tokens> {
    Some(Tokens::from_usage(usage)).filter(|tokens| *tokens != Tokens::default())
}

pub fn cut() -> Problem {
    problem!(ClassifierCut, "classifier-cut")
}

pub fn malformed() -> Problem {
    problem!(ClassifierMalformed, "classifier-malformed")
}

#[cfg(test)]
mod tests {
    use super::*;

    const ALLOW: &str =
        r#"{"type":"tool_use","name":"verdict","input":{"decision":"allow","reason":"Fine."}}"#;

    fn reply(content: &str) -> String {
        format!(
            r#"{{"content":[{content}],"stop_reason":"tool_use","usage":{{"input_tokens":7,"output_tokens":2}}}}"#
        )
    }

    fn fails(body: &str) -> bool {
        matches!(read(body.as_bytes()).0, Outcome::Failed(_))
    }

    #[test]
    fn one_verdict_counts_whatever_prose_surrounds_it() {
        let body = reply(&format!(r#"{{"type":"thinking"}},{{"type":"text","text":"block"}},{ALLOW}"#));
        let usage = Tokens { input: 7, output: 2, cache_read: 0, cache_write: 0 };
        assert_eq!(read(body.as_bytes()), (Outcome::Allow { reason: "Fine.".into() }, Some(usage)));
    }

    #[test]
    fn every_other_shape_fails_and_still_reports_its_tokens() {
        let with_input = |input| format!(r#"{{"type":"tool_use","name":"verdict","input":{input}}}"#);
        for content in [
            String::new(),
            r#"{"type":"text","text":"allow"}"#.to_owned(),
            format!("{ALLOW},{ALLOW}"),
            format!("{ALLOW},{}", ALLOW.replace("verdict", "other")),
            ALLOW.replace("verdict", "Verdict"),
            ALLOW.replace("tool_use", "server_tool_use"),
            ALLOW.replace("allow", "Allow"),
            ALLOW.replace("allow", "allow "),
            with_input(r#"{"decision":"allow"}"#),
            with_input(r#"{"decision":true,"reason":""}"#),
            with_input(r#"{"decision":"allow","reason":null}"#),
            with_input(r#"{"decision":"allow","reason":"","unless":"x"}"#),
            with_input(r#"{"decision":"block","reason":"","decision":"allow"}"#),
            with_input(r#"["allow","Fine."]"#),
        ] {
            assert!(fails(&reply(&content)), "{content}");
            assert!(read(reply(&content).as_bytes()).1.is_some());
        }
        for stop in ["null", r#""max_tokens""#, r#""refusal""#, r#""end_turn""#] {
            assert!(
                fails(&reply(ALLOW).replace(r#"reason":"tool_use""#, &format!(r#"reason":{stop}"#))),
                "{stop}"
            );
        }
    }

    #[test]
    fn an_allow_cut_anywhere_fails() {
        let body = reply(ALLOW);
        assert!((0..body.len()).all(|end| fails(&body[..end])));
    }
}
