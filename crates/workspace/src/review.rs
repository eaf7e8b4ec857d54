//! Lists the changed files of a scope, and shows one file's diff.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use base64::prelude::*;
use holdpoint_protocol::changes::{FileChange, FileDiff};
use holdpoint_protocol::review::{ChangedLines, FileReview, Head, Listing, Part, ReviewFile};
use holdpoint_protocol::{Image, Result, problem};

use super::Repository;
use super::diff::{self, ChangedPath};
use super::git::{self, Git, OUTPUT_LIMIT};
use super::status::{Status, VersionedFile, change_of, digest, version_on_disk};

pub(super) const MOST_FILES: usize = 20_000;
/// The lines of this many untracked files are counted, because each has to be read.
const MOST_COUNTED_FILES: usize = 200;
const MOST_COUNTED_BYTES: u64 = 1 << 20;
const IMAGE_BYTES: usize = 8 << 20;

/// What a review compares.
pub enum Sides {
    /// Compares the last commit with the index, and the index with the files.
    Uncommitted,
    /// Compares a commit with the files.
    Since(String),
    /// Two trees, whose objects lie in the folder `scratch` for as long as this value lasts.
    Trees { scratch: Box<dyn AsRef<Path> + Send + Sync>, before: String, after: String },
}

/// Names where a file's content is read: a tree or commit, the index if empty, or the disk if none.
type Side<'a> = Option<&'a str>;

impl Sides {
    /// Returns the arguments for `git diff`. There are none for uncommitted changes, which `git status` lists.
    fn compared(&self) -> Vec<&OsStr> {
        match self {
            Self::Uncommitted => Vec::new(),
            Self::Since(commit) => diff_arguments((commit, None)),
            Self::Trees { before, after, .. } => diff_arguments((before, Some(after))),
        }
    }

    fn of(&self, file: &ReviewFile) -> (&str, Side<'_>) {
        match self {
            Self::Uncommitted if file.part == Part::Staged => ("HEAD", Some("")),
            // The index has several versions of such a file.
            Self::Uncommitted if file.change == FileChange::Conflicted => ("HEAD", None),
            Self::Uncommitted => ("", None),
            Self::Since(commit) => (commit, None),
            Self::Trees { before, after, .. } => (before, Some(after)),
        }
    }
}

pub(super) fn diff_arguments<'a>((before, after): (&'a str, Side<'a>)) -> Vec<&'a OsStr> {
    let words =
        if after == Some("") { vec!["--cached"] } else { [before].into_iter().chain(after).collect() };
    words.into_iter().filter(|word| !word.is_empty()).map(OsStr::new).collect()
}

impl Repository {
    pub async fn sides_since(&self, base: &str) -> Result<Sides> {
        // A base that is no branch may be a tag or a commit.
        let tip = self.git().base_tip(base).await?.unwrap_or_else(|| base.to_owned());
        // A worktree starts from the base's remote branch, which the local one may lag behind.
        let upstream = self.git().upstream_tip(base).await?;
        let upstream = upstream.as_ref().unwrap_or(&tip);
        let fork = self.git().ask(["merge-base", "--end-of-options", "HEAD", &tip, upstream]).await?;
        fork.map(Sides::Since).ok_or_else(|| problem!(NoBase, "no-base-named", base))
    }

    fn git_for<'a>(&'a self, sides: &'a Sides) -> Git<'a> {
        let scratch =
            if let Sides::Trees { scratch, .. } = sides { Some((**scratch).as_ref()) } else { None };
        self.git().in_scratch(scratch)
    }

    pub async fn list(&self, sides: &Sides) -> Result<Listing> {
        let git = self.git_for(sides);
        let compared = sides.compared();
        let cached = [OsStr::new("--cached")];
        let (status, counts, staged_counts, push, under_way) = tokio::try_join!(
            Status::read(self.git()),
            diff::line_counts(git, &compared),
            diff::line_counts(self.git(), &cached),
            self.push_state(),
            self.git().operation_under_way(),
        )?;
        let (staged_version, mut more) = (status.staged_version(), status.is_truncated);
        let mut files = status.files;
        if !compared.is_empty() {
            files.retain(|it| it.file.change == FileChange::Untracked && matches!(sides, Sides::Since(_)));
            files.iter_mut().for_each(|untracked| untracked.part = Part::Whole);
            let mut changed = self.changed_files(git, &compared).await?;
            // Git also lists a file whose time alone has changed, but counts no lines for it.
            let is_touched = |it: &VersionedFile| {
                it.file.change == FileChange::Modified && !counts.contains_key(&it.file.path)
            };
            changed.retain(|it| !is_touched(it));
            files.extend(changed);
        }
        files.sort_by(|a, b| a.file.path.cmp(&b.file.path));
        more |= files.len() > MOST_FILES;
        files.truncate(MOST_FILES);
        let untracked_counts = self.untracked_line_counts(&files).await;
        let shown = files.iter().map(|it| {
            let counts = match (it.part, it.file.change) {
                (_, FileChange::Untracked) => &untracked_counts,
                (Part::Staged, _) => &staged_counts,
                _ => &counts,
            };
            it.to_review_file(counts.get(&it.file.path).copied().flatten())
        });
        let (branch, commit) = (status.branch, status.commit);
        let head = Head { branch, commit, unpushed: push.unpushed, has_remote: push.has_remote, under_way };
        let root = self.top.to_string_lossy().into_owned();
        Ok(Listing { root, head, files: shown.collect(), more, staged_version, ..Listing::default() })
    }

    /// Adds up the lines of all files that differ between the sides of a branch or a turn.
    pub async fn changed_lines(&self, sides: &Sides) -> Result<ChangedLines> {
        let mut total = ChangedLines::default();
        let mut counts = vec![diff::line_counts(self.git_for(sides), &sides.compared()).await?];
        if matches!(sides, Sides::Since(_)) {
            counts.push(self.untracked_line_counts(&Status::read(self.git()).await?.files).await);
        }
        for (added, removed) in counts.into_iter().flat_map(HashMap::into_values).flatten() {
            total.added += added;
            total.removed += removed;
        }
        Ok(total)
    }

    /// Git counts no lines for a file that it does not know.
    async fn untracked_line_counts(
        &self,
        files: &[VersionedFile],
    ) -> HashMap<PathBuf, Option<(usize, usize)>> {
        let untracked = Vec::from_iter(files.iter().filter(|it| it.file.change == FileChange::Untracked));
        let mut counts = HashMap::new();
        for it in untracked.into_iter().take(MOST_COUNTED_FILES) {
            let path = self.top.join(&it.file.path);
            if path.symlink_metadata().is_ok_and(|found| found.len() <= MOST_COUNTED_BYTES)
                && let Ok(FileDiff::Text { hunks }) = diff::untracked(&path).await
            {
                let added = hunks.iter().flat_map(|hunk| &hunk.lines).filter(|line| line.starts_with('+'));
                counts.insert(it.file.path.clone(), Some((added.count(), 0)));
            }
        }
        counts
    }

    pub(super) async fn changed_files(
        &self,
        git: Git<'_>,
        compared: &[&OsStr],
    ) -> Result<Vec<VersionedFile>> {
        let form = ["--raw", "-z", "--no-abbrev"].map(OsStr::new);
        let output = diff::compare(git, OUTPUT_LIMIT, &[&form, compared, &["--".as_ref()]].concat()).await?;
        let (mut files, mut fields) = (Vec::new(), output.fields());
        while let Some(record) = fields.next() {
            let [.., before, after, [letter, ..]] = Vec::from_iter(record.split(|byte| *byte == b' '))[..]
            else {
                break;
            };
            let from = matches!(letter, b'R' | b'C').then(|| fields.next().map(git::path)).flatten();
            let Some((path, change)) = fields.next().map(git::path).zip(change_of(*letter)) else { break };
            let version = if compared.len() == 1 {
                version_on_disk(&self.top.join(&path), before)
            } else {
                digest((&path, before, after))
            };
            files.push(VersionedFile {
                file: ChangedPath { path, from, change },
                part: Part::Whole,
                version,
            });
        }
        drop(fields);
        Ok(files)
    }

    pub async fn review_file(&self, sides: &Sides, shown: &ReviewFile) -> Result<FileReview> {
        let (git, file, (before, after)) =
            (self.git_for(sides), self.real_path(sides, shown).await?, sides.of(shown));
        let (diff, modes) = if file.change == FileChange::Untracked {
            (diff::untracked(&self.top.join(&file.path)).await.unwrap_or(FileDiff::Unreadable), None)
        } else {
            let patch = diff::patch(git, &diff_arguments((before, after)), &file).await?;
            (diff::parse(&patch), diff::mode_change(&patch))
        };
        let Some(media_type) = image_type(&file.path) else {
            return Ok(FileReview { diff, modes, images: None });
        };
        let image = async |side, path| {
            let data = BASE64_STANDARD.encode(self.content(git, side, path, IMAGE_BYTES).await?);
            Some(Image { media_type: media_type.to_owned(), data })
        };
        let images = (
            image(Some(before), file.from.as_ref().unwrap_or(&file.path)).await,
            image(after, &file.path).await,
        );
        Ok(FileReview { diff, modes, images: Some(images).filter(|images| *images != (None, None)) })
    }

    /// Returns the file as it is after the change, which has the lines between the hunks.
    pub async fn whole_text(&self, sides: &Sides, shown: &ReviewFile) -> Result<String> {
        let path = self.real_path(sides, shown).await?.path;
        let content = self.content(self.git_for(sides), sides.of(shown).1, &path, OUTPUT_LIMIT).await;
        let content = content.ok_or_else(|| problem!(FileMissing, "file-missing", path = &shown.path))?;
        Ok(String::from_utf8_lossy(&content).into_owned())
    }

    /// Returns none if the file is missing or too large.
    async fn content(&self, git: Git<'_>, side: Side<'_>, path: &Path, limit: usize) -> Option<Vec<u8>> {
        let Some(tree) = side else {
            let path = self.top.join(path);
            path.symlink_metadata().ok().filter(|file| file.is_file() && file.len() <= limit as u64)?;
            return tokio::fs::read(path).await.ok();
        };
        let mut name =
            std::ffi::OsString::from(if tree.is_empty() { ":0:./".to_owned() } else { format!("{tree}:./") });
        name.push(path);
        let blob = git.run_up_to(limit, ["cat-file".as_ref(), "blob".as_ref(), &*name]).await.ok()?;
        (!blob.is_truncated).then_some(blob.bytes)
    }

    /// A name that is not Unicode was shown with replacement characters, and has to be looked up.
    async fn real_path(&self, sides: &Sides, shown: &ReviewFile) -> Result<ChangedPath> {
        if shown.from.iter().chain([&shown.path]).any(|name| name.contains(char::REPLACEMENT_CHARACTER)) {
            let files = if shown.part == Part::Whole && shown.change != FileChange::Untracked {
                self.changed_files(self.git_for(sides), &sides.compared()).await?
            } else {
                Status::read(self.git()).await?.files
            };
            let same_name = files.into_iter().filter(|it| it.file.path.to_string_lossy() == shown.path);
            if let Some(found) = same_name.max_by_key(|it| it.version == shown.version) {
                return Ok(ChangedPath { change: shown.change, ..found.file });
            }
        }
        let path = PathBuf::from(&shown.path);
        if !path.components().all(|part| matches!(part, std::path::Component::Normal(_))) {
            return Err(problem!(FileMissing, "file-missing", path = &shown.path));
        }
        Ok(ChangedPath { path, from: shown.from.as_ref().map(PathBuf::from), change: shown.change })
    }
}

fn image_type(path: &Path) -> Option<&'static str> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "png" => Some("image/png"),
        "jpg" | "jpeg" => Some("image/jpeg"),
        "gif" => Some("image/gif"),
        "webp" => Some("image/webp"),
        "ico" => Some("image/x-icon"),
        _ => None,
    }
}
