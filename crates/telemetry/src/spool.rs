//! Keeps requests on disk, one in each file, until the collector has answered them.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use holdpoint_settings::{Home, replace_file};
use jiff::Timestamp;

/// This many requests of each signal cover some weeks of busy days. Past it, the oldest are deleted.
const MAX_REQUESTS: usize = 2000;
/// A batch of this many stays below 1 MiB, which is the default limit of nginx.
const BATCH_SIZE: usize = 200;
/// A longer `Retry-After` is shortened to this.
const MAX_PAUSE: Duration = Duration::from_secs(24 * 60 * 60);
const PAUSE_FILE: &str = "paused-until";

#[derive(Clone, Copy)]
pub(super) enum Signal {
    Metrics,
    Logs,
}

impl Signal {
    pub fn name(self) -> &'static str {
        match self {
            Self::Metrics => "metrics",
            Self::Logs => "logs",
        }
    }
}

pub(super) struct Spool(PathBuf);

pub(super) struct Batch(Vec<PathBuf>);

impl Spool {
    pub fn new(folder: PathBuf) -> Self {
        Self(folder)
    }

    pub fn add(&self, signal: Signal, request: &[u8]) -> io::Result<()> {
        let (now, random) = (Timestamp::now().as_nanosecond(), fastrand::u32(..));
        replace_file(&self.0.join(format!("{now:020}-{random:08x}.{}", signal.name())), request)?;
        self.trim(signal, MAX_REQUESTS)
    }

    /// Takes the right to send. Returns `None` while another task or process has it.
    pub fn try_lock(&self) -> io::Result<Option<File>> {
        Home::create_dir(&self.0)?;
        let file = Home::open_file(&self.0.join("lock"))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// Stores the collector's `Retry-After`, so that the next short run waits too.
    pub fn pause(&self, duration: Duration) -> io::Result<()> {
        let end = Timestamp::now() + duration.min(MAX_PAUSE);
        replace_file(&self.0.join(PAUSE_FILE), end.to_string().as_bytes())
    }

    pub fn remaining_pause(&self) -> Option<Duration> {
        let end: Timestamp = fs::read_to_string(self.0.join(PAUSE_FILE)).ok()?.parse().ok()?;
        let remaining = Duration::try_from(end.duration_since(Timestamp::now())).ok()?;
        // More than the maximum can remain only if the clock was set back.
        (remaining <= MAX_PAUSE).then_some(remaining)
    }

    pub fn oldest(&self, signal: Signal) -> Option<Batch> {
        let files = Vec::from_iter(self.files(signal).into_iter().take(BATCH_SIZE));
        (!files.is_empty()).then_some(Batch(files))
    }

    fn trim(&self, signal: Signal, max: usize) -> io::Result<()> {
        Batch(self.files(signal).into_iter().rev().skip(max).collect()).delete()
    }

    fn files(&self, signal: Signal) -> Vec<PathBuf> {
        let files = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files =
            Vec::from_iter(files.filter(|path| path.extension().is_some_and(|end| end == signal.name())));
        files.sort();
        files
    }
}

impl Batch {
    pub fn requests(&self) -> impl Iterator<Item = Vec<u8>> {
        self.0.iter().flat_map(fs::read)
    }

    /// Another process may have trimmed some of the files away already.
    pub fn delete(self) -> io::Result<()> {
        self.0.iter().try_for_each(|file| match fs::remove_file(file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            outcome => outcome,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_requests_are_sent_first_and_trimmed_first() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let spool = Spool::new(folder.path().into());
        (0..5).try_for_each(|number| spool.add(Signal::Metrics, &[number]))?;
        spool.add(Signal::Logs, &[9])?;
        spool.trim(Signal::Metrics, 3)?;
        let bytes = |signal| spool.oldest(signal).map(|batch| Vec::from_iter(batch.requests().flatten()));
        assert_eq!((bytes(Signal::Metrics), bytes(Signal::Logs)), (Some(vec![2, 3, 4]), Some(vec![9])));
        Ok(())
    }

    #[test]
    fn a_pause_holds_for_other_processes_and_has_a_limit() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let (one, other) = (Spool::new(folder.path().into()), Spool::new(folder.path().into()));
        assert_eq!(other.remaining_pause(), None);
        one.pause(Duration::MAX)?;
        assert!(other.remaining_pause() > Some(MAX_PAUSE / 2));
        one.pause(Duration::ZERO)?;
        assert_eq!(other.remaining_pause(), None);
        Ok(())
    }
}
