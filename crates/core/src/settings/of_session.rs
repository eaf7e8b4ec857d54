//! The settings and the route that apply to one session.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use holdpoint_protocol::{Result, Session, SessionId};
use holdpoint_settings::{Resolved, Settings};

use crate::rehearsal::Rehearsals;
use crate::threads::lock;

/// The settings as each session's own shell sees them. Variables hold secrets, so they stay in memory.
pub(crate) type SessionShells = Arc<Mutex<HashMap<SessionId, Settings>>>;

#[derive(Clone)]
pub struct SessionSettings {
    pub(crate) settings: Settings,
    pub(crate) rehearsals: Rehearsals,
    pub(crate) shells: SessionShells,
}

impl SessionSettings {
    /// A session keeps the shell that it was first used with, whichever client comes later.
    ///
    /// A rehearsal has settings of its own, so that it touches none of the user's.
    pub async fn of(&self, session: &Session) -> Result<Settings> {
        if let Some(fault) = session.rehearsal {
            return self.rehearsals.settings_of(session, fault).await;
        }
        let mut shells = lock(&self.shells);
        Ok(shells.entry(session.id.clone()).or_insert_with(|| self.settings.with_present_shell()).clone())
    }

    /// Returns `None` if the session has not been used since the service started.
    pub(crate) fn shell_of(&self, session: &SessionId) -> Option<Settings> {
        lock(&self.shells).get(session).cloned()
    }

    /// The new shell applies from the session's next task on.
    pub(crate) fn set_shell(&self, session: &SessionId, settings: Settings) {
        lock(&self.shells).insert(session.clone(), settings);
    }

    pub(crate) fn forget_shell(&self, session: &SessionId) {
        lock(&self.shells).remove(session);
    }

    /// Resolves the settings for looking up the session's files and figures. Whatever sends a request uses
    /// [`Self::route_of`].
    pub async fn resolve(&self, session: &Session) -> Result<Resolved> {
        let settings = self.of(session).await?;
        settings.resolve(&session.folder, settings.session_profile(session)?.as_deref()).await
    }

    /// Where the session's requests go.
    pub async fn route_of(&self, session: &Session) -> Result<Resolved> {
        if session.rehearsal.is_some() {
            return self.resolve(session).await;
        }
        let settings = self.of(session).await?;
        let profile = settings.session_profile(session)?;
        let route = settings.resolve_in_full(&session.folder, profile.as_deref()).await?;
        settings.check_shell(session, &route).map(|()| route)
    }
}
