//! SQLite: sessions, transcripts, search and costs. Every method blocks, briefly.

mod drafts;
mod entries;
mod failure;
mod file;
mod import;
mod ledger;
mod markdown;
mod pages;
mod search;
mod sessions;
#[cfg(test)]
mod tests;
mod words;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, OptionalExtension, ToSql, TransactionBehavior};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use pages::{Anchor, Page};
pub use search::{Excerpt, SearchHit, SearchResults};

use crate::{Problem, Result, problem};

#[derive(Clone)]
pub struct Store(Arc<Database>);

struct Database {
    path: PathBuf,
    /// Its own connection, so that a search or an export never holds up a running turn.
    reader: Mutex<Connection>,
    writer: Mutex<Connection>,
    _in_use: File,
}

impl Store {
    /// The problem, if any, names a damaged database that was set aside.
    pub fn open(data_dir: impl AsRef<Path>) -> Result<(Self, Option<Problem>)> {
        let (database, set_aside) = file::open(data_dir.as_ref())?;
        Ok((Self(Arc::new(database)), set_aside))
    }

    /// Keeps a small value that belongs to no session.
    pub fn remember(&self, key: &str, value: &impl Serialize) -> Result<()> {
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

    /// Differs from its earlier value once another process has written.
    pub(crate) fn foreign_version(&self) -> Result<i64> {
        self.transact(&self.0.writer, TransactionBehavior::Deferred, |db| {
            db.pragma_query_value(None, "data_version", |row| row.get(0))
        })
    }

    /// Runs `query` on one snapshot of the database.
    fn read<T>(&self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        self.transact(&self.0.reader, TransactionBehavior::Deferred, query)
    }

    /// Runs `change` as one transaction, after those of other threads and processes.
    fn write<T>(&self, change: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        self.transact(&self.0.writer, TransactionBehavior::Immediate, change)
    }

    /// As `read`, with the key of the session `id`.
    fn read_in<T>(&self, id: &str, query: impl FnOnce(&Connection, Key) -> rusqlite::Result<T>) -> Result<T> {
        self.read(|db| Key::of(db, id)?.map(|key| query(db, key)).transpose())?.ok_or_else(|| no_session(id))
    }

    /// As `write`, with the key of the session `id`.
    fn write_in<T>(
        &self,
        id: &str,
        change: impl FnOnce(&Connection, Key) -> rusqlite::Result<T>,
    ) -> Result<T> {
        self.write(|db| Key::of(db, id)?.map(|key| change(db, key)).transpose())?
            .ok_or_else(|| no_session(id))
    }

    fn transact<T>(
        &self,
        connection: &Mutex<Connection>,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        // A panic rolls its transaction back, so the connection stays sound.
        let mut connection = connection.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = connection.transaction_with_behavior(behavior).and_then(|transaction| {
            let output = work(&transaction)?;
            transaction.commit().map(|()| output)
        });
        outcome.map_err(|error| {
            if failure::is_damage(&error) {
                file::ask_for_check(&self.0.path);
            }
            failure::explain(&self.0.path, &error)
        })
    }
}

fn no_session(id: &str) -> Problem {
    problem!(
        "no_session",
        "There is no session {id}. It may have been deleted; choose another from the list of sessions.",
        "Es gibt keine Sitzung {id}. Vielleicht wurde sie gelöscht; wähle eine andere aus der Liste."
    )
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
