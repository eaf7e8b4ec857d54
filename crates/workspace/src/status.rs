//! Reads what is staged and what is not. Each file gets a version, which any change to the file alters.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use holdpoint_platform::files::change_stamp;
use holdpoint_protocol::Result;
use holdpoint_protocol::changes::FileChange;
use holdpoint_protocol::review::{Part, ReviewFile};

use super::diff::ChangedPath;
use super::git::{self, Git};

#[derive(Default)]
pub(super) struct Status {
    pub branch: Option<String>,
    pub commit: Option<String>,
    pub files: Vec<VersionedFile>,
    pub is_truncated: bool,
}

pub(super) struct VersionedFile {
    pub file: ChangedPath,
    pub part: Part,
    pub version: String,
}

impl VersionedFile {
    pub fn to_review_file(&self, lines: Option<(usize, usize)>) -> ReviewFile {
        let ChangedPath { path, from, change } = &self.file;
        let name = |path: &PathBuf| path.to_string_lossy().into_owned();
        let (part, version) = (self.part, self.version.clone());
        ReviewFile { path: name(path), from: from.as_ref().map(name), change: *change, part, lines, version }
    }
}

impl Status {
    /// `git` has to run in the top folder of the checkout.
    pub async fn read(git: Git<'_>) -> Result<Self> {
        let form = ["status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--renames"];
        let output =
            git.run(form.iter().chain(&["--untracked-files=all", "--ignore-submodules=none"])).await?;
        let mut status = Self { is_truncated: output.is_truncated, ..Self::default() };
        let mut fields = Vec::from_iter(output.fields()).into_iter();
        while let Some(record) = fields.next() {
            let (column_count, from) = match record.first() {
                Some(b'1') => (9, None),
                Some(b'2') => (10, fields.next().map(git::path)),
                Some(b'u') => (11, None),
                Some(b'?') => (2, None),
                _ => {
                    status.read_header(&String::from_utf8_lossy(record));
                    continue;
                }
            };
            let columns = Vec::from_iter(record.splitn(column_count, |byte| *byte == b' '));
            status.add(git, &columns, from).await?;
        }
        Ok(status)
    }

    fn read_header(&mut self, line: &str) {
        let named = |value: &str| (!matches!(value, "(initial)" | "(detached)")).then(|| value.to_owned());
        match line.split(' ').collect::<Vec<_>>()[..] {
            [_, "branch.oid", commit] => self.commit = named(commit),
            [_, "branch.head", branch] => self.branch = named(branch),
            _ => {}
        }
    }

    async fn add(&mut self, git: Git<'_>, columns: &[&[u8]], from: Option<PathBuf>) -> Result<()> {
        let Some(path) = columns.last().map(|path| git::path(path)) else { return Ok(()) };
        let on_disk = git.folder.join(&path);
        let mut push = |part, change, version| {
            let from = from.clone().filter(|_| change == FileChange::Renamed);
            self.files.push(VersionedFile {
                file: ChangedPath { path: path.clone(), from, change },
                part,
                version,
            });
        };
        match columns {
            [b"1" | b"2", [staged, unstaged], submodule, old_mode, mode, _, old_blob, blob, ..] => {
                if let Some(change) = change_of(*staged) {
                    push(Part::Staged, change, digest((old_mode, old_blob, mode, blob)));
                }
                if let Some(change) = change_of(*unstaged) {
                    // A new commit in a submodule does not touch its folder.
                    let has_moved = submodule.starts_with(b"SC") && on_disk.is_dir();
                    let commit = if has_moved { git.at(&on_disk).head().await? } else { None };
                    push(Part::Unstaged, change, version_on_disk(&on_disk, (mode, blob, commit)));
                }
            }
            [b"u", ..] => push(Part::Unstaged, FileChange::Conflicted, version_on_disk(&on_disk, "conflict")),
            _ => push(Part::Unstaged, FileChange::Untracked, version_on_disk(&on_disk, "untracked")),
        }
        Ok(())
    }

    /// Stands for all that a commit would take, and for where the commit would go.
    pub fn staged_version(&self) -> String {
        let staged = self.files.iter().filter(|file| file.part == Part::Staged);
        digest((&self.branch, &self.commit, Vec::from_iter(staged.map(|it| (&it.file.path, &it.version)))))
    }
}

pub(super) fn change_of(letter: u8) -> Option<FileChange> {
    match letter {
        b'.' => None,
        b'A' | b'C' => Some(FileChange::Added),
        b'D' => Some(FileChange::Deleted),
        b'R' => Some(FileChange::Renamed),
        b'T' => Some(FileChange::TypeChanged),
        b'U' => Some(FileChange::Conflicted),
        _ => Some(FileChange::Modified),
    }
}

pub(super) fn version_on_disk(path: &Path, compared_with: impl Hash) -> String {
    let file = path.symlink_metadata().ok();
    let stamp = file.map(|file| (file.len(), file.modified().ok(), change_stamp(&file)));
    digest((path, compared_with, stamp))
}

pub(super) fn digest(of: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    of.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}
