//! What the user is told when the database cannot be used.

use std::fmt::Display;
use std::io;
use std::path::Path;

use rusqlite::{ErrorCode, ffi};

use crate::{Problem, problem};

pub(super) fn is_damage(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
}

pub(super) fn explain(database: &Path, error: &rusqlite::Error) -> Problem {
    let path = database.display();
    match error.sqlite_error_code() {
        _ if is_damage(error) => problem!(
            "database_damaged",
            "The database {path} is damaged. Close every Holdpoint and start it again: it will set the file aside and begin a new one.",
            "Die Datenbank {path} ist beschädigt. Schließe jedes Holdpoint und starte es neu: Es legt die Datei dann beiseite und beginnt eine neue."
        ),
        Some(ErrorCode::DiskFull) => full(database),
        // The journal's index could not grow.
        _ if error.sqlite_error().is_some_and(|error| error.extended_code == ffi::SQLITE_IOERR_SHMSIZE) => {
            full(database)
        }
        Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied | ErrorCode::CannotOpen) => {
            read_only(database)
        }
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => problem!(
            "database_busy",
            "Another program keeps the database {path} locked. Close that program and try again.",
            "Ein anderes Programm hält die Datenbank {path} gesperrt. Schließe es und versuche es noch einmal."
        ),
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

fn full(path: &Path) -> Problem {
    let path = path.display();
    problem!(
        "disk_full",
        "The disk that holds {path} is full. What was stored before is safe. Free some space and try again.",
        "Der Datenträger mit {path} ist voll. Bereits Gespeichertes ist sicher. Schaffe Platz und versuche es noch einmal."
    )
}

fn read_only(path: &Path) -> Problem {
    let path = path.display();
    problem!(
        "data_read_only",
        "Holdpoint may not write to {path}. Make it writable, or set HOLDPOINT_HOME to a folder that is.",
        "Holdpoint darf nicht in {path} schreiben. Erlaube das Schreiben, oder setze HOLDPOINT_HOME auf einen beschreibbaren Ordner."
    )
}

fn other(path: &Path, cause: &dyn Display) -> Problem {
    let path = path.display();
    problem!(
        "database_failed",
        "Holdpoint could not use {path}: {cause}. Check that its disk is connected and has free space, then try again.",
        "Holdpoint konnte {path} nicht verwenden: {cause}. Prüfe, ob der Datenträger verbunden ist und Platz hat, und versuche es noch einmal."
    )
}

pub(super) fn from_later_version(database: &Path) -> Problem {
    let path = database.display();
    problem!(
        "database_too_new",
        "The database {path} was written by a later Holdpoint and has been left alone. Update Holdpoint, or set HOLDPOINT_HOME to another folder.",
        "Die Datenbank {path} stammt von einem neueren Holdpoint und bleibt unverändert. Aktualisiere Holdpoint, oder setze HOLDPOINT_HOME auf einen anderen Ordner."
    )
}

pub(super) fn set_aside(kept: &Path) -> Problem {
    let path = kept.display();
    problem!(
        "database_set_aside",
        "Holdpoint's database was damaged. It is kept as {path}, and a new one was started. Sessions return from Claude Code's transcripts; drafts, pins and costs remain only in that file.",
        "Die Datenbank von Holdpoint war beschädigt. Sie liegt jetzt unter {path}, und eine neue wurde angelegt. Sitzungen kehren aus den Transkripten von Claude Code zurück; Entwürfe, Markierungen und Kosten stehen nur noch in dieser Datei."
    )
}
