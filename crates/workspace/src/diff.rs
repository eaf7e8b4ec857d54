//! Asks git for diffs, and reads them.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use holdpoint_protocol::Result;
use holdpoint_protocol::changes::{FileChange, FileDiff, FileMode, Hunk};

use super::git::{self, Git, OUTPUT_LIMIT};

/// A diff with more lines than this is not shown.
const MOST_LINES: usize = 200_000;

pub(super) struct ChangedPath {
    pub path: PathBuf,
    /// The file's name before a rename.
    pub from: Option<PathBuf>,
    pub change: FileChange,
}

/// Runs `git diff` with none of the user's settings for how a diff is shown.
pub(super) async fn compare(git: Git<'_>, limit: usize, arguments: &[&OsStr]) -> Result<git::Output> {
    // Git takes a larger file for binary, and so does not compare it line by line.
    let threshold = format!("core.bigFileThreshold={OUTPUT_LIMIT}");
    let diff = ["-c", &threshold, "diff", "--no-ext-diff", "--no-textconv", "--no-color", "--relative", "-M"];
    let options = diff.into_iter().chain(["--ignore-submodules=none"]).map(OsStr::new);
    git.run_up_to(limit, options.chain(arguments.iter().copied())).await
}

/// Returns the lines added and removed for each tracked file that differs, or none for a binary file.
pub(super) async fn line_counts(
    git: Git<'_>,
    sides: &[&OsStr],
) -> Result<HashMap<PathBuf, Option<(usize, usize)>>> {
    let arguments = [&["--numstat".as_ref(), "-z".as_ref()], sides, &["--".as_ref()]].concat();
    let output = compare(git, OUTPUT_LIMIT, &arguments).await?;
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

/// Returns one file's diff, in a form that `git apply` takes.
pub(super) async fn patch(git: Git<'_>, sides: &[&OsStr], file: &ChangedPath) -> Result<git::Output> {
    let form = ["-U3", "--inter-hunk-context=0", "--submodule=short", "--src-prefix=a/", "--dst-prefix=b/"];
    // Where a folder has replaced a file or the reverse, the path also matches the files in that folder.
    let only_this_file: &[&str] = match file.change {
        FileChange::Added => &["--no-renames", "--diff-filter=A"],
        FileChange::Deleted => &["--no-renames", "--diff-filter=D"],
        FileChange::Renamed => &["--diff-filter=R"],
        _ => &[],
    };
    let mut arguments = Vec::from_iter(form.iter().chain(only_this_file).map(OsStr::new));
    arguments.extend(sides.iter().copied().chain(["--".as_ref(), file.path.as_os_str()]));
    arguments.extend(file.from.as_deref().map(Path::as_os_str));
    compare(git, OUTPUT_LIMIT, &arguments).await
}

/// Cuts a file's patch down to one hunk, with no change of mode, which belongs to the whole file.
///
/// `git apply` starts its search at the line where the hunk is to end up. That number counts on the hunks above
/// it, and in a file with repeated lines it would match the wrong ones. So both sides get the number that the
/// hunk has in the text to which it is applied.
pub(super) fn single_hunk(patch: &[u8], index: usize, is_reversed: bool) -> Option<Vec<u8>> {
    let (mut single, mut hunks_seen) = (Vec::new(), 0);
    for line in patch.split_inclusive(|byte| *byte == b'\n') {
        let starts_hunk = line.starts_with(b"@@ ");
        hunks_seen += usize::from(starts_hunk);
        let names_file = [&b"diff "[..], b"--- ", b"+++ "].iter().any(|start| line.starts_with(start));
        if starts_hunk && hunks_seen - 1 == index && index > 0 {
            let [(old_start, old_count), (new_start, new_count)] =
                hunk_ranges(&String::from_utf8_lossy(line))?;
            let start = if is_reversed { new_start } else { old_start };
            single.extend(format!("@@ -{start},{old_count} +{start},{new_count} @@\n").bytes());
        } else if hunks_seen.checked_sub(1).map_or(names_file, |current| current == index) {
            single.extend(line);
        }
    }
    (hunks_seen > index).then_some(single)
}

/// Reads the first line and the number of lines of both sides from `@@ -12,3 +12,4 @@`.
fn hunk_ranges(line: &str) -> Option<[(u32, u32); 2]> {
    let (old, new) = line.strip_prefix("@@ -")?.split_once(" @@")?.0.split_once(" +")?;
    let range = |range: &str| {
        let (start, count) = range.split_once(',').unwrap_or((range, "1"));
        start.parse().ok().zip(count.parse().ok())
    };
    Some([range(old)?, range(new)?])
}

pub(super) fn parse(patch: &git::Output) -> FileDiff {
    if patch.is_truncated {
        return FileDiff::TooLarge;
    }
    let mut hunks: Vec<Hunk> = Vec::new();
    let mut in_header = true;
    for line in String::from_utf8_lossy(&patch.bytes).lines() {
        if let Some([(old_start, _), (new_start, _)]) = hunk_ranges(line) {
            hunks.push(Hunk { old_start, new_start, lines: Vec::new() });
            in_header = false;
        } else if line.starts_with("diff ") {
            in_header = true;
        } else if line.starts_with("Binary files ") {
            return FileDiff::Binary;
        } else if !in_header && let Some(hunk) = hunks.last_mut() {
            hunk.lines.push(line.to_owned());
        }
    }
    text_diff(hunks)
}

/// Returns the file's mode before and after, if the patch changes it. Git shows a change of type as a deletion
/// and a new file.
pub(super) fn mode_change(patch: &git::Output) -> Option<(FileMode, FileMode)> {
    let mode_after = |headers: [&str; 2]| {
        let mut lines = patch.bytes.split(|byte| *byte == b'\n');
        let mode =
            lines.find_map(|line| headers.iter().find_map(|header| line.strip_prefix(header.as_bytes())));
        Some(match mode? {
            b"100755" => FileMode::Executable,
            b"120000" => FileMode::Link,
            b"160000" => FileMode::Submodule,
            _ => FileMode::File,
        })
    };
    mode_after(["old mode ", "deleted file mode "]).zip(mode_after(["new mode ", "new file mode "]))
}

/// Shows a file that git does not know as all new.
pub(super) async fn untracked(path: &Path) -> std::io::Result<FileDiff> {
    let metadata = tokio::fs::symlink_metadata(path).await?;
    let bytes = if metadata.is_symlink() {
        // Git would store the link itself. What it points to may lie anywhere.
        tokio::fs::read_link(path).await?.into_os_string().into_encoded_bytes()
    } else if !metadata.is_file() {
        return Ok(FileDiff::Unreadable);
    } else if metadata.len() > OUTPUT_LIMIT as u64 {
        return Ok(FileDiff::TooLarge);
    } else {
        tokio::fs::read(path).await?
    };
    if bytes.is_empty() {
        return Ok(text_diff(Vec::new()));
    }
    if bytes.contains(&0) {
        return Ok(FileDiff::Binary);
    }
    let mut lines = Vec::from_iter(String::from_utf8_lossy(&bytes).lines().map(|line| format!("+{line}")));
    if !bytes.ends_with(b"\n") {
        lines.push(r"\ No newline at end of file".to_owned());
    }
    Ok(text_diff(vec![Hunk { old_start: 0, new_start: 1, lines }]))
}

fn text_diff(hunks: Vec<Hunk>) -> FileDiff {
    let lines: usize = hunks.iter().map(|hunk| hunk.lines.len()).sum();
    if lines > MOST_LINES { FileDiff::TooLarge } else { FileDiff::Text { hunks } }
}
