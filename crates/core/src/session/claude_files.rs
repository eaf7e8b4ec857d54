//! Keeps a hosted session's context past Claude Code's own cleanup, which removes transcripts after 30 days.
//!
//! Holdpoint holds a second hard link to each file, so it takes no further space and follows every append. On
//! another file system it holds a copy.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use holdpoint_agent::ClaudeFolders;
use holdpoint_agent::transcript::files_under;
use holdpoint_protocol::Result;
use holdpoint_settings::{Env, Home};
use holdpoint_store::Store;

const FOLDERS: &str = "claude-folders";

/// It is laid out like Claude Code's `projects` folder.
pub(crate) fn kept_folder(home: &Home, conversation: &str) -> PathBuf {
    home.data_dir.join("transcripts").join(conversation)
}

/// Keeps a transcript, with the files of its subagents and its long tool results.
pub(crate) fn keep(home: &Home, conversation: &str, transcript: &Path) {
    let project = transcript.parent().and_then(Path::file_name).unwrap_or_default();
    let kept = kept_folder(home, conversation).join(project).join(transcript.file_name().unwrap_or_default());
    let outcome = link_all(transcript, &kept, Existing::Update)
        .and_then(|()| link_all(&transcript.with_extension(""), &kept.with_extension(""), Existing::Update));
    if let Err(error) = outcome {
        tracing::warn!(conversation, cause = ?error.kind(), "a transcript could not be kept");
    }
}

/// The conversation's transcript, which is put back first if Claude Code has cleaned it up.
pub(crate) fn restored_transcript(home: &Home, env: &Env, conversation: &str) -> Option<PathBuf> {
    restore(home, &ClaudeFolders::of(env)?, conversation)
}

pub(crate) fn restore(home: &Home, folders: &ClaudeFolders, conversation: &str) -> Option<PathBuf> {
    folders.transcript(conversation).or_else(|| {
        // A session that was moved has a link under each project, and the longest is the latest.
        let projects = fs::read_dir(kept_folder(home, conversation)).ok()?.flatten();
        let length = |project: &fs::DirEntry| {
            project.path().join(format!("{conversation}.jsonl")).metadata().map(|file| file.len()).ok()
        };
        let project = projects.max_by_key(length)?;
        if let Err(error) =
            link_all(&project.path(), &folders.projects().join(project.file_name()), Existing::Leave)
        {
            tracing::warn!(conversation, cause = ?error.kind(), "a transcript could not be put back");
        }
        folders.transcript(conversation)
    })
}

/// Keeps the transcripts that no turn has kept, as after a crash or an upgrade.
pub(crate) fn keep_all_hosted(home: &Home, store: &Store, projects: &Path) -> Result<()> {
    for file in files_under(projects, projects) {
        if !file.is_subagent
            && !kept_folder(home, &file.conversation).exists()
            && store.was_hosted(&file.conversation)?
        {
            keep(home, &file.conversation, &file.path);
        }
    }
    Ok(())
}

/// Claude Code cleans up by a file's age, also while it has the conversation open.
pub(super) fn mark_as_used(transcript: &Path) {
    // If this fails and the file is removed, the next start puts it back.
    let _ =
        File::options().append(true).open(transcript).and_then(|file| file.set_modified(SystemTime::now()));
}

/// Every place in which the session's processes have kept files. A profile or a shell can change it.
pub(crate) fn folders_used(store: &Store, session: &str) -> Result<Vec<ClaudeFolders>> {
    Ok(store.session_value(session, FOLDERS)?.unwrap_or_default())
}

pub(super) fn remember_folders(store: &Store, session: &str, env: &Env) -> Result<()> {
    let mut used = folders_used(store, session)?;
    let Some(new) = ClaudeFolders::of(env).filter(|folders| !used.contains(folders)) else { return Ok(()) };
    used.push(new);
    store.set_session_value(session, FOLDERS, &used)
}

#[derive(Clone, Copy, PartialEq)]
enum Existing {
    Update,
    Leave,
}

/// Links a file, or all files in a folder.
fn link_all(from: &Path, to: &Path, existing: Existing) -> io::Result<()> {
    let Ok(source) = from.symlink_metadata() else { return Ok(()) };
    if source.is_dir() {
        return fs::read_dir(from)?.try_for_each(|child| {
            let name = child?.file_name();
            link_all(&from.join(&name), &to.join(&name), existing)
        });
    }
    let is_done = to.metadata().is_ok_and(|target| {
        existing == Existing::Leave
            || (target.len(), target.modified().ok()) == (source.len(), source.modified().ok())
    });
    if is_done || !source.is_file() {
        return Ok(());
    }
    to.parent().map_or(Ok(()), Home::create_dir)?;
    // The rename keeps a crash from leaving half a file.
    let new = to.with_added_extension("new");
    let _ = fs::remove_file(&new);
    fs::hard_link(from, &new).or_else(|_| {
        fs::copy(from, &new)?;
        File::options().append(true).open(&new)?.set_modified(source.modified()?)
    })?;
    fs::rename(&new, to)?;
    // A rename does nothing if both names are of one file.
    let _ = fs::remove_file(&new);
    Ok(())
}
