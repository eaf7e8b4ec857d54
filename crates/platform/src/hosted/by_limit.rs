//! Linux. A hard limit is inherited, outlasts `env -i` and `setsid`, and only root can raise it. The one on
//! file locks has not been enforced since 2.4, so lowering it changes nothing else.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

const CEILING: u64 = 1 << 30;

/// The unmarked limit is relative to this program's own, so that one Holdpoint can work inside another's session.
fn unmarked() -> u64 {
    getrlimit(Resource::Locks).maximum.unwrap_or(u64::MAX).min(CEILING)
}

/// Call this between fork and exec. It makes two system calls and allocates nothing.
pub fn mark() -> std::io::Result<()> {
    let limit = Some(unmarked().saturating_sub(1));
    Ok(setrlimit(Resource::Locks, Rlimit { current: limit, maximum: limit })?)
}

/// This is also true of a process that cannot be inspected.
pub fn is_hosted(pid: u32) -> bool {
    let limits = std::fs::read_to_string(format!("/proc/{pid}/limits")).unwrap_or_default();
    let of_locks = limits.lines().find_map(|line| line.strip_prefix("Max file locks"));
    let hard = of_locks.and_then(|columns| columns.split_whitespace().nth(1));
    hard.is_none_or(|hard| hard.parse().is_ok_and(|hard: u64| hard < unmarked()))
}
