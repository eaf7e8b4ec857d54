//! Which sessions work for somebody other than a local window, and so go on when that window closes.

use std::collections::HashSet;
use std::sync::Mutex;

use holdpoint_protocol::SessionId;
use holdpoint_protocol::calls::WindowKind;

use crate::lock;

#[derive(Default)]
pub struct DetachedSessions(Mutex<HashSet<SessionId>>);

impl DetachedSessions {
    /// Notes which client has sent something to the session. A local window takes a session over only while it is idle.
    pub fn note_sender(&self, session: SessionId, sender: Option<WindowKind>, is_at_work: bool) {
        if sender != Some(WindowKind::Local) {
            lock(&self.0).insert(session);
        } else if !is_at_work {
            lock(&self.0).remove(&session);
        }
    }

    pub fn all(&self) -> HashSet<SessionId> {
        lock(&self.0).clone()
    }
}

#[test]
fn work_belongs_to_the_window_only_if_the_window_alone_has_asked_for_it() {
    let (shell, local, remote) = (None, Some(WindowKind::Local), Some(WindowKind::Remote));
    for (senders, is_detached) in [
        (&[(local, false)][..], false),
        (&[(shell, false)], true),
        (&[(remote, false)], true),
        (&[(shell, false), (local, true)], true),
        (&[(local, false), (shell, true)], true),
        (&[(shell, false), (local, false)], false),
    ] {
        let sessions = DetachedSessions::default();
        senders
            .iter()
            .for_each(|(sender, is_at_work)| sessions.note_sender("a".into(), *sender, *is_at_work));
        assert_eq!(sessions.all().len() == 1, is_detached, "{senders:?}");
    }
}
