//! Works out what a rewind to before a message would do to each file.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::ops::Bound;
use std::path::{Path, PathBuf};

use crate::checkout::Checkout;
use crate::records::{Kind, SessionCheckpoints, Status};
use crate::state::{Change, Reason, State};

/// Claude Code's sandbox keeps this folder for itself.
const SANDBOX_FOLDER: &str = ".claude/.cc-writes";

#[derive(Debug, Default, Hash)]
pub struct Plan {
    /// The changes are sorted by path. A folder is listed only if nothing inside it is.
    pub changes: Vec<PlannedChange>,
    /// What the turns changed, and no rewind can take back.
    pub unrestorable: Vec<(PathBuf, Reason)>,
    /// The positions of the messages whose turns have checkpoints.
    pub covered_messages: BTreeSet<u32>,
    /// Another commit is checked out than before the message.
    pub has_head_moved: bool,
    /// The folders that come or go with the listed files.
    folders: Vec<Change>,
}

#[derive(Debug, Hash)]
pub struct PlannedChange {
    /// It leads from the file as it is now to the file as it was before the message.
    pub change: Change,
    /// The user has changed the file too, or may have.
    pub is_conflict: bool,
}

/// A file's change from one state to another, during which nobody but the session changed it.
struct SessionEdit {
    from: State,
    to: State,
    is_uncertain: bool,
}

impl SessionCheckpoints {
    /// Returns none if there is no checkpoint from before the message at this position.
    pub fn plan(&self, checkout: &Checkout, message: u32) -> io::Result<Option<Plan>> {
        let _hold = self.store.hold()?;
        let spans = self.spans().take_while(|span| span.message >= message);
        let mut spans = spans.map(|span| self.up_to_now(checkout, span)).collect::<io::Result<Vec<_>>>()?;
        spans.reverse();
        let is_of_turn = |kind: &Kind| matches!(kind, Kind::Turn | Kind::Continuation | Kind::LocalCommand);
        let [mut known, mut lost] = [BTreeSet::new(), BTreeSet::new()];
        for span in spans.iter().filter(|span| is_of_turn(&span.kind)) {
            if span.status == Status::Lost { &mut lost } else { &mut known }.insert(span.message);
        }
        let Some(first) = spans.first().filter(|first| {
            first.message == message && is_of_turn(&first.kind) && first.status == Status::Closed
        }) else {
            return Ok(None);
        };
        let has_head_moved = first.head != Checkout { root: first.root.clone(), ..checkout.clone() }.head();
        let mut plan = Plan { covered_messages: &known - &lost, has_head_moved, ..Plan::default() };

        let mut histories = BTreeMap::<PathBuf, Vec<SessionEdit>>::new();
        for span in spans {
            for change in span.changes {
                let history = histories.entry(change.path).or_default();
                let mut edit =
                    SessionEdit { from: change.before, to: change.after, is_uncertain: span.is_uncertain };
                if let Some(earlier) = history.pop_if(|earlier| earlier.to == edit.from) {
                    edit.from = earlier.from;
                    edit.is_uncertain |= earlier.is_uncertain;
                }
                if edit.from != edit.to {
                    history.push(edit);
                }
            }
        }
        for (path, history) in histories {
            plan.add(path, &history, self.store.limits.file)?;
        }
        plan.set_folders_aside();
        plan.changes.retain(|planned| !planned.change.path.ends_with(SANDBOX_FOLDER));
        plan.unrestorable.retain(|(path, _)| !path.ends_with(SANDBOX_FOLDER));
        Ok(Some(plan))
    }
}

impl Plan {
    fn add(&mut self, path: PathBuf, history: &[SessionEdit], limit: u64) -> io::Result<()> {
        let Some(first) = history.first() else { return Ok(()) };
        if let Some(reason) = first.from.why_not_kept() {
            self.unrestorable.push((path, reason));
            return Ok(());
        }
        // What has no copy is never removed: the rewind could not be undone, and it may be a file that was moved.
        if let Some(reason) = first.to.why_not_kept().filter(|_| first.from == State::Missing) {
            self.unrestorable.extend(path.symlink_metadata().is_ok().then_some((path, reason)));
            return Ok(());
        }
        let now = State::look(&path, limit)?;
        if let Some(reason) = now.why_not_kept() {
            self.unrestorable.push((path, reason));
        } else if now != first.from {
            let is_conflict = history.len() > 1 || first.is_uncertain || now != first.to;
            let change = Change { path, before: now, after: first.from.clone() };
            self.changes.push(PlannedChange { change, is_conflict });
        }
        Ok(())
    }

    fn set_folders_aside(&mut self) {
        let paths = BTreeSet::from_iter(self.changes.iter().map(|planned| planned.change.path.clone()));
        let goes_with_its_files = |planned: &mut PlannedChange| {
            let Change { path, before, after } = &planned.change;
            let is_removed = before.is_folder() && *after == State::Missing;
            // A new folder that holds only files which stay, stays too.
            let is_occupied = || path.read_dir().is_ok_and(|mut inside| inside.next().is_some());
            let is_created = after.is_folder() && *before == State::Missing;
            (is_removed && is_occupied()) || (is_created && has_inside(&paths, path))
        };
        self.folders =
            self.changes.extract_if(.., goes_with_its_files).map(|planned| planned.change).collect();
    }

    /// Returns the changes to make if the files at the `kept` positions of [`Self::changes`] stay as they are.
    pub fn without(self, kept: &BTreeSet<usize>) -> Vec<Change> {
        let chosen = self.changes.into_iter().enumerate().filter(|(position, _)| !kept.contains(position));
        let mut changes = Vec::from_iter(chosen.map(|(_, planned)| planned.change));
        let paths = BTreeSet::from_iter(changes.iter().map(|change| change.path.clone()));
        changes.extend(self.folders.into_iter().filter(|folder| has_inside(&paths, &folder.path)));
        changes.sort_by(|a, b| a.path.cmp(&b.path));
        changes
    }
}

/// Paths are ordered by their parts, so what lies in a folder follows it directly.
fn has_inside(paths: &BTreeSet<PathBuf>, folder: &Path) -> bool {
    let mut later = paths.range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
    later.next().is_some_and(|path| path.starts_with(folder))
}
