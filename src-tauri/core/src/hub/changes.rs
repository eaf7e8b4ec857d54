//! A session's uncommitted changes, and the end of its worktree.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Hub;
use crate::protocol::{Event, Session, Worktree};
use crate::session::{Lock, words};
use crate::workspace::{self, Changes, Unsaved};
use crate::{Result, problem};

super::calls::calls! {
    changes(session: String, unfolded: BTreeMap<String, bool>) -> Changes;
    unsaved_work(session: String) -> Unsaved;
    remove_worktree(session: String, discard: Unsaved) -> ();
}

impl Hub {
    pub async fn changes(&self, session: String, unfolded: BTreeMap<String, bool>) -> Result<Changes> {
        let session = self.store.session(&session)?;
        if !self.may_run_git(&session) {
            return Ok(Changes::Untrusted);
        }
        workspace::changes(&self.settings.complete_shell().await, &session.folder, &unfolded).await
    }

    pub async fn unsaved_work(&self, session: String) -> Result<Unsaved> {
        let worktree = self.removable_worktree(&self.store.session(&session)?)?;
        workspace::unsaved_work(&self.settings.complete_shell().await, &worktree).await
    }

    /// `discard` is what the user saw and agreed to lose. The session moves to the repository's own checkout.
    pub async fn remove_worktree(&self, session: String, discard: Unsaved) -> Result<()> {
        let before = self.store.session(&session)?;
        let worktree = self.removable_worktree(&before)?;
        // Nothing may write there between the last look and the removal.
        self.end_task(&session).await;
        let _lock = Lock::try_take(self.settings.home(), &session)?.ok_or_else(words::in_use)?;
        workspace::remove_worktree(&self.settings.complete_shell().await, &worktree, &discard).await?;
        let moved = self.store.update_session(&session, |session| {
            session.folder = worktree.original(session);
            session.worktree = None;
        })?;
        self.emit(Event::Session { session: Box::new(moved) });
        self.settings.distrust(&before.folder)
    }

    fn may_run_git(&self, session: &Session) -> bool {
        // A worktree that was deleted by hand no longer says what it was made from.
        let original = session.worktree.as_ref().map(|worktree| worktree.original(session));
        session.rehearsal.is_some()
            || self.settings.is_trusted(&session.folder)
            || original.is_some_and(|folder| self.settings.is_trusted(&folder))
    }

    fn removable_worktree(&self, session: &Session) -> Result<Worktree> {
        let Some(worktree) = session.worktree.clone() else {
            return Err(problem!(
                "no_worktree",
                "This session has no worktree of its own, so there is nothing to remove.",
                "Diese Sitzung hat keinen eigenen Worktree, es gibt also nichts zu entfernen."
            ));
        };
        if !self.may_run_git(session) {
            return Err(problem!(
                "untrusted_folder",
                "Holdpoint runs git only in trusted folders. Trust this one, or use “git worktree remove” in a terminal.",
                "Holdpoint startet git nur in vertrauten Ordnern. Vertraue diesem oder nutze „git worktree remove“ im Terminal."
            ));
        }
        let uses_it = |other: &Session| other.id != session.id && other.folder.starts_with(&worktree.path);
        if let Some(other) = self.store.sessions()?.into_iter().find(uses_it) {
            let name = if other.title.is_empty() { other.id } else { other.title };
            return Err(problem!(
                "worktree_in_use",
                "The session “{name}” also works in this worktree. Delete that session first.",
                "Die Sitzung „{name}“ arbeitet ebenfalls in diesem Worktree. Lösche sie zuerst."
            ));
        }
        Ok(worktree)
    }
}

impl Worktree {
    /// The session's folder as it lies in the repository's own checkout.
    fn original(&self, session: &Session) -> PathBuf {
        let inside = session.folder.strip_prefix(&self.path).map(|inside| self.repository.join(inside));
        inside
            .ok()
            .filter(|folder| folder.is_dir())
            .map_or_else(|| self.repository.clone(), |folder| folder.components().collect())
    }
}
