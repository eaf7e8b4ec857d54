//! Keeps the status of sessions with no task true, as acknowledgements come and go and days pass.

use std::sync::Arc;
use std::time::Duration;

use holdpoint_protocol::{Event, Result, Session};
use holdpoint_settings::Config;
use jiff::Timestamp;

use super::Hub;
use crate::session::{Lock, foretell, mark_cut_off};

/// A timer does not run while the machine sleeps, so the clock is looked at.
const LOOK_EVERY: Duration = Duration::from_secs(5);

impl Hub {
    /// Closes what an earlier run left open, in the sessions that nobody drives now, and says what their next
    /// checked action would meet. Returns those that have changed.
    pub(super) fn bring_up_to_date(&self, sessions: &mut [Session]) -> Result<Vec<Session>> {
        let (unsettled, config) = (self.store.unsettled_sessions()?, self.settings.config().ok());
        let mut changed = Vec::new();
        for session in sessions {
            let state = foretell(session, config.as_deref());
            let is_due =
                state != session.server.state || was_at_work(session) || unsettled.contains(&session.id);
            if is_due
                && self.running_task(&session.id).is_none()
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

    pub(super) fn foretell_anew(&self) -> Result<()> {
        for session in self.bring_up_to_date(&mut self.store.sessions()?)? {
            self.emit(Event::Session { session: Box::new(session) });
        }
        Ok(())
    }

    /// An acknowledgement that runs out and a new day change what the settings mean, with no change to the file.
    /// The admin's file is looked at here too, because its folder need not exist yet.
    pub(super) fn watch_clock(&self) {
        let shared = Arc::downgrade(&self.0);
        let mut before = self.time_bound();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(LOOK_EVERY).await;
                let Some(hub) = shared.upgrade().map(Self) else { return };
                let now = hub.time_bound();
                if before != now {
                    before = now;
                    hub.settings_changed();
                }
            }
        });
    }

    /// The day, how many acknowledgements hold, and the managed config.
    fn time_bound(&self) -> (jiff::civil::Date, usize, Result<Arc<Config>>) {
        let (config, now) = (self.settings.config().unwrap_or_default(), Timestamp::now());
        (
            holdpoint_store::today(),
            config.acknowledgements.keys().filter(|gateway| config.acknowledges(gateway, now)).count(),
            self.settings.managed(),
        )
    }
}

fn was_at_work(session: &Session) -> bool {
    session.in_turn || session.in_background
}
