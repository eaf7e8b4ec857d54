//! Where a session works: the end of its worktree, and a move to another folder.

use std::path::{Path, PathBuf};

use holdpoint_protocol::changes::{Folders, Unsaved};
use holdpoint_protocol::{Activity, Result, Session, SessionId, Worktree, problem};
use holdpoint_workspace as workspace;
use jiff::Timestamp;

use super::Hub;
use crate::session::folder::typed_folder;
use crate::session::{Lock, words};

super::calls::calls! {
    unsaved_work(session: SessionId) -> Unsaved;
    remove_worktree(session: SessionId, discard: Unsaved) -> ();
    move_session(session: SessionId, folder: PathBuf) -> ();
    list_folders(folder: PathBuf) -> Folders;
}

impl Hub {
    pub async fn list_folders(&self, folder: PathBuf) -> Result<Folders> {
        let path = self.typed_folder(&folder)?;
        self.in_background(move |_| {
            let listing = std::fs::read_dir(&path).map_err(|cause| {
                problem!(FolderMissing, "folder-unreadable", folder = path.display(), cause)
            })?;
            let paths = listing.flatten().map(|entry| entry.path());
            let mut inside = Vec::from_iter(paths.filter(|path| path.is_dir() && path.to_str().is_some()));
            inside.sort_by_cached_key(|path| {
                let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
                (name.starts_with('.'), name)
            });
            Ok(Folders { parent: path.parent().map(Path::to_owned), path, inside })
        })
        .await
    }

    /// With `~` for the user's home.
    pub(super) fn typed_folder(&self, folder: &Path) -> Result<PathBuf> {
        typed_folder(&self.settings, Path::new(""), folder)
    }

    pub async fn unsaved_work(&self, session: impl Into<SessionId>) -> Result<Unsaved> {
        let session = session.into();
        let worktree = self.removable_worktree(&self.store.session(&session)?)?;
        let unsaved = workspace::unsaved_work(&self.settings.complete_shell().await, &worktree).await?;
        Ok(Unsaved { working: self.is_at_work(&session), ..unsaved })
    }

    /// `discard` is what the user saw and agreed to lose. The session moves to the repository's own checkout.
    pub async fn remove_worktree(&self, session: impl Into<SessionId>, discard: Unsaved) -> Result<()> {
        let session = session.into();
        let before = self.store.session(&session)?;
        let worktree = self.removable_worktree(&before)?;
        self.unsaved_work(session.clone()).await?.check_against(&discard)?;
        // Nothing may write there between the last look and the removal.
        let _lock = self.take_over(&session).await?;
        workspace::remove_worktree(&self.settings.complete_shell().await, &worktree, &discard).await?;
        self.settle_in(&session, worktree.original(&before))?;
        self.settings.distrust(&before.folder)
    }

    /// Claude Code resumes a conversation in any folder.
    pub async fn move_session(&self, session: impl Into<SessionId>, folder: PathBuf) -> Result<()> {
        let session = session.into();
        let folder = typed_folder(&self.settings, &self.store.session(&session)?.folder, &folder)?;
        if self.is_at_work(&session) {
            return Err(words::busy());
        }
        if self.store.session(&session)?.folder == folder {
            return Ok(());
        }
        let _lock = self.take_over(&session).await?;
        self.settle_in(&session, folder)
    }

    /// Gives each session that works in one of Holdpoint's worktrees that worktree, whoever made it.
    pub(super) fn adopt_worktrees(&self, sessions: &mut [Session]) -> Result<()> {
        let Ok(parent) = dunce::canonicalize(self.worktrees_folder()) else { return Ok(()) };
        for session in sessions.iter_mut().filter(|session| session.worktree.is_none()) {
            if let Some(worktree) = workspace::worktree_around(&parent, &session.folder) {
                *session = self.change_session(&session.id, |session| session.worktree = Some(worktree))?;
            }
        }
        Ok(())
    }

    pub(super) fn worktrees_folder(&self) -> PathBuf {
        self.settings.home().data_dir.join("worktrees")
    }

    pub(super) fn is_in_turn(&self, session: &str) -> bool {
        self.running_task(session).is_some_and(|task| task.live().activity != Activity::Idle)
    }

    fn is_at_work(&self, session: &str) -> bool {
        self.running_task(session).is_some_and(|task| task.live().is_at_work())
    }

    async fn take_over(&self, session: &str) -> Result<Lock> {
        self.end_task(session).await;
        Lock::try_take(self.settings.home(), session)?.ok_or_else(words::in_use)
    }

    fn settle_in(&self, session: &str, folder: PathBuf) -> Result<()> {
        let moved = self.change_session(session, |session| {
            (session.folder, session.worktree) = (folder, None);
            session.moved_at = Some(Timestamp::now());
            session.rewinds.clear();
            session.discards.clear();
        })?;
        self.adopt_worktrees(&mut [moved])
    }

    fn removable_worktree(&self, session: &Session) -> Result<Worktree> {
        let Some(worktree) = session.worktree.clone() else {
            return Err(problem!(NoWorktree, "no-worktree"));
        };
        if !self.may_run_git(session) {
            return Err(problem!(UntrustedFolder, "untrusted-folder"));
        }
        let uses_it = |other: &Session| other.id != session.id && other.folder.starts_with(&worktree.path);
        if let Some(other) = self.store.sessions()?.into_iter().find(uses_it) {
            let name = if other.title.is_empty() { other.id.into() } else { other.title };
            return Err(problem!(WorktreeInUse, "worktree-in-use", name));
        }
        Ok(worktree)
    }
}
