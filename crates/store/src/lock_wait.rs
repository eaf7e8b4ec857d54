//! How long a connection waits while another process has locked the database.
//!
//! SQLite calls these functions with the number of tries so far, and tries again if they return true.

use std::time::Duration;

pub(super) const BUSY_TIMEOUT: Duration = Duration::from_secs(15);
/// This outlasts another Holdpoint's ordinary write.
const BRIEF_TIMEOUT: Duration = Duration::from_millis(100);
/// After a signal there are still costs to store.
const TIMEOUT_WHEN_QUITTING: Duration = Duration::from_secs(1);
const PAUSE: Duration = Duration::from_millis(2);

/// A signal cuts the wait short, because the commands that it is meant to end would run on meanwhile.
pub(super) fn patiently(tries: i32) -> bool {
    pause_within(if holdpoint_platform::is_quitting() { TIMEOUT_WHEN_QUITTING } else { BUSY_TIMEOUT }, tries)
}

pub(super) fn briefly(tries: i32) -> bool {
    pause_within(BRIEF_TIMEOUT, tries)
}

fn pause_within(timeout: Duration, tries: i32) -> bool {
    let has_time = PAUSE * tries.unsigned_abs() < timeout;
    if has_time {
        std::thread::sleep(PAUSE);
    }
    has_time
}
