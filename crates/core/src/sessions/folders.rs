//! Where a session works: the end of its worktree, and a move to another folder.

use std::path::{Path, PathBuf};

use holdpoint_protocol::changes::{Folders, Unsaved};
use holdpoint_protocol::pull_request::{PullRequest, PullRequestState};
use holdpoint_protocol::{Result, Session, SessionId, Worktree, problem};
use holdpoint_settings::{Script, Settings};
use holdpoint_store::Store;
use holdpoint_workspace as workspace;
use jiff::Timestamp;

use crate::events::SessionWriter;
use crate::hosting::SessionTasks;
use crate::repository_commands::Commands;
use crate::review::{Repositories, Worktrees};
use crate::running::RunningSessions;
use crate::session::folder::typed_folder;
use crate::session::texts;
use crate::terminals::Terminals;
use crate::threads::in_background;

#[derive(Clone)]
pub struct SessionFolders {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    pub(crate) writer: SessionWriter,
    pub(crate) running: RunningSessions,
    pub(crate) tasks: SessionTasks,
    pub(crate) repositories: Repositories,
    pub(crate) worktrees: Worktrees,
    pub(crate) commands: Commands,
    pub(crate) terminals: Terminals,
}

impl SessionFolders {
    pub async fn list_folders(&self, folder: &Path) -> Result<Folders> {
        let path = typed_folder(&self.settings, Path::new(""), folder)?;
        in_background(move || {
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

    pub async fn unsaved_work(&self, session: &SessionId) -> Result<Unsaved> {
        self.unsaved_after(session, merged_pull_request(&self.store.session(session)?)).await
    }

    /// What would be lost if this pull request were merged.
    pub async fn unsaved_after(&self, session: &SessionId, merged: Option<&PullRequest>) -> Result<Unsaved> {
        let worktree = self.removable_worktree(&self.store.session(session)?)?;
        let unsaved = workspace::unsaved_work(&self.repositories.runner().await, &worktree, merged).await?;
        Ok(Unsaved { working: self.running.live_of(session).is_at_work(), ..unsaved })
    }

    pub async fn remove_worktree(&self, session: &SessionId, discard: Unsaved) -> Result<()> {
        let before = self.store.session(session)?;
        let worktree = self.removable_worktree(&before)?;
        self.unsaved_work(session).await?.check_against(&discard)?;
        let teardown = self.commands.teardowns.accepted(&before)?;
        // Nothing may write there between the last look and the removal.
        self.commands.stop_all_of(session).await;
        let _lock = self.tasks.end_and_lock(session).await?;
        let discard = match teardown {
            Some(script) => self.tear_down(&before, &script, discard).await?,
            None => discard,
        };
        let repository = workspace::remove_worktree(
            &self.repositories.runner().await,
            &worktree,
            merged_pull_request(&before),
            &discard,
        )
        .await?;
        self.terminals.close_all_of(session);
        self.change_folder(session, Worktree { repository, ..worktree }.original(&before)).await?;
        self.settings.distrust(&before.folder)
    }

    /// Returns what may be lost afterwards. The teardown may delete anything and write ignored files, but other
    /// new work needs the user's yes again.
    async fn tear_down(&self, session: &Session, script: &Script, agreed: Unsaved) -> Result<Unsaved> {
        let before = self.unsaved_work(&session.id).await?;
        before.check_against(&agreed)?;
        self.commands.teardowns.run(session, script).await?;
        let after = self.unsaved_work(&session.id).await?;
        let has_new_work = after.file_count > before.file_count
            || after.commit_count > before.commit_count
            || after.files.iter().any(|file| !before.files.contains(file))
            || after.commits.iter().any(|commit| !before.commits.contains(commit));
        Ok(if has_new_work { agreed } else { after })
    }

    /// Claude Code resumes a conversation in any folder.
    pub async fn move_session(&self, session: &SessionId, folder: &Path) -> Result<()> {
        let folder = typed_folder(&self.settings, &self.store.session(session)?.folder, folder)?;
        if self.running.live_of(session).is_at_work() {
            return Err(texts::busy());
        }
        if self.store.session(session)?.folder == folder {
            return Ok(());
        }
        let profile = self.settings.folder_profile(&folder)?;
        self.commands.stop_all_of(session).await;
        let _lock = self.tasks.end_and_lock(session).await?;
        // Without a profile of its own, it would take this folder's work past the folder's gateway.
        self.writer.change(session, |session| session.profile = session.profile.take().or(profile))?;
        self.change_folder(session, folder).await
    }

    async fn change_folder(&self, session: &str, folder: PathBuf) -> Result<()> {
        let moved = self.writer.change(session, |session| {
            (session.folder, session.worktree, session.branch) = (folder, None, None);
            session.moved_at = Some(Timestamp::now());
            session.rewinds.clear();
            session.discards.clear();
        })?;
        self.worktrees.refresh(&moved.id).await
    }

    fn removable_worktree(&self, session: &Session) -> Result<Worktree> {
        let Some(worktree) = session.worktree.clone() else {
            return Err(problem!(NoWorktree, "no-worktree"));
        };
        self.repositories.check_trust(session)?;
        let uses_it = |other: &Session| other.id != session.id && other.folder.starts_with(&worktree.path);
        if let Some(other) = self.store.sessions()?.into_iter().find(uses_it) {
            let name = if other.title.is_empty() { other.id.into() } else { other.title };
            return Err(problem!(WorktreeInUse, "worktree-in-use", name));
        }
        Ok(worktree)
    }
}

fn merged_pull_request(session: &Session) -> Option<&PullRequest> {
    session.pull_request.as_ref().filter(|request| request.state == PullRequestState::Merged)
}
