//! A session's own worktree: making it, naming its branch, and merging it.

use std::path::Path;

use holdpoint_protocol::review::{MergeOutcome, WorktreeOptions};
use holdpoint_protocol::{Result, Session, SessionId, Text, Worktree, problem};
use holdpoint_settings::Settings;
use holdpoint_store::Store;
use holdpoint_workspace as workspace;
use holdpoint_workspace::{NewWorktree, Repository};

use super::Repositories;
use super::repositories::may_be_in_repository;
use crate::data_folders;
use crate::events::{Events, SessionWriter};
use crate::repository_commands::{first_port, register_worktree};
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
        match Repository::around(self.repositories.runner().await, &folder).await? {
            Some(repository) => repository.branches().await,
            None => Ok(Vec::new()),
        }
    }

    /// Gives each session that works in one of Holdpoint's worktrees that worktree, whoever made it.
    pub async fn adopt(&self, sessions: &[Session]) -> Result<()> {
        let Ok(parent) = dunce::canonicalize(data_folders::worktrees(self.settings.home())) else {
            return Ok(());
        };
        for session in sessions.iter().filter(|it| it.worktree.is_none() && it.folder.starts_with(&parent)) {
            let runner = self.repositories.runner().await;
            if let Some(worktree) = workspace::worktree_around(&runner, &parent, &session.folder).await {
                let worktree = Worktree { port: first_port(&self.store, &worktree.path)?, ..worktree };
                self.writer.change(&session.id, |session| session.worktree = Some(worktree))?;
            }
        }
        Ok(())
    }

    /// Asks git which worktree and which branch the session is on, and stores that.
    pub async fn refresh(&self, id: &SessionId) -> Result<()> {
        let session = self.store.session(id)?;
        self.adopt(std::slice::from_ref(&session)).await?;
        self.give_ports(id)?;
        if !may_be_in_repository(&session.folder) || self.repositories.check_trust(&session).is_err() {
            return self.store_branch(id, None);
        }
        let branch = workspace::current_branch(&self.repositories.runner().await, &session.folder).await;
        self.store_branch(id, branch)
    }

    /// Reserves ports for a worktree that the session has entered, or that an earlier release has made.
    fn give_ports(&self, session: &SessionId) -> Result<()> {
        if let Some(Worktree { path, port: None, .. }) = self.store.session(session)?.worktree {
            let port = first_port(&self.store, &path)?;
            self.writer
                .change(session, |session| session.worktree.iter_mut().for_each(|it| it.port = port))?;
        }
        Ok(())
    }

    pub fn store_branch(&self, session: &SessionId, branch: Option<String>) -> Result<()> {
        if self.store.session(session)?.branch != branch {
            self.writer.change(session, |session| session.branch = branch)?;
        }
        Ok(())
    }

    /// Moves the session into a new worktree. Returns the warnings for its transcript.
    pub async fn add(&self, session: &mut Session) -> Result<Vec<Text>> {
        let (runner, parent) =
            (self.repositories.runner().await, data_folders::worktrees(self.settings.home()));
        let name: String = session.id.chars().take(8).collect();
        let NewWorktree { mut worktree, folder, warnings } =
            workspace::add_worktree(&runner, &session.folder, &parent, &name, &session.worktree_wish).await?;
        register_worktree(&self.store, &mut worktree)?;
        self.settings.list_as_trusted(&folder)?;
        (session.folder, session.worktree) = (folder, Some(worktree));
        Ok(warnings)
    }

    pub fn note_warnings(&self, session: &SessionId, warnings: Vec<Text>) -> Result<()> {
        warnings.into_iter().try_for_each(|warning| self.writer.add_note(session, warning, true))
    }

    /// A worktree in a folder that was not yet trusted is made at the first start, and can fail only then.
    pub fn set_options(&self, session: &SessionId, options: Option<WorktreeOptions>) -> Result<()> {
        if !self.store.session(session)?.wants_worktree {
            return Err(problem!(NoWorktree, "worktree-not-pending"));
        }
        self.writer.change(session, |session| {
            session.wants_worktree = options.is_some();
            session.worktree_wish = options.unwrap_or_default();
        })?;
        Ok(())
    }

    pub async fn rename_branch(&self, session: &SessionId, name: String) -> Result<()> {
        let stored = self.store.session(session)?;
        self.repositories.check_trust(&stored)?;
        let worktree = stored.worktree.ok_or_else(|| problem!(NoWorktree, "no-worktree"))?;
        let name = name.trim();
        let renamed = workspace::rename_branch(&self.repositories.runner().await, &worktree, name).await?;
        let shares_it = |other: &&Session| other.worktree.as_ref().is_some_and(|it| it.path == worktree.path);
        for other in self.store.sessions()?.iter().filter(shares_it) {
            self.writer.change(&other.id, |other| {
                (other.worktree, other.branch) = (Some(renamed.clone()), Some(name.to_owned()))
            })?;
        }
        self.events.files_changed(session, Ok(()))
    }

    /// Names the branch after the first message, if the user chose no name.
    pub async fn name_branch(&self, session: &Session) -> Result<()> {
        let Some(worktree) = session.worktree.as_ref().filter(|_| !session.title.starts_with('/')) else {
            return Ok(());
        };
        let runner = self.repositories.runner().await;
        for name in workspace::names_from_title(&runner, worktree, &session.title).await? {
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
    ) -> Result<MergeOutcome> {
        let outcome = self.repositories.of(session).await?.merge_into(&base, &commit).await;
        self.events.files_changed(session, outcome)
    }
}
