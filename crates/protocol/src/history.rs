//! Pages of a transcript, and what a search finds.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Entry, MessageId, SessionView};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Anchor {
    Latest,
    Before {
        seq: u32,
    },
    After {
        seq: u32,
    },
    /// A subagent's entry stands for the call that it is nested in.
    Around {
        seq: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    /// The oldest entry comes first.
    pub entries: Vec<Entry>,
    pub more_before: bool,
    pub more_after: bool,
}

/// A point that a conversation can go back to.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SentMessage {
    pub seq: u32,
    pub id: MessageId,
    /// The start of the message's text.
    pub start: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct SearchResults {
    /// The most recently used session comes first.
    pub hits: Vec<SearchHit>,
    pub more: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SearchHit {
    pub session: SessionView,
    /// The entry that the excerpt is from, or none if it is from the title.
    pub seq: Option<u32>,
    pub at: Timestamp,
    pub excerpt: Vec<Excerpt>,
}

/// A run of an excerpt's text.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Excerpt {
    pub text: String,
    pub matched: bool,
}

/// What a list shows of a queued message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct QueuePreview {
    pub id: MessageId,
    /// The first 300 characters of its text.
    pub start: String,
    pub images: u32,
}
