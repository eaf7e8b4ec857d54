//! What differs between systems in starting and ending Claude Code.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, mpsc};

use process_wrap::tokio::{ChildWrapper, CommandWrap, KillOnDrop};
use tokio::process::Command;
use tokio::sync::oneshot;

/// Every process that one Claude Code starts inherits this variable, which finds them after a crash.
pub(super) const FAMILY: &str = "HOLDPOINT_PROCESS";

/// The `--settings` file, which may hold secrets. It lasts as long as this value.
pub(super) struct SettingsFile {
    path: PathBuf,
    _file: Box<dyn Send + Sync>,
}

impl SettingsFile {
    /// In memory, so that not even a crash leaves it on a disk.
    #[cfg(target_os = "linux")]
    pub fn new(content: &str) -> io::Result<Self> {
        use std::os::fd::AsRawFd;

        use rustix::fs::{MemfdFlags, Mode, fchmod, memfd_create};

        let mut file = std::fs::File::from(memfd_create("settings", MemfdFlags::CLOEXEC)?);
        fchmod(&file, Mode::RUSR | Mode::WUSR)?;
        file.write_all(content.as_bytes())?;
        let path = format!("/proc/{}/fd/{}", std::process::id(), file.as_raw_fd()).into();
        Ok(Self { path, _file: Box::new(file) })
    }

    #[cfg(not(target_os = "linux"))]
    pub fn new(content: &str) -> io::Result<Self> {
        let mut file = tempfile::Builder::new().suffix(".json").tempfile()?;
        file.write_all(content.as_bytes())?;
        Ok(Self { path: file.path().to_owned(), _file: Box::new(file) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// Starts a process that ends when Holdpoint does, however that happens.
pub(super) async fn spawn(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    // Linux sends the parent-death signal when the spawning *thread* ends, so that one never does.
    static SPAWNER: LazyLock<mpsc::Sender<Box<dyn FnOnce() + Send>>> = LazyLock::new(|| {
        let (jobs, queue) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        std::thread::spawn(move || queue.into_iter().for_each(|job| job()));
        jobs
    });

    let runtime = tokio::runtime::Handle::current();
    let (done, child) = oneshot::channel();
    let job = move || {
        let _runtime = runtime.enter();
        let _ = done.send(tied(command).wrap(KillOnDrop).spawn());
    };
    SPAWNER.send(Box::new(job)).map_err(|error| io::Error::other(error.to_string()))?;
    child.await.map_err(io::Error::other)?
}

#[cfg(unix)]
fn tied(#[allow(unused_mut)] mut command: Command) -> CommandWrap {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Signal, getpid, getppid, set_parent_process_death_signal};

        let host = getpid();
        // SAFETY: between fork and exec this makes only system calls, and allocates nothing.
        unsafe {
            command.pre_exec(move || {
                super::hosted::mark()?;
                set_parent_process_death_signal(Some(Signal::TERM))?;
                if getppid() == Some(host) { Ok(()) } else { Err(io::ErrorKind::BrokenPipe.into()) }
            });
        }
    }
    let mut command = CommandWrap::from(command);
    command.wrap(process_wrap::tokio::ProcessGroup::leader());
    command
}

#[cfg(windows)]
fn tied(command: Command) -> CommandWrap {
    let mut command = CommandWrap::from(command);
    command.wrap(process_wrap::tokio::JobObject);
    command
}

/// Asks Claude Code to end itself and its commands.
pub(super) fn terminate(child: &mut dyn ChildWrapper) -> io::Result<()> {
    #[cfg(unix)]
    return child.signal(rustix::process::Signal::TERM.as_raw());
    #[cfg(not(unix))]
    return child.start_kill();
}

/// The processes that one Claude Code started. Its commands run in process groups of their own.
pub(super) struct Family {
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    mark: String,
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    born: Option<u64>,
}

impl Family {
    pub fn new(mark: &str, pid: Option<u32>) -> Self {
        let born = pid.and_then(|pid| start_time(Path::new(&format!("/proc/{pid}"))));
        Self { mark: format!("{FAMILY}={mark}"), born }
    }

    /// For a Claude Code that was killed and could not end its commands.
    #[cfg(target_os = "linux")]
    pub fn kill(&self) {
        use rustix::process::{Pid, Signal, kill_process};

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

    /// A job object does this on Windows. On macOS such a command runs to its end.
    #[cfg(not(target_os = "linux"))]
    pub fn kill(&self) {}
}

fn start_time(process: &Path) -> Option<u64> {
    let stat = std::fs::read_to_string(process.join("stat")).ok()?;
    // Field 22, counted from after the program's name, which may hold spaces.
    stat.rsplit_once(") ")?.1.split(' ').nth(19)?.parse().ok()
}
