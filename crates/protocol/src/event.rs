//! What the core announces. Whatever an event shows is already stored.

use serde::Serialize;
use ts_rs::TS;

use super::{Entry, Link, Live, Session, SessionView};
use crate::doctor::DoctorProgress;
use crate::{Problem, SessionId, Text};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    /// A session is new or has changed.
    Session {
        session: Box<SessionView>,
    },
    Removed {
        session: SessionId,
    },
    /// Another program changed sessions or their transcripts: read them again.
    SessionsChanged,
    Live {
        live: Box<Live>,
    },
    /// The session's queue has changed, and now holds this many messages.
    Queue {
        session: SessionId,
        length: u32,
    },
    /// An entry is new, or replaces the one with its `seq`.
    Entry {
        session: SessionId,
        entry: Box<Entry>,
    },
    /// Streamed text, to append to an assistant or thinking entry. `offset` is the length
    /// of the text before it, in UTF-16 units.
    Delta {
        session: SessionId,
        seq: u32,
        offset: u32,
        text: String,
    },
    /// Its summary is stored.
    TurnEnded {
        session: SessionId,
    },
    /// Holdpoint has changed the files or the repository that this session works on.
    FilesChanged {
        session: SessionId,
    },
    /// The state of a set-up or a server has changed, or the user has accepted a command.
    CommandsChanged,
    SettingsChanged,
    UsageChanged {
        session: SessionId,
    },
    Doctor {
        progress: DoctorProgress,
    },
    /// A problem that belongs to no session.
    Problem {
        problem: Problem,
    },
    /// Asks for a desktop notification. An `urgent` one is sent even when its session is in view.
    Attention {
        session: SessionId,
        title: Text,
        body: Text,
        urgent: bool,
    },
    /// Bring this session into view.
    Show {
        session: SessionId,
    },
    /// The user closed the window while this many sessions are at work.
    ConfirmQuit {
        working: u32,
    },
    /// The user closed the window while something that they did has not reached its host.
    ConfirmLeave,
    /// The window itself sends this when `holdpoint FOLDER` is opening a session, or has finished. `Show` comes in
    /// between.
    Opening {
        pending: bool,
    },
    /// The window itself sends this, and not its service.
    Link {
        link: Box<Link>,
    },
    /// The window itself sends this when events were missed, so all that is shown must be read again.
    Reconnected,
    /// The service was told to end, and this is its last line.
    ServiceStopped,
}

impl Event {
    pub fn session_changed(stored: &Session) -> Self {
        Self::Session { session: Box::new(stored.clone().into()) }
    }
}

/// Everything that a window needs to draw itself at first.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Snapshot {
    /// The most recently used session comes first.
    pub sessions: Vec<SessionView>,
    pub live: Vec<Live>,
    pub problems: Vec<Problem>,
}
