//! The sessions that the user is looking at.

use std::sync::{Arc, Mutex};

use holdpoint_protocol::{Result, SessionId};
use holdpoint_store::Store;

use crate::events::SessionWriter;
use crate::threads::lock;

#[derive(Clone)]
pub struct Views {
    store: Store,
    writer: SessionWriter,
    /// Each session comes with the number of the client that shows it.
    shown: Arc<Mutex<Vec<(u64, SessionId)>>>,
}

impl Views {
    pub(crate) fn new(store: Store, writer: SessionWriter) -> Self {
        Self { store, writer, shown: Arc::default() }
    }

    /// Replaces what this client shows, and marks those sessions as read.
    pub fn set(&self, client: u64, sessions: impl IntoIterator<Item = SessionId>) -> Result<()> {
        lock(&self.shown).retain(|(other, _)| *other != client);
        for session in sessions {
            lock(&self.shown).push((client, session.clone()));
            if self.store.session(&session)?.unread {
                self.writer.change(&session, |session| {
                    session.unread = false;
                    if let Some(request) = &mut session.pull_request {
                        request.news = None;
                    }
                })?;
            }
        }
        Ok(())
    }

    pub fn is_in_view(&self, session: &SessionId) -> bool {
        lock(&self.shown).iter().any(|(_, shown)| shown == session)
    }
}
