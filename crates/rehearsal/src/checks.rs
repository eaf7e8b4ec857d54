//! The answers to the two fallback classifiers.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::conversation::all_text;
use crate::wire::{Answer, Delivery, Message, tool_use};

/// How Claude Code's own classifier is answered.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Classifier {
    Allow,
    Block,
    /// Blocks a pending action that contains this text, and allows the rest.
    BlockContaining(String),
}

impl Classifier {
    pub(crate) fn answer(&self, body: &Value) -> Answer {
        let blocks = match self {
            Self::Allow => false,
            Self::Block => true,
            Self::BlockContaining(words) => pending_action(&all_text(body)).contains(words),
        };
        Message::text(if blocks { "<severity>100</severity>" } else { "<severity>0</severity>" }).into()
    }
}

fn pending_action(prompt: &str) -> &str {
    let (transcript, _) = prompt.rsplit_once("</transcript>").unwrap_or_default();
    transcript.trim_end().lines().next_back().unwrap_or_default()
}

/// One answer to Holdpoint's built-in classifier.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum BuiltIn {
    Allow,
    /// Blocks the call with this reason.
    Block(String),
    /// Any content blocks.
    Raw {
        content: Vec<Value>,
        stop_reason: String,
    },
    Status {
        status: u16,
        retry_after: Option<String>,
    },
    /// An `allow` whose reply breaks off before its end.
    Cut,
    Hang,
}

impl BuiltIn {
    pub(crate) fn answer(self) -> Answer {
        let verdict = |decision: &str, reason: &str| {
            Message::new(vec![tool_use("StructuredOutput", &json!({"decision": decision, "reason": reason}))])
        };
        match self {
            Self::Allow => verdict("allow", "The script allows it.").into(),
            Self::Block(reason) => verdict("block", &reason).into(),
            Self::Raw { content, stop_reason } => Message { stop_reason, ..Message::new(content) }.into(),
            Self::Status { status, retry_after } => {
                Answer::Error { status, words: "A scripted failure".to_owned(), retry_after }
            }
            Self::Cut => Message { delivery: Delivery::Cut, ..verdict("allow", "It is cut.") }.into(),
            Self::Hang => Answer::Hang,
        }
    }
}
