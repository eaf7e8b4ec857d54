//! Finds the sessions that hold all of some words.
//!
//! A rare word's sessions are listed from the index. A common word's are not: the most recent
//! sessions are asked for it one by one until there are enough. Neither grows with the history.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use holdpoint_protocol::history::{Excerpt, SearchHit, SearchResults};
use holdpoint_protocol::{Result, problem};
use rusqlite::{Connection, OptionalExtension};

use super::{Key, Store, entries, search_index, sessions};

const LONGEST_QUERY: usize = 1000;
/// These lengths match the schema. A shorter word matches only a whole word.
const INDEXED_PREFIXES: RangeInclusive<usize> = 3..=5;
const MOST_COMPLETIONS: usize = 32;
/// A word is common when it is in this many times more sessions than are wanted.
const COMMON: usize = 8;

struct Word {
    /// The pattern is in FTS5's syntax.
    pattern: String,
    /// The sessions that hold the word. They are not listed for a common word.
    sessions: Option<BTreeSet<Key>>,
}

impl Store {
    /// Spaces separate the words, except inside double quotes. No other character has a meaning.
    pub fn search(&self, query: &str, limit: usize) -> Result<SearchResults> {
        if query.chars().count() > LONGEST_QUERY {
            return Err(problem!(SearchTooLong, "search-too-long", longest_query = LONGEST_QUERY));
        }
        self.read(|db| {
            db.execute_batch(
                "CREATE VIRTUAL TABLE IF NOT EXISTS temp.sample
                    USING fts5 (text, tokenize = 'unicode61 remove_diacritics 2');
                 CREATE VIRTUAL TABLE IF NOT EXISTS temp.sample_words USING fts5vocab (sample, instance);",
            )?;
            let mut words = Vec::new();
            for (phrase, exact) in phrases(query) {
                words.extend(Word::look_up(db, phrase, exact, limit.saturating_mul(COMMON))?);
            }
            if words.is_empty() {
                return Ok(SearchResults::default());
            }
            let found = matching(db, &words, limit.saturating_add(1))?;
            let hits = found.iter().take(limit).filter_map(|&key| hit(db, key, &words).transpose());
            Ok(SearchResults { hits: hits.collect::<rusqlite::Result<_>>()?, more: found.len() > limit })
        })
    }
}

/// Each word or quoted phrase, and whether it was quoted.
fn phrases(query: &str) -> BTreeSet<(&str, bool)> {
    let parts: Vec<_> = query.split(['"', '“', '”', '„']).collect();
    let mut phrases = BTreeSet::new();
    for (index, part) in parts.iter().enumerate() {
        if index % 2 == 1 && index + 1 < parts.len() {
            phrases.insert((*part, true));
        } else {
            phrases.extend(part.split_whitespace().map(|word| (word, false)));
        }
    }
    phrases
}

impl Word {
    /// Returns `None` if the phrase is only punctuation.
    fn look_up(db: &Connection, phrase: &str, exact: bool, common: usize) -> rusqlite::Result<Option<Self>> {
        set_sample(db, phrase)?;
        let tokens = db
            .prepare_cached("SELECT term FROM sample_words ORDER BY offset")?
            .query_map([], |row| row.get(0))?
            .collect::<rusqlite::Result<Vec<String>>>()?;
        let Some((last, first)) = tokens.split_last() else { return Ok(None) };
        let ending_in = |last: &String| format!("\"{} {last}\"", first.join(" "));

        let length = last.chars().count();
        let (pattern, common) = if exact || length < *INDEXED_PREFIXES.start() {
            (ending_in(last), common)
        } else if INDEXED_PREFIXES.contains(&length) {
            (ending_in(last) + "*", common)
        } else if let Some(endings) = completions(db, last)? {
            (endings.iter().map(ending_in).collect::<Vec<_>>().join(" OR "), common)
        } else {
            // For a prefix without an index FTS5 reads every match at each query, so it is asked once.
            (ending_in(last) + "*", usize::MAX)
        };
        Ok(Some(Self { sessions: sessions_with(db, &pattern, common)?, pattern: format!("({pattern})") }))
    }
}

/// `prefix` and the indexed words that start with it, or none if they are too many.
fn completions(db: &Connection, prefix: &str) -> rusqlite::Result<Option<Vec<String>>> {
    let mut next = db.prepare_cached("SELECT term FROM vocabulary WHERE term >= ? LIMIT 1")?;
    let (mut found, mut last) = (Vec::new(), prefix.to_owned());
    while found.len() < MOST_COMPLETIONS {
        let from = format!("{last}\u{1}");
        found.push(last);
        // The index cuts a very long word, perhaps inside a character.
        match next.query_row([from], |row| Ok(row.get::<_, String>(0).ok())).optional()?.flatten() {
            Some(word) if word.starts_with(prefix) => last = word,
            _ => return Ok(Some(found)),
        }
    }
    Ok(None)
}

/// Returns `None` if there are more than `most` such sessions.
fn sessions_with(db: &Connection, pattern: &str, most: usize) -> rusqlite::Result<Option<BTreeSet<Key>>> {
    let mut keys = BTreeSet::new();
    let mut query = db.prepare_cached("SELECT rowid FROM words WHERE words MATCH ?")?;
    for row in query.query_map([pattern], |row| row.get(0))? {
        keys.insert(Key::split(row?).0);
        if keys.len() > most {
            return Ok(None);
        }
    }
    Ok(Some(keys))
}

fn matching(db: &Connection, words: &[Word], wanted: usize) -> rusqlite::Result<Vec<Key>> {
    const RECENT_FIRST: &str = "ORDER BY updated_at DESC, key DESC";
    let listed = words.iter().filter_map(|word| word.sessions.clone()).reduce(|all, next| &all & &next);
    let listed = listed.map(|keys| super::Json(keys.iter().map(|key| key.0).collect::<Vec<_>>()));
    let among = if listed.is_some() { "WHERE key IN (SELECT value FROM json_each(?))" } else { "" };
    let mut candidates = db.prepare_cached(&format!("SELECT key FROM sessions {among} {RECENT_FIRST}"))?;

    let mut found = Vec::new();
    'sessions: for key in candidates.query_map(rusqlite::params_from_iter(listed), |row| row.get(0))? {
        let key = Key(key?);
        for word in words.iter().filter(|word| word.sessions.is_none()) {
            if first_match(db, key, &word.pattern, 0)?.is_none() {
                continue 'sessions;
            }
        }
        found.push(key);
        if found.len() == wanted {
            break;
        }
    }
    Ok(found)
}

fn first_match(db: &Connection, key: Key, pattern: &str, from: u32) -> rusqlite::Result<Option<u32>> {
    db.prepare_cached("SELECT rowid FROM words WHERE words MATCH ? AND rowid BETWEEN ? AND ? LIMIT 1")?
        .query_row((pattern, key.row(from), key.row(u32::MAX)), |row| Ok(Key::split(row.get(0)?).1))
        .optional()
}

fn hit(db: &Connection, key: Key, words: &[Word]) -> rusqlite::Result<Option<SearchHit>> {
    let Some(session) = sessions::readable(db, key)? else { return Ok(None) };
    let joined = |operator| words.iter().map(|word| word.pattern.as_str()).collect::<Vec<_>>().join(operator);
    let seq = match first_match(db, key, &joined(" AND "), 1)? {
        None => first_match(db, key, &joined(" OR "), 1)?,
        with_every_word => with_every_word,
    };
    let entry = seq.map(|seq| entries::get(db, key, seq)).transpose()?.flatten();
    let text = entry.as_ref().map_or_else(|| session.title.clone(), |entry| search_index::of(&entry.body));
    let marked = mark_first_match(db, &text, &joined(" OR "))?;
    let at = entry.map_or(session.updated_at, |entry| entry.at);
    Ok(Some(SearchHit {
        session: holdpoint_protocol::Session::into(session),
        seq,
        at,
        excerpt: excerpt(&marked.unwrap_or_default()),
    }))
}

/// The first part of `text` that matches. FTS5 marks matches in time that grows with their square.
fn mark_first_match(db: &Connection, text: &str, pattern: &str) -> rusqlite::Result<Option<String>> {
    const STEP: usize = 4000;
    let mut mark =
        db.prepare_cached("SELECT highlight(sample, 0, char(1), char(1)) FROM sample WHERE sample MATCH ?")?;
    for start in (0..text.len()).step_by(STEP) {
        // The parts overlap, so that none cuts a match in two.
        let end = text.floor_char_boundary(start + STEP + LONGEST_QUERY);
        set_sample(db, &text[text.floor_char_boundary(start)..end])?;
        if let Some(marked) = mark.query_row([pattern], |row| row.get(0)).optional()? {
            return Ok(Some(marked));
        }
    }
    Ok(None)
}

/// Lets SQLite split and fold a text exactly as it does for the index.
fn set_sample(db: &Connection, text: &str) -> rusqlite::Result<()> {
    db.prepare_cached("REPLACE INTO sample (rowid, text) VALUES (1, ?)")?
        .execute([search_index::separated(text)])
        .map(drop)
}

/// The words around the first match.
fn excerpt(marked: &str) -> Vec<Excerpt> {
    const BYTES_BEFORE: usize = 70;
    const BYTES_AFTER: usize = 170;
    let marked =
        marked.replace(search_index::WORD_BREAK, "").split_whitespace().collect::<Vec<_>>().join(" ");
    let (before, after) = marked.split_at(marked.find('\u{1}').unwrap_or_default());
    let mut text = match &before[before.ceil_char_boundary(before.len().saturating_sub(BYTES_BEFORE))..] {
        whole if whole == before => whole.to_owned(),
        cut => format!("…{}", cut.split_once(' ').map_or(cut, |(_, words)| words)),
    };
    match &after[..after.floor_char_boundary(BYTES_AFTER)] {
        whole if whole == after => text += whole,
        cut => text.extend([cut.rsplit_once(' ').map_or(cut, |(words, _)| words), "…"]),
    }
    let runs = text.split('\u{1}').enumerate().filter(|(_, text)| !text.is_empty());
    runs.map(|(index, text)| Excerpt { text: text.to_owned(), matched: index % 2 == 1 }).collect()
}
