//! Starts child processes that end when Holdpoint does, however that happens.

use std::io;
use std::sync::{LazyLock, mpsc};

use tokio::process::Command;
use tokio::sync::oneshot;

use super::watchdog::start_watchdog;
use super::{FAMILY, Family, Group};

/// The owner of what belongs to Holdpoint itself.
pub const NO_SESSION: &str = "holdpoint";

/// Linux sends the parent-death signal when the spawning *thread* ends, so this one never does.
static SPAWNER: LazyLock<mpsc::Sender<Box<dyn FnOnce() + Send>>> = LazyLock::new(|| {
    let (jobs, queue) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
    std::thread::spawn(move || queue.into_iter().for_each(|job| job()));
    jobs
});

/// What a program gets if Holdpoint ends without having ended it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnCrash {
    /// It is asked to end, and killed only if it does not.
    Terminate,
    Kill,
}

/// Has what the first start needs made in the background. A failure shows at that start.
pub fn prepare_to_spawn() {
    let _ = SPAWNER.send(Box::new(|| drop(start_watchdog())));
}

/// Starts a program that belongs to no session. What it leaves running ends with Holdpoint.
pub async fn spawn_supervised(command: Command) -> io::Result<Group> {
    spawn_supervised_for(NO_SESSION, command, OnCrash::Terminate).await
}

/// What the program leaves running can be ended through [`Family::of_owner`], and ends with Holdpoint at the latest.
pub async fn spawn_supervised_for(owner: &str, command: Command, on_crash: OnCrash) -> io::Result<Group> {
    let runtime = tokio::runtime::Handle::current();
    let (done, group) = oneshot::channel();
    let family = Family::new(owner);
    let job = move || {
        let _runtime = runtime.enter();
        let _ = done.send(tie(command, family, on_crash));
    };
    SPAWNER.send(Box::new(job)).map_err(|error| io::Error::other(error.to_string()))?;
    group.await.map_err(io::Error::other)?
}

fn tie(mut command: Command, family: Family, on_crash: OnCrash) -> io::Result<Group> {
    start_watchdog()?;
    command.env(FAMILY, family.mark());
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Signal, getpid, getppid, set_parent_process_death_signal};

        let host = getpid();
        let signal = if on_crash == OnCrash::Kill { Signal::KILL } else { Signal::TERM };
        // SAFETY: between fork and exec this makes only system calls, and allocates nothing.
        unsafe {
            command.pre_exec(move || {
                super::hosted::mark()?;
                set_parent_process_death_signal(Some(signal))?;
                if getppid() == Some(host) { Ok(()) } else { Err(io::ErrorKind::BrokenPipe.into()) }
            });
        }
    }
    // This makes the job object end with its last handle.
    #[cfg(windows)]
    let command = {
        let mut wrapped = process_wrap::tokio::CommandWrap::from(command);
        wrapped.wrap(process_wrap::tokio::KillOnDrop);
        wrapped
    };
    let mut group = Group::spawn(command)?;
    family.follow(group.id());
    group.family = Some(family.led_by(group.id()));
    group.end_with_holdpoint(on_crash)?;
    Ok(group)
}
