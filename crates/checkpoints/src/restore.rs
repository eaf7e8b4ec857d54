//! Changes files from one recorded state to another, in steps that a kill may interrupt.
//!
//! After each step a file is in its old state or its new one. Only where a folder and a file change places is
//! nothing there in between.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use holdpoint_platform::files::create_link;

use crate::state::{self, Change, State};
use crate::{Checkpoints, platform};

/// A file is written under this name and then renamed. The name is fixed so that a leftover can be found.
const PARTIAL_FILE: &str = ".holdpoint-rewind.partial";
const OWNER_HAS_ACCESS: u32 = 0o700;

impl Change {
    pub(crate) fn reversed(self) -> Self {
        Self { path: self.path, before: self.after, after: self.before }
    }

    /// Whether this is a state that the change passes through.
    pub(crate) fn is_half_done(&self, now: &State) -> bool {
        let has_folder = self.before.is_folder() || self.after.is_folder();
        has_folder && (now.is_folder() || *now == State::Missing)
    }

    /// Whether the change can start from this state without losing anything that has no copy.
    fn can_start_from(&self, now: &State) -> bool {
        *now == self.before || self.is_half_done(now)
    }

    /// A larger file can be in neither of the change's states, so it need not be read.
    pub(crate) fn largest_size(&self) -> u64 {
        let size = |state: &State| state.content().map_or(0, |content| content.size);
        size(&self.before).max(size(&self.after))
    }

    pub(crate) fn remove_partial_file(&self) {
        if !state::is_blocked(&self.path) {
            let _ = fs::remove_file(self.path.with_file_name(PARTIAL_FILE));
        }
    }
}

impl Checkpoints {
    /// Makes the changes, which are sorted by path. Returns the files that are not in their new state afterwards,
    /// because they have changed meanwhile or could not be written.
    pub(crate) fn restore(&self, changes: &[Change]) -> io::Result<Vec<PathBuf>> {
        self.steps(changes).for_each(drop);
        let mut left = Vec::new();
        for change in changes {
            let now = State::look(&change.path, change.largest_size())?;
            // A folder stays for as long as it holds other files.
            if now != change.after && !(now.is_folder() && change.after == State::Missing) {
                left.push(change.path.clone());
            }
        }
        Ok(left)
    }

    /// Each item is one step, which is taken when the item is asked for.
    pub(crate) fn steps<'a>(&'a self, changes: &'a [Change]) -> impl Iterator<Item = io::Result<()>> + 'a {
        let open = changes.iter().map(open_folder);
        let clear = changes.iter().rev().map(|change| self.clear(change));
        let create = changes.iter().map(|change| self.create(change));
        let close = changes.iter().rev().map(close_folder);
        open.chain(clear).chain(create).chain(close)
    }

    /// Removes what is to go, and what no rename can replace.
    fn clear(&self, change: &Change) -> io::Result<()> {
        if change.after != State::Missing && change.before.is_folder() == change.after.is_folder() {
            return Ok(());
        }
        let now = State::look(&change.path, change.largest_size())?;
        let is_in_place = now.is_folder() && change.after.is_folder();
        if now == State::Missing || is_in_place || !change.can_start_from(&now) {
            return Ok(());
        }
        if now.is_folder() { fs::remove_dir(&change.path) } else { fs::remove_file(&change.path) }
    }

    fn create(&self, change: &Change) -> io::Result<()> {
        let Change { path, after, .. } = change;
        if *after == State::Missing || state::is_blocked(path) {
            return Ok(());
        }
        let now = State::look(path, change.largest_size())?;
        let would_replace_other_spelling = now == State::Missing && path.symlink_metadata().is_ok();
        if now.is_folder() || !change.can_start_from(&now) || would_replace_other_spelling {
            return Ok(());
        }
        fs::create_dir_all(if after.is_folder() { path } else { path.parent().unwrap_or(path) })?;
        if after.is_folder() {
            return Ok(());
        }
        let partial = path.with_file_name(PARTIAL_FILE);
        change.remove_partial_file();
        let outcome = self.write_new(&partial, after).and_then(|()| fs::rename(&partial, path));
        outcome.inspect_err(|_| change.remove_partial_file())
    }

    /// Writes a file or a link at a path where nothing is yet.
    pub(crate) fn write_new(&self, path: &Path, state: &State) -> io::Result<()> {
        match state {
            State::File { content, mode } => {
                let bytes = self.get(content)?;
                let mut file = fs::File::create_new(path)?;
                platform::set_mode(path, *mode)?;
                file.write_all(&bytes)
            }
            State::Link(target) => create_link(target.as_ref(), path),
            _ => Err(io::ErrorKind::InvalidInput.into()),
        }
    }
}

fn folder_mode(path: &Path) -> Option<u32> {
    let found = path.symlink_metadata().ok().filter(|found| found.is_dir() && !state::is_blocked(path))?;
    Some(platform::mode(&found))
}

/// A folder that a turn made read-only would refuse the files in it.
fn open_folder(change: &Change) -> io::Result<()> {
    match folder_mode(&change.path).filter(|_| change.before.is_folder()) {
        Some(mode) => platform::set_mode(&change.path, mode | OWNER_HAS_ACCESS),
        None => Ok(()),
    }
}

fn close_folder(change: &Change) -> io::Result<()> {
    match (&change.after, &change.before) {
        (State::Folder { mode }, _) | (_, State::Folder { mode }) if folder_mode(&change.path).is_some() => {
            platform::set_mode(&change.path, *mode)
        }
        _ => Ok(()),
    }
}
