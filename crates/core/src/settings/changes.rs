//! Tells every session and client that the settings have changed.

use std::sync::Arc;
use std::time::Duration;

use holdpoint_protocol::{Event, Result};
use holdpoint_settings::{Config, Settings};
use jiff::Timestamp;

use crate::events::Events;
use crate::running::{IdleStatus, RunningSessions};
use crate::session::Command;

/// A timer does not run while the machine sleeps, so the clock is read this often.
const POLL_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct SettingsChanges {
    pub(crate) settings: Settings,
    pub(crate) events: Events,
    pub(crate) running: RunningSessions,
    pub(crate) idle_status: IdleStatus,
}

impl SettingsChanges {
    pub fn announce(&self) {
        self.running.tell_all(|| Command::SettingsChanged);
        if let Err(problem) = self.idle_status.update_all() {
            tracing::warn!(code = %problem.code, "the status of resting sessions is out of date");
        }
        self.events.emit(Event::SettingsChanged);
    }

    /// Follows the config's file and the clock, for as long as the runtime lives.
    ///
    /// An acknowledgement that runs out and a new day change what the settings mean, with no change to the file.
    /// The admin's file is polled too, because its folder need not exist yet.
    pub fn watch(&self) {
        let changes = self.clone();
        let file_watch = self.settings.watch(move || changes.announce());
        let file_watch = file_watch.map_err(|problem| self.events.emit(Event::Problem { problem }));
        let (changes, mut before) = (self.clone(), self.polled_state());
        tokio::spawn(async move {
            let _file_watch = file_watch;
            loop {
                tokio::time::sleep(POLL_INTERVAL).await;
                let now = changes.polled_state();
                if before != now {
                    before = now;
                    changes.announce();
                }
            }
        });
    }

    /// Returns the day, how many acknowledgements hold, and the managed config.
    fn polled_state(&self) -> (jiff::civil::Date, usize, Result<Arc<Config>>) {
        let (config, now) = (self.settings.config().unwrap_or_default(), Timestamp::now());
        (
            holdpoint_store::today(),
            config.acknowledgements.keys().filter(|gateway| config.acknowledges(gateway, now)).count(),
            self.settings.managed(),
        )
    }
}
