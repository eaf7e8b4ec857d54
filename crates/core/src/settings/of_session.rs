//! The settings and the route that apply to one session.

use holdpoint_protocol::{Result, Session};
use holdpoint_settings::{Resolved, Settings};

use crate::rehearsal::Rehearsals;

#[derive(Clone)]
pub struct SessionSettings {
    pub(crate) settings: Settings,
    pub(crate) rehearsals: Rehearsals,
}

impl SessionSettings {
    /// A rehearsal has settings of its own, so that it touches none of the user's.
    pub async fn of(&self, session: &Session) -> Result<Settings> {
        match session.rehearsal {
            Some(fault) => self.rehearsals.settings_of(session, fault).await,
            None => Ok(self.settings.clone()),
        }
    }

    pub async fn resolve(&self, session: &Session) -> Result<Resolved> {
        self.of(session).await?.resolve(&session.folder, session.profile.as_deref()).await
    }

    /// Where the session's requests go.
    pub async fn route_of(&self, session: &Session) -> Result<Resolved> {
        match session.rehearsal {
            Some(_) => self.resolve(session).await,
            None => self.settings.resolve_in_full(&session.folder, session.profile.as_deref()).await,
        }
    }
}
