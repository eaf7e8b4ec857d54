//! Stores small named values for a session, which are deleted with it.

use holdpoint_protocol::Result;
use holdpoint_protocol::review::TurnSummary;
use rusqlite::Connection;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Json, Store};

/// This is more than the entries that a window holds at once.
const MOST_SUMMARIES: u32 = 1000;

pub(super) fn key(session: &str, name: &str) -> String {
    format!("of:{session}:{name}")
}

fn turn(seq: u32) -> String {
    format!("turn:{seq:010}")
}

impl Store {
    pub fn set_session_value(&self, session: &str, name: &str, value: &impl Serialize) -> Result<()> {
        let value = serde_json::json!(value);
        self.write_in(session, |db, _| {
            db.execute("REPLACE INTO remembered VALUES (?, ?)", (key(session, name), Json(value))).map(drop)
        })
    }

    pub fn session_value<T: DeserializeOwned>(&self, session: &str, name: &str) -> Result<Option<T>> {
        self.recall(&key(session, name))
    }

    pub fn store_turn_summary(&self, session: &str, summary: &TurnSummary) -> Result<()> {
        self.set_session_value(session, &turn(summary.seq), summary)
    }

    /// Returns the summaries of the turns that end at or after this entry, oldest first.
    pub fn summaries(&self, session: &str, from: u32) -> Result<Vec<TurnSummary>> {
        self.read(|db| {
            let range = (key(session, &turn(from)), key(session, &turn(u32::MAX)), MOST_SUMMARIES);
            let mut query = db.prepare_cached(
                "SELECT value FROM remembered WHERE key BETWEEN ? AND ? ORDER BY key LIMIT ?",
            )?;
            let rows = query.query_map(range, |row| row.get(0))?;
            Ok(rows.flatten().map(|Json(summary)| summary).collect())
        })
    }
}

/// The first and the last key that a session's values can have.
pub(super) fn keys(session: &str) -> (String, String) {
    (key(session, ""), key(session, "~"))
}

/// Copies to a fork the values that the built-in classifier keeps about its original's history.
pub(super) fn copy_history_to_fork(db: &Connection, from: &str, to: &str) -> rusqlite::Result<()> {
    db.execute(
        "REPLACE INTO remembered SELECT ?2 || substr(key, length(?1) + 1), value FROM remembered
            WHERE key BETWEEN ?1 AND ?1 || '~'",
        (key(from, "history:"), key(to, "history:")),
    )
    .map(drop)
}
