//! What Claude Code's output says about tokens, money and checks.

use std::collections::BTreeMap;

use semver::Version;
use serde_json::{Value, json};

use crate::Tokens;

/// What was spent, by Claude Code's name for each model.
pub type Spending = BTreeMap<String, Spent>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spent {
    pub tokens: Tokens,
    /// The cost is in billionths of a dollar.
    pub cost: i64,
    /// Claude Code knows no price for the model, and took another's.
    pub guessed: bool,
}

#[derive(Debug, PartialEq)]
pub enum Signal<'a> {
    /// The session's model, under the name that results use.
    Model(&'a str),
    /// A streamed reply of the main conversation begins.
    ReplyStart,
    /// Comes once for each block of a reply, before its output is counted.
    Reply { id: &'a str, model: &'a str, subagent: bool, tokens: Tokens },
    /// The final count of the main conversation's newest reply.
    ReplyEnd(Tokens),
    /// These calls were decided without a classifier.
    Unchecked(Vec<&'a str>),
    /// The running totals that the next result builds on.
    Totals(Spending),
    /// A turn's end. Older versions report only running totals.
    Result { totals: Spending, turn: Option<Spending> },
}

/// Claude Code's classifier sends about 145 KB to this model, whichever one the session uses.
pub const CLASSIFIER_MODEL: &str = "claude-sonnet-5";
pub const CLASSIFIER_TOKENS: u64 = 36_000;

pub fn reports_classifier(version: &Version) -> bool {
    *version >= Version::new(2, 1, 319)
}

/// Whether this version bills a check of its own accord where a call has no verdict. Later versions refuse the call.
pub fn falls_back_by_itself(version: &Version) -> bool {
    !reports_classifier(version)
}

/// Asks for [`Signal::Totals`], of a version whose results may not tell a turn's own share.
pub fn totals_request(version: &Version) -> Option<Value> {
    (*version < Version::new(2, 1, 358)).then(usage_request)
}

/// Asks any version for [`Signal::Totals`].
pub fn usage_request() -> Value {
    json!({"subtype": "get_usage", "skip_behaviors": true})
}

pub fn signal(line: &Value) -> Option<Signal<'_>> {
    match line["type"].as_str()? {
        "stream_event"
            if line["event"]["type"] == "message_delta" && line["parent_tool_use_id"].is_null() =>
        {
            Some(Signal::ReplyEnd(Tokens::from_usage(&line["event"]["usage"])))
        }
        "stream_event"
            if line["event"]["type"] == "message_start" && line["parent_tool_use_id"].is_null() =>
        {
            Some(Signal::ReplyStart)
        }
        "assistant" => Some(Signal::Reply {
            id: line["message"]["id"].as_str()?,
            model: line["message"]["model"].as_str()?,
            subagent: !line["parent_tool_use_id"].is_null(),
            tokens: Tokens::from_usage(&line["message"]["usage"]),
        }),
        "user" => {
            let results = line["tool_result_meta"].as_array()?.iter();
            let unchecked = results.filter(|result| needed_no_classifier(&result["permission_decision"]));
            Some(Signal::Unchecked(unchecked.filter_map(|result| result["id"].as_str()).collect()))
        }
        "system"
            if line["decision_reason_code"] == "auto_mode_no_check_in_session" || is_failed_check(line) =>
        {
            Some(Signal::Unchecked(vec![line["tool_use_id"].as_str()?]))
        }
        "control_request"
            if no_classifier(&line["request"]["decision_reason_type"])
                || line["request"]["auto_mode_unchecked"] == true =>
        {
            Some(Signal::Unchecked(vec![line["request"]["tool_use_id"].as_str()?]))
        }
        "control_response" => {
            spending(&line["response"]["response"]["session"]["model_usage"]).map(Signal::Totals)
        }
        "conversation_reset" => Some(Signal::Totals(Spending::new())),
        "system" if line["subtype"] == "init" => line["model"].as_str().map(Signal::Model),
        "result" => Some(Signal::Result {
            totals: spending(&line["modelUsage"]).unwrap_or_default(),
            turn: spending(&line["model_usage_since_last_result"]),
        }),
        _ => None,
    }
}

/// Whether a denial says that Claude Code's classifier could not be reached. It has no code of its own.
pub(super) fn is_failed_check(denial: &Value) -> bool {
    denial["decision_reason_type"] == "classifier" && denial["decision_reason"] == "Classifier unavailable"
}

/// A tool that allows its own call, as `Skill` may, gives no reason. A sandbox gives the reason `other`.
fn needed_no_classifier(decision: &Value) -> bool {
    let is_accepted = decision["decision"] == "accept" && decision["source"] == "config";
    let reason = &decision["reason_type"];
    no_classifier(reason) || (is_accepted && (reason.is_null() || reason == "other"))
}

/// A reason that is not known to need no classifier leaves its check counted.
fn no_classifier(reason: &Value) -> bool {
    matches!(reason.as_str(), Some("rule" | "mode" | "subcommandResults" | "hook"))
}

fn spending(models: &Value) -> Option<Spending> {
    let spent = |model: &Value| Spent {
        tokens: Tokens::read(
            model,
            ["inputTokens", "outputTokens", "cacheReadInputTokens", "cacheCreationInputTokens"],
        ),
        cost: (model["costUSD"].as_f64().unwrap_or(0.0).clamp(0.0, 1e6) * 1e9).round() as i64,
        guessed: model["costBasis"] == "unknown",
    };
    Some(models.as_object()?.iter().map(|(name, model)| (name.clone(), spent(model))).collect())
}
