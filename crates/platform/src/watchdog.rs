//! A shell that waits for Holdpoint's end, and then ends all that Holdpoint has started.
//!
//! Each line of its input lists the process groups to kill at once, a semicolon, and all that are running. The input
//! ends when Holdpoint does, also after `kill -9`. Windows needs none, because a job object ends with its last handle.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::process_mark::{FAMILY, GRACE, RUN};
use super::{OnCrash, System};

/// This line tells the watchdog to end nothing.
const DISMISSED: &str = "dismissed";

static WATCHDOG: Mutex<Watchdog> =
    Mutex::new(Watchdog { shell: None, leaders: BTreeMap::new(), descendants: BTreeSet::new() });

struct Watchdog {
    shell: Option<Child>,
    leaders: BTreeMap<u32, OnCrash>,
    /// The groups that the watchdog could not find by itself, because the system hides their variables.
    descendants: BTreeSet<u32>,
}

/// The watchdog knows this process group for as long as this value lives.
pub(super) struct WatchedGroup(u32);

impl WatchedGroup {
    pub fn new(leader: u32, on_crash: OnCrash) -> Self {
        let mut watchdog = lock();
        watchdog.leaders.insert(leader, on_crash);
        watchdog.send_groups();
        Self(leader)
    }
}

impl Drop for WatchedGroup {
    fn drop(&mut self) {
        let mut watchdog = lock();
        watchdog.leaders.remove(&self.0);
        watchdog.send_groups();
    }
}

impl Watchdog {
    fn send_groups(&mut self) {
        let to_kill = self.leaders.iter().filter(|(_, on_crash)| **on_crash == OnCrash::Kill);
        let to_kill = String::from_iter(to_kill.map(|(leader, _)| format!(" -{leader}")));
        let all = BTreeSet::from_iter(self.leaders.keys().chain(&self.descendants));
        let all = String::from_iter(all.iter().map(|leader| format!(" -{leader}")));
        self.send(&format!("{to_kill};{all}"));
    }

    fn send(&mut self, line: &str) {
        if let Some(input) = self.shell.as_mut().and_then(|shell| shell.stdin.as_mut()) {
            // If somebody has killed it, the next start replaces it.
            let _ = input.write_all(format!("{line}\n").as_bytes());
        }
    }
}

/// Starts the watchdog unless it is running.
pub fn start_watchdog() -> io::Result<()> {
    let mut watchdog = lock();
    let is_running = watchdog.shell.as_mut().is_some_and(|shell| matches!(shell.try_wait(), Ok(None)));
    if !is_running && System::THIS != System::Windows {
        watchdog.shell = Some(spawn(&RUN)?);
    }
    Ok(())
}

#[cfg(any(test, target_os = "macos"))]
pub(super) fn watch_descendants(groups: BTreeSet<u32>) {
    let mut watchdog = lock();
    if watchdog.descendants != groups {
        watchdog.descendants = groups;
        watchdog.send_groups();
    }
}

/// Lets the daemons that commands have left behind outlive Holdpoint.
pub fn leave_daemons_running() {
    lock().send(DISMISSED);
}

pub(super) fn spawn(prefix: &str) -> io::Result<Child> {
    let list_members = match System::THIS {
        System::Linux => format!(r#"grep -lsz "^{FAMILY}=$PREFIX" /proc/[0-9]*/environ | cut -d/ -f3"#),
        _ => format!(
            r#"ps -axEww -o pid=,command= | awk "/ [H]{}=${{PREFIX%/}}/ {{ print \$1 }}""#,
            &FAMILY[1..]
        ),
    };
    let script = format!(
        r#"trap '' HUP INT TERM
        while read -r line; do [ "$line" = {DISMISSED} ] && exit; last=$line; done
        for id in ${{last%;*}}; do kill -s KILL -- $id; done
        groups=${{last#*;}}
        signal() {{ none=1; for id in $groups $({list_members}); do kill -s $1 -- $id && none=0; done; return $none; }}
        signal TERM || exit
        for second in {seconds}; do sleep 1; signal 0 || exit; done
        signal KILL && signal KILL"#,
        seconds = "1 ".repeat(GRACE.as_secs() as usize + 1),
    );
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &script, "holdpoint-watchdog"]).current_dir("/");
    shell.env_clear().env("PATH", "/usr/bin:/bin:/run/current-system/sw/bin").env("PREFIX", prefix);
    // A signal to Holdpoint's whole process group must not reach it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut shell, 0);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
}

fn lock() -> MutexGuard<'static, Watchdog> {
    WATCHDOG.lock().unwrap_or_else(PoisonError::into_inner)
}
