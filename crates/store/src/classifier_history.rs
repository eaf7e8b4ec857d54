//! The part of a transcript that the built-in classifier may know.

use holdpoint_protocol::{Body, Entry, Result, ToolCard};
use rusqlite::{Connection, OptionalExtension};

use super::entries::{SELECT, from_row};
use super::pages::PROMPTS;
use super::{Key, Store, session_values};

/// This many of the newest calls are searched for the user's answers and for calls that are no reads.
const SEARCHED_CALLS: u32 = 2000;
const NEWEST_CALLS: u32 = 20;
/// The reply that a message answers is among this many entries before it.
const REPLY_DISTANCE: u32 = 20;

impl Store {
    /// Returns these entries, oldest first, without their images and outputs:
    /// - the user's first message and their latest `limit`, each with the reply that it answers;
    /// - the latest `limit` calls that the user answered or ran, the latest `limit` that are no reads, and the newest few.
    pub fn history(&self, session: &str, limit: u32) -> Result<Vec<Entry>> {
        self.read_in(session, |db, key| {
            let (first, last) = key.rows();
            let read_tools = ToolCard::READ_TOOLS.map(|name| format!("'{name}'")).join(", ");
            let mut entries = db
                .prepare_cached(&format!(
                    "WITH calls AS MATERIALIZED (
                        SELECT id, body ->> '$.call.name' AS tool, body ->> 'decidedBy' AS decider FROM entries
                        WHERE id BETWEEN ?3 AND ?4 AND call IS NOT NULL AND json_valid(body)
                        ORDER BY id DESC LIMIT {SEARCHED_CALLS})
                    {SELECT} WHERE id IN (
                        SELECT * FROM (SELECT id {PROMPTS} ORDER BY id LIMIT 1)
                        UNION SELECT * FROM (SELECT id {PROMPTS} ORDER BY id DESC LIMIT ?2)
                        UNION SELECT * FROM (SELECT id FROM calls ORDER BY id DESC LIMIT min(?2, {NEWEST_CALLS}))
                        UNION SELECT * FROM (SELECT id FROM calls WHERE decider = 'user' ORDER BY id DESC LIMIT ?2)
                        UNION SELECT * FROM (SELECT id FROM calls
                            WHERE tool NOT IN ({read_tools}) AND NOT (tool = 'Bash' AND decider IS 'no_check')
                            ORDER BY id DESC LIMIT ?2))
                    ORDER BY id"
                ))?
                .query_map((key.0, limit, first, last), |row| {
                    let mut entry = from_row(row)?;
                    match &mut entry.body {
                        Body::User(message) => message.images.clear(),
                        Body::Tool(card) => card.set_output(""),
                        _ => {}
                    }
                    Ok(entry)
                })?
                .collect::<rusqlite::Result<Vec<_>>>()?;
            let mut replies = Vec::new();
            for entry in &entries {
                if let Body::User(message) = &entry.body
                    && !was_typed_ahead(db, session, &message.id)?
                {
                    replies.extend(reply_before(db, key, entry.seq)?);
                }
            }
            entries.extend(replies);
            entries.sort_by_key(|entry| entry.seq);
            Ok(entries)
        })
    }

    /// Keeps what was measured when the session began. A fork gets a copy.
    pub fn keep_session_start(&self, session: &str, start: &impl serde::Serialize) -> Result<()> {
        self.set_session_value(session, "history:start", start)
    }

    pub fn session_start<T: serde::de::DeserializeOwned>(&self, session: &str) -> Result<Option<T>> {
        self.session_value(session, "history:start")
    }
}

/// Finds the model's last words before a message, unless a call of the model's or another message came after them.
fn reply_before(db: &Connection, key: Key, seq: u32) -> rusqlite::Result<Option<Entry>> {
    let mut query = db.prepare_cached(&format!(
        "{SELECT} WHERE session = ? AND parent IS NULL AND id < ? ORDER BY id DESC LIMIT {REPLY_DISTANCE}"
    ))?;
    for entry in query.query_map((key.0, key.row(seq)), from_row)? {
        let entry = entry?;
        match &entry.body {
            Body::Assistant { .. } => return Ok(Some(entry)),
            Body::Tool(card) if card.is_own_command() => {}
            Body::Tool(_) | Body::User(_) => break,
            _ => {}
        }
    }
    Ok(None)
}

fn typed_ahead_key(session: &str, message: &str) -> String {
    session_values::key(session, &format!("history:typed-ahead:{message}"))
}

/// A message that is queued during a turn was typed before that turn's last reply, so it cannot be a yes to it.
pub(super) fn note_if_typed_ahead(db: &Connection, session: &str, message: &str) -> rusqlite::Result<()> {
    db.prepare_cached(
        "REPLACE INTO remembered SELECT ?, 'true' FROM sessions WHERE id = ? AND session ->> 'inTurn'",
    )?
    .execute((typed_ahead_key(session, message), session))
    .map(drop)
}

fn was_typed_ahead(db: &Connection, session: &str, message: &str) -> rusqlite::Result<bool> {
    let mut query = db.prepare_cached("SELECT 1 FROM remembered WHERE key = ?")?;
    Ok(query.query_row([typed_ahead_key(session, message)], |_| Ok(())).optional()?.is_some())
}
