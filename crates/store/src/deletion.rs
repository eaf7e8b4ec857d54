//! Deletes a session so that its words are in none of the database's files.
//!
//! The session disappears in one short transaction. Its entries are then erased in steps, between which other
//! writers get their turn. The table `deletions` holds what is unfinished, so a crash leaves nothing behind.

use std::time::{Duration, Instant};

use holdpoint_agent::ClaudeFolders;
use holdpoint_protocol::{Result, SessionId};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::lock_wait::BUSY_TIMEOUT;
use super::{Json, Key, Store, no_session, session_values};

/// A transaction takes no further step after this long.
const TRANSACTION_TIME: Duration = Duration::from_millis(4);
const LONGEST_GAP: Duration = Duration::from_millis(100);
const ROWS_PER_STEP: u32 = 8;
const PAGES_PER_STEP: i64 = 16;
/// The index is merged at most once for this many rows.
const FEWEST_ROWS_PER_MERGE: i64 = 100;
const MOST_BYTES_TO_VACUUM: i64 = 32 << 20;
const FREE_PAGES_HOLD_TEXT: &str = "free-pages-hold-text";

/// A deleted session, with what is needed to find its files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deletion {
    pub session: SessionId,
    pub conversations: Vec<String>,
    pub claude_folders: Vec<ClaudeFolders>,
}

impl Store {
    /// Hides the session at once. [`Self::erase_deleted`] does the rest. Its costs stay in the ledger.
    pub fn delete_session(&self, id: &str, claude_folders: Vec<ClaudeFolders>) -> Result<()> {
        // With foreign keys on, this one transaction would delete all of the entries.
        let deleted = self.0.write_without_foreign_keys(|db| {
            let Some(key) = Key::of(db, id)? else { return Ok(None) };
            let conversations = db
                .prepare("UPDATE conversations SET session = NULL WHERE session = ? RETURNING id")?
                .query_map([key.0], |row| row.get(0))?
                .collect::<rusqlite::Result<Vec<String>>>()?;
            for conversation in &conversations {
                db.execute(
                    r"DELETE FROM transcripts WHERE path GLOB '*[/\]' || ? || '[./\]*'",
                    [conversation],
                )?;
            }
            let deletion = Deletion { session: id.into(), conversations, claude_folders };
            db.execute("INSERT INTO deletions VALUES (?, ?)", (key.0, Json(deletion)))?;
            db.execute("DELETE FROM sessions WHERE key = ?", [key.0]).map(Some)
        })?;
        deleted.map(drop).ok_or_else(|| no_session(id))
    }

    /// Finishes every deletion that is unfinished. It blocks for as long as that takes.
    pub fn erase_deleted(&self, mut remove_files: impl FnMut(&Deletion)) -> Result<()> {
        let _alone = self.0.lock_erasing();
        let deletions: Vec<(Key, Json<Deletion>)> = self.read(|db| {
            let mut all = db.prepare("SELECT key, deletion FROM deletions")?;
            all.query_map([], |row| Ok((Key(row.get(0)?), row.get(1)?)))?.collect()
        })?;
        if deletions.is_empty() {
            return Ok(());
        }
        deletions.iter().for_each(|(_, Json(deletion))| remove_files(deletion));
        self.overwrite_free_pages()?;
        for (key, Json(deletion)) in &deletions {
            self.erase_rows(*key, &deletion.session)?;
        }
        let keys = Vec::from_iter(deletions.iter().map(|(key, _)| *key));
        self.erase_words(&keys)?;
        self.clear_unused_space()?;
        self.0.copy_journal()?;
        self.0.empty_journal(BUSY_TIMEOUT)?;
        self.write(|db| {
            keys.iter()
                .try_for_each(|key| db.execute("DELETE FROM deletions WHERE key = ?", [key.0]).map(drop))
        })
    }

    fn erase_rows(&self, key: Key, session: &str) -> Result<()> {
        let (first, last) = key.rows();
        self.in_steps(|db| delete_some(db, "entries", "id", (first, last)))?;
        for table in ["queue", "drafts", "draft_images"] {
            self.in_steps(|db| delete_some(db, table, "session", (key.0, key.0)))?;
        }
        self.in_steps(|db| delete_some(db, "remembered", "key", session_values::keys(session)))
    }

    /// The index only marks a row as deleted, and keeps its words until the whole index has been merged.
    ///
    /// A step of a merge ends when it has written enough, however much it has skipped. So each round leaves a
    /// tenth of the index standing, which keeps the steps short when one session makes up nearly all of it.
    fn erase_words(&self, keys: &[Key]) -> Result<()> {
        const MERGE_IS_DUE: &str = "index-holds-deleted-words";
        loop {
            let rows: i64 =
                self.read(|db| db.query_row("SELECT count(*) FROM words_docsize", [], |row| row.get(0)))?;
            let mut allowed = (rows * 9 / 10).max(FEWEST_ROWS_PER_MERGE);
            for key in keys {
                self.in_steps(|db| {
                    let deleted = delete_words(db, *key, allowed.min(ROWS_PER_STEP.into()))?;
                    if deleted > 0 {
                        db.prepare_cached("INSERT OR IGNORE INTO remembered VALUES (?, 'true')")?
                            .execute([MERGE_IS_DUE])?;
                    }
                    allowed -= deleted;
                    Ok(deleted > 0)
                })?;
            }
            if self.recall::<bool>(MERGE_IS_DUE)?.is_none() {
                return Ok(());
            }
            // A merge that is under way may have copied the words already, so it is finished first.
            self.in_steps(|db| merge(db, PAGES_PER_STEP))?;
            self.write(|db| merge(db, -PAGES_PER_STEP))?;
            self.in_steps(|db| merge(db, PAGES_PER_STEP))?;
            self.forget(MERGE_IS_DUE)?;
        }
    }

    /// When SQLite rebalances a tree, the page that a row has left can keep a piece of it. Only `VACUUM` removes
    /// those. It holds up every writer, so it is left out where that would take more than a moment.
    fn clear_unused_space(&self) -> Result<()> {
        let is_due = self.write(|db| {
            let used_bytes: i64 = db.query_row(
                "SELECT (page_count - freelist_count) * page_size
                    FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
                [],
                |row| row.get(0),
            )?;
            // A script that keeps no session must not pay for it at the end of each run.
            let was_kept = db.prepare("SELECT 1 FROM deletions WHERE key NOT IN unindexed")?.exists([])?;
            Ok(was_kept && used_bytes <= MOST_BYTES_TO_VACUUM)
        })?;
        if is_due { self.0.vacuum() } else { Ok(()) }
    }

    /// Fills the pages that an earlier format freed without overwriting them, and frees them again.
    fn overwrite_free_pages(&self) -> Result<()> {
        if self.recall::<bool>(FREE_PAGES_HOLD_TEXT)?.is_none() {
            return Ok(());
        }
        self.in_steps(|db| {
            let free: i64 = db.pragma_query_value(None, "freelist_count", |row| row.get(0))?;
            let filler = " ".repeat(free.min(PAGES_PER_STEP) as usize * 4096);
            db.execute("INSERT INTO remembered VALUES ('filler:' || hex(randomblob(16)), ?)", [filler])?;
            Ok(free > 0)
        })?;
        self.in_steps(|db| delete_some(db, "remembered", "key", ("filler:", "filler:~")))?;
        self.forget(FREE_PAGES_HOLD_TEXT)
    }

    fn forget(&self, key: &str) -> Result<()> {
        self.write(|db| db.execute("DELETE FROM remembered WHERE key = ?", [key]).map(drop))
    }

    /// Repeats `step` until it returns false, in short transactions.
    fn in_steps(&self, mut step: impl FnMut(&Connection) -> rusqlite::Result<bool>) -> Result<()> {
        loop {
            let asked = Instant::now();
            let has_more = self.write(|db| {
                let began = Instant::now();
                while step(db)? {
                    if began.elapsed() > TRANSACTION_TIME {
                        return Ok(true);
                    }
                }
                Ok(false)
            })?;
            if !has_more {
                return Ok(());
            }
            // Another process only looks now and then whether it may write, so it needs a real gap.
            let gap_ends = Instant::now() + (asked.elapsed() / 2).min(LONGEST_GAP);
            self.0.copy_journal()?;
            std::thread::sleep(gap_ends.saturating_duration_since(Instant::now()));
        }
    }
}

/// Deletes a few of the rows whose `column` lies in a range. Returns whether there were any.
fn delete_some(
    db: &Connection,
    table: &str,
    column: &str,
    range: impl rusqlite::Params,
) -> rusqlite::Result<bool> {
    let some = format!("SELECT rowid FROM {table} WHERE {column} BETWEEN ? AND ? LIMIT {ROWS_PER_STEP}");
    Ok(db.prepare_cached(&format!("DELETE FROM {table} WHERE rowid IN ({some})"))?.execute(range)? > 0)
}

/// Returns how many rows it deleted.
fn delete_words(db: &Connection, key: Key, most: i64) -> rusqlite::Result<i64> {
    let (first, last) = key.rows();
    let rows = db
        .prepare_cached("SELECT id FROM words_docsize WHERE id BETWEEN ? AND ? LIMIT ?")?
        .query_map((first, last, most), |row| row.get(0))?
        .collect::<rusqlite::Result<Vec<i64>>>()?;
    let mut delete = db.prepare_cached("DELETE FROM words WHERE rowid = ?")?;
    rows.iter().try_for_each(|row| delete.execute([row]).map(drop))?;
    Ok(rows.len() as i64)
}

/// A negative number of pages begins a merge of the whole index. Returns whether there was anything to do.
fn merge(db: &Connection, pages: i64) -> rusqlite::Result<bool> {
    let before = db.total_changes();
    db.prepare_cached("INSERT INTO words (words, rank) VALUES ('merge', ?)")?.execute([pages])?;
    Ok(db.total_changes() - before >= 2)
}
