//! Linux. A hard limit is inherited, outlasts `env -i` and `setsid`, and only root can raise it. The one on
//! file locks has not been enforced since 2.4, so lowering it changes nothing else.

use std::path::Path;

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process, setrlimit};

use super::FAMILY;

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

/// The processes that one Claude Code started. Its commands run in process groups of their own.
pub struct Family {
    mark: String,
    born: Option<u64>,
}

impl Family {
    pub fn new(mark: &str, pid: Option<u32>) -> Self {
        let born = pid.and_then(|pid| start_time(Path::new(&format!("/proc/{pid}"))));
        Self { mark: format!("{FAMILY}={mark}"), born }
    }

    /// For a Claude Code that was killed and could not end its commands.
    pub fn kill(&self) {
        let is_member = |process: &Path| {
            start_time(process).zip(self.born).is_some_and(|(started, born)| started >= born)
                && std::fs::read(process.join("environ"))
                    .is_ok_and(|all| all.split(|byte| *byte == 0).any(|entry| entry == self.mark.as_bytes()))
        };
        // A command can fork while the list is read.
        for _ in 0..8 {
            let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
            let members = processes.filter_map(|process| {
                let pid = Pid::from_raw(process.file_name().to_str()?.parse().ok()?)?;
                is_member(&process.path()).then_some(pid)
            });
            if members.filter(|pid| kill_process(*pid, Signal::KILL).is_ok()).count() == 0 {
                return;
            }
        }
    }
}

fn start_time(process: &Path) -> Option<u64> {
    let stat = std::fs::read_to_string(process.join("stat")).ok()?;
    // Field 22, counted from after the program's name, which may hold spaces.
    stat.rsplit_once(") ")?.1.split(' ').nth(19)?.parse().ok()
}
