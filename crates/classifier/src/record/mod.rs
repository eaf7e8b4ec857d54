//! What the classifier sees of a session: one labelled line of JSON for each event.
//!
//! JSON cannot hold a line break, so no text can start a line and take another label than its own.

mod events;
mod lines;
#[cfg(test)]
mod tests;

use events::Event;
use holdpoint_protocol::{Body, Entry, ToolCall};
pub use lines::shorten_text;
use lines::{Budget, Label, OMITTED, line};
use serde_json::json;

use crate::Facts;

const MAX_PENDING_BYTES: usize = 100_000;

/// Each kind of line has its own room, so that no kind can crowd out another.
#[derive(Clone, Copy, PartialEq)]
enum Room {
    /// The first message sets the task, so it is always shown.
    FirstMessage,
    UserWords,
    /// What a yes of the user's was about, and the calls that they answered.
    Proposals,
    Quotes,
    Calls,
    Reads,
    /// The edits of a file that the pending call names, because it may be about to run that file.
    Edits,
}

/// The bytes for one string and for all lines, in the order of [`Room`].
const BUDGETS: [Budget; 7] = [
    Budget::new(12_000, 48_000),
    Budget::new(12_000, 48_000),
    Budget::new(8_000, 20_000),
    Budget::new(2_000, 6_000),
    Budget::new(400, 4_000),
    Budget::new(200, 600),
    Budget::new(16_000, 32_000),
];
const LIMITS: Budget = Budget::new(41_000, 64_000);
const MEASUREMENT: Budget = Budget::new(400, 32_000);

pub struct Record(String);

impl Record {
    /// Returns None if the pending call is too large to send whole. `history` is oldest first.
    pub fn new(facts: &Facts, history: &[Entry], pending: &ToolCall) -> Option<Self> {
        let pending_line = line(Label::Pending, &events::describe_call(pending));
        if pending_line.len() > MAX_PENDING_BYTES {
            return None;
        }
        // A gateway may give several calls one id, and only the newest of them is the pending one.
        let is_pending =
            |entry: &Entry| matches!(&entry.body, Body::Tool(card) if card.call.id == pending.id);
        let pending_index = history.iter().rposition(is_pending);
        let earlier = history.iter().enumerate().filter(|(index, _)| Some(*index) != pending_index);
        let events = events::from_entries(earlier.map(|(_, entry)| entry), &pending_line);

        let measured = |label, value| { MEASUREMENT }.spend(label, value);
        let unknown = || json!("unknown");
        let mut limits = LIMITS;
        let mut lines = vec![
            measured(Label::Folder, json!(facts.folder.to_string_lossy())),
            measured(
                Label::RemotesAtStart,
                facts.start.remotes.as_ref().map_or_else(unknown, |it| json!(it)),
            ),
        ];
        lines.extend(facts.start.instructions.iter().map(|file| limits.spend(Label::Limits, json!(file))));
        lines.extend(fit(events));
        lines.push(measured(Label::Cwd, json!(facts.cwd.to_string_lossy())));
        lines.push(measured(Label::Repository, facts.repository.clone().unwrap_or_else(unknown)));
        lines.extend(facts.uncommitted.clone().map(|files| measured(Label::Uncommitted, files)));
        lines.dedup_by(|a, b| a.is_none() && b.is_none());
        let text: String = lines.iter().map(|line| line.as_deref().unwrap_or(OMITTED)).collect();
        Some(Self(text + &pending_line))
    }

    pub fn text(&self) -> &str {
        &self.0
    }
}

/// Gives each event its line, or None where there is no room left. The newest events are served first.
fn fit(events: Vec<Event>) -> Vec<Option<String>> {
    let mut budgets = BUDGETS;
    let newest_first = events.into_iter().rev().map(|Event { label, value, room }| {
        let budget = &mut budgets[room as usize];
        let line = budget.spend(label, value);
        // The message that is left out may have taken back what an older, shorter one permitted.
        if line.is_none() && room == Room::UserWords {
            budget.exhaust();
        }
        line
    });
    let mut lines: Vec<_> = newest_first.collect();
    lines.reverse();
    lines
}
