//! Brings Claude Code's transcripts into the store, and remembers how far each has been read.

mod merge;

use std::collections::BTreeSet;

use holdpoint_agent::transcript::{Position, Stamp, TranscriptFile};
use holdpoint_protocol::{Problem, Result};
use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

use self::merge::Merge;
use super::{Json, Store, sessions};

#[derive(Debug, Default)]
pub struct Imported {
    pub changed: bool,
    /// The session that got a new turn, and when that turn began.
    pub moved_on: Option<(holdpoint_protocol::SessionId, jiff::Timestamp)>,
    /// This problem concerns this file alone.
    pub problem: Option<Problem>,
    /// The file is of a subagent whose call has not been read yet.
    pub waits: bool,
}

/// How far a file has been read.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Progress {
    position: Position,
    /// The entrypoints whose current turn is Holdpoint's. None before the first prompt.
    own: Option<BTreeSet<String>>,
    /// The name that the user last gave it in the terminal.
    name: Option<String>,
    /// The title that the import made up, which a better one may replace.
    title: Option<String>,
}

impl Store {
    /// Returns the files that have changed since they were imported, in the order in which to import them.
    pub fn changed_transcripts(&self, mut files: Vec<TranscriptFile>) -> Result<Vec<TranscriptFile>> {
        files.sort();
        files.dedup();
        self.read(|db| {
            let mut is_known = db.prepare_cached("SELECT 1 FROM transcripts WHERE path = ? AND stamp = ?")?;
            let mut changed = Vec::new();
            for file in files {
                if !is_known.exists((file.path.to_string_lossy(), file.stamp()))? {
                    changed.push(file);
                }
            }
            Ok(changed)
        })
    }

    pub fn import(&self, file: &TranscriptFile) -> Result<Imported> {
        let mut imported = Imported::default();
        let parent = if file.is_subagent { file.started_by() } else { None };
        match self.read(|db| is_wanted(db, file, parent.as_deref()))? {
            None => return Ok(Imported { waits: true, ..imported }),
            Some(false) => {
                self.write(|db| save(db, file, Some(file.stamp()), &progress(db, file)?))?;
                return Ok(imported);
            }
            Some(true) => {}
        }
        loop {
            let before = self.read(|db| progress(db, file))?;
            let batch = match file.read(&before.position) {
                Ok(batch) => batch,
                Err(problem) => return Ok(Imported { problem: Some(problem), ..imported }),
            };
            let is_done = self.write(|db| {
                // Another process may have imported the same lines meanwhile.
                if progress(db, file)? != before {
                    return Ok(false);
                }
                let (is_last, parent) = (batch.is_last, parent.as_deref());
                let mut merge = Merge { db, file, parent, progress: before, imported: &mut imported };
                merge.apply(batch)?;
                save(db, file, is_last.then(|| file.stamp()), &merge.progress).map(|()| is_last)
            })?;
            if is_done {
                return Ok(imported);
            }
        }
    }
}

/// Returns `None` while that is not known. A deleted session's files are not wanted, nor those of Holdpoint's own
/// subagents.
fn is_wanted(db: &Connection, file: &TranscriptFile, parent: Option<&str>) -> rusqlite::Result<Option<bool>> {
    match (sessions::owner(db, &file.conversation)?, parent) {
        (Some(None), _) => Ok(Some(false)),
        _ if !file.is_subagent => Ok(Some(true)),
        (Some(Some(key)), Some(call)) => db
            .prepare_cached("SELECT line IS NOT NULL FROM entries WHERE session = ? AND call = ?")?
            .query_row((key.0, call), |row| row.get(0))
            .optional(),
        _ => Ok(None),
    }
}

fn progress(db: &Connection, file: &TranscriptFile) -> rusqlite::Result<Progress> {
    let saved = db
        .prepare_cached("SELECT progress FROM transcripts WHERE path = ?")?
        .query_row([file.path.to_string_lossy()], |row| Ok(row.get(0).ok()))
        .optional()?;
    Ok(saved.flatten().map(|Json(progress)| progress).unwrap_or_default())
}

fn save(
    db: &Connection,
    file: &TranscriptFile,
    stamp: Option<Stamp>,
    progress: &Progress,
) -> rusqlite::Result<()> {
    db.prepare_cached("REPLACE INTO transcripts VALUES (?, ?, ?)")?
        .execute((file.path.to_string_lossy(), stamp, Json(progress)))
        .map(drop)
}
