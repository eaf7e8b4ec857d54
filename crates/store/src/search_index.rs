//! Writes the full-text search index, and chooses the text of an entry that goes into it.

use holdpoint_protocol::Body;
use rusqlite::Connection;
use serde_json::Value;

/// Ends a word for the index, and is invisible.
pub(super) const WORD_BREAK: char = '\u{200b}';

/// At most this much of one entry is indexed, because other writers wait meanwhile.
const MOST_BYTES: usize = 2 << 20;

pub(super) fn add(db: &Connection, row: i64, text: &str) -> rusqlite::Result<()> {
    let is_unindexed = db.prepare_cached("SELECT 1 FROM unindexed WHERE session = ? >> 32")?.exists([row])?;
    if !text.is_empty() && !is_unindexed {
        db.prepare_cached("INSERT INTO words (rowid, text) VALUES (?, ?)")?
            .execute((row, separated(text)))?;
    }
    Ok(())
}

pub(super) fn replace(db: &Connection, row: i64, text: &str) -> rusqlite::Result<()> {
    db.prepare_cached("DELETE FROM words WHERE rowid = ?")?.execute([row])?;
    add(db, row, text)
}

/// The text by which an entry is found.
pub(super) fn of(body: &Body) -> String {
    let mut text = match body {
        Body::User(message) => message.text.clone(),
        Body::Assistant { text } | Body::Thinking { text } => text.clone(),
        Body::Tool(card) => {
            let mut text = String::new();
            push_strings(&card.call.input, &mut text);
            text + &card.output
        }
        Body::Setup(card) => format!("{}\n{}", card.command, card.output),
        Body::Compacted { .. } | Body::Note { .. } | Body::Problem(_) => String::new(),
    };
    text.truncate(text.floor_char_boundary(MOST_BYTES));
    without_colours(text)
}

/// Removes a terminal's escape sequences. One that never ends takes only its line with it.
pub(super) fn without_colours(text: String) -> String {
    if !text.contains('\u{1b}') {
        return text;
    }
    text.split('\n').map(|line| anstream::adapter::strip_str(line).to_string()).collect::<Vec<_>>().join("\n")
}

fn push_strings(value: &Value, text: &mut String) {
    match value {
        Value::String(string) => text.extend([string, "\n"]),
        Value::Array(items) => items.iter().for_each(|item| push_strings(item, text)),
        Value::Object(fields) => fields.values().for_each(|field| push_strings(field, text)),
        _ => {}
    }
}

/// Makes a word of each character of the scripts that are written without spaces, and of each
/// symbol, because SQLite takes those newer than its Unicode tables for letters.
pub(super) fn separated(text: &str) -> String {
    let mut separated = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{e00}'..='\u{eff}'
            | '\u{2190}'..='\u{2bff}'
            | '\u{3040}'..='\u{9fff}'
            | '\u{ac00}'..='\u{d7af}'
            | '\u{1f000}'..='\u{3ffff}' => separated.extend([WORD_BREAK, character, WORD_BREAK]),
            // Excerpts mark their matches with control characters.
            _ if character.is_control() => separated.push(' '),
            _ => separated.push(character),
        }
    }
    separated
}
