//! The files of a scope, and one file's diff.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use base64::prelude::*;
use holdpoint_protocol::changes::{FileChange, FileDiff};
use holdpoint_protocol::review::{FileReview, Head, Listing, Part, ReviewFile};
use holdpoint_protocol::{Image, Result, problem};

use super::Repository;
use super::diff::{self, Limits, Listed};
use super::git::{self, Git, OUTPUT_LIMIT};
use super::status::{Status, Versioned, change_of, digest, on_disk};

const MOST_FILES: usize = 20_000;
pub(super) const LIMITS: Limits = Limits { bytes: OUTPUT_LIMIT, lines: 200_000 };
const IMAGE_BYTES: usize = 8 << 20;

/// What a review compares.
pub enum Sides {
    /// The last commit with the index, and that with the files.
    Uncommitted,
    /// A commit with the files.
    Since(String),
    /// Two snapshots, whose objects lie in `scratch`.
    Trees { scratch: PathBuf, before: String, after: String },
}

/// Where a file's content is read: by git's name for a tree, or with none on disk. The index's name is empty.
type Side<'a> = Option<&'a str>;

impl Sides {
    fn of(&self, file: &ReviewFile) -> (&str, Side<'_>) {
        match self {
            Self::Uncommitted if file.part == Part::Staged => ("HEAD", Some("")),
            // The index has no one version of it.
            Self::Uncommitted if file.change == FileChange::Conflicted => ("HEAD", None),
            Self::Uncommitted => ("", None),
            Self::Since(commit) => (commit, None),
            Self::Trees { before, after, .. } => (before, Some(after)),
        }
    }
}

pub(super) fn arguments<'a>((before, after): (&'a str, Side<'a>)) -> Vec<&'a OsStr> {
    let words =
        if after == Some("") { vec!["--cached"] } else { [before].into_iter().chain(after).collect() };
    words.into_iter().filter(|word| !word.is_empty()).map(OsStr::new).collect()
}

impl Repository {
    pub async fn sides_since(&self, base: &str) -> Result<Sides> {
        let fork = self.git().ask(["merge-base", "--end-of-options", base, "HEAD"]).await?;
        fork.map(Sides::Since).ok_or_else(|| problem!(NoBase, "no-base-named", base))
    }

    fn git_for<'a>(&'a self, sides: &'a Sides) -> Git<'a> {
        let scratch = if let Sides::Trees { scratch, .. } = sides { Some(scratch.as_path()) } else { None };
        self.git().in_scratch(scratch)
    }

    pub async fn list(&self, sides: &Sides) -> Result<Listing> {
        let git = self.git_for(sides);
        let compared = match sides {
            Sides::Uncommitted => Vec::new(),
            Sides::Since(commit) => arguments((commit, None)),
            Sides::Trees { before, after, .. } => arguments((before, Some(after))),
        };
        let cached = [OsStr::new("--cached")];
        let (status, counts, staged_counts, remotes, under_way) = tokio::try_join!(
            Status::read(self.git(), &[]),
            diff::line_counts(git, &compared),
            diff::line_counts(self.git(), &cached),
            self.git().ask(["remote"]),
            self.under_way(),
        )?;
        let (staged_version, mut more) = (status.staged_version(), status.cut);
        let mut files = status.files;
        if !compared.is_empty() {
            files.retain(|it| it.file.change == FileChange::Untracked && matches!(sides, Sides::Since(_)));
            files.iter_mut().for_each(|untracked| untracked.part = Part::Whole);
            let mut changed = self.changed(git, &compared).await?;
            // One that was only touched is not among those that were counted.
            let is_touched = |it: &Versioned| {
                it.file.change == FileChange::Modified && !counts.contains_key(&it.file.path)
            };
            changed.retain(|it| !is_touched(it));
            files.extend(changed);
        }
        files.sort_by(|a, b| a.file.path.cmp(&b.file.path));
        more |= files.len() > MOST_FILES;
        let shown = files.iter().take(MOST_FILES).map(|it| {
            let counts = if it.part == Part::Staged { &staged_counts } else { &counts };
            it.shown(
                counts
                    .get(&it.file.path)
                    .copied()
                    .flatten()
                    .filter(|_| it.file.change != FileChange::Untracked),
            )
        });
        let head =
            Head { has_remote: remotes.is_some_and(|names| !names.is_empty()), under_way, ..status.head };
        let root = self.top.to_string_lossy().into_owned();
        Ok(Listing { root, head, files: shown.collect(), more, staged_version, ..Listing::default() })
    }

    pub(super) async fn changed(&self, git: Git<'_>, compared: &[&OsStr]) -> Result<Vec<Versioned>> {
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
            let version =
                if compared.len() == 1 { on_disk(&self.top, &path, before) } else { digest((before, after)) };
            files.push(Versioned { file: Listed { path, from, change }, part: Part::Whole, version });
        }
        drop(fields);
        Ok(files)
    }

    pub async fn review_file(&self, sides: &Sides, shown: &ReviewFile) -> Result<FileReview> {
        let (git, file, (before, after)) =
            (self.git_for(sides), self.real_names(shown).await?, sides.of(shown));
        let diff = if file.change == FileChange::Untracked {
            diff::untracked(&self.top.join(&file.path), LIMITS).await.unwrap_or(FileDiff::Unreadable)
        } else {
            diff::parse(&diff::patch(git, &arguments((before, after)), &file, LIMITS).await?, LIMITS)
        };
        let Some(media_type) = image_type(&file.path) else { return Ok(FileReview { diff, images: None }) };
        let image = async |side, path| {
            let data = BASE64_STANDARD.encode(self.content(git, side, path, IMAGE_BYTES).await?);
            Some(Image { media_type: media_type.to_owned(), data })
        };
        let images = (
            image(Some(before), file.from.as_ref().unwrap_or(&file.path)).await,
            image(after, &file.path).await,
        );
        Ok(FileReview { diff, images: Some(images).filter(|images| *images != (None, None)) })
    }

    /// The file as it is afterwards, for the lines between its hunks.
    pub async fn whole_text(&self, sides: &Sides, shown: &ReviewFile) -> Result<String> {
        let path = self.real_names(shown).await?.path;
        let content = self.content(self.git_for(sides), sides.of(shown).1, &path, LIMITS.bytes).await;
        let content = content.ok_or_else(|| problem!(FileMissing, "file-missing", path = &shown.path))?;
        Ok(String::from_utf8_lossy(&content).into_owned())
    }

    /// None if it is missing or too large.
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
        (!blob.cut).then_some(blob.bytes)
    }

    /// A name that is not Unicode was shown with marks in it.
    async fn real_names(&self, shown: &ReviewFile) -> Result<Listed> {
        if shown.path.contains(char::REPLACEMENT_CHARACTER) {
            let files = Status::read(self.git(), &[]).await?.files;
            if let Some(found) = files.into_iter().find(|it| it.file.path.to_string_lossy() == shown.path) {
                return Ok(Listed { change: shown.change, ..found.file });
            }
        }
        let path = PathBuf::from(&shown.path);
        if !path.components().all(|part| matches!(part, std::path::Component::Normal(_))) {
            return Err(problem!(FileMissing, "file-missing", path = &shown.path));
        }
        Ok(Listed { path, from: shown.from.as_ref().map(PathBuf::from), change: shown.change })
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
