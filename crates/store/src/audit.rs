//! Every action that a session of Holdpoint's has taken or been refused.

use std::collections::HashMap;

use holdpoint_protocol::audit::Action;
use holdpoint_protocol::{Body, Result, Session};
use jiff::Timestamp;

use super::entries::{SELECT, from_row};
use super::{Json, Key, Store};

/// A fork's copy of an action has the original's time and call, and a later id.
const ACTIONS: &str = "SELECT min(id) AS first FROM entries
    WHERE call IS NOT NULL AND line IS NULL AND at >= ? GROUP BY at, call ORDER BY at, first";

impl Store {
    /// Oldest first, until `take` returns false. Rehearsals and turns from the terminal are left out.
    pub fn each_action(&self, since: Timestamp, mut take: impl FnMut(Action) -> bool) -> Result<()> {
        self.read(|db| {
            let mut sessions = db.prepare("SELECT key, session FROM sessions")?;
            let sessions = sessions.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?;
            let sessions: HashMap<i64, Json<Session>> = sessions.flatten().collect();
            let mut one = db.prepare(&format!("{SELECT} WHERE id = ?"))?;
            for id in db.prepare(ACTIONS)?.query_map([since.as_millisecond()], |row| row.get(0))? {
                let id = id?;
                let entry = one.query_row([id], from_row)?;
                if let (Some(Json(session)), Body::Tool(card)) =
                    (sessions.get(&Key::split(id).0.0), &entry.body)
                    && session.rehearsal.is_none()
                    && !take(Action::new(session, &entry, card))
                {
                    break;
                }
            }
            Ok(())
        })
    }
}
