//! Stages, unstages and discards files or hunks, and only ever the version that was shown.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use holdpoint_protocol::changes::FileChange;
use holdpoint_protocol::review::{FileAction, Part, ReviewFile};
use holdpoint_protocol::{Problem, Result, problem};

use super::diff::{self, ChangedPath};
use super::git::{self, nul_separated};
use super::review::diff_arguments;
use super::status::Status;
use super::{Repository, Undo};

const APPLY: [&str; 3] = ["apply", "--whitespace=nowarn", "--no-ignore-whitespace"];

impl Repository {
    /// Acts on whole files, or on the hunk with this index in the only file. A discard first copies the files
    /// into `undo_folder`, and then calls `on_copied`.
    pub async fn apply(
        &self,
        action: FileAction,
        shown: &[ReviewFile],
        hunk: Option<usize>,
        undo_folder: &Path,
        on_copied: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let patch = match (hunk, shown) {
            (None, _) => None,
            (Some(index), [file]) => Some(self.hunk_patch(action, file, index).await?),
            (Some(_), _) => return Err(changed_since("")),
        };
        // The versions are checked after the patch is made, so that it cannot be of a later version.
        let status = Status::read(self.git()).await?;
        let files = find_shown(&status, shown, action)?;
        // With no path, git would act on all files.
        if files.is_empty() {
            return Ok(());
        }
        match (action, patch) {
            (FileAction::Stage, Some(patch)) => self.apply_patch(&patch, &["--cached"]).await,
            (FileAction::Stage, None) => self.stage(&files).await,
            (FileAction::Unstage, Some(patch)) => self.apply_patch(&patch, &["--cached", "--reverse"]).await,
            (FileAction::Unstage, None) => self.unstage(&files, &status).await,
            (FileAction::Discard, patch) => {
                let undo = self.keep_copies(&files, undo_folder)?;
                on_copied()?;
                let outcome = match patch {
                    Some(patch) => {
                        let step = self.git().change_with_input(APPLY.iter().chain(&["--reverse"]), &patch);
                        step.marking_end(&undo).run().await
                    }
                    None => self.discard(&files, &undo).await,
                };
                undo.finish().map_err(not_discarded).and(outcome)
            }
        }
    }

    async fn apply_patch(&self, patch: &[u8], options: &[&str]) -> Result<()> {
        self.git().change_with_input(APPLY.iter().chain(options), patch).run().await
    }

    async fn stage(&self, files: &[&ChangedPath]) -> Result<()> {
        // Where a link has replaced a folder, git refuses to look at the files that were in that folder.
        let (behind_links, others): (Vec<_>, Vec<_>) =
            paths_of(files).partition(|path| self.folders_above(path).any(|folder| folder.is_symlink()));
        let (behind_links, others) = (nul_separated(behind_links), nul_separated(others));
        self.git().step("stage").input("behind-links", &behind_links).input("paths", &others).run().await
    }

    async fn unstage(&self, files: &[&ChangedPath], status: &Status) -> Result<()> {
        // `git reset` matches each path against each file, so it is fast only with few. The path for "all"
        // would also reset conflicts, and files that were added with `--intent-to-add`.
        let is_reset = |part: Part, change: FileChange| {
            part == Part::Staged
                || matches!(change, FileChange::Conflicted | FileChange::Added | FileChange::Renamed)
        };
        let all = status.files.iter().filter(|it| is_reset(it.part, it.file.change)).count();
        let (entries, paths) = if files.len() == all && !status.is_truncated {
            (Vec::new(), nul_separated(["."]))
        } else {
            self.committed_entries(paths_of(files).collect(), status).await?
        };
        self.git().step("unstage").input("entries", &entries).input("paths", &paths).run().await
    }

    /// Returns the last commit's entries for these paths, as `--index-info` takes them. The second list has the
    /// paths that are left to `git reset`, because only that keeps a file out of a sparse checkout.
    async fn committed_entries(&self, paths: HashSet<&Path>, status: &Status) -> Result<(Vec<u8>, Vec<u8>)> {
        let git = self.git();
        let commit = match &status.commit {
            Some(commit) => commit.clone(),
            None => git.run(["hash-object", "-t", "tree", "--stdin"]).await?.text(),
        };
        let diff =
            ["diff-index", "--cached", "-z", "--no-renames", "--ignore-submodules=none", &commit, "--"];
        let changes = git.run_up_to(usize::MAX, diff).await?;
        let index = git.run_up_to(usize::MAX, ["ls-files", "-z", "-t"]).await?;
        let skipped: HashSet<_> = index.fields().filter_map(|entry| entry.strip_prefix(b"S ")).collect();
        let is_sparse =
            git.ask(["config", "--bool", "core.sparseCheckout"]).await?.is_some_and(|it| it == "true");

        let (mut entries, mut left) = (Vec::new(), Vec::new());
        let mut fields = changes.fields();
        while let Some((change, name)) = fields.next().zip(fields.next()) {
            // A change is `:OLD_MODE MODE OLD_BLOB BLOB LETTER`. The mode zero removes an entry.
            let columns = Vec::from_iter(change.split(|byte| matches!(byte, b':' | b' ')));
            let [_, mode, _, blob, _, letter] = columns[..] else { continue };
            if !paths.contains(git::path(name).as_path()) {
                continue;
            }
            if skipped.contains(name) || (is_sparse && letter == b"D") {
                left.extend([name, b"\0"].concat());
            } else {
                entries.extend([mode, b" ", blob, b"\t", name, b"\0"].concat());
            }
        }
        Ok((entries, left))
    }

    async fn discard(&self, files: &[&ChangedPath], undo: &Undo) -> Result<()> {
        let is_new = |file: &ChangedPath| {
            matches!(file.change, FileChange::Untracked | FileChange::Added | FileChange::Renamed)
        };
        let new = nul_separated(files.iter().filter(|file| is_new(file)).map(|file| &file.path));
        let tracked =
            files.iter().filter_map(|file| if is_new(file) { file.from.as_ref() } else { Some(&file.path) });
        let tracked = nul_separated(tracked);
        self.git().step("discard").input("tracked", &tracked).input("new", &new).marking_end(undo).run().await
    }

    async fn hunk_patch(&self, action: FileAction, shown: &ReviewFile, index: usize) -> Result<Vec<u8>> {
        let status = Status::read(self.git()).await?;
        let file = find_shown(&status, std::slice::from_ref(shown), action)?.remove(0);
        let sides = diff_arguments(("", (part_for(action) == Part::Staged).then_some("")));
        let whole = diff::patch(self.git(), &sides, file).await?;
        if file.change != FileChange::Modified || whole.is_truncated {
            return Err(changed_since(&shown.path));
        }
        let is_reversed = match action {
            FileAction::Stage => false,
            FileAction::Unstage | FileAction::Discard => true,
        };
        diff::single_hunk(&whole.bytes, index, is_reversed).ok_or_else(|| changed_since(&shown.path))
    }

    /// Refuses to discard what a copy could not bring back.
    fn keep_copies(&self, files: &[&ChangedPath], undo_folder: &Path) -> Result<Undo> {
        let is_folder = |path: &Path| path.symlink_metadata().ok().map(|found| found.is_dir());
        let is_blocked = |path: &&Path| {
            is_folder(&self.top.join(path)) == Some(true)
                || self.folders_above(path).any(|folder| is_folder(&folder) == Some(false))
        };
        let conflicted = files.iter().find(|file| file.change == FileChange::Conflicted);
        if let Some(path) = paths_of(files).find(is_blocked).or(conflicted.map(|file| file.path.as_path())) {
            return Err(problem!(NotDiscarded, "not-discarded-kind", path = path.display()));
        }
        let paths = paths_of(files).map(|path| self.top.join(path)).collect();
        Undo::prepare(undo_folder.to_owned(), paths).map_err(|error| {
            let _ = std::fs::remove_dir_all(undo_folder);
            not_discarded(error)
        })
    }

    /// Returns the full paths of the folders between the top of the checkout and this path.
    fn folders_above(&self, path: &Path) -> impl Iterator<Item = PathBuf> {
        let above = path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
        above.map(|folder| self.top.join(folder))
    }
}

/// The changes that an action works on.
fn part_for(action: FileAction) -> Part {
    match action {
        FileAction::Unstage => Part::Staged,
        FileAction::Stage | FileAction::Discard => Part::Unstaged,
    }
}

/// Fails if one of the files is no longer in the version that was shown.
fn find_shown<'a>(
    status: &'a Status,
    shown: &[ReviewFile],
    action: FileAction,
) -> Result<Vec<&'a ChangedPath>> {
    let part = part_for(action);
    let files = status.files.iter().filter(|it| it.part == part);
    let mut current: HashMap<_, _> = files
        .map(|it| ((it.file.path.to_string_lossy().into_owned(), it.version.clone()), &it.file))
        .collect();
    let find = |file: &ReviewFile| {
        current.remove(&(file.path.clone(), file.version.clone())).ok_or_else(|| changed_since(&file.path))
    };
    shown.iter().map(find).collect()
}

/// Returns both names of a renamed file. A nested repository loses the slash that it is listed with.
fn paths_of<'a>(files: &[&'a ChangedPath]) -> impl Iterator<Item = &'a Path> {
    files.iter().flat_map(|file| file.from.iter().chain([&file.path])).map(|path| path.components().as_path())
}

fn changed_since(path: &str) -> Problem {
    problem!(ChangedSince, "file-changed-since", path)
}

fn not_discarded(cause: std::io::Error) -> Problem {
    problem!(NotDiscarded, "not-discarded", cause)
}
