//! Every action that a session of Holdpoint's has taken or been refused.

use std::collections::HashMap;

use holdpoint_protocol::audit::Action;
use holdpoint_protocol::{Body, Result, Session};
use jiff::Timestamp;
use rusqlite::OptionalExtension;

use super::entries::{SELECT, from_row};
use super::{Json, Key, Store};

/// A fork's copy of an action has the original's time and call, and a later id.
const ACTIONS: &str = "SELECT min(id) AS first FROM entries
    WHERE call IS NOT NULL AND line IS NULL AND at >= ? GROUP BY at, call ORDER BY at, first";
const ACTIONS_AT_ONCE: usize = 100;

impl Store {
    /// Passes each action to `take`, oldest first, until it returns false. Rehearsals and turns from the terminal are
    /// left out.
    pub fn each_action(&self, since: Timestamp, mut take: impl FnMut(Action) -> bool) -> Result<()> {
        let (sessions, ids) = self.read(|db| {
            let mut sessions = db.prepare("SELECT key, session FROM sessions")?;
            let sessions = sessions.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?;
            let sessions: HashMap<i64, Json<Session>> = sessions.flatten().collect();
            let mut ids = db.prepare(ACTIONS)?;
            let ids = ids.query_map([since.as_millisecond()], |row| row.get(0))?;
            Ok((sessions, ids.collect::<rusqlite::Result<Vec<i64>>>()?))
        })?;
        // `take` may wait for a pager, and on a network disk an open read holds up every write.
        for ids in ids.chunks(ACTIONS_AT_ONCE) {
            let entries = self.read(|db| {
                let mut one = db.prepare_cached(&format!("{SELECT} WHERE id = ?"))?;
                let entries = ids.iter().map(|id| one.query_row([id], from_row).optional());
                entries.collect::<rusqlite::Result<Vec<_>>>()
            })?;
            for (id, entry) in ids.iter().zip(entries) {
                if let Some(entry) = entry
                    && let (Some(Json(session)), Body::Tool(card)) =
                        (sessions.get(&Key::split(*id).0.0), &entry.body)
                    && session.rehearsal.is_none()
                    && !take(Action::new(session, &entry, card))
                {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
