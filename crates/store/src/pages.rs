//! Reads transcripts, at a cost that does not grow with their length.

use std::collections::HashSet;

use holdpoint_protocol::history::{Anchor, Page, SentMessage};
use holdpoint_protocol::{Body, Entry, Problem, Result};
use rusqlite::Connection;

use super::entries::{self, SELECT, from_row};
use super::{Key, Store};

const MOST_ENTRIES: u32 = 1000;
const MOST_PROMPTS: usize = 1000;
/// A page ends with the entry that takes it past this size.
const MOST_BYTES: usize = 2 << 20;

impl Store {
    /// The entries directly below the call `parent`, or those at the top level.
    pub fn entries(&self, session: &str, parent: Option<&str>, anchor: Anchor, limit: u32) -> Result<Page> {
        let limit = limit.clamp(1, MOST_ENTRIES);
        self.read_in(session, |db, key| {
            let (cut, before, after) = match anchor {
                Anchor::Latest => (key.row(u32::MAX), limit, 0),
                Anchor::Before { seq } => (key.row(seq), limit, 0),
                Anchor::After { seq } => (key.row(seq) + 1, 0, limit),
                Anchor::Around { seq } => {
                    (key.row(ancestor(db, key, parent, seq)?), limit / 2, limit.div_ceil(2))
                }
            };
            let side = |side, count| read_side(db, (key.0, parent, cut), side, count);
            let (mut entries, more_before) = side("< ? ORDER BY id DESC", before)?;
            let (later, more_after) = side(">= ? ORDER BY id", after)?;
            entries.reverse();
            entries.extend(later);
            Ok(Page { entries, more_before, more_after })
        })
    }

    /// The texts of the user's latest messages, each once: this session's first, and then those of the 100 sessions
    /// that were used last. Each session gives up to 100. Other sessions add none past 1,000 texts or 2 MiB.
    pub fn prompts(&self, session: &str) -> Result<Vec<String>> {
        self.read_in(session, |db, key| {
            let others = db
                .prepare_cached(
                    "SELECT key FROM sessions WHERE key != ? AND CASE WHEN json_valid(session)
                        THEN session ->> '$.isScripted' IS NOT 1 AND session ->> '$.rehearsal' IS NULL END
                        ORDER BY updated_at DESC LIMIT 100",
                )?
                .query_map([key.0], |row| row.get(0).map(Key))?
                .collect::<rusqlite::Result<Vec<_>>>()?;
            let mut texts = latest_prompts(db, key)?;
            let (mut known, mut bytes) = (HashSet::<String>::from_iter(texts.clone()), 0);
            for other in others {
                for text in latest_prompts(db, other)? {
                    if bytes + text.len() <= MOST_BYTES && known.insert(text.clone()) {
                        bytes += text.len();
                        texts.push(text);
                    }
                }
                if texts.len() >= MOST_PROMPTS {
                    break;
                }
            }
            texts.truncate(MOST_PROMPTS);
            Ok(texts)
        })
    }

    /// The entries that hold this text in any case, newest first.
    pub fn find_in(&self, session: &str, text: &str, limit: usize) -> Result<Vec<u32>> {
        let wanted = text.to_lowercase();
        let holds = |entry: &Entry| {
            match &entry.body {
                Body::Note { text, .. } | Body::Problem(Problem { message: text, .. }) => {
                    [&text.en, &text.de].map(|it| &**it).concat()
                }
                body => super::search_index::of(body),
            }
            .to_lowercase()
            .contains(&wanted)
        };
        self.read_in(session, |db, key| {
            let mut query =
                db.prepare_cached(&format!("{SELECT} WHERE id BETWEEN ? AND ? ORDER BY id DESC"))?;
            let found =
                query.query_map(key.rows(), from_row)?.filter(|entry| entry.as_ref().map_or(true, holds));
            found.take(limit).map(|entry| Ok(entry?.seq)).collect()
        })
    }

    /// The user's messages, newest first, without their images and with the start of their text.
    pub fn sent_messages(&self, session: &str) -> Result<Vec<SentMessage>> {
        self.read_in(session, |db, key| {
            db.prepare_cached(&format!(
                "SELECT id, prompt, substr(body ->> 'text', 1, 200) {PROMPTS} ORDER BY id DESC"
            ))?
            .query_map([key.0], |row| {
                let (seq, id) = (Key::split(row.get(0)?).1, row.get::<_, String>(1)?.into());
                Ok(SentMessage { seq, id, start: row.get::<_, Option<String>>(2)?.unwrap_or_default() })
            })?
            .collect()
        })
    }

    /// The position of the user's latest message, or 0.
    pub fn last_sent_seq(&self, session: &str) -> Result<u32> {
        self.read_in(session, |db, key| {
            let row: Option<i64> = db
                .prepare_cached(&format!("SELECT max(id) {PROMPTS}"))?
                .query_row([key.0], |row| row.get(0))?;
            Ok(row.map_or(0, |row| Key::split(row).1))
        })
    }
}

pub(super) const PROMPTS: &str =
    "FROM entries INDEXED BY prompt_entries WHERE session = ?1 AND prompt IS NOT NULL";

fn latest_prompts(db: &Connection, key: Key) -> rusqlite::Result<Vec<String>> {
    db.prepare_cached(&format!(
        "SELECT text FROM (SELECT id, CASE WHEN json_valid(body) THEN body ->> 'text' END AS text {PROMPTS}
            ORDER BY id DESC LIMIT 100) WHERE text != '' GROUP BY text ORDER BY max(id) DESC"
    ))?
    .query_map([key.0], |row| row.get(0))?
    .collect()
}

/// Up to `count` entries on one side of a row, nearest first, and whether there are more.
fn read_side(
    db: &Connection,
    from: (i64, Option<&str>, i64),
    side: &str,
    count: u32,
) -> rusqlite::Result<(Vec<Entry>, bool)> {
    let mut query =
        db.prepare_cached(&format!("{SELECT} WHERE session = ? AND parent IS ? AND id {side}"))?;
    let mut rows = query.query(from)?;
    let (mut entries, mut bytes) = (Vec::new(), 0);
    while let Some(row) = rows.next()? {
        if entries.len() == count as usize || bytes > MOST_BYTES {
            return Ok((entries, true));
        }
        bytes += row.get_ref(3)?.as_bytes()?.len();
        entries.push(from_row(row)?);
    }
    Ok((entries, false))
}

/// The seq of the entry directly below `level` that is or holds the entry `seq`.
fn ancestor(db: &Connection, key: Key, level: Option<&str>, mut seq: u32) -> rusqlite::Result<u32> {
    let mut parent = entries::get(db, key, seq)?.and_then(|entry| entry.parent);
    while let Some(call) = parent.filter(|call| Some(call.as_str()) != level) {
        // A card comes before what it holds, so this ends.
        let Some(card) = entries::card(db, key, &call)?.filter(|card| card.seq < seq) else { break };
        (seq, parent) = (card.seq, card.parent);
    }
    Ok(seq)
}
