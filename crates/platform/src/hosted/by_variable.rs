//! macOS and Windows, where the variable is all there is to go by.

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

use crate::family::is_of_terminal;
use crate::process_mark::{FAMILY, mark_of};

/// Reads only this process, and adds it to the list.
fn look_at(system: &mut System, pid: Pid) -> Option<&Process> {
    let wanted = ProcessRefreshKind::nothing().with_environ(UpdateKind::Always).with_user(UpdateKind::Always);
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
    system.process(pid)
}

/// Whether it or a process above it has a session's variable, other than this program's own.
///
/// Also true of a process whose own variables cannot be read, as macOS hides those of `nc`.
pub fn is_hosted(pid: u32) -> bool {
    let Ok(mut system) = System::new() else { return true };
    let own = std::env::var(FAMILY).ok();
    let (mut next, mut born) = (Some(Pid::from_u32(pid)), u64::MAX);
    for step in 0..256 {
        let Some(process) = next.and_then(|pid| look_at(&mut system, pid)) else { return step == 0 };
        if step == 0 && process.environ().is_empty() {
            return true;
        }
        // Windows gives the id of a parent that has ended to a later process.
        if process.start_time() > born {
            break;
        }
        if mark_of(process).is_some_and(|mark| Some(mark) != own.as_deref() && !is_of_terminal(mark)) {
            return true;
        }
        (next, born) = (process.parent(), process.start_time());
    }
    false
}

/// Windows tells only the id of a pipe's other end.
#[cfg(any(test, windows))]
pub fn is_own_user(pid: u32) -> bool {
    let user = |pid| look_at(&mut System::new().ok()?, Pid::from_u32(pid))?.user_id().cloned();
    user(pid).is_some_and(|theirs| Some(theirs) == user(std::process::id()))
}
