//! The connections: one that writes, and as many as there are reads at a time.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use holdpoint_platform::files::FileInPlace;
use holdpoint_protocol::{Problem, Result};
use holdpoint_settings::Home;
use parking_lot::{FairMutex, Mutex, MutexGuard};
use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use tokio::runtime::{Handle, RuntimeFlavor};

use super::{failure, lock_wait};

const CHECKPOINT_RETRY: Duration = Duration::from_millis(20);
const IDLE_READERS: usize = 2;

pub(super) struct Database {
    pub path: PathBuf,
    /// A read takes one for itself, so an export or a search holds up no other.
    idle_readers: Mutex<Vec<Connection>>,
    /// Changes get it in the order in which they came, so an import cannot starve a turn.
    /// A panic rolls its transaction back, so the connection stays sound.
    writer: FairMutex<Connection>,
    /// The database and its journal. SQLite would go on writing to them after they were deleted.
    files: [FileInPlace; 2],
    erasing: Mutex<()>,
    _in_use: File,
}

impl Database {
    pub fn new(path: PathBuf, writer: Connection, in_use: File) -> io::Result<Self> {
        let prepare = "CREATE TEMP TABLE unindexed (session INTEGER PRIMARY KEY)";
        writer.execute_batch(prepare).map_err(io::Error::other)?;
        let mut journal = path.clone().into_os_string();
        journal.push("-wal");
        let files = [path.clone(), journal.into()].map(FileInPlace::new);
        let (idle_readers, erasing) = Default::default();
        Ok(Self { path, writer: writer.into(), idle_readers, files, erasing, _in_use: in_use })
    }

    pub fn check_in_place(&self) -> Result<()> {
        if self.files.iter().any(FileInPlace::is_gone) { Err(failure::gone(&self.path)) } else { Ok(()) }
    }

    /// Only one thread at a time erases deleted sessions.
    pub fn lock_erasing(&self) -> MutexGuard<'_, ()> {
        self.erasing.lock()
    }

    pub fn read<T>(&self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        self.with_reader(|reader| transact(reader, TransactionBehavior::Deferred, query))
    }

    /// Copies the journal into the database and holds up no writer, as the commit that finds the journal full would.
    pub fn copy_journal(&self) -> Result<()> {
        self.with_reader(|reader| reader.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(())))
    }

    fn with_reader<T>(&self, work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>) -> Result<T> {
        self.check_in_place()?;
        let read = || {
            let idle = self.idle_readers.lock().pop();
            let mut reader = idle.map_or_else(|| connect(&self.path), Ok)?;
            let output = work(&mut reader);
            let mut idle = self.idle_readers.lock();
            idle.push(reader);
            idle.truncate(IDLE_READERS);
            output
        };
        beside_the_runtime(read).map_err(|error| self.explain(&error))
    }

    pub fn write<T>(&self, change: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        self.with_writer(|writer| transact(writer, TransactionBehavior::Immediate, change))
    }

    pub fn write_without_foreign_keys<T>(
        &self,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        self.with_writer(|writer| {
            writer.pragma_update(None, "foreign_keys", false)?;
            let output = transact(writer, TransactionBehavior::Immediate, change);
            writer.pragma_update(None, "foreign_keys", true).and(output)
        })
    }

    /// The journal holds earlier versions of pages until it is cut off, and any reader can prevent that.
    /// Waiting for readers inside SQLite would hold up all writers, so this tries again instead.
    pub fn empty_journal(&self, patience: Duration) -> Result<()> {
        let deadline = Instant::now() + patience;
        loop {
            let is_busy = self.with_writer(|writer| {
                writer.busy_timeout(Duration::ZERO)?;
                writer.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0))
            })?;
            if !is_busy {
                return Ok(());
            }
            if Instant::now() >= deadline {
                return Err(failure::busy(&self.path));
            }
            std::thread::sleep(CHECKPOINT_RETRY);
        }
    }

    pub fn vacuum(&self) -> Result<()> {
        self.with_writer(|writer| writer.execute_batch("VACUUM"))
    }

    pub fn foreign_version(&self) -> Result<i64> {
        self.with_writer(|writer| writer.pragma_query_value(None, "data_version", |row| row.get(0)))
    }

    fn with_writer<T>(&self, work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>) -> Result<T> {
        self.check_in_place()?;
        let write = || {
            let mut writer = self.writer.lock();
            let output = work(&mut writer);
            // Recording a failure takes several more writes, and they must not each wait as long again.
            let is_locked = output
                .as_ref()
                .is_err_and(|error| error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy));
            writer
                .busy_handler(Some(if is_locked { lock_wait::briefly } else { lock_wait::patiently }))
                .and(output)
        };
        beside_the_runtime(write).map_err(|error| self.explain(&error))
    }

    fn explain(&self, error: &rusqlite::Error) -> Problem {
        if failure::is_damage(error) {
            // If this fails, the damage is met and reported again.
            let _ = Home::open_file(&check_request(&self.path));
        }
        failure::explain(&self.path, error)
    }
}

pub(super) fn connect(path: &Path) -> rusqlite::Result<Connection> {
    configure(Connection::open(path)?)
}

pub(super) fn configure(mut db: Connection) -> rusqlite::Result<Connection> {
    db.busy_handler(Some(lock_wait::patiently))?;
    db.set_prepared_statement_cache_capacity(48);
    db.execute_batch(
        "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;
         PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 8388608;",
    )?;
    Ok(db)
}

/// A file that has the next start check the whole database, which takes too long to do at every start.
pub(super) fn check_request(database: &Path) -> PathBuf {
    database.with_added_extension("check")
}

fn transact<T>(
    connection: &mut Connection,
    behavior: TransactionBehavior,
    work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
) -> rusqlite::Result<T> {
    let transaction = connection.transaction_with_behavior(behavior)?;
    let output = work(&transaction)?;
    transaction.commit().map(|()| output)
}

/// An async worker that calls this hands its other tasks to another thread first.
fn beside_the_runtime<T>(work: impl FnOnce() -> T) -> T {
    let has_workers =
        Handle::try_current().is_ok_and(|runtime| runtime.runtime_flavor() == RuntimeFlavor::MultiThread);
    if has_workers { tokio::task::block_in_place(work) } else { work() }
}
