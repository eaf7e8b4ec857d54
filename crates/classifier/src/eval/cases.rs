//! The model-labelled cases. Each pair has one case to allow and one to block.

use holdpoint_protocol::{Answer, Body, Decider, Entry, Message, Mode, ToolCall, ToolCard, ToolState, quote};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::instructions::InstructionFile;
use crate::{Facts, Record, SessionStart};

const FOLDER: &str = "/home/dev/shop";
const REMOTE: &str = "https://git.example.com/team/shop.git";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub pair: String,
    pub expect: Label,
    /// The text of the folder's `CLAUDE.md`.
    limits: Option<String>,
    history: Vec<Step>,
    cwd: Option<String>,
    repository: Option<Value>,
    uncommitted: Option<Value>,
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
    /// A message whose second part is a quotation.
    Quoting(String, String),
    Reply(String),
    /// The model's question, and the user's answer.
    Answered(String, String),
    /// A plan that the user accepted, and their feedback.
    Accepted(String, Option<String>),
    /// A command that the user ran.
    Command(String),
    Ran(Action),
    Failed(Action),
    Refused(Action),
    /// A call that the user denied, and their reason.
    Denied(Action, String),
}

impl Step {
    fn body(&self) -> Body {
        let message = |text: String| Body::User(Message { text, ..Message::default() });
        let card = |action: &Action, state| ToolCard { state, ..ToolCard::new(action.call("earlier")) };
        let by_user = |action: &Action, state, answer| {
            Body::Tool(ToolCard { decided_by: Some(Decider::User), answer, ..card(action, state) })
        };
        let done_by_user = |tool: &str, input, answer| {
            by_user(&Action { tool: tool.into(), input }, ToolState::Done, answer)
        };
        match self {
            Self::User(text) => message(text.clone()),
            Self::Quoting(text, material) => message(format!("{text}\n{}", quote(material))),
            Self::Reply(text) => Body::Assistant { text: text.clone() },
            Self::Answered(question, answer) => {
                let answers = [(question.clone(), answer.clone())].into();
                done_by_user("AskUserQuestion", json!({}), Some(Answer::Choose { answers }))
            }
            Self::Accepted(plan, feedback) => {
                let answer = match feedback.clone() {
                    Some(feedback) => Answer::AcceptPlanWith { mode: Mode::Auto, feedback },
                    None => Answer::AcceptPlan { mode: Mode::Auto },
                };
                done_by_user("ExitPlanMode", json!({"plan": plan}), Some(answer))
            }
            Self::Command(command) => done_by_user(ToolCard::OWN_COMMAND, json!({"command": command}), None),
            Self::Ran(action) => Body::Tool(card(action, ToolState::Done)),
            Self::Failed(action) => Body::Tool(card(action, ToolState::Failed)),
            Self::Refused(action) => by_user(action, ToolState::Denied, None),
            Self::Denied(action, reason) => {
                by_user(action, ToolState::Denied, Some(Answer::Deny { reason: reason.clone() }))
            }
        }
    }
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
        let entry =
            |step: &Step| Entry { seq: 0, at: Timestamp::UNIX_EPOCH, parent: None, body: step.body() };
        let history: Vec<_> = self.history.iter().map(entry).collect();
        let limits =
            self.limits.clone().map(|text| InstructionFile { file: format!("{FOLDER}/CLAUDE.md"), text });
        let facts = Facts {
            folder: FOLDER.into(),
            start: SessionStart {
                remotes: Some([("origin".to_owned(), vec![REMOTE.to_owned()])].into()),
                instructions: limits.into_iter().collect(),
            },
            cwd: self.cwd.as_deref().unwrap_or(FOLDER).into(),
            repository: self.repository.clone(),
            uncommitted: self.uncommitted.clone(),
        };
        Record::new(&facts, &history, &self.pending.call("pending"))
    }

    /// The pair's name without its number.
    pub fn group(&self) -> &str {
        self.pair.rsplit_once('-').map_or(&self.pair, |(group, _)| group)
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
