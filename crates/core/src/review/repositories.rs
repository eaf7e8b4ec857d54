//! Opens the repository that a session works in. Git runs a repository's own programs, so this needs trust.

use std::path::Path;

use holdpoint_protocol::{Result, Session, SessionId, problem};
use holdpoint_settings::Settings;
use holdpoint_store::Store;
use holdpoint_workspace::{GitRunner, Repository, RunningSteps};

#[derive(Clone)]
pub struct Repositories {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    pub(crate) git_steps: RunningSteps,
}

impl Repositories {
    pub async fn runner(&self) -> GitRunner {
        GitRunner { shell: self.settings.complete_shell().await, steps: self.git_steps.clone() }
    }

    pub async fn of(&self, session: &SessionId) -> Result<Repository> {
        let session = self.store.session(session)?;
        self.check_trust(&session)?;
        let repository = Repository::around(self.runner().await, &session.folder).await?;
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

/// Where this is false, work that the user has not asked for need not start git at all.
pub(super) fn may_be_in_repository(folder: &Path) -> bool {
    folder.ancestors().any(|folder| folder.join(".git").exists())
}
