//! Committing, and finishing or aborting a merge, rebase, cherry-pick or revert.

use std::ffi::OsStr;

use holdpoint_protocol::review::Operation;
use holdpoint_protocol::{Result, problem};

use super::git::{self, OUTPUT_LIMIT};
use super::status::Status;
use super::{Repository, diff};

/// The line of equals signs is left out, because it also underlines headings.
const CONFLICT_MARKER: &str = "^(<{7,}|>{7,}) ";
const FILES_NAMED: usize = 10;

/// What the user saw and agreed to when they asked for a commit.
#[derive(Clone, Copy)]
pub struct Staged<'a> {
    /// The listing's `staged_version`.
    pub version: &'a str,
    pub allow_conflict_markers: bool,
}

impl Repository {
    pub async fn commit(&self, message: &str, staged: Staged<'_>) -> Result<()> {
        self.share_hooks().await?;
        self.check_staged(staged).await?;
        let commit = ["commit", "--quiet", "--file=-"];
        self.git().change_with_input(commit, message.as_bytes()).with_hooks().run().await
    }

    /// Commits what is staged with the message that git has prepared, and lets the operation go on.
    pub async fn finish_operation(&self, operation: Operation, staged: Staged<'_>) -> Result<()> {
        self.share_hooks().await?;
        self.check_operation(operation).await?;
        self.check_staged(staged).await?;
        self.git().change([command_of(operation), "--continue"]).with_hooks().run().await
    }

    pub async fn abort_operation(&self, operation: Operation, staged_version: &str) -> Result<()> {
        self.check_operation(operation).await?;
        self.check_staged(Staged { version: staged_version, allow_conflict_markers: true }).await?;
        self.git().change([command_of(operation), "--abort"]).with_hooks().run().await
    }

    async fn check_operation(&self, shown: Operation) -> Result<()> {
        if self.git().operation_under_way().await? != Some(shown) {
            return Err(problem!(ChangedSince, "branch-moved"));
        }
        Ok(())
    }

    async fn check_staged(&self, staged: Staged<'_>) -> Result<()> {
        if Status::read(self.git()).await?.staged_version() != staged.version {
            return Err(problem!(ChangedSince, "staging-changed"));
        }
        if staged.allow_conflict_markers {
            return Ok(());
        }
        let files = self.files_with_conflict_markers().await?;
        if files.is_empty() {
            return Ok(());
        }
        let more = if files.len() > FILES_NAMED { ", …" } else { "" };
        let files = files[..files.len().min(FILES_NAMED)].join(", ") + more;
        Err(problem!(ConflictMarkers, "conflict-markers", files))
    }

    /// A file counts if the staged change touches a marker, and the staged file has one.
    async fn files_with_conflict_markers(&self) -> Result<Vec<String>> {
        let pickaxe = format!("-G{CONFLICT_MARKER}");
        // `--text` also finds them in a lock file that is marked `-diff`.
        let search = ["--cached", "--name-only", "-z", "--text", "--diff-filter=d", &pickaxe, "--"];
        let touched = diff::compare(self.git(), OUTPUT_LIMIT, &search.map(OsStr::new)).await?;
        let touched = Vec::from_iter(touched.fields().map(git::path));
        let mut files = Vec::new();
        // A command line has a limited length.
        for paths in touched.chunks(100) {
            let grep = ["grep", "--cached", "--no-color", "-lzE", CONFLICT_MARKER, "--"].map(OsStr::new);
            let arguments = grep.into_iter().chain(paths.iter().map(|path| path.as_os_str()));
            files.extend(self.git().attempt(arguments, OUTPUT_LIMIT).await?.text_fields());
        }
        Ok(files)
    }
}

fn command_of(operation: Operation) -> &'static str {
    match operation {
        Operation::Rebase => "rebase",
        Operation::Merge => "merge",
        Operation::CherryPick => "cherry-pick",
        Operation::Revert => "revert",
        Operation::Am => "am",
    }
}
