//! The list of sessions.

use holdpoint_protocol::{Result, Session};
use rusqlite::{Connection, OptionalExtension};

use super::{Json, Key, Store, search_index};

const BY_RECENCY: &str = "SELECT session FROM sessions ORDER BY updated_at DESC, key DESC";

impl Store {
    pub fn insert_session(&self, session: &Session) -> Result<()> {
        self.write(|db| insert(db, session).map(drop))
    }

    pub fn session(&self, id: &str) -> Result<Session> {
        self.read_in(id, get)
    }

    /// Finds a session by its own id, or by any id that its conversation has had.
    pub fn session_by_conversation(&self, id: &str) -> Result<Option<Session>> {
        self.read(|db| owner(db, id)?.flatten().map(|key| get(db, key)).transpose())
    }

    /// Returns the sessions with the most recently used first. One unreadable row does not hide the others.
    pub fn sessions(&self) -> Result<Vec<Session>> {
        self.read(|db| {
            db.prepare_cached(BY_RECENCY)?
                .query_map([], |row| Ok(row.get(0).ok().map(|Json(session)| session)))?
                .filter_map(Result::transpose)
                .collect()
        })
    }

    /// The most recently used one that is neither archived nor a script's.
    pub fn latest_session(&self) -> Result<Option<Session>> {
        self.read(|db| {
            db.prepare_cached(BY_RECENCY)?
                .query_map([], |row| Ok(row.get(0).ok().map(|Json::<Session>(session)| session)))?
                .filter_map(Result::transpose)
                .find(|read| !matches!(read, Ok(session) if session.archived || session.is_scripted))
                .transpose()
        })
    }

    /// `change` runs inside the transaction, so it must not use the store. It sets `updated_at` itself.
    pub fn update_session(&self, id: &str, change: impl FnOnce(&mut Session)) -> Result<Session> {
        self.write_in(id, |db, key| update(db, key, change))
    }

    /// Leaves what this process adds to the session out of the search index, which makes it cheap to delete.
    pub fn leave_unindexed(&self, id: &str) -> Result<()> {
        self.write_in(id, |db, key| {
            db.execute("INSERT OR IGNORE INTO unindexed VALUES (?)", [key.0]).map(drop)
        })
    }

    /// Whether the conversation's session has had a message through Holdpoint.
    pub fn was_hosted(&self, conversation: &str) -> Result<bool> {
        self.read(|db| {
            db.prepare_cached(
                "SELECT 1 FROM entries INDEXED BY prompt_entries WHERE prompt IS NOT NULL AND line IS NULL
                    AND session = (SELECT session FROM conversations WHERE id = ?)",
            )?
            .exists([conversation])
        })
    }

    /// Every id under which Claude Code has kept the session's transcript.
    pub fn conversations(&self, id: &str) -> Result<Vec<String>> {
        self.read_in(id, |db, key| {
            db.prepare_cached("SELECT id FROM conversations WHERE session = ?")?
                .query_map([key.0], |row| row.get(0))?
                .collect()
        })
    }
}

pub(super) fn get(db: &Connection, key: Key) -> rusqlite::Result<Session> {
    db.prepare_cached("SELECT session FROM sessions WHERE key = ?")?
        .query_row([key.0], |row| row.get(0).map(|Json(session)| session))
}

pub(super) fn readable(db: &Connection, key: Key) -> rusqlite::Result<Option<Session>> {
    match get(db, key) {
        Err(rusqlite::Error::FromSqlConversionFailure(..)) => Ok(None),
        session => session.map(Some),
    }
}

/// Returns the conversation's session, or `Some(None)` if that was deleted.
pub(super) fn owner(db: &Connection, conversation: &str) -> rusqlite::Result<Option<Option<Key>>> {
    db.prepare_cached("SELECT session FROM conversations WHERE id = ?")?
        .query_row([conversation], |row| Ok(row.get::<_, Option<i64>>(0)?.map(Key)))
        .optional()
}

pub(super) fn insert(db: &Connection, session: &Session) -> rusqlite::Result<Key> {
    let key = db
        .prepare_cached("INSERT INTO sessions (id, updated_at, session) VALUES (?, ?, ?)")?
        .insert((session.id.as_str(), session.updated_at.as_millisecond(), Json(session)))
        .map(Key)?;
    for conversation in [session.id.as_str()].into_iter().chain(session.conversation.as_deref()) {
        claim(db, key, conversation)?;
    }
    search_index::add(db, key.row(0), &session.title)?;
    Ok(key)
}

pub(super) fn update(
    db: &Connection,
    key: Key,
    change: impl FnOnce(&mut Session),
) -> rusqlite::Result<Session> {
    let before = get(db, key)?;
    let mut session = before.clone();
    change(&mut session);
    if session == before {
        return Ok(session);
    }
    db.prepare_cached("UPDATE sessions SET updated_at = ?, session = ? WHERE key = ?")?.execute((
        session.updated_at.as_millisecond(),
        Json(&session),
        key.0,
    ))?;
    if let Some(conversation) = &session.conversation
        && session.conversation != before.conversation
    {
        claim(db, key, conversation)?;
    }
    if session.title != before.title {
        search_index::replace(db, key.row(0), &session.title)?;
    }
    Ok(session)
}

fn claim(db: &Connection, key: Key, conversation: &str) -> rusqlite::Result<()> {
    db.prepare_cached("REPLACE INTO conversations VALUES (?, ?)")?.execute((conversation, key.0)).map(drop)
}
