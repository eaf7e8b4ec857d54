//! Starting and ending other programs.

use std::io;
use std::process::{ExitCode, ExitStatus, Output};

use process_wrap::tokio::{ChildWrapper, CommandWrap};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout, Command};

use super::watchdog::{WatchedGroup, start_watchdog};
use super::{Family, OnCrash, System};

/// A program with all that it starts. Dropping it before `wait` has returned ends them all.
pub struct Group {
    child: Box<dyn ChildWrapper>,
    pub stdin: Option<ChildStdin>,
    pub stdout: Option<ChildStdout>,
    pub stderr: Option<ChildStderr>,
    pub(super) family: Option<Family>,
    watched: Option<WatchedGroup>,
    was_awaited: bool,
}

impl Group {
    pub fn spawn(command: impl Into<CommandWrap>) -> io::Result<Self> {
        let mut command = command.into();
        #[cfg(unix)]
        command.wrap(process_wrap::tokio::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::tokio::JobObject);
        command.spawn().map(Self::of)
    }

    /// Starts the program with no terminal, so that it neither gets the signals of this program's terminal nor takes it
    /// over.
    pub fn spawn_apart(command: Command) -> io::Result<Self> {
        spawn_apart(command).map(Self::of)
    }

    fn of(mut child: Box<dyn ChildWrapper>) -> Self {
        let (stdin, stdout, stderr) = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        Self { child, stdin, stdout, stderr, family: None, watched: None, was_awaited: false }
    }

    /// Has the group end when Holdpoint does, even if Holdpoint is killed.
    pub fn end_with_holdpoint(&mut self, on_crash: OnCrash) -> io::Result<()> {
        start_watchdog()?;
        self.watched = self.id().map(|leader| WatchedGroup::new(leader, on_crash));
        Ok(())
    }

    pub fn id(&self) -> Option<u32> {
        self.child.id()
    }

    /// Waits for the program alone. A job object would also wait for what it left in the background.
    pub async fn wait(&mut self) -> io::Result<ExitStatus> {
        let status = self.child.inner_mut().wait().await;
        self.was_awaited = true;
        status
    }

    /// Writes its input, and collects what it prints until it has ended. All three must be pipes.
    pub async fn output(mut self, input: &[u8]) -> io::Result<Output> {
        let (Some(mut stdin), Some(mut from_stdout), Some(mut from_stderr)) =
            (self.stdin.take(), self.stdout.take(), self.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        // The program does not have to read its input.
        let write = async move { stdin.write_all(input).await.or(Ok(())) };
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        tokio::try_join!(write, from_stdout.read_to_end(&mut stdout), from_stderr.read_to_end(&mut stderr))?;
        Ok(Output { status: self.wait().await?, stdout, stderr })
    }

    /// Asks the program to end. Windows has no way to ask.
    pub fn terminate(&mut self) {
        #[cfg(unix)]
        let _ = self.child.signal(rustix::process::Signal::TERM.as_raw());
        #[cfg(windows)]
        self.kill();
    }

    pub fn kill(&mut self) {
        let _ = self.child.start_kill();
    }

    /// Asks the program and all that it has started to end, kills what does not, and waits until all of it is gone.
    pub async fn end_family(&mut self) {
        if let Some(family) = self.family.take() {
            let _ = tokio::task::spawn_blocking(move || family.end()).await;
        }
        self.kill();
        let _ = self.wait().await;
    }

    /// Also kills what it has started in other process groups, and waits until all of it is gone.
    pub async fn kill_family(&mut self) {
        self.kill();
        if let Some(family) = self.family.take() {
            let _ = tokio::task::spawn_blocking(move || family.kill()).await;
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // It may have ended just now, because its pipes were dropped first.
        if self.was_awaited {
            return;
        }
        match self.family.take() {
            Some(family) => family.end_in_background(),
            None => self.kill(),
        }
    }
}

/// Runs a command line in `users_shell`, or else in the system's.
pub fn shell_command(line: &str, users_shell: Option<&str>) -> Command {
    let (shell, arguments) = System::THIS.shell(line, users_shell);
    let mut command = Command::new(shell);
    #[cfg(unix)]
    command.args(arguments);
    #[cfg(windows)]
    command.raw_arg(arguments.join(" "));
    command
}

/// The command line's program, which lies beside the window's.
pub fn command_line_program() -> io::Result<std::path::PathBuf> {
    let own = std::env::current_exe()?;
    // After an upgrade Linux adds " (deleted)" to the name.
    let name = own.file_name().unwrap_or_default().to_string_lossy();
    let name = name.trim_end_matches(" (deleted)").replace("holdpoint-window", "holdpoint");
    Ok(own.with_file_name(name))
}

/// The window sets these variables for WebKit's processes. What it starts for the user does not get them.
pub const PAGE_SWITCHES: [(&str, &str); 4] = [
    // Garbage that outlives one collection would wait for a rare full one, and triple the heap meanwhile.
    ("JSC_useGenerationalGC", "0"),
    // The optimising compilers take much memory, and the page's work is too brief to gain from them.
    ("JSC_useDFGJIT", "0"),
    // Compiled code is kept, so a function has to run twenty times as often as usual to be compiled.
    ("JSC_thresholdForJITAfterWarmUp", "10000"),
    ("JSC_thresholdForJITSoon", "2000"),
];

/// Starts a program that has no terminal, and may outlive this one.
#[cfg(unix)]
pub fn spawn_apart(mut command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    for (name, _) in PAGE_SWITCHES {
        command.env_remove(name);
    }
    CommandWrap::from(command).wrap(process_wrap::tokio::ProcessSession).spawn()
}

/// It gets a hidden console, so that what it starts opens none either. A new process group would turn Ctrl+C off
/// for all that it starts, and so in the terminal pane.
#[cfg(windows)]
pub fn spawn_apart(mut command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};

    const NO_WINDOW: u32 = 0x0800_0000;
    // Otherwise the new program would keep this one's own pipes open, and their reader waiting.
    for handle in [io::stdin().as_raw_handle(), io::stdout().as_raw_handle(), io::stderr().as_raw_handle()] {
        // SAFETY: it changes one flag of a handle, and fails for one that is not open.
        unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0) };
    }
    command.creation_flags(NO_WINDOW);
    CommandWrap::from(command).spawn()
}

/// Becomes another program, under this one's name: the desktop finds a window's launcher and icon by it.
#[cfg(unix)]
pub fn replace_with(program: &mut std::process::Command) -> io::Result<ExitCode> {
    use std::os::unix::process::CommandExt;
    Err(program.arg0(std::env::args_os().next().unwrap_or_default()).exec())
}

#[cfg(windows)]
pub fn replace_with(program: &mut std::process::Command) -> io::Result<ExitCode> {
    program.status().map(|status| if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_dropped_group_ends_what_its_program_has_left() {
    use std::time::Duration;

    let mut command = shell_command("sleep 60 &", None);
    command.stdout(std::process::Stdio::piped());
    let mut group = Group::spawn(command).unwrap();
    let (mut output, stat) = (group.stdout.take().unwrap(), format!("/proc/{}/stat", group.id().unwrap()));
    while !std::fs::read_to_string(&stat).unwrap().contains(") Z ") {
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
    drop(group);
    let mut nowhere = tokio::io::sink();
    let closed = tokio::io::copy(&mut output, &mut nowhere);
    assert!(tokio::time::timeout(Duration::from_secs(30), closed).await.is_ok());
}
