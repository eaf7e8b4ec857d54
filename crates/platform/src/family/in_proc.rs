//! Linux shows each process's variables and state in `/proc`.

use rustix::process::{self, Pid, kill_process};

use super::Signal;
use crate::process_mark::FAMILY;

/// Returns whether there was any member.
pub fn signal_members(prefix: &str, leader: Option<u32>, signal: Signal) -> bool {
    let variable = format!("{FAMILY}={prefix}");
    let leader = leader.and_then(|leader| Pid::from_raw(leader.cast_signed()));
    let group = leader.filter(|leader| process::test_kill_process_group(*leader).is_ok());
    let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = processes.filter_map(|process| Pid::from_raw(process.file_name().to_str()?.parse().ok()?));
    let members = pids.filter(|pid| group.is_some_and(|group| runs_in(*pid, group)) || has(*pid, &variable));
    let reached = members.filter(|pid| match signal {
        Signal::Probe => process::test_kill_process(*pid).is_ok(),
        Signal::Terminate => kill_process(*pid, process::Signal::TERM).is_ok(),
        Signal::Kill => kill_process(*pid, process::Signal::KILL).is_ok(),
    });
    reached.count() > 0
}

fn has(pid: Pid, variable: &str) -> bool {
    let variables = std::fs::read(format!("/proc/{pid}/environ")).unwrap_or_default();
    variables.split(|byte| *byte == 0).any(|entry| entry.starts_with(variable.as_bytes()))
}

/// A process that has ended stays in its group until it is reaped, which a container's first process may never do.
fn runs_in(pid: Pid, group: Pid) -> bool {
    let status = std::fs::read(format!("/proc/{pid}/stat")).unwrap_or_default();
    let status = String::from_utf8_lossy(&status);
    // The state, the parent and the group follow the name, which can hold any character.
    let mut fields = status.rsplit(')').next().unwrap_or_default().split_whitespace();
    fields.next() != Some("Z") && fields.nth(1) == Some(&group.to_string())
}
