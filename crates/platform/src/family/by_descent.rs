//! macOS hides the variables of its own programs, such as `zsh` and `sleep`, so their mark cannot be read.
//!
//! There a process group gets the mark of the group that has started it. Claude Code runs each command in a group
//! of its own. The groups are noted ahead of time, because a process loses its parent when that one ends.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Condvar, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use nix::unistd::{Pid, getpgid};
use sysinfo::{Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

use crate::process_mark::mark_of;
use crate::watchdog;

const INTERVAL: Duration = Duration::from_millis(500);

/// The mark of each process group that is running.
static MARKS: Mutex<BTreeMap<u32, String>> = Mutex::new(BTreeMap::new());
static HAS_GROUPS: Condvar = Condvar::new();

/// Gives a program's group this mark, and from now on also the groups that it starts.
pub(crate) fn follow(leader: u32, mark: &str) {
    static FOLLOWER: Once = Once::new();
    lock().insert(leader, mark.to_owned());
    HAS_GROUPS.notify_one();
    // With no thread, the groups are still noted each time that a family is ended.
    FOLLOWER.call_once(|| drop(std::thread::Builder::new().spawn(keep_noting)));
}

fn keep_noting() {
    loop {
        std::thread::sleep(INTERVAL);
        drop(HAS_GROUPS.wait_while(lock(), |marks| marks.is_empty()));
        note_groups();
    }
}

/// Notes the new groups and forgets those that have ended. Returns the mark of each process in a noted group.
pub(crate) fn note_groups() -> HashMap<sysinfo::Pid, String> {
    // The list is read under the lock, so that it has each group that `follow` has added.
    let mut marks = lock();
    let Ok(mut system) = System::new() else { return HashMap::new() };
    let bare = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, bare);
    let groups = HashMap::<_, _>::from_iter(
        system.processes().values().filter_map(|process| Some((process.pid(), group_of(process)?))),
    );
    // The system gives the id of a group that has ended to a later process.
    let running = HashSet::<_>::from_iter(groups.values());
    marks.retain(|group, _| running.contains(group));

    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (pid, group) in &groups {
            let parent = system.process(*pid).and_then(Process::parent);
            let inherited = parent.and_then(|parent| marks.get(groups.get(&parent)?));
            let Some(mark) = inherited.filter(|_| !marks.contains_key(group)).cloned() else { continue };
            let wanted = bare.with_environ(UpdateKind::Always);
            system.refresh_processes_specifics(ProcessesToUpdate::Some(&[*pid]), false, wanted);
            // A program that shows its variables and has dropped the mark is meant to outlive Holdpoint.
            if system.process(*pid).is_some_and(|new| new.environ().is_empty() || mark_of(new).is_some()) {
                marks.insert(*group, mark);
                has_grown = true;
            }
        }
    }
    watchdog::watch_descendants(marks.keys().copied().collect());
    groups.iter().filter_map(|(pid, group)| Some((*pid, marks.get(group)?.clone()))).collect()
}

fn group_of(process: &Process) -> Option<u32> {
    let group = getpgid(Some(Pid::from_raw(process.pid().as_u32().cast_signed()))).ok()?.as_raw();
    // The system gives 0 for the kernel's own processes, and for a group that is led from outside a container.
    (group != 0 && process.status() != ProcessStatus::Zombie).then_some(group.cast_unsigned())
}

fn lock() -> MutexGuard<'static, BTreeMap<u32, String>> {
    MARKS.lock().unwrap_or_else(PoisonError::into_inner)
}
