//! A session's own worktree: making it, naming its branch, and its way home.

use std::path::PathBuf;

use holdpoint_protocol::review::{Homecoming, WorktreeWish};
use holdpoint_protocol::{Body, Event, Problem, Result, Session, SessionId, problem, text};
use holdpoint_workspace as workspace;
use holdpoint_workspace::Repository;

use super::Hub;

super::calls::calls! {
    branches(folder: PathBuf) -> Vec<String>;
    rename_branch(session: SessionId, name: String) -> ();
    merge_home(session: SessionId, base: String, commit: String) -> Homecoming;
    new_worktree_session(folder: PathBuf, profile: Option<String>, wish: WorktreeWish) -> Session;
}

impl Hub {
    /// None in a folder that is not trusted, or no repository.
    pub async fn branches(&self, folder: PathBuf) -> Result<Vec<String>> {
        let folder = self.typed_folder(&folder)?;
        if !self.settings.is_trusted(&folder) {
            return Ok(Vec::new());
        }
        match Repository::around(self.settings.complete_shell().await, &folder).await? {
            Some(repository) => repository.branches().await,
            None => Ok(Vec::new()),
        }
    }

    pub async fn new_worktree_session(
        &self,
        folder: PathBuf,
        profile: Option<String>,
        wish: WorktreeWish,
    ) -> Result<Session> {
        let mut session = Session { worktree_wish: wish, ..self.fresh_session(folder, profile)? };
        // A checkout runs the repository's own programs, so in another folder it waits for trust.
        session.wants_worktree = !self.settings.is_trusted(&session.folder);
        let unfinished = if session.wants_worktree { None } else { self.give_worktree(&mut session).await? };
        let session = self.begin(session).await?;
        self.note_unfinished(&session.id, unfinished).map(|()| session)
    }

    /// The problem tells of a part of the repository's set-up that failed.
    pub(crate) async fn give_worktree(&self, session: &mut Session) -> Result<Option<Problem>> {
        let (shell, parent) = (self.settings.complete_shell().await, self.worktrees_folder());
        let name: String = session.id.chars().take(8).collect();
        let (worktree, folder, unfinished) =
            workspace::add_worktree_as(&shell, &session.folder, &parent, &name, &session.worktree_wish)
                .await?;
        self.settings.trust(&folder)?;
        (session.folder, session.worktree) = (folder, Some(worktree));
        Ok(unfinished)
    }

    pub(super) fn note_unfinished(&self, session: &SessionId, problem: Option<Problem>) -> Result<()> {
        let Some(Problem { message: cause, .. }) = problem else { return Ok(()) };
        let note = Body::Note { text: text!("worktree-not-set-up", cause), warning: true };
        let entry = Box::new(self.store.add_entry(session, None, note)?);
        self.emit(Event::Entry { session: session.clone(), entry });
        Ok(())
    }

    pub async fn rename_branch(&self, session: SessionId, name: String) -> Result<()> {
        self.repository(&session).await?;
        let worktree =
            self.store.session(&session)?.worktree.ok_or_else(|| problem!(NoWorktree, "no-worktree"))?;
        if worktree.branch == name.trim() {
            return Ok(());
        }
        let renamed =
            workspace::rename_branch(&self.settings.complete_shell().await, &worktree, name.trim()).await?;
        for other in self.store.sessions()?.iter().filter(|other| other.worktree.as_ref() == Some(&worktree))
        {
            let branch = workspace::branch_at(&other.folder);
            self.change_session(&other.id, |other| {
                (other.worktree, other.branch) = (Some(renamed.clone()), branch)
            })?;
        }
        self.files_changed(session, Ok(()))
    }

    /// After the first message, if the user chose no name.
    pub(super) async fn name_branch(&self, session: &Session) -> Result<()> {
        let Some(worktree) = session.worktree.as_ref().filter(|_| !session.title.starts_with('/')) else {
            return Ok(());
        };
        for name in
            workspace::name_after(&self.settings.complete_shell().await, worktree, &session.title).await?
        {
            if self.rename_branch(session.id.clone(), name).await.is_ok() {
                break;
            }
        }
        Ok(())
    }

    /// `commit` is the branch's as the user saw it.
    pub async fn merge_home(&self, session: SessionId, base: String, commit: String) -> Result<Homecoming> {
        let outcome = self.repository(&session).await?.merge_into(&base, &commit).await;
        self.files_changed(session, outcome)
    }
}
