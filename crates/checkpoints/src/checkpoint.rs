//! The state of every file of a checkout at one moment, and what differs between two such moments.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::objects::Content;
use crate::platform::Stamp;
use crate::state::{Change, State, any_path};

#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    #[serde(with = "any_path")]
    pub root: PathBuf,
    /// When the listing began, as a [`Stamp`] counts time.
    pub listed_at: i64,
    pub entries: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub name: OsString,
    pub stamp: Stamp,
    pub state: State,
    /// A folder's entries, sorted by name.
    pub entries: Vec<Entry>,
}

pub fn find<'a>(entries: &'a [Entry], name: &OsStr) -> Option<&'a Entry> {
    entries.binary_search_by(|entry| entry.name.as_os_str().cmp(name)).ok().map(|index| &entries[index])
}

impl Checkpoint {
    /// Returns none for a path that the checkpoint does not cover.
    pub fn state_at(&self, path: &Path) -> Option<&State> {
        let (mut entries, mut state) = (&self.entries, None);
        for name in path.strip_prefix(&self.root).ok()? {
            let Some(entry) = find(entries, name) else { return Some(&State::Missing) };
            if entry.state.why_not_kept().is_some() {
                return None;
            }
            (entries, state) = (&entry.entries, Some(&entry.state));
        }
        state
    }

    pub fn changes_until(&self, later: &Self) -> Vec<Change> {
        let mut changes = Vec::new();
        compare(&self.root, &self.entries, &later.entries, &mut changes);
        changes
    }

    pub fn contents(&self) -> Vec<Content> {
        let (mut contents, mut folders) = (Vec::new(), vec![&self.entries]);
        while let Some(entries) = folders.pop() {
            contents.extend(entries.iter().filter_map(|entry| entry.state.content()));
            folders.extend(entries.iter().map(|entry| &entry.entries).filter(|inside| !inside.is_empty()));
        }
        contents
    }
}

fn compare(folder: &Path, before: &[Entry], after: &[Entry], changes: &mut Vec<Change>) {
    let (mut before, mut after) = (before.iter().peekable(), after.iter().peekable());
    while let Some(name) = before.peek().into_iter().chain(after.peek()).map(|entry| &entry.name).min() {
        let sides = [&mut before, &mut after].map(|side| side.next_if(|entry| entry.name == *name));
        let [old, new] = sides.map(|side| side.map_or(&State::Missing, |entry| &entry.state));
        let is_kept = old.why_not_kept().is_none() && new.why_not_kept().is_none();
        // A file can be kept in one checkpoint and not in the other, though nobody has touched it.
        let is_untouched = matches!(sides, [Some(old), Some(new)] if !is_kept && old.stamp == new.stamp);
        if old != new && !is_untouched {
            changes.push(Change { path: folder.join(name), before: old.clone(), after: new.clone() });
        }
        if is_kept && (old.is_folder() || new.is_folder()) {
            let [old, new] = sides.map(|side| side.map_or(&[][..], |entry| &entry.entries));
            compare(&folder.join(name), old, new, changes);
        }
    }
}
