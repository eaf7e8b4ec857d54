//! Removes the copies that no record needs, and the oldest records when the store is over its limit.

use std::collections::HashSet;
use std::{fs, io};

use crate::Checkpoints;
use crate::objects::{in_blocks, write_whole};
use crate::records::{SessionCheckpoints, contents_of, paths_in};

impl SessionCheckpoints {
    /// Removes the session's records, and every copy that no other session needs.
    pub fn delete(&self) -> io::Result<()> {
        if !self.folder.exists() {
            return Ok(());
        }
        let lock = self.store.lock_file()?;
        lock.lock()?;
        // The folder goes last, so that a deletion which is repeated after a kill still sweeps.
        paths_in(&self.folder).try_for_each(fs::remove_file)?;
        self.store.sweep(self.store.limits.total)?;
        fs::remove_dir(&self.folder)
    }
}

impl Checkpoints {
    /// Runs work that adds to the store, and then brings the store back under its limit.
    pub(crate) fn change<T>(&self, work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        let lock = self.hold()?;
        let outcome = work();
        lock.unlock()?;
        let is_over_limit = self.usage() > self.limits.total;
        if is_over_limit || outcome.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::StorageFull) {
            // A quarter is freed, so that the next turns need no sweep. A failed sweep is tried again later.
            let _ = lock.lock().and_then(|()| self.sweep(self.limits.total / 4 * 3));
        }
        outcome
    }

    /// Keeps the newest records that fit into `room` with their copies. The caller has the store to itself.
    fn sweep(&self, room: u64) -> io::Result<()> {
        let mut records = Vec::new();
        for path in paths_in(&self.sessions_folder()).flat_map(|session| paths_in(&session)) {
            let found = path.metadata()?;
            records.push((found.modified()?, path, in_blocks(found.len())));
        }
        records.sort();

        let (mut needed, mut used, mut is_full) = (HashSet::new(), 0, false);
        for (_, path, size) in records.into_iter().rev() {
            let contents = if is_full { None } else { contents_of(&path)? };
            let Some(contents) = contents else {
                fs::remove_file(path)?;
                continue;
            };
            let new: HashSet<_> = contents.into_iter().filter(|content| !needed.contains(content)).collect();
            let size = size + new.iter().map(|content| in_blocks(content.size)).sum::<u64>();
            is_full = used + size > room;
            if is_full {
                fs::remove_file(path)?;
            } else {
                needed.extend(new);
                used += size;
            }
        }

        let needed: HashSet<_> = needed.iter().map(|content| self.object_path(content)).collect();
        for folder in paths_in(&self.folder.join("objects")) {
            paths_in(&folder).filter(|path| !needed.contains(path)).try_for_each(fs::remove_file)?;
        }
        write_whole(&self.usage_path(), &used.to_le_bytes())
    }
}
