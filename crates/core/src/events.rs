//! Tells the clients what has changed.

use holdpoint_protocol::{Body, Event, Result, Session, SessionId, Text};
use holdpoint_store::Store;
use tokio::sync::mpsc;

#[derive(Clone)]
pub struct Events(mpsc::UnboundedSender<Event>);

impl Events {
    pub fn new() -> (Self, mpsc::UnboundedReceiver<Event>) {
        let (sender, receiver) = mpsc::unbounded_channel();
        (Self(sender), receiver)
    }

    pub fn emit(&self, event: Event) {
        // A client that no longer listens is closing.
        let _ = self.0.send(event);
    }

    pub fn session_changed(&self, session: &Session) {
        self.emit(Event::session_changed(session));
    }

    /// Passes the outcome on. Even a failure is announced: a hook may have changed files, and a refusal says
    /// that something else has.
    pub fn files_changed<T>(&self, session: &SessionId, outcome: Result<T>) -> Result<T> {
        self.emit(Event::FilesChanged { session: session.clone() });
        outcome
    }
}

/// Stores a change to a session, and then announces it.
#[derive(Clone)]
pub struct SessionWriter {
    pub(crate) store: Store,
    pub(crate) events: Events,
}

impl SessionWriter {
    pub fn insert(&self, session: &Session) -> Result<()> {
        self.store.insert_session(session)?;
        self.events.session_changed(session);
        Ok(())
    }

    /// Removes a session that has never started.
    pub fn remove_unstarted(&self, session: &SessionId) -> Result<()> {
        self.store.delete_session(session, Vec::new())?;
        self.events.emit(Event::Removed { session: session.clone() });
        Ok(())
    }

    pub fn change(&self, session: &str, change: impl FnOnce(&mut Session) + Send) -> Result<Session> {
        let session = self.store.update_session(session, change)?;
        self.events.session_changed(&session);
        Ok(session)
    }

    pub fn add_note(&self, session: &SessionId, text: Text, warning: bool) -> Result<()> {
        let entry = Box::new(self.store.add_entry(session, None, Body::Note { text, warning })?);
        self.events.emit(Event::Entry { session: session.clone(), entry });
        Ok(())
    }
}
