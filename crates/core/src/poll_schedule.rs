//! Decides when each session's pull request is read again.
//!
//! All of a user's tools share GitHub's 5,000 points an hour, and each command here costs about one. However many
//! pull requests are open, polling takes at most 400.

use std::collections::HashMap;
use std::time::Duration;

use holdpoint_protocol::{Code, Problem, SessionId};
use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

const PAUSE_PER_REQUEST: Duration = Duration::from_secs(9);
const AFTER_WORK: Duration = Duration::from_secs(3);
const SHORTEST_INTERVAL: Duration = Duration::from_secs(15);
const LONGEST_WHILE_RUNNING: Duration = Duration::from_secs(60);
const LONGEST_INTERVAL: Duration = Duration::from_secs(10 * 60);
const AFTER_RATE_LIMIT: Duration = Duration::from_secs(15 * 60);

/// What reading a pull request has shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Changed,
    /// Nothing has changed, and checks are running.
    Running,
    Quiet,
    RateLimited,
    /// The session has no open pull request.
    Over,
}

impl Outcome {
    pub fn after(problem: &Problem, is_open: bool) -> Self {
        match problem.code {
            _ if !is_open => Self::Over,
            Code::ForgeRateLimit => Self::RateLimited,
            _ => Self::Quiet,
        }
    }
}

#[derive(Clone, Default)]
pub struct Polls(watch::Sender<Schedule>);

#[derive(Default)]
struct Schedule {
    /// For each session, this holds when its pull request is due, and how long that is after it was last read.
    sessions: HashMap<SessionId, (Instant, Duration)>,
    paused_until: Option<Instant>,
}

impl Schedule {
    fn pause(&mut self, duration: Duration) {
        self.paused_until = self.paused_until.max(Some(Instant::now() + duration));
    }

    fn first(&self) -> Option<(SessionId, Instant)> {
        let (session, (due, _)) = self.sessions.iter().min_by_key(|(_, (due, _))| *due)?;
        Some((session.clone(), self.paused_until.map_or(*due, |until| until.max(*due))))
    }
}

impl Polls {
    /// Schedules an early reading, for a session whose branch may just have been pushed.
    pub fn soon(&self, session: &SessionId) {
        let soon = Instant::now() + AFTER_WORK;
        self.0.send_modify(|schedule| {
            let due = schedule.sessions.get(session).map_or(soon, |(due, _)| soon.min(*due));
            schedule.sessions.insert(session.clone(), (due, Duration::ZERO));
        });
    }

    pub fn record(&self, session: &SessionId, outcome: Outcome) {
        self.0.send_modify(|schedule| {
            let last = schedule.sessions.remove(session).map(|(_, interval)| interval).unwrap_or_default();
            let longest = match outcome {
                Outcome::Over => return,
                Outcome::Changed => SHORTEST_INTERVAL,
                Outcome::Running => LONGEST_WHILE_RUNNING,
                Outcome::Quiet | Outcome::RateLimited => LONGEST_INTERVAL,
            };
            let interval = (last * 2).clamp(SHORTEST_INTERVAL, longest);
            schedule.sessions.insert(session.clone(), (Instant::now() + interval, interval));
            if outcome == Outcome::RateLimited {
                schedule.pause(AFTER_RATE_LIMIT);
            }
        });
    }

    pub fn pay_for(&self, requests: u32) {
        self.0.send_modify(|schedule| schedule.pause(PAUSE_PER_REQUEST * requests));
    }

    /// Waits until a session is due. Even if no outcome is recorded for it, it is not due again at once.
    pub async fn next(&self) -> SessionId {
        let mut schedule = self.0.subscribe();
        loop {
            let first = schedule.borrow_and_update().first();
            let Some((session, due)) = first else {
                let _ = schedule.changed().await;
                continue;
            };
            if timeout_at(due, schedule.changed()).await.is_err() {
                self.0.send_modify(|schedule| {
                    let later = Instant::now() + LONGEST_INTERVAL;
                    schedule.sessions.entry(session.clone()).and_modify(|(due, _)| *due = later);
                });
                return session;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Polls that many pull requests for an hour, with two requests each time, and counts how often each was read.
    async fn reads_in_an_hour(count: usize, outcome: Outcome) -> Vec<u32> {
        let (polls, end) = (Polls::default(), Instant::now() + Duration::from_secs(3600));
        (0..count).for_each(|index| polls.soon(&index.to_string().into()));
        let mut reads = vec![0; count];
        while let Ok(session) = timeout_at(end, polls.next()).await {
            reads[session.parse::<usize>().unwrap()] += 1;
            polls.record(&session, outcome);
            polls.pay_for(2);
        }
        reads
    }

    #[tokio::test(start_paused = true)]
    async fn any_number_of_busy_pull_requests_take_under_a_tenth_of_the_hourly_limit() {
        for count in [1, 20, 100] {
            let reads = reads_in_an_hour(count, Outcome::Changed).await;
            assert_eq!(reads.iter().sum::<u32>() * 2, 400);
            assert!(reads.iter().all(|reads| *reads == 200 / count as u32), "{reads:?}");
        }
    }

    #[tokio::test(start_paused = true)]
    async fn polling_backs_off_and_ends() {
        assert_eq!(reads_in_an_hour(1, Outcome::Running).await, [62]);
        assert_eq!(reads_in_an_hour(1, Outcome::Quiet).await, [11]);
        assert_eq!(reads_in_an_hour(20, Outcome::RateLimited).await.iter().sum::<u32>(), 4);
        assert_eq!(reads_in_an_hour(3, Outcome::Over).await, [1, 1, 1]);
    }
}
