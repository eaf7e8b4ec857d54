//! macOS and Windows show a process's variables through their own calls.

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

use super::Signal;
use crate::process_mark::mark_of;

/// Returns whether there was any member.
pub(crate) fn signal_members(prefix: &str, signal: Signal) -> bool {
    #[cfg(unix)]
    let inherited = super::by_descent::note_groups();
    #[cfg(windows)]
    let inherited = std::collections::HashMap::<sysinfo::Pid, String>::new();
    let Ok(mut system) = System::new() else { return false };
    let wanted = ProcessRefreshKind::nothing().with_environ(UpdateKind::Always);
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, wanted);
    let is_member = |process: &&Process| {
        let is_hidden = process.environ().is_empty();
        let mark =
            if is_hidden { inherited.get(&process.pid()).map(String::as_str) } else { mark_of(process) };
        mark.is_some_and(|mark| mark.starts_with(prefix))
    };
    let members = Vec::from_iter(system.processes().values().filter(is_member));
    for member in &members {
        // Windows has no way to ask a process to end.
        let was_asked = signal == Signal::Terminate && member.kill_with(sysinfo::Signal::Term).is_some();
        if signal != Signal::Probe && !was_asked {
            member.kill();
        }
    }
    !members.is_empty()
}
