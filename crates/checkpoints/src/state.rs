//! What is at one path at one moment.

use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::objects::Content;
use crate::platform::{self, Stamp};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum State {
    Missing,
    File {
        content: Content,
        mode: u32,
    },
    Link(OsString),
    Folder {
        mode: u32,
    },
    /// Something is there, but the store has no copy of it.
    NotKept(Reason, Stamp),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Reason {
    Ignored,
    TooLarge,
    /// The checkout is over its limit, or the disk is nearly full.
    NoRoom,
    /// It may not be read, is a socket or the like, or changed before it could be copied.
    Unreadable,
    /// It is a `.git`, or another worktree.
    Repository,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Change {
    /// It is absolute, and leads through no link.
    #[serde(with = "any_path")]
    pub path: PathBuf,
    pub before: State,
    pub after: State,
}

impl State {
    pub fn is_folder(&self) -> bool {
        matches!(self, Self::Folder { .. })
    }

    pub fn why_not_kept(&self) -> Option<Reason> {
        if let Self::NotKept(reason, _) = self { Some(*reason) } else { None }
    }

    pub(crate) fn content(&self) -> Option<Content> {
        if let Self::File { content, .. } = self { Some(*content) } else { None }
    }

    /// Returns none for a plain file, which has to be read first.
    pub(crate) fn without_reading(
        path: impl FnOnce() -> PathBuf,
        found: &Metadata,
        limit: u64,
    ) -> Option<Self> {
        let not_kept = |reason| Self::NotKept(reason, platform::stamp(found));
        if found.is_file() {
            (found.len() > limit).then(|| not_kept(Reason::TooLarge))
        } else if found.is_dir() {
            Some(Self::Folder { mode: platform::mode(found) })
        } else {
            let target = fs::read_link(path());
            Some(target.map_or_else(|_| not_kept(Reason::Unreadable), |target| Self::Link(target.into())))
        }
    }

    /// Reads what is at a path now, and passes a file's bytes to `keep`. Nothing is looked for behind a link.
    pub(crate) fn read(
        path: &Path,
        limit: u64,
        keep: impl FnOnce(&[u8]) -> io::Result<Content>,
    ) -> io::Result<Self> {
        if is_blocked(path) {
            return Ok(Self::Missing);
        }
        let found = match path.symlink_metadata() {
            // After a rename from `a` to `A`, a rewind that took `a` to be in place would only delete `A`.
            Ok(found) if platform::is_spelled_otherwise(path, &found) => return Ok(Self::Missing),
            Ok(found) => found,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self::Missing),
            Err(_) => return Ok(Self::NotKept(Reason::Unreadable, Stamp::default())),
        };
        if let Some(state) = Self::without_reading(|| path.to_owned(), &found, limit) {
            return Ok(state);
        }
        Ok(match read_file(path, limit) {
            Some((bytes, found)) => Self::File { content: keep(&bytes)?, mode: platform::mode(&found) },
            None => Self::NotKept(Reason::Unreadable, platform::stamp(&found)),
        })
    }

    /// Like [`Self::read`], but it copies nothing.
    pub(crate) fn look(path: &Path, limit: u64) -> io::Result<Self> {
        Self::read(path, limit, |bytes| Ok(Content::of(bytes)))
    }
}

/// Returns a plain file's bytes, and its metadata from after the reading.
pub fn read_file(path: &Path, limit: u64) -> Option<(Vec<u8>, Metadata)> {
    let file = platform::open_plain_file(path).ok()?;
    let size = file.metadata().ok().filter(|found| found.is_file() && found.len() <= limit)?.len();
    let mut bytes = Vec::with_capacity(size as usize);
    (&file).take(limit.saturating_add(1)).read_to_end(&mut bytes).ok()?;
    (bytes.len() as u64 <= limit).then_some((bytes, file.metadata().ok()?))
}

/// Whether a link or a file stands where the path needs a folder.
pub fn is_blocked(path: &Path) -> bool {
    path.ancestors().skip(1).any(|above| above.symlink_metadata().is_ok_and(|found| !found.is_dir()))
}

/// Resolves the links in a path whose end need not exist.
pub fn real_path(path: &Path) -> Option<PathBuf> {
    dunce::canonicalize(path).ok().or_else(|| Some(real_path(path.parent()?)?.join(path.file_name()?)))
}

/// The present, as the times of a [`Stamp`] count it.
pub fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_nanos() as i64)
}

/// Serde's own form of a path refuses a name that is not Unicode.
pub mod any_path {
    use std::ffi::OsString;
    use std::path::{Path, PathBuf};

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
        path.as_os_str().serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<PathBuf, D::Error> {
        OsString::deserialize(deserializer).map(PathBuf::from)
    }
}
