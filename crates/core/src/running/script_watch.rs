//! Notices the end of a script in another process, which leaves no word when it is killed.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use holdpoint_protocol::{Event, SessionId};
use holdpoint_settings::Home;

use crate::events::Events;
use crate::session::ScriptLock;
use crate::threads::lock;

const LOOK_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct ScriptWatch {
    home: Home,
    events: Events,
    watched: Arc<Mutex<HashSet<SessionId>>>,
}

impl ScriptWatch {
    pub(crate) fn new(home: Home, events: Events) -> Self {
        Self { home, events, watched: Arc::default() }
    }

    /// Has the clients read the sessions again once no script drives this one.
    pub(super) fn announce_end(&self, session: &SessionId) {
        if !lock(&self.watched).insert(session.clone()) {
            return;
        }
        let (watch, session) = (self.clone(), session.clone());
        // The config's watcher calls this from outside the runtime.
        let _ = thread::Builder::new().spawn(move || {
            while ScriptLock::is_held(&watch.home, &session) {
                thread::sleep(LOOK_INTERVAL);
            }
            lock(&watch.watched).remove(&session);
            watch.events.emit(Event::SessionsChanged);
        });
    }
}
