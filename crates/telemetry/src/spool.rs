//! Requests that the collector has not taken yet, one a file.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use holdpoint_settings::{Home, replace_file};
use jiff::Timestamp;

/// Of each signal: some weeks of busy days, in at most 4 MiB. Past it, the oldest go.
const MOST_KEPT: usize = 2000;
const BATCH: usize = 200;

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

    pub fn keep(&self, signal: Signal, request: &[u8]) -> io::Result<()> {
        let (now, random) = (Timestamp::now().as_nanosecond(), uuid::Uuid::new_v4().as_fields().0);
        replace_file(&self.0.join(format!("{now:020}-{random:08x}.{}", signal.name())), request)?;
        self.trim(signal, MOST_KEPT)
    }

    /// Fails while another process is sending.
    pub fn lock(&self) -> io::Result<File> {
        Home::create_dir(&self.0)?;
        let file = Home::open_file(&self.0.join("lock"))?;
        file.try_lock()?;
        Ok(file)
    }

    pub fn oldest(&self, signal: Signal) -> Option<Batch> {
        Some(Batch(self.files(signal).into_iter().take(BATCH).collect())).filter(|batch| !batch.0.is_empty())
    }

    fn trim(&self, signal: Signal, most: usize) -> io::Result<()> {
        Batch(self.files(signal).into_iter().rev().skip(most).collect()).forget()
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
    /// In protobuf, messages in a row read as one that holds the lists of all.
    pub fn body(&self) -> Vec<u8> {
        self.0.iter().flat_map(fs::read).flatten().collect()
    }

    pub fn forget(self) -> io::Result<()> {
        self.0.iter().try_for_each(fs::remove_file)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_go_first_both_out_and_away() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let spool = Spool::new(folder.path().into());
        (0..5).try_for_each(|number| spool.keep(Signal::Metrics, &[number]))?;
        spool.keep(Signal::Logs, &[9])?;
        spool.trim(Signal::Metrics, 3)?;
        assert_eq!(spool.oldest(Signal::Metrics).map(|batch| batch.body()), Some(vec![2, 3, 4]));
        assert_eq!(spool.oldest(Signal::Logs).map(|batch| batch.body()), Some(vec![9]));
        Ok(())
    }
}
