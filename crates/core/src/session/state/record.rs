//! What is stored about a session, and the events and notifications that announce it.

use std::sync::Arc;

use holdpoint_protocol::{
    Body, Consent, Entry, Event, Mode, Result, ServerStatus, Session, SessionId, Text, Unfinished, text,
};
use holdpoint_store::Store;
use jiff::Timestamp;

use crate::session::host::Host;

pub struct Record {
    host: Arc<dyn Host>,
    pub session: Session,
    /// What this task last knew to be stored. `session` also takes up what other programs write.
    known: Status,
}

/// The part of a session that its gate is built from.
#[derive(PartialEq)]
struct Status {
    mode: Mode,
    consent: Option<Consent>,
    server: ServerStatus,
}

impl Status {
    fn of(session: &Session) -> Self {
        Self { mode: session.mode, consent: session.consent.clone(), server: session.server.clone() }
    }
}

impl Record {
    pub fn new(host: Arc<dyn Host>, session: Session) -> Self {
        Self { host, known: Status::of(&session), session }
    }

    /// Reads the session from the store again. The hub changes it too, as when it removes a worktree or renames a
    /// profile.
    pub fn reload(&mut self) -> Result<()> {
        self.session = self.host.store().session(&self.session.id)?;
        Ok(())
    }

    /// Reloads the session, and returns whether another program has changed its mode, its consent or its gateway.
    pub fn reload_status(&mut self) -> Result<bool> {
        self.reload()?;
        let (old, new) = (std::mem::replace(&mut self.known, Status::of(&self.session)), &self.known);
        Ok((old.mode, &old.consent, &old.server.gateway) != (new.mode, &new.consent, &new.server.gateway))
    }

    pub fn update(&mut self, change: impl FnOnce(&mut Session) + Send) -> Result<()> {
        self.session = self.host.store().update_session(&self.session.id, change)?;
        self.host.emit(Event::session_changed(&self.session));
        Ok(())
    }

    /// What another program has stored meanwhile stays, unless this task's own consent has changed.
    pub fn store_consent(&mut self, consent: Option<Consent>) -> Result<()> {
        if consent != self.known.consent {
            self.update(|session| session.consent.clone_from(&consent))?;
            self.known.consent = consent;
        }
        Ok(())
    }

    pub fn store_status(&mut self, mode: Mode, mut server: ServerStatus, has_process: bool) -> Result<()> {
        let is_current = |known_mode: Mode, known: &ServerStatus| {
            (mode, &server.state, server.next, &server.gateway)
                == (known_mode, &known.state, known.next, &known.gateway)
        };
        // With no process, a gate that has not moved must not undo what a terminal or a script has stored.
        let is_stored = !has_process || is_current(self.session.mode, &self.session.server);
        if is_stored && is_current(self.known.mode, &self.known.server) {
            return Ok(());
        }
        tracing::info!(session = self.session.id.as_str(), ?mode, state = ?server.state, "auto mode server");
        if (&server.state, &server.gateway) != (&self.session.server.state, &self.session.server.gateway) {
            server.changed_at = Timestamp::now();
        }
        self.update(|session| (session.mode, session.server) = (mode, server))?;
        (self.known.mode, self.known.server) = (mode, self.session.server.clone());
        Ok(())
    }

    pub fn store_background(&mut self, has_work: bool) -> Result<()> {
        if self.session.in_background == has_work {
            return Ok(());
        }
        self.update(|session| session.in_background = has_work)
    }

    pub fn cut_off(&mut self) -> Result<()> {
        let (session, note) = mark_cut_off(self.host.store(), &self.session.id)?;
        self.host.emit(Event::Entry { session: session.id.clone(), entry: Box::new(note) });
        self.host.emit(Event::session_changed(&session));
        self.session = session;
        Ok(())
    }

    pub fn usage_changed(&self) {
        self.host.emit(Event::UsageChanged { session: self.session.id.clone() });
    }

    /// Notifies a user who looks elsewhere that the session's work has ended, and marks the session as unread.
    pub fn notify_work_ended(&mut self, title: Text) -> Result<()> {
        if self.host.is_in_view(&self.session.id) {
            return Ok(());
        }
        self.notify(title);
        self.update(|session| session.unread = true)
    }

    /// Sends a desktop notification that names the session, unless the session is in view.
    pub fn notify(&self, title: Text) {
        if !self.host.is_in_view(&self.session.id) {
            let (session, body) = (self.session.id.clone(), Text::verbatim(self.name()));
            self.host.emit(Event::Attention { session, title, body, urgent: false });
        }
    }

    /// Sends a desktop notification even if the session is in view.
    pub fn notify_urgently(&self, title: Text, body: Text) {
        self.host.emit(Event::Attention { session: self.session.id.clone(), title, body, urgent: true });
    }

    pub fn name(&self) -> String {
        // A worktree's own folder is named after an id.
        let worktree = self.session.worktree.as_ref();
        let project = worktree.map_or(&self.session.folder, |worktree| &worktree.repository);
        let folder = project.file_name().unwrap_or_default().to_string_lossy();
        if self.session.title.is_empty() {
            folder.into_owned()
        } else {
            format!("{folder}: {}", self.session.title)
        }
    }
}

/// Marks work that Holdpoint's own end cut short, because half a reply must not look whole.
pub(crate) fn mark_cut_off(store: &Store, session: &SessionId) -> Result<(Session, Entry)> {
    let note =
        store.add_entry(session, None, Body::Note { text: text!("session-cut-off"), warning: true })?;
    let session = store.update_session(session, |session| {
        (session.in_turn, session.in_background) = (false, false);
        (session.unfinished, session.unread) = (Some(Unfinished::Interrupted), true);
    })?;
    Ok((session, note))
}
