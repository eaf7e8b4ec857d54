//! Reviewing a session's changes, and acting on them.

use std::path::PathBuf;

use holdpoint_protocol::review::{FileAction, FileReview, Listing, Review, ReviewFile, ReviewNotes, Scope};
use holdpoint_protocol::{Code, Event, Result, SessionId, new_id, problem};
use holdpoint_workspace::{Repository, Sides, base_of};

use super::Hub;

const NOTES: &str = "review";
const NOTES_MIB: usize = 8;
const DISCARDS_KEPT: usize = 20;

super::calls::calls! {
    review(session: SessionId, scope: Scope) -> Review;
    review_file(session: SessionId, scope: Scope, file: ReviewFile) -> FileReview;
    whole_text(session: SessionId, scope: Scope, file: ReviewFile) -> String;
    review_notes(session: SessionId) -> ReviewNotes;
    set_review_notes(session: SessionId, notes: ReviewNotes) -> ();
    act_on_files(session: SessionId, action: FileAction, files: Vec<ReviewFile>, hunk: Option<usize>) -> ();
    undo_discard(session: SessionId) -> ();
    commit(session: SessionId, message: String, version: String) -> ();
    push(session: SessionId, commit: String) -> ();
    pull_request_page(session: SessionId) -> String;
    find_file(session: SessionId, path: PathBuf) -> Option<PathBuf>;
}

impl Hub {
    pub(super) async fn repository(&self, session: &SessionId) -> Result<Repository> {
        let session = self.store.session(session)?;
        if !self.may_run_git(&session) {
            return Err(problem!(UntrustedFolder, "untrusted-folder"));
        }
        let repository = Repository::around(self.settings.complete_shell().await, &session.folder).await?;
        repository.ok_or_else(|| problem!(NoRepository, "no-repository", shown = session.folder.display()))
    }

    /// With the base, for a branch. No sides if nothing is known of a last turn.
    async fn sides(
        &self,
        session: &SessionId,
        repository: &Repository,
        scope: Scope,
    ) -> Result<(Option<Sides>, Option<String>)> {
        let base = match scope {
            Scope::Uncommitted => return Ok((Some(Sides::Uncommitted), None)),
            Scope::LastTurn => return Ok((self.sides_of_turn(session, repository).await?, None)),
            Scope::Branch { base } => match base.or(self.own_base(session)?) {
                Some(base) => base,
                None => repository.main_branch().await?.ok_or_else(|| problem!(NoBase, "no-base"))?,
            },
        };
        Ok((Some(repository.sides_since(&base).await?), Some(base)))
    }

    pub(super) fn own_base(&self, session: &SessionId) -> Result<Option<String>> {
        Ok(self.store.session(session)?.worktree.as_ref().and_then(base_of))
    }

    pub async fn review(&self, session: SessionId, scope: Scope) -> Result<Review> {
        let repository = match self.repository(&session).await {
            Err(problem) if problem.code == Code::UntrustedFolder => return Ok(Review::Untrusted),
            Err(problem) if problem.code == Code::NoRepository => return Ok(Review::NoRepository),
            found => found?,
        };
        let (sides, base) = self.sides(&session, &repository, scope).await?;
        let mut listing = repository.list(sides.as_ref().unwrap_or(&Sides::Uncommitted)).await?;
        listing.files.retain(|_| sides.is_some());
        Ok(Review::Files(Listing {
            base: base.or(self.own_base(&session)?),
            is_unknown: sides.is_none(),
            ..listing
        }))
    }

    async fn open_scope(
        &self,
        session: &SessionId,
        scope: Scope,
        file: &ReviewFile,
    ) -> Result<(Repository, Sides)> {
        let repository = self.repository(session).await?;
        let sides = self.sides(session, &repository, scope).await?.0;
        Ok((repository, sides.ok_or_else(|| problem!(FileMissing, "file-missing", path = &file.path))?))
    }

    pub async fn review_file(
        &self,
        session: SessionId,
        scope: Scope,
        file: ReviewFile,
    ) -> Result<FileReview> {
        let (repository, sides) = self.open_scope(&session, scope, &file).await?;
        repository.review_file(&sides, &file).await
    }

    pub async fn whole_text(&self, session: SessionId, scope: Scope, file: ReviewFile) -> Result<String> {
        let (repository, sides) = self.open_scope(&session, scope, &file).await?;
        repository.whole_text(&sides, &file).await
    }

    pub async fn review_notes(&self, session: SessionId) -> Result<ReviewNotes> {
        Ok(self.store.kept_beside(&session, NOTES)?.unwrap_or_default())
    }

    pub async fn set_review_notes(&self, session: SessionId, notes: ReviewNotes) -> Result<()> {
        if serde_json::json!(notes).to_string().len() > NOTES_MIB << 20 {
            return Err(problem!(CallTooLarge, "call-too-large", limit_mib = NOTES_MIB));
        }
        self.store.keep_beside(&session, NOTES, &notes)
    }

    /// To whole files, or to the hunk with this index in the only one.
    pub async fn act_on_files(
        &self,
        session: SessionId,
        action: FileAction,
        files: Vec<ReviewFile>,
        hunk: Option<usize>,
    ) -> Result<()> {
        let (id, folder): (String, _) = (new_id(), self.rewinds_folder(&session));
        let outcome = self.repository(&session).await?.apply(action, &files, hunk, &folder.join(&id)).await;
        // One that fails may have changed files all the same.
        if folder.join(&id).exists() {
            let mut old = Vec::new();
            self.change_session(&session, |session| {
                session.discards.push(id);
                old.extend(session.discards.drain(..session.discards.len().saturating_sub(DISCARDS_KEPT)));
            })?;
            old.iter().for_each(|id| drop(std::fs::remove_dir_all(folder.join(id))));
        }
        self.files_changed(session, outcome)
    }

    pub async fn undo_discard(&self, session: SessionId) -> Result<()> {
        let outcome = self.undo_last(&session, |session| &mut session.discards);
        self.files_changed(session, outcome)
    }

    /// `version` is the listing's `stagedVersion`.
    pub async fn commit(&self, session: SessionId, message: String, version: String) -> Result<()> {
        let outcome = self.repository(&session).await?.commit(&message, &version).await;
        self.files_changed(session, outcome)
    }

    pub async fn push(&self, session: SessionId, commit: String) -> Result<()> {
        let outcome = self.repository(&session).await?.push(&commit).await;
        self.files_changed(session, outcome)
    }

    pub async fn pull_request_page(&self, session: SessionId) -> Result<String> {
        self.repository(&session).await?.pull_request_page(self.own_base(&session)?.as_deref()).await
    }

    /// The whole path of a file that a card, a reply or a diff names, if there is such a file.
    pub async fn find_file(&self, session: SessionId, path: PathBuf) -> Result<Option<PathBuf>> {
        let folder = self.store.session(&session)?.folder;
        let in_home = path
            .strip_prefix("~")
            .ok()
            .zip(self.settings.shell().home_dir())
            .map(|(below, home)| home.join(below));
        Ok(Some(in_home.unwrap_or_else(|| folder.join(path))).filter(|path| path.is_file()))
    }

    /// Also after a failure: a hook may have changed files, and a refusal says that something has.
    pub(super) fn files_changed<T>(&self, session: SessionId, outcome: Result<T>) -> Result<T> {
        self.emit(Event::FilesChanged { session });
        outcome
    }
}
