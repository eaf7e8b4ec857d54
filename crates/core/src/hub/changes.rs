//! A session's uncommitted changes.

use std::collections::BTreeMap;

use holdpoint_protocol::changes::Changes;
use holdpoint_protocol::{Result, Session, SessionId};
use holdpoint_workspace as workspace;

use super::Hub;

super::calls::calls! {
    changes(session: SessionId, unfolded: BTreeMap<String, bool>) -> Changes;
}

impl Hub {
    pub async fn changes(
        &self,
        session: impl Into<SessionId>,
        unfolded: BTreeMap<String, bool>,
    ) -> Result<Changes> {
        let session = session.into();
        let session = self.store.session(&session)?;
        if !self.may_run_git(&session) {
            return Ok(Changes::Untrusted);
        }
        workspace::changes(&self.settings.complete_shell().await, &session.folder, &unfolded).await
    }

    pub(super) fn may_run_git(&self, session: &Session) -> bool {
        // A worktree that was deleted by hand no longer says what it was made from.
        let original = session.worktree.as_ref().map(|worktree| worktree.original(session));
        session.rehearsal.is_some()
            || self.settings.is_trusted(&session.folder)
            || original.is_some_and(|folder| self.settings.is_trusted(&folder))
    }
}
