//! What is staged and what is not, each file with a version that any change to it would alter.

use std::ffi::OsStr;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use holdpoint_platform::files::change_stamp;
use holdpoint_protocol::Result;
use holdpoint_protocol::changes::FileChange;
use holdpoint_protocol::review::{Head, Part, ReviewFile};

use super::diff::Listed;
use super::git::{self, Git};

#[derive(Default)]
pub(super) struct Status {
    pub head: Head,
    pub files: Vec<Versioned>,
    pub cut: bool,
}

pub(super) struct Versioned {
    pub file: Listed,
    pub part: Part,
    pub version: String,
}

impl Versioned {
    pub fn shown(&self, lines: Option<(usize, usize)>) -> ReviewFile {
        let Listed { path, from, change } = &self.file;
        let name = |path: &PathBuf| path.to_string_lossy().into_owned();
        let (part, version) = (self.part, self.version.clone());
        ReviewFile { path: name(path), from: from.as_ref().map(name), change: *change, part, lines, version }
    }
}

impl Status {
    /// Of these paths, or with none of all.
    pub async fn read(git: Git<'_>, paths: &[&str]) -> Result<Self> {
        let form = ["status", "--porcelain=v2", "-z", "--branch", "--untracked-files=all", "--renames"];
        let output = git
            .run(form.iter().chain(&["--ignore-submodules=none", "--"]).chain(paths).map(OsStr::new))
            .await?;
        let (mut status, mut fields) = (Self { cut: output.cut, ..Self::default() }, output.fields());
        while let Some(record) = fields.next() {
            let columns = match record.first() {
                Some(b'1') => 9,
                Some(b'2') => 10,
                Some(b'u') => 11,
                Some(b'?') => 2,
                _ => {
                    status.read_header(&String::from_utf8_lossy(record));
                    continue;
                }
            };
            let from = (columns == 10).then(|| fields.next().map(git::path)).flatten();
            status.add(git.folder, &Vec::from_iter(record.splitn(columns, |byte| *byte == b' ')), from);
        }
        drop(fields);
        Ok(status)
    }

    fn read_header(&mut self, line: &str) {
        let named = |value: &str| (!matches!(value, "(initial)" | "(detached)")).then(|| value.to_owned());
        match line.split(' ').collect::<Vec<_>>()[..] {
            [_, "branch.oid", commit] => self.head.commit = named(commit),
            [_, "branch.head", branch] => self.head.branch = named(branch),
            [_, "branch.ab", ahead, _] => self.head.unpushed = ahead.parse().ok(),
            _ => {}
        }
    }

    fn add(&mut self, top: &Path, columns: &[&[u8]], from: Option<PathBuf>) {
        let Some(path) = columns.last().map(|path| git::path(path)) else { return };
        let mut push = |part, change, version| {
            let from = from.clone().filter(|_| change == FileChange::Renamed);
            self.files.push(Versioned { file: Listed { path: path.clone(), from, change }, part, version });
        };
        match columns {
            [b"1" | b"2", [staged, unstaged], _, _, mode, _, before, indexed, ..] => {
                if let Some(change) = change_of(*staged) {
                    push(Part::Staged, change, digest((mode, before, indexed)));
                }
                if let Some(change) = change_of(*unstaged) {
                    push(Part::Unstaged, change, on_disk(top, &path, indexed));
                }
            }
            [b"u", ..] => push(Part::Unstaged, FileChange::Conflicted, on_disk(top, &path, b"")),
            _ => push(Part::Unstaged, FileChange::Untracked, on_disk(top, &path, b"")),
        }
    }

    pub fn staged_version(&self) -> String {
        let staged = self.files.iter().filter(|file| file.part == Part::Staged);
        digest((
            &self.head.branch,
            &self.head.commit,
            Vec::from_iter(staged.map(|it| (&it.file.path, &it.version))),
        ))
    }
}

pub(super) fn change_of(letter: u8) -> Option<FileChange> {
    match letter {
        b'.' => None,
        b'A' | b'C' => Some(FileChange::Added),
        b'D' => Some(FileChange::Deleted),
        b'R' => Some(FileChange::Renamed),
        b'U' => Some(FileChange::Conflicted),
        _ => Some(FileChange::Modified),
    }
}

/// The version of a file on disk against the blob `before`.
pub(super) fn on_disk(top: &Path, path: &Path, before: &[u8]) -> String {
    let file = top.join(path).symlink_metadata().ok();
    let stamp = file.map(|file| (file.len(), file.modified().ok(), change_stamp(&file)));
    digest((before, stamp))
}

pub(super) fn digest(of: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    of.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}
