//! What is stored about a session, and how its user hears of it.

use std::sync::Arc;

use holdpoint_protocol::{
    Body, Consent, Entry, Event, Mode, Result, ServerStatus, Session, SessionId, Text, Unfinished, text,
};
use holdpoint_store::Store;
use jiff::Timestamp;
use tokio::sync::mpsc;

use super::host::Host;
use super::orders::Report;

pub(super) struct Record {
    host: Arc<dyn Host>,
    pub session: Session,
    /// What this task last knew to be stored. `session` also takes up what other programs write.
    known: Status,
    /// Where nobody can be asked, this is who listens.
    reports: Option<mpsc::UnboundedSender<Report>>,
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
    pub fn new(
        host: Arc<dyn Host>,
        session: Session,
        reports: Option<mpsc::UnboundedSender<Report>>,
    ) -> Self {
        Self { host, known: Status::of(&session), session, reports }
    }

    pub fn is_unattended(&self) -> bool {
        self.reports.is_some()
    }

    pub fn report(&self, report: Report) {
        if let Some(reports) = &self.reports {
            let _ = reports.send(report);
        }
    }

    /// The hub changes it too, as when it removes a worktree or renames a profile.
    pub fn reload(&mut self) -> Result<()> {
        self.session = self.host.store().session(&self.session.id)?;
        Ok(())
    }

    /// Reloads it, and says whether another program has changed its mode, its consent or its gateway.
    pub fn reload_status(&mut self) -> Result<bool> {
        self.reload()?;
        let (old, new) = (std::mem::replace(&mut self.known, Status::of(&self.session)), &self.known);
        Ok((old.mode, &old.consent, &old.server.gateway) != (new.mode, &new.consent, &new.server.gateway))
    }

    pub fn update(&mut self, change: impl FnOnce(&mut Session) + Send) -> Result<()> {
        self.session = self.host.store().update_session(&self.session.id, change)?;
        self.host.emit(Event::Session { session: Box::new(self.session.clone()) });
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
        // A script's bypass lasts for its one run.
        if mode == Mode::BypassPermissions && self.is_unattended() {
            return Ok(());
        }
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
        if self.session.in_background == has_work || self.is_unattended() {
            return Ok(());
        }
        self.update(|session| session.in_background = has_work)
    }

    pub fn cut_off(&mut self) -> Result<()> {
        let (session, note) = mark_cut_off(self.host.store(), &self.session.id)?;
        self.host.emit(Event::Entry { session: session.id.clone(), entry: Box::new(note) });
        self.host.emit(Event::Session { session: Box::new(session.clone()) });
        self.session = session;
        Ok(())
    }

    pub fn usage_changed(&self) {
        self.host.emit(Event::UsageChanged { session: self.session.id.clone() });
    }

    /// Tells a user who looks elsewhere that the session's work has ended.
    pub fn call_back(&mut self, title: Text) -> Result<()> {
        if self.is_unattended() || self.host.is_in_view(&self.session.id) {
            return Ok(());
        }
        self.call_user(title, Text::verbatim(self.name()), false);
        self.update(|session| session.unread = true)
    }

    pub fn call_user(&self, title: Text, body: Text, urgent: bool) {
        if urgent || !self.host.is_in_view(&self.session.id) {
            self.host.emit(Event::Attention { session: self.session.id.clone(), title, body, urgent });
        }
    }

    pub fn name(&self) -> String {
        let folder = self.session.folder.file_name().unwrap_or_default().to_string_lossy();
        if self.session.title.is_empty() {
            folder.into_owned()
        } else {
            format!("{folder}: {}", self.session.title)
        }
    }
}

/// For work that Holdpoint's own end cut short: half a reply must not look whole.
pub(crate) fn mark_cut_off(store: &Store, session: &SessionId) -> Result<(Session, Entry)> {
    let note =
        store.add_entry(session, None, Body::Note { text: text!("session-cut-off"), warning: true })?;
    let session = store.update_session(session, |session| {
        (session.in_turn, session.in_background) = (false, false);
        (session.unfinished, session.unread) = (Some(Unfinished::Interrupted), true);
    })?;
    Ok((session, note))
}
