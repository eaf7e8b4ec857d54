//! Makes a rewind and undoes it. A rewind is a span too, which is stored before any file changes.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use holdpoint_platform::files::create_private_dir;

use crate::checkout::Checkout;
use crate::platform::Stamp;
use crate::records::{Kind, SessionCheckpoints, Span, Status};
use crate::state::{self, Change, Reason, State};

/// Claude Code has rewound its files by this time, so a later change is the user's. In nanoseconds.
const CLAUDE_REWIND_TIME: i64 = 30_000_000_000;

impl SessionCheckpoints {
    /// Stores all that undoes these changes of a plan, and changes no file yet.
    pub fn prepare_rewind(&self, checkout: &Checkout, id: &str, changes: Vec<Change>) -> io::Result<()> {
        self.store.change(|| {
            for change in changes.iter().filter(|change| change.before.content().is_some()) {
                self.read_and_keep(&change.path)?;
            }
            self.open_rewind(checkout, id, changes, false)
        })
    }

    /// This is like [`Self::prepare_rewind`], for files that Claude Code is about to rewind.
    pub fn prepare_rewind_by_claude(
        &self,
        checkout: &Checkout,
        id: &str,
        files: &[PathBuf],
    ) -> io::Result<()> {
        self.store.change(|| {
            let mut changes = Vec::new();
            for path in BTreeSet::from_iter(files.iter().filter_map(|file| state::real_path(file))) {
                let before = State::read(&path, u64::MAX, |bytes| self.store.put(bytes))?;
                changes.push(Change {
                    path,
                    before,
                    after: State::NotKept(Reason::Unreadable, Stamp::default()),
                });
            }
            self.open_rewind(checkout, id, changes, true)
        })
    }

    fn open_rewind(
        &self,
        checkout: &Checkout,
        id: &str,
        changes: Vec<Change>,
        is_by_claude: bool,
    ) -> io::Result<()> {
        self.close_abandoned(checkout)?;
        let last = self.spans().next();
        self.save_span(&Span {
            number: last.as_ref().map_or(0, |last| last.number + 1),
            message: last.map_or(0, |last| last.message),
            kind: Kind::Rewind { id: id.to_owned(), began_at: state::now(), is_by_claude },
            status: Status::Open,
            is_uncertain: false,
            root: checkout.root.clone(),
            head: None,
            changes,
        })
    }

    /// Makes the prepared changes, unless Claude Code has. Returns the files that stayed as they were.
    pub fn finish_rewind(&self, id: &str) -> io::Result<Vec<PathBuf>> {
        self.store.change(|| {
            let span = self.find_rewind(id).ok_or(io::ErrorKind::NotFound)?;
            let left = match span.kind {
                Kind::Rewind { is_by_claude: true, .. } => None,
                _ => Some(self.store.restore(&span.changes)?),
            };
            let mut unchanged = BTreeSet::from_iter(span.changes.iter().map(|change| change.path.clone()));
            let span = self.settle_rewind(span)?;
            for change in &span.changes {
                unchanged.remove(&change.path);
            }
            self.save_span(&span)?;
            Ok(left.unwrap_or_else(|| Vec::from_iter(unchanged)))
        })
    }

    /// Keeps of an open rewind only the changes that were really made.
    pub(crate) fn settle_rewind(&self, mut span: Span) -> io::Result<Span> {
        let Kind::Rewind { began_at, is_by_claude, .. } = span.kind else { return Ok(span) };
        for mut change in std::mem::take(&mut span.changes) {
            change.remove_partial_file();
            let now = if is_by_claude {
                State::read(&change.path, u64::MAX, |bytes| self.store.put(bytes))?
            } else {
                State::look(&change.path, change.largest_size())?
            };
            if now == change.before {
                continue;
            }
            let changed_at =
                change.path.symlink_metadata().map_or(0, |found| crate::platform::stamp(&found).changed);
            let is_half_done = !is_by_claude && change.is_half_done(&now);
            if is_half_done || (is_by_claude && changed_at < began_at + CLAUDE_REWIND_TIME) {
                change.after = now;
            }
            span.changes.push(change);
        }
        Ok(Span { status: Status::Closed, ..span })
    }

    fn find_rewind(&self, wanted: &str) -> Option<Span> {
        self.spans().find(|span| matches!(&span.kind, Kind::Rewind { id, .. } if id == wanted))
    }

    /// Returns the files that stay as they are because they have changed since, or none if the store has no such
    /// rewind. The content that those files had before the rewind is copied into `rescue_folder`.
    pub fn undo_rewind(
        &self,
        checkout: &Checkout,
        id: &str,
        rescue_folder: &Path,
    ) -> io::Result<Option<Vec<PathBuf>>> {
        self.store.change(|| {
            self.close_abandoned(checkout)?;
            let Some(mut span) = self.find_rewind(id) else { return Ok(None) };
            span.changes.iter().for_each(Change::remove_partial_file);
            let reversed = Vec::from_iter(span.changes.iter().cloned().map(Change::reversed));
            let left = self.store.restore(&reversed)?;
            span.changes.retain(|change| left.binary_search(&change.path).is_ok());
            for (index, change) in span.changes.iter().enumerate() {
                self.rescue(change, index, rescue_folder)?;
            }
            self.save_span(&span).map(|()| Some(left))
        })
    }

    fn rescue(&self, change: &Change, index: usize, folder: &Path) -> io::Result<()> {
        let copy = folder.join(index.to_string()).join(change.path.file_name().unwrap_or_default());
        if change.before.content().is_none() || copy.exists() {
            return Ok(());
        }
        create_private_dir(&folder.join(index.to_string()))?;
        self.store.write_new(&copy, &change.before)
    }
}
