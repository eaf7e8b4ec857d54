//! Tells what a session runs from what its user runs.

#[cfg(not(target_os = "linux"))]
pub use by_ancestry::is_hosted;
#[cfg(target_os = "linux")]
pub use by_limit::is_hosted;
#[cfg(target_os = "linux")]
pub(super) use by_limit::mark;

/// A hard limit is inherited, outlasts `env -i` and `setsid`, and only root can raise it. Linux has not
/// enforced the one on file locks since 2.4, so lowering it changes nothing else.
#[cfg(target_os = "linux")]
mod by_limit {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    const CEILING: u64 = 1 << 30;

    /// Relative to this program's own, so that one Holdpoint can work inside another's session.
    fn unmarked() -> u64 {
        getrlimit(Resource::Locks).maximum.unwrap_or(u64::MAX).min(CEILING)
    }

    /// For the time between fork and exec: it makes two system calls and allocates nothing.
    pub fn mark() -> std::io::Result<()> {
        let limit = Some(unmarked().saturating_sub(1));
        Ok(setrlimit(Resource::Locks, Rlimit { current: limit, maximum: limit })?)
    }

    /// Also true of a process that cannot be looked at.
    pub fn is_hosted(pid: u32) -> bool {
        let limits = std::fs::read_to_string(format!("/proc/{pid}/limits")).unwrap_or_default();
        let of_locks = limits.lines().find_map(|line| line.strip_prefix("Max file locks"));
        let hard = of_locks.and_then(|columns| columns.split_whitespace().nth(1));
        hard.is_none_or(|hard| hard.parse().is_ok_and(|hard: u64| hard < unmarked()))
    }
}

#[cfg(not(target_os = "linux"))]
mod by_ancestry {
    use sysinfo::{Pid, ProcessRefreshKind, RefreshKind, System, UpdateKind};

    use crate::platform::FAMILY;

    /// Whether it or a process above it has a session's variable, other than this program's own.
    pub fn is_hosted(pid: u32) -> bool {
        let wanted = ProcessRefreshKind::nothing().with_environ(UpdateKind::Always);
        let system = System::new_with_specifics(RefreshKind::nothing().with_processes(wanted));
        let (name, own) = (format!("{FAMILY}="), std::env::var(FAMILY).ok());
        let line = std::iter::successors(system.process(Pid::from_u32(pid)), |process| {
            system.process(process.parent()?)
        });
        // Windows reuses ids, so the line can run in a circle.
        let mut variables = line.take(256).flat_map(|process| process.environ());
        variables.any(|variable| {
            let mark = variable.to_str().and_then(|variable| variable.strip_prefix(&name));
            mark.is_some() && mark != own.as_deref()
        })
    }
}
