//! One file's changed lines.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use holdpoint_protocol::Result;
use holdpoint_protocol::changes::{FileChange, FileDiff, Hunk};

use super::git::{self, Git};

/// Past these a file's diff is too large.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub bytes: usize,
    pub lines: usize,
}

/// For a diff that comes with the list.
const LISTED: Limits = Limits { bytes: 1 << 20, lines: 5000 };

/// Git takes a file above this size for binary, and so does not compare it line by line.
const COMPARED_LIMIT: u64 = 16 << 20;

pub(super) struct Listed {
    pub path: PathBuf,
    pub from: Option<PathBuf>,
    pub change: FileChange,
}

fn of_hunks(hunks: Vec<Hunk>, limits: Limits) -> FileDiff {
    let lines: usize = hunks.iter().map(|hunk| hunk.lines.len()).sum();
    if lines > limits.lines { FileDiff::TooLarge } else { FileDiff::Text { hunks } }
}

fn lines_of(diff: &FileDiff) -> Option<impl Iterator<Item = &String>> {
    let FileDiff::Text { hunks } = diff else { return None };
    Some(hunks.iter().flat_map(|hunk| &hunk.lines))
}

/// Roughly how many rows it fills, once long lines have wrapped.
pub(super) fn length(diff: &FileDiff) -> usize {
    lines_of(diff).map_or(0, |lines| lines.map(|line| 1 + line.len() / 100).sum())
}

pub(super) fn changed_lines(diff: &FileDiff) -> Option<(usize, usize)> {
    let count = |sign| Some(lines_of(diff)?.filter(|line| line.starts_with(sign)).count());
    count('+').zip(count('-'))
}

pub(super) async fn compare(git: Git<'_>, limit: usize, arguments: &[&OsStr]) -> Result<git::Output> {
    let threshold = format!("core.bigFileThreshold={COMPARED_LIMIT}");
    let diff = ["-c", &threshold, "diff", "--no-ext-diff", "--no-textconv", "--no-color", "--relative", "-M"];
    git.run_up_to(limit, diff.map(OsStr::new).iter().chain(arguments)).await
}

/// Lines added and removed for each tracked file that differs, or none for a binary one.
pub(super) async fn line_counts(
    git: Git<'_>,
    sides: &[&OsStr],
) -> Result<HashMap<PathBuf, Option<(usize, usize)>>> {
    let arguments = [&["--numstat".as_ref(), "-z".as_ref()], sides, &["--".as_ref()]].concat();
    let output = compare(git, git::OUTPUT_LIMIT, &arguments).await?;
    let mut counts = HashMap::new();
    let mut fields = output.fields();
    while let Some(field) = fields.next() {
        let mut columns = field.splitn(3, |byte| *byte == b'\t');
        let mut number = || str::from_utf8(columns.next()?).ok()?.parse().ok();
        let (added, removed) = (number(), number());
        // A rename leaves the path out, and gives the old and the new one as fields of their own.
        let path = columns.next().filter(|path| !path.is_empty()).or_else(|| fields.nth(1));
        counts.extend(path.map(|path| (git::path(path), added.zip(removed))));
    }
    Ok(counts)
}

pub(super) async fn of(git: Git<'_>, base: &OsStr, file: &Listed) -> Result<FileDiff> {
    let on_disk = git.folder.join(&file.path);
    if file.change == FileChange::Untracked {
        return Ok(untracked(&on_disk, LISTED).await.unwrap_or(FileDiff::Unreadable));
    }
    if on_disk.symlink_metadata().is_ok_and(|metadata| metadata.len() > COMPARED_LIMIT) {
        return Ok(FileDiff::TooLarge);
    }
    Ok(parse(&patch(git, &[base], file, LISTED).await?, LISTED))
}

/// In a form that `git apply` takes, whatever the user's settings for diffs are.
pub(super) async fn patch(
    git: Git<'_>,
    sides: &[&OsStr],
    file: &Listed,
    limits: Limits,
) -> Result<git::Output> {
    let form = ["-U3", "--inter-hunk-context=0", "--submodule=short", "--src-prefix=a/", "--dst-prefix=b/"];
    let mut arguments = [&form.map(OsStr::new), sides, &["--".as_ref(), file.path.as_ref()]].concat();
    arguments.extend(file.from.as_deref().map(Path::as_os_str));
    compare(git, limits.bytes, &arguments).await
}

pub(super) fn parse(patch: &git::Output, limits: Limits) -> FileDiff {
    if patch.cut {
        return FileDiff::TooLarge;
    }
    let mut hunks: Vec<Hunk> = Vec::new();
    let mut in_header = true;
    for line in String::from_utf8_lossy(&patch.bytes).lines() {
        if let Some(hunk) = hunk_start(line) {
            hunks.push(hunk);
            in_header = false;
        } else if line.starts_with("diff ") {
            in_header = true;
        } else if line.starts_with("Binary files ") {
            return FileDiff::Binary;
        } else if !in_header && let Some(hunk) = hunks.last_mut() {
            hunk.lines.push(line.to_owned());
        }
    }
    of_hunks(hunks, limits)
}

/// `@@ -12,3 +12,4 @@`
fn hunk_start(line: &str) -> Option<Hunk> {
    let (old, new) = line.strip_prefix("@@ -")?.split_once(" +")?;
    let start = |range: &str| range.split([',', ' ']).next()?.parse().ok();
    Some(Hunk { old_start: start(old)?, new_start: start(new)?, lines: Vec::new() })
}

pub(super) async fn untracked(path: &Path, limits: Limits) -> std::io::Result<FileDiff> {
    let metadata = tokio::fs::symlink_metadata(path).await?;
    let bytes = if metadata.is_symlink() {
        // As git would store it; what it points to may lie anywhere.
        tokio::fs::read_link(path).await?.into_os_string().into_encoded_bytes()
    } else if !metadata.is_file() {
        return Ok(FileDiff::Unreadable);
    } else if metadata.len() > limits.bytes as u64 {
        return Ok(FileDiff::TooLarge);
    } else {
        tokio::fs::read(path).await?
    };
    if bytes.contains(&0) {
        return Ok(FileDiff::Binary);
    }
    let lines: Vec<_> = String::from_utf8_lossy(&bytes).lines().map(|line| format!("+{line}")).collect();
    Ok(of_hunks(
        Vec::from_iter((!lines.is_empty()).then_some(Hunk { old_start: 0, new_start: 1, lines })),
        limits,
    ))
}
