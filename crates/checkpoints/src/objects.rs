//! Keeps each content once, and counts the store's size.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use holdpoint_platform::files::{create_private_dir, open_private_file};
use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};

use crate::Checkpoints;

/// Names a file's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Content {
    hash: [u8; 32],
    pub size: u64,
}

impl Content {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        let mut hash = [0; 32];
        hash.copy_from_slice(digest(&SHA256, bytes).as_ref());
        Self { hash, size: bytes.len() as u64 }
    }

    pub(crate) fn name(&self) -> String {
        let digits = self.hash.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
    }
}

/// Returns the room that a file takes on a usual disk.
pub fn in_blocks(size: u64) -> u64 {
    size.next_multiple_of(4096)
}

/// Writes a file so that a kill leaves it whole or as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    let create = || tempfile::NamedTempFile::new_in(folder);
    let mut file = create().or_else(|_| create_private_dir(folder).and_then(|()| create()))?;
    file.write_all(bytes)?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

impl Checkpoints {
    /// Returns the file that holds a content, as plain bytes.
    pub fn object_path(&self, content: &Content) -> PathBuf {
        let name = content.name();
        self.folder.join("objects").join(&name[..2]).join(&name[2..])
    }

    /// Also returns by how much the store has grown. The caller counts that.
    pub(crate) fn put_uncounted(&self, bytes: &[u8]) -> io::Result<(Content, u64)> {
        let content = Content::of(bytes);
        let path = self.object_path(&content);
        if path.metadata().is_ok_and(|found| found.len() == content.size) {
            return Ok((content, 0));
        }
        write_whole(&path, bytes).map(|()| (content, in_blocks(content.size)))
    }

    pub(crate) fn put(&self, bytes: &[u8]) -> io::Result<Content> {
        let (content, growth) = self.put_uncounted(bytes)?;
        self.count(growth.cast_signed()).map(|()| content)
    }

    /// Refuses a copy that was damaged, as by a power cut.
    pub(crate) fn get(&self, content: &Content) -> io::Result<Vec<u8>> {
        let bytes = fs::read(self.object_path(content))?;
        if Content::of(&bytes) == *content { Ok(bytes) } else { Err(io::ErrorKind::InvalidData.into()) }
    }

    pub(crate) fn usage_path(&self) -> PathBuf {
        self.folder.join("usage")
    }

    /// Each writer appends its own growth, so writers need no lock among themselves.
    pub(crate) fn count(&self, growth: i64) -> io::Result<()> {
        if growth == 0 {
            return Ok(());
        }
        open_private_file(&self.usage_path())?.write_all(&growth.to_le_bytes())
    }

    pub(crate) fn usage(&self) -> u64 {
        let counts = fs::read(self.usage_path()).unwrap_or_default();
        let counts = counts.as_chunks().0.iter().map(|count| i64::from_le_bytes(*count));
        counts.fold(0, i64::saturating_add).max(0).cast_unsigned()
    }
}
