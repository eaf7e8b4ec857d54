//! Finds and ends all that a program has started, also what has left its process group.

#[cfg(any(test, target_os = "macos"))]
pub(super) mod by_descent;
#[cfg(target_os = "linux")]
mod in_proc;
#[cfg(any(test, not(target_os = "linux")))]
pub(super) mod in_process_list;

use std::io;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::process_mark::{GRACE, RUN};

const SHORTEST_PAUSE: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(25);
const TERMINAL_OWNER: &str = "terminal";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Signal {
    /// It only tests whether the process is there.
    Probe,
    Terminate,
    Kill,
}

/// The processes whose mark starts with one prefix.
#[derive(Clone, Debug)]
pub struct Family {
    prefix: String,
    /// Its process group also holds the members that have cleared their variables.
    leader: Option<u32>,
}

impl Family {
    /// All that this Holdpoint has started.
    pub fn all() -> Self {
        Self { prefix: RUN.clone(), leader: None }
    }

    /// All that was started for this owner, such as a session.
    pub fn of_owner(owner: &str) -> Self {
        Self { prefix: format!("{}{owner}/", *RUN), leader: None }
    }

    pub(super) fn new(owner: &str) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        Self { prefix: format!("{}{number}/", Self::of_owner(owner).prefix), leader: None }
    }

    /// A new family for a shell that the user types in. Its members do not count as run by a session.
    pub fn for_terminal() -> io::Result<Self> {
        super::watchdog::start_watchdog().map(|()| Self::new(TERMINAL_OWNER))
    }

    /// Names the program that was started with this mark. It must lead a process group.
    pub fn follow(&self, _program: Option<u32>) {
        #[cfg(target_os = "macos")]
        if let Some(leader) = _program {
            by_descent::follow(leader, &self.prefix);
        }
    }

    pub(super) fn led_by(self, leader: Option<u32>) -> Self {
        Self { leader, ..self }
    }

    /// The value of [`FAMILY`](crate::FAMILY) that makes a process a member.
    pub fn mark(&self) -> &str {
        &self.prefix
    }

    /// Asks the members to end, and kills those that have not after a moment. It blocks until they are gone.
    pub fn end(&self) {
        if self.signal(Signal::Terminate) && self.outlasts(Signal::Probe) {
            self.kill();
        }
    }

    /// Ends them on another thread. If Holdpoint exits first, the watchdog finishes the job.
    pub fn end_in_background(self) {
        let _ = std::thread::Builder::new().spawn(move || self.end());
    }

    /// It blocks until the members are gone, which on a busy machine is some time after the signal.
    pub fn kill(&self) {
        // A member can fork while the list is read, so the signal is repeated.
        self.outlasts(Signal::Kill);
    }

    /// Repeats a signal until no member is left. Returns whether one is still there after [`GRACE`].
    fn outlasts(&self, signal: Signal) -> bool {
        let (deadline, mut pause) = (Instant::now() + GRACE, SHORTEST_PAUSE);
        while self.signal(signal) {
            if Instant::now() >= deadline {
                return true;
            }
            std::thread::sleep(pause);
            pause = LONGEST_PAUSE.min(pause * 2);
        }
        false
    }

    /// Returns whether there was any member.
    #[cfg(target_os = "linux")]
    fn signal(&self, signal: Signal) -> bool {
        in_proc::signal_members(&self.prefix, self.leader, signal)
    }

    /// Returns whether there was any member.
    #[cfg(not(target_os = "linux"))]
    fn signal(&self, signal: Signal) -> bool {
        let has_group = self.leader.is_some_and(|leader| signal_group(leader, signal));
        in_process_list::signal_members(&self.prefix, signal) || has_group
    }
}

#[cfg(any(test, not(target_os = "linux")))]
pub(super) fn is_of_terminal(mark: &str) -> bool {
    mark.split('/').nth(1) == Some(TERMINAL_OWNER)
}

#[cfg(all(unix, not(target_os = "linux")))]
fn signal_group(leader: u32, signal: Signal) -> bool {
    use rustix::process::{self, Pid, kill_process_group, test_kill_process_group};
    Pid::from_raw(leader.cast_signed()).is_some_and(|leader| match signal {
        Signal::Probe => test_kill_process_group(leader).is_ok(),
        Signal::Terminate => kill_process_group(leader, process::Signal::TERM).is_ok(),
        Signal::Kill => kill_process_group(leader, process::Signal::KILL).is_ok(),
    })
}

/// The job object ends a group.
#[cfg(windows)]
fn signal_group(_: u32, _: Signal) -> bool {
    false
}
