//! The files in which one session's checkpoint, spans and edits are stored.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Checkpoints;
use crate::checkpoint::Checkpoint;
use crate::objects::{Content, in_blocks, write_whole};
use crate::state::{Change, any_path};

const CHECKPOINT: &str = "files-";
const SPAN: &str = "span-";
const EDIT: &str = "edit-";

/// Each record begins with this byte, so that a later format can tell them apart.
const FORMAT: u8 = 1;

/// A stretch of time in which the session changed files. Whatever changes between spans is the user's work.
#[derive(Serialize, Deserialize)]
pub struct Span {
    pub number: u64,
    /// The position of the user's latest message when the span began.
    pub message: u32,
    pub kind: Kind,
    pub status: Status,
    /// Somebody else may have made its changes.
    pub is_uncertain: bool,
    #[serde(with = "any_path")]
    pub root: PathBuf,
    /// The commit that was checked out when the span began.
    pub head: Option<Vec<u8>>,
    pub changes: Vec<Change>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// A turn that the user began.
    Turn,
    /// A further part of that turn: after a steering message, or one that Claude Code began by itself.
    Continuation,
    /// A turn that neither asked the model nor changed a file, such as `/context`.
    LocalCommand,
    /// The time after a turn whose background tasks go on.
    Background,
    /// The time is counted as a stamp does.
    Rewind { id: String, began_at: i64, is_by_claude: bool },
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Status {
    /// No checkpoint could be taken, so its changes are unknown.
    Lost,
    Open,
    Closed,
}

/// One session's part of the store. The caller makes one change to it at a time, but for [`Self::note_edit`].
#[derive(Clone)]
pub struct SessionCheckpoints {
    pub store: Checkpoints,
    pub(crate) folder: PathBuf,
}

impl Checkpoints {
    pub fn of(&self, session: &str) -> SessionCheckpoints {
        SessionCheckpoints { store: self.clone(), folder: self.sessions_folder().join(session) }
    }

    pub(crate) fn sessions_folder(&self) -> PathBuf {
        self.folder.join("sessions")
    }
}

impl SessionCheckpoints {
    pub(crate) fn write(&self, path: &Path, record: &impl Serialize) -> io::Result<()> {
        let bytes = postcard::to_extend(record, vec![FORMAT]).map_err(io::Error::other)?;
        self.store.count(in_blocks(bytes.len() as u64).cast_signed() - size_of(path))?;
        write_whole(path, &bytes)
    }

    pub(crate) fn remove(&self, path: &Path) -> io::Result<()> {
        let size = size_of(path);
        fs::remove_file(path).and_then(|()| self.store.count(-size))
    }

    pub(crate) fn checkpoint_path(&self, root: &Path) -> PathBuf {
        self.folder.join(format!("{CHECKPOINT}{}", name_for(root)))
    }

    /// Returns the latest checkpoint that any session has of a checkout, which saves reading its files again.
    pub(crate) fn latest_of_any_session(&self, root: &Path) -> Option<Checkpoint> {
        let name = self.checkpoint_path(root).file_name()?.to_owned();
        let paths = paths_in(&self.store.sessions_folder()).map(|session| session.join(&name));
        let dated = paths.filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path)));
        read(&dated.max()?.1)
    }

    pub(crate) fn span_path(&self, number: u64) -> PathBuf {
        self.folder.join(format!("{SPAN}{number:010}"))
    }

    pub(crate) fn save_span(&self, span: &Span) -> io::Result<()> {
        self.write(&self.span_path(span.number), span)
    }

    /// Reads the spans from the newest back, each only when it is asked for.
    pub(crate) fn spans(&self) -> impl Iterator<Item = Span> + use<> {
        let mut paths = Vec::from_iter(paths_in(&self.folder).filter(|path| is_a(SPAN, path)));
        paths.sort_unstable();
        paths.into_iter().rev().filter_map(|path| read(&path))
    }

    pub(crate) fn edit_path(&self, file: &Path) -> PathBuf {
        self.folder.join(format!("{EDIT}{}", name_for(file)))
    }

    /// Each holds a [`Change`] of which only the state before is known.
    pub(crate) fn edit_paths(&self) -> impl Iterator<Item = PathBuf> + use<> {
        paths_in(&self.folder).filter(|path| is_a(EDIT, path))
    }
}

/// Returns none for a record that is missing or damaged.
pub fn read<T: DeserializeOwned>(path: &Path) -> Option<T> {
    postcard::from_bytes(fs::read(path).ok()?.strip_prefix(&[FORMAT])?).ok()
}

/// Returns the contents that a record of any kind needs, or none for a file that is no record.
pub fn contents_of(path: &Path) -> io::Result<Option<Vec<Content>>> {
    // A record that cannot be opened just now must not lose its contents.
    fs::File::open(path)?;
    let of_changes = |changes: Vec<Change>| {
        changes
            .iter()
            .flat_map(|change| [change.before.content(), change.after.content()])
            .flatten()
            .collect()
    };
    Ok(if is_a(CHECKPOINT, path) {
        read(path).map(|checkpoint: Checkpoint| checkpoint.contents())
    } else if is_a(SPAN, path) {
        read(path).map(|span: Span| of_changes(span.changes))
    } else if is_a(EDIT, path) {
        read(path).map(|edit| of_changes(vec![edit]))
    } else {
        None
    })
}

pub fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn is_a(kind: &str, path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(kind.as_bytes()))
}

fn name_for(path: &Path) -> String {
    Content::of(path.as_os_str().as_encoded_bytes()).name()
}

fn size_of(path: &Path) -> i64 {
    path.metadata().map_or(0, |found| in_blocks(found.len()).cast_signed())
}
