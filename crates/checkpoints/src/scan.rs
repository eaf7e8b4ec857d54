//! Takes a checkpoint. It lists the checkout first, and then copies the files that the last one lacks.

use std::fs::{self, DirEntry};
use std::io;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Instant;

use crate::checkout::{Checkout, IgnoredNames, is_repository};
use crate::checkpoint::{Checkpoint, Entry, find};
use crate::objects::in_blocks;
use crate::platform::Stamp;
use crate::state::{self, Reason, State};
use crate::{Checkpoints, platform};

/// A file that was written this shortly before a listing can be written again and keep its stamp. In nanoseconds.
const CLOCK_STEP: i64 = 2_000_000_000;
const DEEPEST_FOLDER: usize = 100;
const MOST_THREADS: usize = 8;

pub enum Moment {
    /// The turn waits until this time, and may change files from then on.
    Beginning(Instant),
    /// What was kept at the beginning is followed, even if git ignores it by now.
    End,
}

pub struct ScanResult {
    pub checkpoint: Checkpoint,
    pub previous: Option<Checkpoint>,
    /// The listing did not end before the turn went on.
    pub is_late: bool,
}

impl Checkpoints {
    /// The caller holds the store. `load_previous` runs while git does.
    pub(crate) fn take(
        &self,
        checkout: &Checkout,
        moment: Moment,
        load_previous: impl FnOnce() -> Option<Checkpoint> + Send,
    ) -> io::Result<ScanResult> {
        let count = std::thread::available_parallelism().map_or(2, NonZero::get).clamp(2, MOST_THREADS);
        let threads = rayon_core::ThreadPoolBuilder::new().num_threads(count).build();
        threads.map_err(io::Error::other)?.install(|| {
            let root = &checkout.root;
            let (ignored, previous) = rayon_core::join(|| checkout.ignored(root), load_previous);
            // With neither git's list nor a previous checkpoint, files that git ignores would be copied.
            if ignored.is_none() && previous.is_none() && is_repository(root) {
                return Err(io::Error::other("git cannot list the ignored files"));
            }
            let listed_at = state::now();
            let scan = Scan {
                store: self,
                checkout,
                moment,
                trusted_before: previous.as_ref().map_or(0, |previous| previous.listed_at - CLOCK_STEP),
                entry_count: AtomicUsize::new(0),
            };
            let top = Place {
                path: root.clone(),
                known: previous.as_ref().map_or(&[], |previous| &previous.entries),
                ignored: ignored.as_ref(),
                is_ignored: false,
                depth: 0,
            };
            let mut entries = match scan.list(top) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
                listed => listed?,
            };
            if scan.is_over_limit() {
                return Err(io::Error::other(format!("more than {} files", self.limits.entries)));
            }
            let is_late = scan.is_late();
            scan.copy_new_files(&mut entries)?;
            Ok(ScanResult {
                checkpoint: Checkpoint { root: root.clone(), listed_at, entries },
                previous,
                is_late,
            })
        })
    }
}

struct Scan<'a> {
    store: &'a Checkpoints,
    checkout: &'a Checkout,
    moment: Moment,
    /// A file whose stamp is unchanged and older than this is not read again.
    trusted_before: i64,
    entry_count: AtomicUsize,
}

/// A folder that is to be listed.
struct Place<'a> {
    path: PathBuf,
    /// Its entries in the previous checkpoint.
    known: &'a [Entry],
    /// Where git could not tell, what was ignored before stays so.
    ignored: Option<&'a IgnoredNames>,
    /// Git ignores the whole folder, which is listed only for the files that were kept before.
    is_ignored: bool,
    depth: usize,
}

impl Scan<'_> {
    fn is_late(&self) -> bool {
        matches!(self.moment, Moment::Beginning(deadline) if Instant::now() > deadline)
    }

    fn is_over_limit(&self) -> bool {
        self.entry_count.load(Relaxed) > self.store.limits.entries
    }

    /// A file that has yet to be copied is listed as one for which there is no room.
    fn list(&self, place: Place) -> io::Result<Vec<Entry>> {
        let mut found = Vec::new();
        for item in fs::read_dir(&place.path)?.take(self.store.limits.entries + 1) {
            found.push(item.map(|item| (item.file_name(), item))?);
        }
        self.entry_count.fetch_add(found.len(), Relaxed);
        if self.is_over_limit() {
            return Ok(Vec::new());
        }
        found.sort_unstable_by(|a, b| a.0.cmp(&b.0));

        let has_git = found.iter().any(|(name, _)| name == ".git");
        let is_nested = has_git && place.depth > 0 && !place.is_ignored && is_repository(&place.path);
        let nested = is_nested.then(|| self.checkout.ignored(&place.path));
        if matches!(nested, Some(None)) && place.known.is_empty() {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let ignored = nested.as_ref().map_or(place.ignored, Option::as_ref);
        let ignored_here = ignored.map(|names| names.get(&place.path));

        let (mut entries, mut folders) = (Vec::with_capacity(found.len()), Vec::new());
        for (name, item) in found {
            let known = find(place.known, &name);
            let was_not_kept = known.map(|known| known.state.why_not_kept());
            let is_ignored = place.is_ignored
                || match ignored_here {
                    Some(names) => names.is_some_and(|names| names.contains(&name)),
                    None => was_not_kept == Some(Some(Reason::Ignored)),
                };
            let is_followed = matches!(self.moment, Moment::End) && was_not_kept == Some(None);
            let described = if name.eq_ignore_ascii_case(".git") {
                Some(repository())
            } else {
                self.describe(&item, known, is_ignored && !is_followed)
            };
            let Some((stamp, state)) = described else { continue };
            if state.is_folder() {
                let (path, known) = (item.path(), known.map_or(&[][..], |known| &known.entries));
                folders.push(Place { path, known, ignored, is_ignored, depth: place.depth + 1 });
            }
            entries.push(Entry { name, stamp, state, entries: Vec::new() });
        }

        rayon_core::scope(|scope| {
            for (entry, folder) in entries.iter_mut().filter(|entry| entry.state.is_folder()).zip(folders) {
                scope.spawn(move |_| self.list_into(entry, folder));
            }
        });
        Ok(entries)
    }

    /// Returns none if the file has gone meanwhile.
    fn describe(&self, item: &DirEntry, known: Option<&Entry>, is_ignored: bool) -> Option<(Stamp, State)> {
        let found = match item.metadata() {
            Ok(found) => found,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return None,
            Err(_) => return Some((Stamp::default(), State::NotKept(Reason::Unreadable, Stamp::default()))),
        };
        let stamp = platform::stamp(&found);
        if is_ignored || (found.is_dir() && self.checkout.excluded.contains(&item.path())) {
            return Some((stamp, State::NotKept(Reason::Ignored, stamp)));
        }
        if found.is_dir() && known.is_none_or(|known| !known.state.is_folder()) && is_worktree(&item.path()) {
            return Some(repository());
        }
        let unchanged = known.filter(|known| known.stamp == stamp && stamp.changed < self.trusted_before);
        let copied = unchanged.and_then(|known| known.state.content());
        let state = State::without_reading(|| item.path(), &found, self.store.limits.file)
            .or(copied.map(|content| State::File { content, mode: platform::mode(&found) }));
        Some((stamp, state.unwrap_or(State::NotKept(Reason::NoRoom, stamp))))
    }

    fn list_into(&self, entry: &mut Entry, folder: Place) {
        match (folder.depth <= DEEPEST_FOLDER).then(|| self.list(folder)) {
            Some(Ok(entries)) => entry.entries = entries,
            _ => entry.state = State::NotKept(Reason::Unreadable, entry.stamp),
        }
    }

    /// Copies the smallest first, as far as there is room.
    fn copy_new_files(&self, entries: &mut [Entry]) -> io::Result<()> {
        let mut wanted = Vec::new();
        let kept = find_uncopied(&self.checkout.root, entries, &mut wanted);
        wanted.sort_by_key(|(_, entry)| entry.stamp.size);
        let half_of_disk = platform::free_space(&self.store.folder).map_or(u64::MAX, |free| free / 2);
        let (room, mut needed) = (self.store.limits.checkout.saturating_sub(kept).min(half_of_disk), 0);
        wanted.retain(|(_, entry)| {
            let size = in_blocks(entry.stamp.size);
            let fits = needed + size <= room;
            needed += if fits { size } else { 0 };
            fits
        });

        // It is counted first, so that a kill cannot leave the store larger than its count.
        self.store.count(needed.cast_signed())?;
        let (growth, failure) = (&AtomicU64::new(0), &OnceLock::new());
        rayon_core::scope(|scope| {
            for (path, entry) in wanted {
                scope.spawn(move |_| match failure.get().is_none().then(|| self.copy(&path, entry)) {
                    Some(Ok(grown)) => _ = growth.fetch_add(grown, Relaxed),
                    Some(Err(error)) => _ = failure.set(error),
                    None => {}
                });
            }
        });
        self.store.count(growth.load(Relaxed).cast_signed() - needed.cast_signed())?;
        failure.get().map_or(Ok(()), |error| Err(io::Error::new(error.kind(), error.to_string())))
    }

    /// Returns by how much the store has grown.
    fn copy(&self, path: &Path, entry: &mut Entry) -> io::Result<u64> {
        let read = state::read_file(path, self.store.limits.file);
        // Once the turn goes on, a file that differs from the listing may already hold the turn's work.
        let read = read.filter(|(_, found)| platform::stamp(found) == entry.stamp || !self.is_late());
        let Some((bytes, found)) = read else {
            entry.state = State::NotKept(Reason::Unreadable, entry.stamp);
            return Ok(0);
        };
        let (content, growth) = self.store.put_uncounted(&bytes)?;
        entry.state = State::File { content, mode: platform::mode(&found) };
        Ok(growth)
    }
}

/// Returns the size of the files that are copied already.
fn find_uncopied<'a>(
    folder: &Path,
    entries: &'a mut [Entry],
    found: &mut Vec<(PathBuf, &'a mut Entry)>,
) -> u64 {
    let mut kept = 0;
    for entry in entries {
        match entry.state {
            State::File { content, .. } => kept += in_blocks(content.size),
            State::Folder { .. } => {
                kept += find_uncopied(&folder.join(&entry.name), &mut entry.entries, found)
            }
            State::NotKept(Reason::NoRoom, _) => found.push((folder.join(&entry.name), entry)),
            _ => {}
        }
    }
    kept
}

/// For a nested repository, it only matters whether it is there.
fn repository() -> (Stamp, State) {
    (Stamp::default(), State::NotKept(Reason::Repository, Stamp::default()))
}

/// A linked worktree inside the checkout is where another session works.
fn is_worktree(folder: &Path) -> bool {
    let Some((pointer, _)) = state::read_file(&folder.join(".git"), 4096) else { return false };
    let git_folder = pointer.strip_prefix(b"gitdir: ").unwrap_or_default().trim_ascii_end();
    folder.join(holdpoint_platform::files::path_from(git_folder)).join("commondir").exists()
}
