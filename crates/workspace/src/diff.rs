//! One file's changed lines.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use holdpoint_protocol::Result;
use holdpoint_protocol::changes::{FileChange, FileDiff, Hunk};

use super::git::{self, Git};

const BYTE_LIMIT: usize = 1 << 20;
const LINE_LIMIT: usize = 5000;

/// Git takes a file above this size for binary, and so does not compare it line by line.
const COMPARED_LIMIT: u64 = 16 << 20;

pub(super) struct Listed {
    pub path: PathBuf,
    pub from: Option<PathBuf>,
    pub change: FileChange,
}

fn of_hunks(hunks: Vec<Hunk>) -> FileDiff {
    let lines: usize = hunks.iter().map(|hunk| hunk.lines.len()).sum();
    if lines > LINE_LIMIT { FileDiff::TooLarge } else { FileDiff::Text { hunks } }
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

async fn compare(git: Git<'_>, limit: usize, arguments: &[&OsStr]) -> Result<git::Output> {
    let threshold = format!("core.bigFileThreshold={COMPARED_LIMIT}");
    let diff = ["-c", &threshold, "diff", "--no-ext-diff", "--no-textconv", "--no-color", "--relative", "-M"];
    git.run_up_to(limit, diff.map(OsStr::new).iter().chain(arguments)).await
}

/// Lines added and removed for each tracked text file.
pub(super) async fn line_counts(git: Git<'_>, base: &OsStr) -> Result<HashMap<PathBuf, (usize, usize)>> {
    let output =
        compare(git, BYTE_LIMIT, &["--numstat".as_ref(), "-z".as_ref(), base, "--".as_ref()]).await?;
    let mut counts = HashMap::new();
    let mut fields = output.fields();
    while let Some(field) = fields.next() {
        let mut columns = field.splitn(3, |byte| *byte == b'\t');
        let mut number = || str::from_utf8(columns.next()?).ok()?.parse().ok();
        let (added, removed) = (number(), number());
        // A rename leaves the path out, and gives the old and the new one as fields of their own.
        let path = columns.next().filter(|path| !path.is_empty()).or_else(|| fields.nth(1));
        counts.extend(path.map(git::path).zip(added.zip(removed)));
    }
    Ok(counts)
}

pub(super) async fn of(git: Git<'_>, base: &OsStr, file: &Listed) -> Result<FileDiff> {
    let on_disk = git.folder.join(&file.path);
    if file.change == FileChange::Untracked {
        return Ok(untracked(&on_disk).await.unwrap_or(FileDiff::Unreadable));
    }
    if on_disk.symlink_metadata().is_ok_and(|metadata| metadata.len() > COMPARED_LIMIT) {
        return Ok(FileDiff::TooLarge);
    }
    let mut arguments =
        vec!["-U3".as_ref(), "--submodule=short".as_ref(), base, "--".as_ref(), file.path.as_ref()];
    arguments.extend(file.from.as_deref().map(Path::as_os_str));
    let patch = compare(git, BYTE_LIMIT, &arguments).await?;
    Ok(if patch.cut { FileDiff::TooLarge } else { parse(&String::from_utf8_lossy(&patch.bytes)) })
}

fn parse(patch: &str) -> FileDiff {
    let mut hunks: Vec<Hunk> = Vec::new();
    let mut in_header = true;
    for line in patch.lines() {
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
    of_hunks(hunks)
}

/// `@@ -12,3 +12,4 @@`
fn hunk_start(line: &str) -> Option<Hunk> {
    let (old, new) = line.strip_prefix("@@ -")?.split_once(" +")?;
    let start = |range: &str| range.split([',', ' ']).next()?.parse().ok();
    Some(Hunk { old_start: start(old)?, new_start: start(new)?, lines: Vec::new() })
}

async fn untracked(path: &Path) -> std::io::Result<FileDiff> {
    let metadata = tokio::fs::symlink_metadata(path).await?;
    let bytes = if metadata.is_symlink() {
        // As git would store it; what it points to may lie anywhere.
        tokio::fs::read_link(path).await?.into_os_string().into_encoded_bytes()
    } else if !metadata.is_file() {
        return Ok(FileDiff::Unreadable);
    } else if metadata.len() > BYTE_LIMIT as u64 {
        return Ok(FileDiff::TooLarge);
    } else {
        tokio::fs::read(path).await?
    };
    if bytes.contains(&0) {
        return Ok(FileDiff::Binary);
    }
    let lines: Vec<_> = String::from_utf8_lossy(&bytes).lines().map(|line| format!("+{line}")).collect();
    Ok(of_hunks(Vec::from_iter((!lines.is_empty()).then_some(Hunk { old_start: 0, new_start: 1, lines }))))
}
