//! Reviewing a session's changes, and acting on them.

mod repositories;
mod turns;
pub(crate) mod undo;
mod worktrees;

use std::path::PathBuf;

use holdpoint_protocol::review::{
    ChangedLines, FileAction, FileReview, Listing, Operation, Review, ReviewFile, ReviewNotes, Scope,
};
use holdpoint_protocol::{Code, Problem, Result, SessionId, new_id, problem};
use holdpoint_settings::Settings;
use holdpoint_store::Store;
use holdpoint_workspace::{Repository, Sides, Staged, base_of};
pub use repositories::Repositories;
pub use turns::TurnCheckpoints;
pub(crate) use turns::{CONVERSATION_ONLY, CheckpointWork, checkpoint_failed};
pub use undo::UndoCopies;
pub use worktrees::Worktrees;

use crate::events::{Events, SessionWriter};
use crate::poll_schedule::Polls;

const NOTES: &str = "review";
const NOTES_MIB: usize = 8;
const DISCARDS_KEPT: usize = 20;

pub struct Reviews {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    pub(crate) events: Events,
    pub(crate) writer: SessionWriter,
    pub(crate) repositories: Repositories,
    pub(crate) worktrees: Worktrees,
    pub(crate) turns: TurnCheckpoints,
    pub(crate) undo: UndoCopies,
    pub(crate) polls: Polls,
}

impl Reviews {
    /// Returns what the scope compares, and for a branch its base. There are no sides if the last turn is unknown.
    async fn sides(
        &self,
        session: &SessionId,
        repository: &Repository,
        scope: Scope,
        only: Option<&ReviewFile>,
    ) -> Result<(Option<Sides>, Option<String>)> {
        let base = match scope {
            Scope::Uncommitted => return Ok((Some(Sides::Uncommitted), None)),
            Scope::LastTurn => {
                return Ok((self.turns.sides_of_last_turn(session, repository, only).await?, None));
            }
            Scope::Branch { base } => match base.or(self.own_base(session).await?) {
                Some(base) => base,
                None => repository.main_branch().await?.ok_or_else(|| problem!(NoBase, "no-base"))?,
            },
        };
        Ok((Some(repository.sides_since(&base).await?), Some(base)))
    }

    async fn own_base(&self, session: &SessionId) -> Result<Option<String>> {
        let Some(worktree) = self.store.session(session)?.worktree else { return Ok(None) };
        Ok(base_of(&self.repositories.runner().await, &worktree).await)
    }

    pub async fn review(&self, session: &SessionId, scope: Scope) -> Result<Review> {
        let repository = match self.repositories.of(session).await {
            Err(problem) if problem.code == Code::UntrustedFolder => return Ok(Review::Untrusted),
            Err(problem) if problem.code == Code::NoRepository => return Ok(Review::NoRepository),
            found => found?,
        };
        // On a full disk the changes can still be read.
        let _ = self.worktrees.adopt(&[self.store.session(session)?]).await;
        let (sides, base) = self.sides(session, &repository, scope, None).await?;
        let mut listing = repository.list(sides.as_ref().unwrap_or(&Sides::Uncommitted)).await?;
        listing.files.retain(|_| sides.is_some());
        let _ = self.worktrees.store_branch(session, listing.head.branch.clone());
        let base = if base.is_some() { base } else { self.own_base(session).await? };
        Ok(Review::Files(Listing { base, is_unknown: sides.is_none(), ..listing }))
    }

    /// Sessions that share a checkout share its uncommitted changes too, so only a turn's changes are their own.
    pub async fn changed_lines(&self, session: &SessionId) -> Result<ChangedLines> {
        let stored = self.store.session(session)?;
        if !repositories::may_be_in_repository(&stored.folder) {
            return Ok(ChangedLines::default());
        }
        let scope = if stored.worktree.is_some() { Scope::Branch { base: None } } else { Scope::LastTurn };
        let repository = self.repositories.of(session).await?;
        match self.sides(session, &repository, scope, None).await?.0 {
            Some(sides) => repository.changed_lines(&sides).await,
            None => Ok(ChangedLines::default()),
        }
    }

    async fn open_scope(
        &self,
        session: &SessionId,
        scope: Scope,
        file: &ReviewFile,
    ) -> Result<(Repository, Sides)> {
        let repository = self.repositories.of(session).await?;
        let sides = self.sides(session, &repository, scope, Some(file)).await?.0;
        Ok((repository, sides.ok_or_else(|| problem!(FileMissing, "file-missing", path = &file.path))?))
    }

    pub async fn review_file(
        &self,
        session: &SessionId,
        scope: Scope,
        file: ReviewFile,
        first_lines: Option<usize>,
    ) -> Result<FileReview> {
        let (repository, sides) = self.open_scope(session, scope, &file).await?;
        let mut review = repository.review_file(&sides, &file).await?;
        if let Some(lines) = first_lines {
            review.diff.truncate(lines);
        }
        Ok(review)
    }

    pub async fn whole_text(&self, session: &SessionId, scope: Scope, file: ReviewFile) -> Result<String> {
        let (repository, sides) = self.open_scope(session, scope, &file).await?;
        repository.whole_text(&sides, &file).await
    }

    pub fn notes(&self, session: &SessionId) -> Result<ReviewNotes> {
        Ok(self.store.session_value(session, NOTES)?.unwrap_or_default())
    }

    pub fn set_notes(&self, session: &SessionId, notes: ReviewNotes) -> Result<()> {
        if serde_json::json!(notes).to_string().len() > NOTES_MIB << 20 {
            return Err(problem!(CallTooLarge, "call-too-large", limit_mib = NOTES_MIB));
        }
        self.store.set_session_value(session, NOTES, &notes)
    }

    pub async fn act_on_files(
        &self,
        session: &SessionId,
        action: FileAction,
        files: Vec<ReviewFile>,
        hunk: Option<usize>,
    ) -> Result<()> {
        let id: String = new_id();
        let copies = self.undo.folder(session, &id);
        // A discard is stored before it starts, so that its copies are found after a failure or a crash.
        let on_copied = || self.store_discard(session, id);
        let repository = self.repositories.of(session).await?;
        let outcome = repository.apply(action, &files, hunk, &copies, on_copied).await;
        self.events.files_changed(session, outcome)
    }

    fn store_discard(&self, session: &SessionId, id: String) -> Result<()> {
        let mut too_old = Vec::new();
        self.writer.change(session, |session| {
            session.discards.push(id);
            too_old.extend(session.discards.drain(..session.discards.len().saturating_sub(DISCARDS_KEPT)));
        })?;
        for id in too_old {
            let _ = std::fs::remove_dir_all(self.undo.folder(session, &id));
        }
        Ok(())
    }

    pub async fn undo_discard(&self, session: &SessionId) -> Result<()> {
        let outcome = self.undo.undo_last_discard(session).await;
        self.events.files_changed(session, outcome)
    }

    pub async fn commit(
        &self,
        session: &SessionId,
        message: &str,
        version: &str,
        allow_markers: bool,
    ) -> Result<()> {
        let staged = Staged { version, allow_conflict_markers: allow_markers };
        let outcome = self.repositories.of(session).await?.commit(message, staged).await;
        self.events.files_changed(session, outcome)
    }

    pub async fn finish_operation(
        &self,
        session: &SessionId,
        operation: Operation,
        version: &str,
        allow_markers: bool,
    ) -> Result<()> {
        let staged = Staged { version, allow_conflict_markers: allow_markers };
        let outcome = self.repositories.of(session).await?.finish_operation(operation, staged).await;
        self.events.files_changed(session, outcome)
    }

    pub async fn abort_operation(
        &self,
        session: &SessionId,
        operation: Operation,
        version: &str,
    ) -> Result<()> {
        let outcome = self.repositories.of(session).await?.abort_operation(operation, version).await;
        self.events.files_changed(session, outcome)
    }

    pub async fn push(&self, session: &SessionId, commit: String) -> Result<()> {
        let outcome = self.repositories.of(session).await?.push(&commit).await;
        self.polls.soon(session);
        self.events.files_changed(session, outcome)
    }

    /// Returns why the push failed, if the commit did not.
    pub async fn commit_and_push(
        &self,
        session: &SessionId,
        message: &str,
        version: &str,
        allow_markers: bool,
    ) -> Result<Option<Problem>> {
        let repository = self.repositories.of(session).await?;
        self.commit(session, message, version, allow_markers).await?;
        let commit = repository.head_commit().await?.unwrap_or_default();
        Ok(self.push(session, commit).await.err())
    }

    pub async fn pull_request_page(&self, session: &SessionId) -> Result<String> {
        let repository = self.repositories.of(session).await?;
        let base = match self.own_base(session).await? {
            Some(base) => repository.name_on_remote(&base).await?,
            None => None,
        };
        repository.pull_request_page(base.as_deref()).await
    }

    pub fn find_file(&self, session: &SessionId, path: PathBuf) -> Result<Option<PathBuf>> {
        let folder = self.store.session(session)?.folder;
        let in_home = path
            .strip_prefix("~")
            .ok()
            .zip(self.settings.shell().home_dir())
            .map(|(below, home)| home.join(below));
        Ok(Some(in_home.unwrap_or_else(|| folder.join(path))).filter(|path| path.is_file()))
    }
}
