//! SQLite: sessions, transcripts, search and costs.
//!
//! A method returns once its work is done. Meanwhile the async runtime goes on with its other tasks.

mod audit;
mod classifier_history;
mod database;
mod deletion;
mod drafts;
mod entries;
mod failure;
mod file;
mod import;
mod ledger;
mod lock_wait;
mod markdown;
mod pages;
mod search;
mod search_index;
mod session_values;
mod sessions;
mod tally;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use database::Database;
pub use deletion::Deletion;
use holdpoint_protocol::{Problem, Result, problem};
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, OptionalExtension, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use tally::{Account, Tally, UsageRow, today};

#[derive(Clone)]
pub struct Store(Arc<Database>);

impl Store {
    /// The problem, if any, names a damaged database that was set aside.
    pub fn open(data_dir: impl AsRef<Path>) -> Result<(Self, Option<Problem>)> {
        Self::open_with(data_dir.as_ref(), file::Journal::for_folder(data_dir.as_ref()))
    }

    fn open_with(data_dir: &Path, journal: file::Journal) -> Result<(Self, Option<Problem>)> {
        let (database, set_aside) = file::open(data_dir, journal)?;
        Ok((Self(Arc::new(database)), set_aside))
    }

    /// Keeps a small value that belongs to no session.
    pub fn remember(&self, key: &str, value: &impl Serialize) -> Result<()> {
        let value = serde_json::json!(value);
        self.write(|db| db.execute("REPLACE INTO remembered VALUES (?, ?)", (key, Json(value))).map(drop))
    }

    /// A value whose shape has changed since counts as forgotten.
    pub fn recall<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let value = self.read(|db| {
            db.query_row("SELECT value FROM remembered WHERE key = ?", [key], |row| Ok(row.get(0).ok()))
                .optional()
        })?;
        Ok(value.flatten().map(|Json(value)| value))
    }

    /// Fails once the database's files have been deleted, moved or replaced, as every other method then does.
    pub fn check_in_place(&self) -> Result<()> {
        self.0.check_in_place()
    }

    /// Returns a number that differs from its earlier value once another process has written.
    pub fn foreign_version(&self) -> Result<i64> {
        self.0.foreign_version()
    }

    /// Does now what would delay the first write and the first read. A failure shows when those are made.
    pub fn prepare_to_write(&self) {
        // The first change makes the journal, and waits for the disk to hold it.
        let _ = self.write(|db| {
            let version: u32 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
            db.pragma_update(None, "user_version", version)
        });
        let _ = self.read(|db| Key::of(db, ""));
        today();
    }

    /// Does now what closing the database would do later, unless that means waiting for a reader.
    pub fn prepare_to_close(&self) {
        let _ = self.0.empty_journal(Duration::ZERO);
    }

    /// Runs `query` on one snapshot of the database.
    fn read<T>(&self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        self.0.read(query)
    }

    /// Runs `change` as one transaction, after those of other threads and processes.
    fn write<T>(&self, change: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        self.0.write(change)
    }

    /// This is like `read`, with the key of the session `id`.
    fn read_in<T>(&self, id: &str, query: impl FnOnce(&Connection, Key) -> rusqlite::Result<T>) -> Result<T> {
        self.read(|db| Key::of(db, id)?.map(|key| query(db, key)).transpose())?.ok_or_else(|| no_session(id))
    }

    /// This is like `write`, with the key of the session `id`.
    fn write_in<T>(
        &self,
        id: &str,
        change: impl FnOnce(&Connection, Key) -> rusqlite::Result<T>,
    ) -> Result<T> {
        self.write(|db| Key::of(db, id)?.map(|key| change(db, key)).transpose())?
            .ok_or_else(|| no_session(id))
    }
}

fn no_session(id: &str) -> Problem {
    problem!(NoSession, "no-session", id)
}

/// A session's number in the database. Its entries' row ids are one range that starts from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key(i64);

impl Key {
    fn of(db: &Connection, session: &str) -> rusqlite::Result<Option<Self>> {
        db.prepare_cached("SELECT key FROM sessions WHERE id = ?")?
            .query_row([session], |row| row.get(0).map(Self))
            .optional()
    }

    fn row(self, seq: u32) -> i64 {
        self.0 << 32 | i64::from(seq)
    }

    /// The first and the last row id that the session can have.
    fn rows(self) -> (i64, i64) {
        (self.row(0), self.row(u32::MAX))
    }

    fn split(row: i64) -> (Self, u32) {
        (Self(row >> 32), row as u32)
    }
}

/// A column that holds JSON.
struct Json<T>(T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        let json = serde_json::to_string(&self.0);
        json.map(Into::into).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_slice(value.as_bytes()?).map(Self).map_err(FromSqlError::other)
    }
}
