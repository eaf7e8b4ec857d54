//! Programs that end when Holdpoint does, however that happens.

use std::io;
use std::sync::{LazyLock, mpsc};

use process_wrap::tokio::{CommandWrap, KillOnDrop};
use tokio::process::Command;
use tokio::sync::oneshot;

use super::{Group, System};

pub async fn spawn_tied(command: Command) -> io::Result<Group> {
    // Linux sends the parent-death signal when the spawning *thread* ends, so that one never does.
    static SPAWNER: LazyLock<mpsc::Sender<Box<dyn FnOnce() + Send>>> = LazyLock::new(|| {
        let (jobs, queue) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        std::thread::spawn(move || queue.into_iter().for_each(|job| job()));
        jobs
    });

    let runtime = tokio::runtime::Handle::current();
    let (done, group) = oneshot::channel();
    let job = move || {
        let _runtime = runtime.enter();
        let _ = done.send(tie(command));
    };
    SPAWNER.send(Box::new(job)).map_err(|error| io::Error::other(error.to_string()))?;
    group.await.map_err(io::Error::other)?
}

fn tie(command: Command) -> io::Result<Group> {
    let mut command = CommandWrap::from(command);
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Signal, getpid, getppid, set_parent_process_death_signal};

        let host = getpid();
        // SAFETY: between fork and exec this makes only system calls, and allocates nothing.
        unsafe {
            command.command_mut().pre_exec(move || {
                super::hosted::mark()?;
                set_parent_process_death_signal(Some(Signal::TERM))?;
                if getppid() == Some(host) { Ok(()) } else { Err(io::ErrorKind::BrokenPipe.into()) }
            });
        }
    }
    // On Windows this makes the job object end with its last handle.
    command.wrap(KillOnDrop);
    let mut group = Group::spawn(command)?;
    if let (System::MacOs, Some(leader)) = (System::THIS, group.id()) {
        group.guard = Some(Box::new(watchdog(leader)?));
    }
    Ok(group)
}

/// macOS has no parent-death signal. This shell sends it when its input ends, which is when Holdpoint does.
pub(super) fn watchdog(leader: u32) -> io::Result<Group> {
    let mut shell = super::shell_command(&format!("read _ || kill -TERM -{leader}"), None);
    shell.env_clear().stdin(std::process::Stdio::piped()).stderr(std::process::Stdio::null());
    Group::spawn(shell)
}
