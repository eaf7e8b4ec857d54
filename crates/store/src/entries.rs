//! Writes transcripts.

use holdpoint_protocol::{Body, Entry, Phrase, Problem, Result, SessionId, text};
use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, OptionalExtension, Row};
use serde::{Deserialize, Serialize};

use super::{Json, Key, Store, no_session, search_index};

/// Until then, an imported call with no result may still be running in the terminal.
pub(super) const ABANDONED_AFTER: SignedDuration = SignedDuration::from_hours(1);

/// The start of every query whose rows [`from_row`] reads.
pub(super) const SELECT: &str = "SELECT id, at, parent, body,
    (SELECT group_concat(text, '' ORDER BY position) FROM streamed WHERE entry = id) FROM entries";

impl Store {
    pub fn add_entry(&self, session: &str, parent: Option<&str>, body: Body) -> Result<Entry> {
        self.write_in(session, |db, key| insert(db, key, Timestamp::now(), parent, body, None))
    }

    /// Replaces the body of the entry with this `seq`, and whatever was appended to it.
    pub fn replace_entry(&self, session: &str, entry: &Entry) -> Result<()> {
        self.write_in(session, |db, key| replace(db, key, entry))
    }

    /// Appends to an assistant or thinking entry, at a cost that does not grow with the entry.
    /// The text can be searched once the entry is replaced or its session settled.
    pub fn append_text(&self, session: &str, seq: u32, text: &str) -> Result<()> {
        self.write_in(session, |db, key| {
            db.prepare_cached("INSERT INTO streamed (entry, text) VALUES (?, ?)")?
                .execute((key.row(seq), text))
                .map(drop)
        })
    }

    /// Ends the tool cards and streams that a process left open, and returns those entries.
    pub fn settle(&self, session: &str) -> Result<Vec<Entry>> {
        self.settle_except(session, None)
    }

    /// This is like [`Self::settle`], except that it leaves one entry that is still at work.
    pub fn settle_except(&self, session: &str, at_work: Option<u32>) -> Result<Vec<Entry>> {
        self.write_in(session, |db, key| {
            let (first, last) = key.rows();
            let mut open = db
                .prepare_cached(&format!(
                    "{SELECT} WHERE id IN (SELECT id FROM entries INDEXED BY open_entries WHERE session = ? AND open
                        UNION SELECT entry FROM streamed WHERE entry BETWEEN ? AND ?) ORDER BY id"
                ))?
                .query_map((key.0, first, last), from_row)?
                .collect::<rusqlite::Result<Vec<_>>>()?;
            open.retain(|entry| Some(entry.seq) != at_work);
            open.iter_mut().try_for_each(|entry| close(db, key, entry))?;
            Ok(open)
        })
    }

    /// The sessions with something to settle, which includes those that are at work right now.
    pub fn unsettled_sessions(&self) -> Result<Vec<SessionId>> {
        self.read(|db| {
            db.prepare(
                "SELECT id FROM sessions WHERE key IN
                    (SELECT session FROM entries INDEXED BY open_entries WHERE open AND (line IS NULL OR at < ?)
                    UNION SELECT entry >> 32 FROM streamed)",
            )?
            .query_map([(Timestamp::now() - ABANDONED_AFTER).as_millisecond()], |row| row.get::<_, String>(0).map(Into::into))?
            .collect()
        })
    }

    pub fn sent_at(&self, session: &str, message: &str) -> Result<Option<Timestamp>> {
        self.read_in(session, |db, key| {
            db.prepare_cached("SELECT at FROM entries WHERE session = ? AND prompt = ?")?
                .query_row((key.0, message), |row| row.get(0).map(time))
                .optional()
        })
    }

    pub fn entry(&self, session: &str, seq: u32) -> Result<Option<Entry>> {
        self.read_in(session, |db, key| get(db, key, seq))
    }

    /// The latest card of the call with this id.
    pub fn card(&self, session: &str, call: &str) -> Result<Option<Entry>> {
        self.read_in(session, |db, key| card(db, key, call))
    }

    pub fn last_seq(&self, session: &str) -> Result<u32> {
        self.read_in(session, last_seq)
    }

    /// Whether some of the session's turns were taken in the terminal.
    pub fn has_imported_entries(&self, session: &str) -> Result<bool> {
        self.read(|db| {
            db.prepare_cached(
                "SELECT 1 FROM entries WHERE session = (SELECT key FROM sessions WHERE id = ?) AND line IS NOT NULL",
            )?
            .exists([session])
        })
    }

    /// Gives a fork the transcript so far. Calls that are still open will not end in the fork.
    pub fn copy_entries(&self, from: &str, to: &str) -> Result<()> {
        self.copy_entries_up_to(from, to, self.last_seq(from)?)
    }

    pub fn copy_entries_up_to(&self, from: &str, to: &str, last: u32) -> Result<()> {
        let source = self.read(|db| Key::of(db, from))?.ok_or_else(|| no_session(from))?;
        self.write_in(to, |db, _| super::session_values::copy_history_to_fork(db, from, to))?;
        let (mut after, last) = (source.row(0), source.row(last));
        // The entries are copied in parts, so that other sessions can write meanwhile.
        loop {
            let part = self.read(|db| {
                db.prepare_cached(&format!("{SELECT} WHERE id > ? AND id <= ? ORDER BY id LIMIT 256"))?
                    .query_map((after, last), from_row)?
                    .collect::<rusqlite::Result<Vec<_>>>()
            })?;
            let Some(end) = part.last() else { return self.settle(to).map(drop) };
            after = source.row(end.seq);
            self.write_in(to, |db, key| {
                part.into_iter().try_for_each(|entry| {
                    insert(db, key, entry.at, entry.parent.as_deref(), entry.body, None).map(drop)
                })
            })?;
        }
    }
}

fn last_seq(db: &Connection, key: Key) -> rusqlite::Result<u32> {
    let last = db
        .prepare_cached("SELECT id FROM entries WHERE id BETWEEN ? AND ? ORDER BY id DESC LIMIT 1")?
        .query_row(key.rows(), |row| row.get(0))
        .optional()?;
    Ok(last.map_or(0, |row| Key::split(row).1))
}

/// `line` names the transcript line that it is imported from.
pub(super) fn insert(
    db: &Connection,
    key: Key,
    at: Timestamp,
    parent: Option<&str>,
    body: Body,
    line: Option<&str>,
) -> rusqlite::Result<Entry> {
    let (seq, at) = (last_seq(db, key)? + 1, at.as_millisecond());
    let (call, prompt) = match &body {
        Body::Tool(card) => (Some(&card.call.id), None),
        // What a subagent is told was written by the model.
        Body::User(message) if parent.is_none() => (None, Some(message.id.as_str())),
        _ => (None, None),
    };
    db.prepare_cached("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?.execute((
        key.row(seq),
        key.0,
        parent,
        call,
        prompt,
        line,
        is_open(&body),
        at,
        stored(&body),
    ))?;
    search_index::add(db, key.row(seq), &search_index::of(&body))?;
    Ok(Entry { seq, at: time(at), parent: parent.map(str::to_owned), body })
}

pub(super) fn replace(db: &Connection, key: Key, entry: &Entry) -> rusqlite::Result<()> {
    let row = key.row(entry.seq);
    let Json(before) = db
        .prepare_cached("SELECT body FROM entries WHERE id = ?")?
        .query_row([row], |row| Ok(row.get(0).unwrap_or_else(|_| Json(unreadable()))))?;
    db.prepare_cached("UPDATE entries SET parent = ?, open = ?, body = ? WHERE id = ?")?.execute((
        &entry.parent,
        is_open(&entry.body),
        stored(&entry.body),
        row,
    ))?;
    db.prepare_cached("DELETE FROM streamed WHERE entry = ?")?.execute([row])?;
    // Most changes are to a card's state alone.
    let text = search_index::of(&entry.body);
    if text == search_index::of(&before) { Ok(()) } else { search_index::replace(db, row, &text) }
}

pub(super) fn close(db: &Connection, key: Key, entry: &mut Entry) -> rusqlite::Result<()> {
    if let Body::Tool(card) = &mut entry.body {
        card.state = card.state.abandoned();
    }
    replace(db, key, entry)
}

pub(super) fn get(db: &Connection, key: Key, seq: u32) -> rusqlite::Result<Option<Entry>> {
    db.prepare_cached(&format!("{SELECT} WHERE id = ?"))?.query_row([key.row(seq)], from_row).optional()
}

/// The latest card of the call with this id.
pub(super) fn card(db: &Connection, key: Key, call: &str) -> rusqlite::Result<Option<Entry>> {
    db.prepare_cached(&format!("{SELECT} WHERE session = ? AND call = ? ORDER BY id DESC LIMIT 1"))?
        .query_row((key.0, call), from_row)
        .optional()
}

pub(super) fn from_row(row: &Row) -> rusqlite::Result<Entry> {
    let mut body = row.get(3).map_or_else(|_| unreadable(), |Json(stored)| in_todays_words(stored));
    if let Body::Assistant { text } | Body::Thinking { text } = &mut body {
        text.extend(row.get::<_, Option<String>>(4)?);
    }
    Ok(Entry { seq: Key::split(row.get(0)?).1, at: time(row.get(1)?), parent: row.get(2)?, body })
}

/// The words of a note or a problem are kept too, for when its message has left the catalogues.
#[derive(Serialize, Deserialize)]
struct Stored<B, P> {
    #[serde(flatten)]
    body: B,
    #[serde(skip_serializing_if = "Option::is_none")]
    phrase: Option<P>,
}

fn stored(body: &Body) -> Json<Stored<&Body, &Phrase>> {
    let phrase = match body {
        Body::Note { text, .. } | Body::Problem(Problem { message: text, .. }) => text.phrase(),
        _ => None,
    };
    Json(Stored { body, phrase })
}

fn in_todays_words(Stored { mut body, phrase }: Stored<Body, Phrase>) -> Body {
    if let Body::Note { text, .. } | Body::Problem(Problem { message: text, .. }) = &mut body
        && let Some(today) = phrase.and_then(Phrase::text)
    {
        *text = today;
    }
    body
}

fn time(milliseconds: i64) -> Timestamp {
    Timestamp::from_millisecond(milliseconds).unwrap_or_default()
}

fn is_open(body: &Body) -> bool {
    matches!(body, Body::Tool(card) if card.state.abandoned() != card.state)
}

fn unreadable() -> Body {
    let text = text!("store-entry-not-read");
    Body::Note { text, warning: true }
}
