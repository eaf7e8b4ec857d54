//! Opens the database file: creates it, migrates it, or sets a damaged one aside.

use std::path::{Path, PathBuf};
use std::{fs, io};

use holdpoint_protocol::{Problem, Result};
use holdpoint_settings::Home;
use jiff::Timestamp;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ffi};
use rusqlite_migration::{M, Migrations};

use super::database::{Database, check_request, configure, connect};
use super::{failure, lock_wait};

pub(super) const NAME: &str = "holdpoint.db";
const MIGRATIONS: &[M] = &[
    M::up(concat!(include_str!("schema.sql"), include_str!("ledger.sql"))),
    M::up(include_str!("version-2.sql")),
];

/// How SQLite keeps a change until it is in the database.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Journal {
    /// Reads and writes do not wait for each other. All processes must share one machine's memory.
    WriteAhead,
    /// It needs only file locks, so it also works on a network disk.
    Rollback,
}

impl Journal {
    pub fn for_folder(folder: &Path) -> Self {
        if holdpoint_platform::is_on_network_disk(folder) { Self::Rollback } else { Self::WriteAhead }
    }
}

pub(super) fn open(folder: &Path, journal: Journal) -> Result<(Database, Option<Problem>)> {
    let path = folder.join(NAME);
    let io_problem = |error| failure::explain_io(folder, &error);
    let sql_problem = |error| failure::explain(&path, &error);

    Home::create_dir(folder).map_err(io_problem)?;
    // Every process shares this lock. One that gets it alone can create or replace the file undisturbed.
    let in_use = Home::open_file(&with_suffix(&path, ".lock")).map_err(io_problem)?;
    let alone = in_use.try_lock().is_ok();
    if !alone {
        in_use.lock_shared().map_err(io_problem)?;
    }

    let mut set_aside = None;
    let (version, inspected) = match inspect(&path) {
        Err(error) if alone && failure::is_damage(&error) => {
            set_aside = Some(failure::set_aside(&move_aside(&path).map_err(io_problem)?));
            (0, None)
        }
        inspected => inspected.map_err(sql_problem)?,
    };
    if version > MIGRATIONS.len() {
        return Err(failure::from_later_version(&path));
    }
    let _ = fs::remove_file(check_request(&path));
    // On the file server the disk is local, but whoever has the database open may be on another machine.
    let journal = Some(journal).filter(|journal| *journal == Journal::Rollback || alone || version == 0);
    let writer = prepare(&path, inspected, version, journal).inspect_err(|_| {
        // The next start would take an empty file for a database that was cut short.
        if alone && is_empty(&path) {
            let _ = fs::remove_file(&path);
        }
    })?;
    if alone {
        in_use.unlock().and_then(|()| in_use.lock_shared()).map_err(io_problem)?;
    }
    Ok((Database::new(path, writer, in_use).map_err(io_problem)?, set_aside))
}

/// Creates or migrates the database, and gives the connection that writes to it. With no `journal`, it keeps its own.
fn prepare(
    path: &Path,
    inspected: Option<Connection>,
    version: usize,
    journal: Option<Journal>,
) -> Result<Connection> {
    let io_problem = |error| failure::explain_io(path.parent().unwrap_or(path), &error);
    let sql_problem = |error| failure::explain(path, &error);
    if !path.exists() {
        // SQLite gives its journal files the permissions of this one.
        Home::open_file(path).map_err(io_problem)?;
    }
    let mut writer = inspected.map_or_else(|| connect(path), configure).map_err(sql_problem)?;
    writer.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false).map_err(sql_problem)?;
    if let Some(journal) = journal {
        let mode = if journal == Journal::WriteAhead { "WAL" } else { "DELETE" };
        writer.pragma_update(None, "journal_mode", mode).map_err(sql_problem)?;
    }
    if version < MIGRATIONS.len() {
        Migrations::from_slice(MIGRATIONS).to_latest(&mut writer).map_err(|error| match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => sql_problem(err),
            other => io_problem(io::Error::other(other.to_string())),
        })?;
    }
    Ok(writer)
}

/// SQLite would take such a file for a new database, and delete its journal. It does so with one byte too.
fn is_empty(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() <= 1)
}

/// Gives the schema's version and the connection that has read it, or the damage found. It changes nothing.
fn inspect(path: &Path) -> rusqlite::Result<(usize, Option<Connection>)> {
    if !path.exists() {
        return Ok((0, None));
    }
    let damage = rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_CORRUPT), None);
    if is_empty(path) {
        return Err(damage);
    }
    let mut db = Connection::open(path)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    db.busy_handler(Some(lock_wait::patiently))?;
    let version = db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize;
    if version > MIGRATIONS.len() {
        return Ok((version, None));
    }
    let sound = if version == 0 {
        db.query_row("SELECT count(*) = 0 FROM sqlite_schema", [], |row| row.get(0))?
    } else if check_request(path).exists() {
        db.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))? == "ok"
    } else {
        db.query_row("SELECT count(*) FROM sessions NOT INDEXED", [], |_| Ok(true))?
    };
    if sound { Ok((version, Some(db))) } else { Err(damage) }
}

fn move_aside(path: &Path) -> io::Result<PathBuf> {
    let date = Timestamp::now().strftime("%Y-%m-%d");
    let random = uuid::Uuid::new_v4().as_fields().0;
    let kept = with_suffix(path, &format!(".damaged-{date}-{random:08x}"));
    for suffix in ["-wal", "-shm", "-journal", ""] {
        if with_suffix(path, suffix).exists() {
            fs::rename(with_suffix(path, suffix), with_suffix(&kept, suffix))?;
        }
    }
    Ok(kept)
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
