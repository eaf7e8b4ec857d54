//! Records what each turn does to the files of a checkout, and takes that back.
//!
//! Files are read and written as plain bytes, so no filter or attribute of git's applies, and nothing depends on
//! the repository's objects. Git only says which files it ignores. All functions block.
//!
//! | In the store's folder | Holds |
//! | --- | --- |
//! | `objects/` | each content once, named by its SHA-256 |
//! | `sessions/ID/files-ROOT` | the state of every file when the session's latest span began |
//! | `sessions/ID/span-N` | the files that a turn or a rewind changed, each with its state before and after |
//! | `sessions/ID/edit-PATH` | a file's state before an edit tool first touched it in the open span |
//! | `usage` | a running count of the store's size |

mod checkout;
mod checkpoint;
mod objects;
mod plan;
mod platform;
mod records;
mod restore;
mod rewinds;
mod scan;
mod spans;
mod state;
mod sweep;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io;
use std::path::PathBuf;

pub use checkout::Checkout;
use holdpoint_platform::files::{create_private_dir, open_private_file};
pub use plan::{Plan, PlannedChange};
pub use records::SessionCheckpoints;
pub use spans::Beginning;
pub use state::{Change, Reason, State};

/// All limits except `entries` are in bytes.
#[derive(Clone, Copy)]
pub struct Limits {
    /// A larger file is not copied.
    pub file: u64,
    /// Past this size of one checkout, its largest files are not copied.
    pub checkout: u64,
    /// Past this size of the store, the oldest records are removed.
    pub total: u64,
    /// A checkout with more files and folders gets no checkpoint.
    pub entries: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { file: 16 << 20, checkout: 2 << 30, total: 4 << 30, entries: 500_000 }
    }
}

/// The store that all sessions share. Several processes can use it at once.
#[derive(Clone)]
pub struct Checkpoints {
    folder: PathBuf,
    limits: Limits,
}

impl Checkpoints {
    pub fn new(folder: PathBuf, limits: Limits) -> Self {
        Self { folder, limits }
    }

    fn lock_file(&self) -> io::Result<File> {
        create_private_dir(&self.folder)?;
        open_private_file(&self.folder.join("lock"))
    }

    /// No object or record is swept away while the returned file is open.
    fn hold(&self) -> io::Result<File> {
        let lock = self.lock_file()?;
        lock.lock_shared().map(|()| lock)
    }
}
