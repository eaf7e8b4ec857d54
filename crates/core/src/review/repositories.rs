//! Opens the repository that a session works in. Git runs a repository's own programs, so this needs trust.

use holdpoint_protocol::{Result, Session, SessionId, problem};
use holdpoint_settings::Settings;
use holdpoint_store::Store;
use holdpoint_workspace::Repository;

#[derive(Clone)]
pub struct Repositories {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
}

impl Repositories {
    pub async fn of(&self, session: &SessionId) -> Result<Repository> {
        let session = self.store.session(session)?;
        self.check_trust(&session)?;
        let repository = Repository::around(self.settings.complete_shell().await, &session.folder).await?;
        repository.ok_or_else(|| problem!(NoRepository, "no-repository", shown = session.folder.display()))
    }

    pub fn check_trust(&self, session: &Session) -> Result<()> {
        // A worktree that was deleted by hand no longer says what it was made from.
        let original = session.worktree.as_ref().map(|worktree| worktree.original(session));
        let is_trusted = session.rehearsal.is_some()
            || self.settings.is_trusted(&session.folder)
            || original.is_some_and(|folder| self.settings.is_trusted(&folder));
        if is_trusted { Ok(()) } else { Err(problem!(UntrustedFolder, "untrusted-folder")) }
    }
}
