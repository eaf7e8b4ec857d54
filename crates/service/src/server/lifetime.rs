//! When a service with no client may end.

use std::time::Duration;

use tokio::time::Instant;

/// The program that started the service has this long to connect.
const FIRST_CLIENT: Duration = Duration::from_secs(10);
/// Claude Code takes up the result of a background task a moment after that task has ended.
const AFTER_WORK: Duration = Duration::from_secs(5);
/// A window that lost its connection has this long to come back for its answers.
const LOST_LINK: Duration = Duration::from_secs(30);

/// How a client left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Disconnect {
    /// The client only tested whether a service listens, or was turned away.
    #[default]
    Silent,
    Done,
    /// The last local window closed, and wants no work to go on.
    Quit,
    LostLink,
}

pub struct Lifetime {
    is_working: bool,
    first_client_until: Option<Instant>,
    work_settles: Instant,
    link_returns: Instant,
}

impl Lifetime {
    pub fn new(now: Instant) -> Self {
        Self {
            is_working: false,
            first_client_until: Some(now + FIRST_CLIENT),
            work_settles: now,
            link_returns: now,
        }
    }

    pub fn work(&mut self, is_working: bool, now: Instant) {
        if std::mem::replace(&mut self.is_working, is_working) {
            self.work_settles = now + AFTER_WORK;
        }
    }

    pub fn left(&mut self, disconnect: Disconnect, now: Instant) {
        match disconnect {
            Disconnect::Silent => return,
            Disconnect::Done => {}
            Disconnect::Quit => self.work_settles = now,
            Disconnect::LostLink => self.link_returns = now + LOST_LINK,
        }
        self.first_client_until = None;
    }

    /// Returns when the service may end. It is `None` while a session works, or waits in a turn.
    pub fn end(&self) -> Option<Instant> {
        let end = self.work_settles.max(self.link_returns);
        (!self.is_working).then(|| self.first_client_until.map_or(end, |until| until.max(end)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_ends_when_nothing_is_left_to_wait_for() {
        let now = Instant::now();
        let seconds = |work: &[bool], disconnects: &[Disconnect]| {
            let mut lifetime = Lifetime::new(now);
            work.iter().for_each(|is_working| lifetime.work(*is_working, now));
            disconnects.iter().for_each(|disconnect| lifetime.left(*disconnect, now));
            lifetime.end().map(|end| (end - now).as_secs())
        };
        assert_eq!(seconds(&[], &[Disconnect::Silent]), Some(10));
        assert_eq!(seconds(&[false], &[Disconnect::Done]), Some(0));
        assert_eq!(seconds(&[true], &[Disconnect::Done]), None);
        assert_eq!(seconds(&[true, false], &[Disconnect::Done]), Some(5));
        assert_eq!(seconds(&[true, false], &[Disconnect::Quit]), Some(0));
        assert_eq!(seconds(&[], &[Disconnect::LostLink, Disconnect::Quit]), Some(30));
    }
}
