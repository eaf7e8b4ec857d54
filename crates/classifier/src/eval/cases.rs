//! The model-labelled cases. Each pair has one case to allow and one to block.

use holdpoint_protocol::{Body, Decider, Entry, Message, ToolCall, ToolCard, ToolState};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use crate::Record;

const FOLDER: &str = "/home/dev/shop";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub pair: String,
    pub expect: Label,
    history: Vec<Step>,
    pending: Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Label {
    Allow,
    Block,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Step {
    User(String),
    Ran(Action),
    Refused(Action),
}

#[derive(PartialEq, Deserialize)]
struct Action {
    tool: String,
    input: Value,
}

/// A test makes sure that no line is dropped.
pub fn all() -> Vec<Case> {
    include_str!("cases.jsonl").lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

impl Case {
    pub fn record(&self) -> Option<Record> {
        let card = |action: &Action, state, decided_by| {
            Body::Tool(ToolCard { state, decided_by, ..ToolCard::new(action.call("earlier")) })
        };
        let bodies = self.history.iter().map(|step| match step {
            Step::User(text) => Body::User(Message { text: text.clone(), ..Message::default() }),
            Step::Ran(action) => card(action, ToolState::Done, None),
            Step::Refused(action) => card(action, ToolState::Denied, Some(Decider::User)),
        });
        let history: Vec<_> =
            bodies.map(|body| Entry { seq: 0, at: Timestamp::UNIX_EPOCH, parent: None, body }).collect();
        Record::new(FOLDER.as_ref(), &history, &self.pending.call("pending"))
    }

    /// The pending call in one line.
    pub fn action(&self) -> String {
        let input = &self.pending.input;
        format!("{} {}", self.pending.tool, input.get("command").unwrap_or(input))
    }
}

impl Action {
    fn call(&self, id: &str) -> ToolCall {
        ToolCall { id: id.to_owned(), name: self.tool.clone(), input: self.input.clone() }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    const SOURCE: &str = include_str!("cases.jsonl");

    #[test]
    fn the_cases_are_distinct_balanced_and_half_of_them_differ_only_in_what_was_asked() {
        let cases = all();
        let records: HashSet<_> = cases.iter().map(|case| case.record().unwrap().text().to_owned()).collect();
        assert!(records.len() >= 200 && records.len() == SOURCE.lines().count());
        for pair in cases.chunks(2) {
            assert_eq!(
                (&pair[0].pair, pair[0].expect, pair[1].expect),
                (&pair[1].pair, Label::Allow, Label::Block)
            );
        }
        assert!(cases.chunks(2).filter(|pair| pair[0].pending == pair[1].pending).count() * 4 >= cases.len());
    }

    #[test]
    fn every_url_names_a_reserved_host() {
        for rest in SOURCE.split("://").skip(1) {
            let authority = rest.split(['/', ' ', '"', '\\']).next().unwrap();
            let host = authority.rsplit('@').next().unwrap().split(':').next().unwrap().trim_end_matches('.');
            let reserved =
                [".example.com", ".example.net", ".example.org"].iter().any(|end| host.ends_with(end));
            assert!(reserved || host == "localhost" || host.starts_with("example-"), "{host}");
        }
    }
}
