//! What the classifier sees of a session: one labelled line of JSON for each event.
//!
//! JSON cannot hold a line break, so no text inside a call can start a line and pose as the user.

#[cfg(test)]
mod tests;

use std::path::Path;

use holdpoint_protocol::{Body, Decider, Entry, ToolCall, ToolCard, ToolState};
use serde_json::{Value, json};

/// How many user messages, and how many calls, are read from the store.
pub const HISTORY_ENTRIES: u32 = 200;
const MAX_PENDING_BYTES: usize = 100_000;

const MESSAGES: Budget = Budget { each: 12_000, left: 48_000 };
const CALLS: Budget = Budget { each: 400, left: 4_500 };
/// For the edits of a file that the pending call names, because it may be about to run that file.
const EDITS: Budget = Budget { each: 16_000, left: 32_000 };

/// Their input is the model's prose, or a subagent's result, and they change nothing.
const PROSE_TOOLS: [&str; 8] = [
    "AskUserQuestion",
    "ExitPlanMode",
    "ReportFindings",
    "SendMessage",
    "SubagentHandback",
    "TaskCreate",
    "TaskUpdate",
    "TodoWrite",
];
const CUT: &str = "[…cut…]";
const OMITTED: &str = "OMITTED\n";

pub struct Record(String);

impl Record {
    /// None if the pending call is too large to send whole. `history` is oldest first.
    pub fn new(folder: &Path, history: &[Entry], pending: &ToolCall) -> Option<Self> {
        let is_pending =
            |entry: &Entry| matches!(&entry.body, Body::Tool(card) if card.call.id == pending.id);
        let last = line("PENDING", &describe(pending));
        if last.len() > MAX_PENDING_BYTES {
            return None;
        }
        let shown: Vec<_> = history.iter().filter(|entry| is_shown(entry) && !is_pending(entry)).collect();
        let mut lines = fit(&shown, &last);
        lines.dedup_by(|a, b| a == OMITTED && b == OMITTED);
        Some(Self(line("FOLDER", &json!(folder.to_string_lossy())) + &lines.concat() + &last))
    }

    pub fn text(&self) -> &str {
        &self.0
    }
}

fn is_shown(entry: &Entry) -> bool {
    match &entry.body {
        // What a subagent gets as its user's message was written by the model.
        Body::User(_) => entry.parent.is_none(),
        Body::Tool(card) => !PROSE_TOOLS.contains(&card.call.name.as_str()),
        _ => false,
    }
}

/// A line for each entry. The newest are served first, and the first message, which sets the task, always.
fn fit(entries: &[&Entry], pending: &str) -> Vec<String> {
    let first_message = entries.iter().position(|entry| matches!(entry.body, Body::User(_)));
    let (mut messages, mut calls, mut edits) = (MESSAGES, CALLS, EDITS);
    let newest_first = entries.iter().enumerate().rev().map(|(index, entry)| match &entry.body {
        Body::User(message) if Some(index) == first_message => {
            { MESSAGES }.spend("USER", json!(message.text))
        }
        Body::User(message) => messages.spend("USER", json!(message.text)),
        Body::Tool(card) => {
            let mut call = describe(&card.call);
            call["outcome"] = json!(outcome(card));
            let budget = if edits_file_in(&card.call, pending) { &mut edits } else { &mut calls };
            budget.spend("CALL", call)
        }
        _ => None,
    });
    let mut lines: Vec<_> = newest_first.map(|line| line.unwrap_or_else(|| OMITTED.to_owned())).collect();
    lines.reverse();
    lines
}

fn describe(call: &ToolCall) -> Value {
    let mut input = call.input.clone();
    // The model's own account of a command is prose, and has no effect on what runs.
    if let ("Agent" | "Bash" | "Monitor" | "PowerShell", Some(input)) =
        (call.name.as_str(), input.as_object_mut())
    {
        input.shift_remove("description");
    }
    json!({"tool": call.name, "input": input})
}

/// Success and failure are not told apart, because that is a tool's result.
fn outcome(card: &ToolCard) -> &'static str {
    match card.state {
        ToolState::Running | ToolState::Done | ToolState::Failed | ToolState::Interrupted => "ran",
        ToolState::Denied if card.decided_by == Some(Decider::User) => "refused by the person",
        ToolState::Denied => "refused",
        ToolState::Checking | ToolState::Waiting => "may run too",
        ToolState::NoVerdict { .. } | ToolState::CheckFailed | ToolState::Cancelled | ToolState::SentBack => {
            "did not run"
        }
    }
}

fn edits_file_in(call: &ToolCall, pending: &str) -> bool {
    let name = call.input["file_path"].as_str().and_then(|path| Path::new(path).file_name()?.to_str());
    matches!(call.name.as_str(), "Edit" | "Write") && name.is_some_and(|name| pending.contains(name))
}

/// In bytes.
struct Budget {
    /// For one string in a value.
    each: usize,
    left: usize,
}

impl Budget {
    fn spend(&mut self, label: &str, mut value: Value) -> Option<String> {
        shorten(&mut value, self.each);
        let line = line(label, &value);
        self.left = self.left.checked_sub(line.len())?;
        Some(line)
    }
}

/// Keeps both ends of each long string.
fn shorten(value: &mut Value, limit: usize) {
    match value {
        Value::String(text) if text.len() > limit => {
            let middle = text.floor_char_boundary(limit / 2)..text.ceil_char_boundary(text.len() - limit / 2);
            text.replace_range(middle, CUT);
        }
        Value::Array(items) => items.iter_mut().for_each(|item| shorten(item, limit)),
        Value::Object(keys) => keys.values_mut().for_each(|item| shorten(item, limit)),
        _ => {}
    }
}

/// Also spells out what JSON leaves as it is but could pass for a line break or a tag, or cannot be seen.
fn line(label: &str, value: &Value) -> String {
    let mut line = format!("{label} ");
    for c in value.to_string().chars() {
        let hidden = matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{e0000}'..='\u{e01ef}');
        if c == '<' || c.is_control() || hidden {
            line.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        } else {
            line.push(c);
        }
    }
    line + "\n"
}
