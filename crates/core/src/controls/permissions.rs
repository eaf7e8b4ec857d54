//! The permission rules in force, and taking one away.

use holdpoint_agent::permissions;
use holdpoint_agent::query::Query;
use holdpoint_protocol::{Intent, Permissions, Result, Rule, RuleEditability, SessionId};
use holdpoint_store::Store;

use crate::hosting::SessionTasks;
use crate::running::RunningSessions;
use crate::session::{Command, texts};
use crate::settings::SessionSettings;

pub struct PermissionRules {
    pub(crate) store: Store,
    pub(crate) running: RunningSessions,
    pub(crate) session_settings: SessionSettings,
    pub(crate) tasks: SessionTasks,
}

impl PermissionRules {
    pub async fn in_force(&self, session: &SessionId) -> Result<Permissions> {
        Ok(permissions::read(&self.tasks.query(session, Query::Rules).await?))
    }

    /// A rule that is in no file ends with the process, and so do all others of its kind.
    pub async fn remove(&self, session: &SessionId, rule: Rule) -> Result<()> {
        if rule.editability == RuleEditability::Session {
            return self.tasks.tell(session, Intent::Restart).await;
        }
        let session = self.store.session(session)?;
        let (launcher, resolved) =
            self.session_settings.of(&session).await?.session_launcher(&session).await?;
        let removal = permissions::remove(launcher, &rule).await;
        removal.map_err(|error| texts::refused(&resolved.hide_secrets(&error.to_string())))?;
        // Other sessions may have the rule too.
        self.running.tell_all(|| Command::RenewProcess);
        Ok(())
    }
}
