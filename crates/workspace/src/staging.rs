//! Staging, unstaging and discarding, only ever of the version that was shown.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use holdpoint_protocol::changes::FileChange;
use holdpoint_protocol::review::{FileAction, Part, ReviewFile};
use holdpoint_protocol::{Problem, Result, problem};

use super::diff::{self, Listed};
use super::review::{LIMITS, arguments};
use super::status::Status;
use super::{Repository, Undo, git};

const FROM_INPUT: [&str; 2] = ["--pathspec-from-file=-", "--pathspec-file-nul"];

impl Repository {
    /// To whole files, or to the hunk with this index in the only one. A discard leaves its copies in `undo`.
    pub async fn apply(
        &self,
        action: FileAction,
        shown: &[ReviewFile],
        hunk: Option<usize>,
        undo: &Path,
    ) -> Result<()> {
        let part = if action == FileAction::Unstage { Part::Staged } else { Part::Unstaged };
        let patch = match (hunk, shown) {
            (None, _) => None,
            (Some(index), [file]) => Some(self.hunk_patch(file, part, index).await?),
            (Some(_), _) => return Err(changed("")),
        };
        // After the patch is made, so that it cannot be of a later version.
        let files = self.as_shown(shown, part).await?;
        // With no path, git would take all.
        if files.is_empty() {
            return Ok(());
        }
        // A nested repository is listed with a slash at its end.
        let paths = files.iter().flat_map(|file| file.from.iter().chain([&file.path]));
        let paths = git::listed(paths.map(|path| path.components().as_path()));
        let git = self.git().patient().fed(patch.as_deref().unwrap_or(&paths));
        let apply = ["apply", "--whitespace=nowarn"].into_iter();
        match (action, &patch) {
            (FileAction::Stage, Some(_)) => git.run(apply.chain(["--cached"])).await.map(drop),
            (FileAction::Unstage, Some(_)) => git.run(apply.chain(["--cached", "--reverse"])).await.map(drop),
            // Unlike `git add` it takes a tracked file in an ignored folder, and matches no patterns.
            (FileAction::Stage, None) => {
                git.run(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"]).await.map(drop)
            }
            (FileAction::Unstage, None) => {
                git.run(["reset", "--quiet"].into_iter().chain(FROM_INPUT)).await.map(drop)
            }
            (FileAction::Discard, _) => {
                let undo = self.keep_copies(&files, undo)?;
                let outcome = match patch {
                    Some(_) => git.run(apply.chain(["--reverse"])).await.map(drop),
                    None => self.discard(&files).await,
                };
                undo.finish().map_err(not_discarded).and(outcome)
            }
        }
    }

    async fn as_shown(&self, shown: &[ReviewFile], part: Part) -> Result<Vec<Listed>> {
        let files = Status::read(self.git(), &[]).await?.files.into_iter().filter(|it| it.part == part);
        let mut now: HashMap<_, _> =
            files.map(|it| ((it.file.path.to_string_lossy().into_owned(), it.version), it.file)).collect();
        let find = |file: &ReviewFile| {
            now.remove(&(file.path.clone(), file.version.clone())).ok_or_else(|| changed(&file.path))
        };
        shown.iter().map(find).collect()
    }

    /// With no change of name or mode, which belong to the whole file.
    async fn hunk_patch(&self, shown: &ReviewFile, part: Part, index: usize) -> Result<Vec<u8>> {
        let file = self.as_shown(std::slice::from_ref(shown), part).await?.remove(0);
        let sides = arguments(("", (part == Part::Staged).then_some("")));
        let whole = diff::patch(self.git(), &sides, &file, LIMITS).await?;
        let (mut patch, mut hunks) = (Vec::new(), 0);
        for line in whole.bytes.split_inclusive(|byte| *byte == b'\n') {
            hunks += usize::from(line.starts_with(b"@@ "));
            let is_header =
                hunks == 0 && [&b"diff "[..], b"--- ", b"+++ "].iter().any(|start| line.starts_with(start));
            if is_header || hunks == index + 1 {
                patch.extend(line);
            }
        }
        if file.change == FileChange::Modified && hunks > index && !whole.cut {
            Ok(patch)
        } else {
            Err(changed(&shown.path))
        }
    }

    /// Refuses what a copy could not bring back.
    fn keep_copies(&self, files: &[Listed], undo: &Path) -> Result<Undo> {
        let paths = files.iter().flat_map(|file| file.from.iter().chain([&file.path]));
        let paths: Vec<PathBuf> = paths.map(|path| self.top.join(path)).collect();
        let is_in_the_way = |path: &Path| path.symlink_metadata().is_ok_and(|found| !found.is_dir());
        let is_odd = |path: &&PathBuf| {
            path.is_symlink()
                || path.is_dir()
                || path.ancestors().skip(1).take_while(|above| *above != self.top).any(is_in_the_way)
        };
        let conflicted =
            files.iter().find(|file| file.change == FileChange::Conflicted).map(|file| &file.path);
        if let Some(path) = paths.iter().find(is_odd).or(conflicted) {
            return Err(problem!(NotDiscarded, "not-discarded-kind", path = path.display()));
        }
        Undo::prepare(undo.to_owned(), paths).map_err(not_discarded)
    }

    async fn discard(&self, files: &[Listed]) -> Result<()> {
        let is_new = |file: &&Listed| {
            matches!(file.change, FileChange::Untracked | FileChange::Added | FileChange::Renamed)
        };
        for new in files.iter().filter(is_new) {
            tokio::fs::remove_file(self.top.join(&new.path)).await.map_err(not_discarded)?;
        }
        let known =
            files.iter().filter_map(|file| if is_new(&file) { file.from.as_ref() } else { Some(&file.path) });
        let paths = git::listed(known);
        self.git()
            .patient()
            .fed(&paths)
            .run(["checkout-index", "--force", "--index", "-z", "--stdin"])
            .await
            .map(drop)
    }
}

fn changed(path: &str) -> Problem {
    problem!(ChangedSince, "file-changed-since", path)
}

fn not_discarded(cause: std::io::Error) -> Problem {
    problem!(NotDiscarded, "not-discarded", cause)
}
