//! What the user is told when the database cannot be used.

use std::fmt::Display;
use std::io;
use std::path::Path;

use holdpoint_protocol::{Problem, problem};
use rusqlite::{ErrorCode, ffi};

pub(super) fn is_damage(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
}

pub(super) fn explain(database: &Path, error: &rusqlite::Error) -> Problem {
    let path = database.display();
    match error.sqlite_error_code() {
        _ if is_damage(error) => problem!(DatabaseDamaged, "database-damaged", path),
        Some(ErrorCode::DiskFull) => full(database),
        // The journal's index could not grow.
        _ if error.sqlite_error().is_some_and(|error| error.extended_code == ffi::SQLITE_IOERR_SHMSIZE) => {
            full(database)
        }
        Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied | ErrorCode::CannotOpen) => {
            read_only(database)
        }
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => busy(database),
        _ => other(database, error),
    }
}

pub(super) fn explain_io(path: &Path, error: &io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => full(path),
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => read_only(path),
        _ => other(path, error),
    }
}

pub(super) fn busy(database: &Path) -> Problem {
    let path = database.display();
    problem!(DatabaseBusy, "database-busy", path)
}

pub(super) fn gone(database: &Path) -> Problem {
    let path = database.display();
    problem!(DataGone, "data-gone", path)
}

fn full(path: &Path) -> Problem {
    let path = path.display();
    problem!(DiskFull, "disk-full", path)
}

fn read_only(path: &Path) -> Problem {
    let path = path.display();
    problem!(DataReadOnly, "data-read-only", path)
}

fn other(path: &Path, cause: &dyn Display) -> Problem {
    let path = path.display();
    problem!(DatabaseFailed, "database-failed", path, cause)
}

pub(super) fn from_later_version(database: &Path) -> Problem {
    let path = database.display();
    problem!(DatabaseTooNew, "database-too-new", path)
}

pub(super) fn set_aside(kept: &Path) -> Problem {
    let path = kept.display();
    problem!(DatabaseSetAside, "database-set-aside", path)
}
