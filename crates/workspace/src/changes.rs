//! How a folder differs from its last commit, staged or not.

use std::collections::BTreeMap;
use std::path::Path;

use holdpoint_protocol::Result;
use holdpoint_protocol::changes::{ChangedFile, Changes, FileChange};
use holdpoint_settings::Env;

use super::diff::{self, Listed};
use super::git::{self, Git};

const FILE_LIMIT: usize = 1000;
/// Diffs come unasked, from the top of the list, until there are this many or they are this long.
const UNASKED_FILES: usize = 12;
const UNASKED_LINES: usize = 600;

/// `unfolded` says for some paths whether their diff is wanted. The first few others get theirs if it is short.
pub async fn changes(shell: &Env, folder: &Path, unfolded: &BTreeMap<String, bool>) -> Result<Changes> {
    let git = Git::new(shell, folder);
    let Some(prefix) = git.prefix().await? else { return Ok(Changes::NoRepository) };
    let branch = git.ask(["symbolic-ref", "--quiet", "--short", "HEAD"]).await?;
    let (mut listed, cut) = status(git, &prefix).await?;
    let more = cut || listed.len() > FILE_LIMIT;
    listed.truncate(FILE_LIMIT);

    let base = match git.head().await? {
        Some(head) => head.into(),
        None => git.run(["hash-object", "-t", "tree", "--stdin"]).await?.path().into_os_string(),
    };
    let counts = diff::line_counts(git, &[&base]).await?;
    let mut room = UNASKED_LINES;
    let mut files = Vec::new();
    for (index, file) in listed.into_iter().enumerate() {
        let path = file.path.display().to_string();
        let mut lines =
            counts.get(&file.path).copied().flatten().filter(|_| file.change != FileChange::Untracked);
        let asked = unfolded.get(&path).copied();
        let mut shown = None;
        if index < UNASKED_FILES || asked == Some(true) {
            let diff = diff::of(git, &base, &file).await?;
            lines = lines.or(diff::changed_lines(&diff));
            // Folding one file leaves the others as they are.
            let fits = diff::length(&diff) <= room;
            room -= if fits { diff::length(&diff) } else { 0 };
            shown = asked.unwrap_or(fits).then_some(diff);
        }
        let renamed_from = file.from.map(|from| from.display().to_string());
        files.push(ChangedFile { path, renamed_from, change: file.change, lines, diff: shown });
    }
    Ok(Changes::Files { branch, files, more })
}

/// The changed files in path order, and whether there were too many to read.
pub(super) async fn status(git: Git<'_>, prefix: &[u8]) -> Result<(Vec<Listed>, bool)> {
    let output = git
        .run([
            "status",
            "--porcelain",
            "-z",
            "--untracked-files=all",
            "--renames",
            "--ignore-submodules=none",
            "--",
            ".",
        ])
        .await?;
    let relative = |path: &[u8]| git::path(path.strip_prefix(prefix).unwrap_or(path));
    let mut files = BTreeMap::new();
    let mut fields = output.fields();
    while let Some([staged, unstaged, _, path @ ..]) = fields.next() {
        let mut path = relative(path);
        let moved = [staged, unstaged].iter().any(|code| matches!(code, b'R' | b'C'));
        let mut from = if moved { fields.next().map(relative) } else { None };
        let change = match [*staged, *unstaged] {
            [b'?', _] => FileChange::Untracked,
            [b'U', _] | [_, b'U'] | [b'A', b'A'] | [b'D', b'D'] => FileChange::Conflicted,
            [b'R', b'D'] => {
                path = from.take().unwrap_or(path);
                FileChange::Deleted
            }
            [b'D', _] | [_, b'D'] => FileChange::Deleted,
            [b'R', _] | [_, b'R'] => FileChange::Renamed,
            [b'A', _] | [_, b'A'] => FileChange::Added,
            _ => FileChange::Modified,
        };
        // After `git rm --cached` a path is listed twice.
        files.entry(path.clone()).or_insert(Listed { path, from, change });
    }
    drop(fields);
    Ok((files.into_values().collect(), output.cut))
}
