//! A session's own worktree: making it, naming its branch, and merging it.

use std::path::Path;

use holdpoint_protocol::review::Homecoming;
use holdpoint_protocol::{Problem, Result, Session, SessionId, problem, text};
use holdpoint_settings::Settings;
use holdpoint_store::Store;
use holdpoint_workspace as workspace;
use holdpoint_workspace::Repository;

use super::Repositories;
use crate::data_folders;
use crate::events::{Events, SessionWriter};
use crate::session::folder::typed_folder;

#[derive(Clone)]
pub struct Worktrees {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    pub(crate) events: Events,
    pub(crate) writer: SessionWriter,
    pub(crate) repositories: Repositories,
}

impl Worktrees {
    pub async fn branches(&self, folder: &Path) -> Result<Vec<String>> {
        let folder = typed_folder(&self.settings, Path::new(""), folder)?;
        if !self.settings.is_trusted(&folder) {
            return Ok(Vec::new());
        }
        match Repository::around(self.settings.complete_shell().await, &folder).await? {
            Some(repository) => repository.branches().await,
            None => Ok(Vec::new()),
        }
    }

    /// Gives each session that works in one of Holdpoint's worktrees that worktree, whoever made it.
    pub fn adopt(&self, sessions: &mut [Session]) -> Result<()> {
        let Ok(parent) = dunce::canonicalize(data_folders::worktrees(self.settings.home())) else {
            return Ok(());
        };
        for session in sessions.iter_mut().filter(|session| session.worktree.is_none()) {
            if let Some(worktree) = workspace::worktree_around(&parent, &session.folder) {
                *session = self.writer.change(&session.id, |session| session.worktree = Some(worktree))?;
            }
        }
        Ok(())
    }

    /// The problem tells of a part of the repository's set-up that failed.
    pub async fn add(&self, session: &mut Session) -> Result<Option<Problem>> {
        let (shell, parent) =
            (self.settings.complete_shell().await, data_folders::worktrees(self.settings.home()));
        let name: String = session.id.chars().take(8).collect();
        let (worktree, folder, unfinished) =
            workspace::add_worktree_as(&shell, &session.folder, &parent, &name, &session.worktree_wish)
                .await?;
        self.settings.list_as_trusted(&folder)?;
        (session.folder, session.worktree) = (folder, Some(worktree));
        Ok(unfinished)
    }

    pub fn note_unfinished(&self, session: &SessionId, problem: Option<Problem>) -> Result<()> {
        let Some(Problem { message: cause, .. }) = problem else { return Ok(()) };
        self.writer.add_note(session, text!("worktree-not-set-up", cause), true)
    }

    pub async fn rename_branch(&self, session: &SessionId, name: String) -> Result<()> {
        self.repositories.of(session).await?;
        let worktree =
            self.store.session(session)?.worktree.ok_or_else(|| problem!(NoWorktree, "no-worktree"))?;
        if worktree.branch == name.trim() {
            return Ok(());
        }
        let renamed =
            workspace::rename_branch(&self.settings.complete_shell().await, &worktree, name.trim()).await?;
        for other in self.store.sessions()?.iter().filter(|other| other.worktree.as_ref() == Some(&worktree))
        {
            let branch = workspace::branch_at(&other.folder);
            self.writer.change(&other.id, |other| {
                (other.worktree, other.branch) = (Some(renamed.clone()), branch)
            })?;
        }
        self.events.files_changed(session, Ok(()))
    }

    /// After the first message, if the user chose no name.
    pub async fn name_branch(&self, session: &Session) -> Result<()> {
        let Some(worktree) = session.worktree.as_ref().filter(|_| !session.title.starts_with('/')) else {
            return Ok(());
        };
        for name in
            workspace::name_after(&self.settings.complete_shell().await, worktree, &session.title).await?
        {
            if self.rename_branch(&session.id, name).await.is_ok() {
                break;
            }
        }
        Ok(())
    }

    pub async fn merge_into_base(
        &self,
        session: &SessionId,
        base: String,
        commit: String,
    ) -> Result<Homecoming> {
        let outcome = self.repositories.of(session).await?.merge_into(&base, &commit).await;
        self.events.files_changed(session, outcome)
    }
}
