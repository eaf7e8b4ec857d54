//! Keeps the status of sessions with no task true, as acknowledgements come and go and days pass.

use holdpoint_protocol::{Result, Session};
use holdpoint_settings::Settings;
use holdpoint_store::Store;

use super::RunningSessions;
use crate::events::Events;
use crate::session::{Lock, ScriptLock, foretell, mark_cut_off};

#[derive(Clone)]
pub struct Forecast {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    pub(crate) events: Events,
    pub(crate) running: RunningSessions,
}

impl Forecast {
    /// Closes what an earlier run left open, in the sessions that nobody drives now, and says what their next
    /// checked action would meet. Returns those that have changed.
    pub fn bring_up_to_date(&self, sessions: &mut [Session]) -> Result<Vec<Session>> {
        let (unsettled, config) = (self.store.unsettled_sessions()?, self.settings.config().ok());
        let mut changed = Vec::new();
        for session in sessions {
            let state = foretell(session, config.as_deref());
            let is_due =
                state != session.server.state || was_at_work(session) || unsettled.contains(&session.id);
            if is_due
                && self.running.get(&session.id).is_none()
                && !ScriptLock::is_held(self.settings.home(), &session.id)
                && let Some(_lock) = Lock::try_take(self.settings.home(), &session.id)?
            {
                self.store.settle(&session.id)?;
                // Its driver may have finished since the list was read.
                if was_at_work(&self.store.session(&session.id)?) {
                    mark_cut_off(&self.store, &session.id)?;
                }
                *session = self.store.update_session(&session.id, |session| {
                    session.server.state = foretell(session, config.as_deref());
                })?;
                changed.push(session.clone());
            }
        }
        Ok(changed)
    }

    pub fn update_all(&self) -> Result<()> {
        for session in self.bring_up_to_date(&mut self.store.sessions()?)? {
            self.events.session_changed(&session);
        }
        Ok(())
    }

    /// Makes text that was streaming at a crash searchable, for a client that takes no snapshot.
    pub fn settle_abandoned(&self) -> Result<()> {
        for session in self.store.unsettled_sessions()? {
            if !ScriptLock::is_held(self.settings.home(), &session)
                && let Some(_lock) = Lock::try_take(self.settings.home(), &session)?
            {
                self.store.settle(&session)?;
            }
        }
        Ok(())
    }
}

fn was_at_work(session: &Session) -> bool {
    session.in_turn || session.in_background
}
