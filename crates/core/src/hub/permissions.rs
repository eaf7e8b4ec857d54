//! The permission rules in force, and taking one away.

use holdpoint_agent::permissions;
use holdpoint_agent::query::Query;
use holdpoint_protocol::{Intent, Permissions, Result, Rule, RuleEditability, SessionId};

use super::Hub;
use crate::session::{Command, words};

super::calls::calls! {
    permissions(session: SessionId) -> Permissions;
    remove_rule(session: SessionId, rule: Rule) -> ();
}

impl Hub {
    pub async fn permissions(&self, session: SessionId) -> Result<Permissions> {
        Ok(permissions::read(&self.query(&session, Query::Rules).await?))
    }

    /// A rule that is in no file ends with the process, and so do all others of its kind.
    pub async fn remove_rule(&self, session: SessionId, rule: Rule) -> Result<()> {
        if rule.editability == RuleEditability::Session {
            return self.tell(session, Intent::Restart).await;
        }
        let session = self.store.session(&session)?;
        if !self.settings_for(&session).await?.is_trusted(&session.folder) {
            return Err(words::untrusted(&session.folder));
        }
        let (claude, resolved) = (self.settings.claude().await?, self.resolve(&session).await?);
        let removal = permissions::remove(&claude.path, &resolved.process_env, &session.folder, &rule).await;
        removal.map_err(|error| words::refused(&resolved.hide_secrets(&error.to_string())))?;
        // Other sessions may have the rule too.
        self.tell_all(|| Command::Renew);
        Ok(())
    }
}
