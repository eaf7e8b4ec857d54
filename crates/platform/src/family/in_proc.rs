//! Linux shows each process's variables in `/proc`.

use rustix::process::{self, Pid, kill_process};

use super::Signal;
use crate::process_mark::FAMILY;

/// Returns whether there was any member.
pub fn signal_members(prefix: &str, signal: Signal) -> bool {
    let variable = format!("{FAMILY}={prefix}");
    let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let members = processes.filter_map(|process| {
        let pid = Pid::from_raw(process.file_name().to_str()?.parse().ok()?)?;
        let variables = std::fs::read(process.path().join("environ")).ok()?;
        variables.split(|byte| *byte == 0).any(|entry| entry.starts_with(variable.as_bytes())).then_some(pid)
    });
    let reached = members.filter(|pid| match signal {
        Signal::Probe => true,
        Signal::Terminate => kill_process(*pid, process::Signal::TERM).is_ok(),
        Signal::Kill => kill_process(*pid, process::Signal::KILL).is_ok(),
    });
    reached.count() > 0
}
