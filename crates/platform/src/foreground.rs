//! Runs a program in this one's terminal, and waits for it.

use std::io;
use std::process::ExitCode;

use tokio::process::Command;

/// The terminal sends Ctrl+C to the program too, so it decides what that means. SIGTERM is passed on to it.
#[cfg(unix)]
pub async fn run_in_foreground(mut command: Command) -> io::Result<ExitCode> {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};
    use tokio::signal::unix::{SignalKind, signal};

    let _interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut child = command.spawn()?;
    let pid = child.id().and_then(|id| Pid::from_raw(id.cast_signed()));
    let status = loop {
        tokio::select! {
            status = child.wait() => break status?,
            _ = terminate.recv() => pid.map_or(Ok(()), |pid| kill_process(pid, Signal::TERM))?,
        }
    };
    let code = status.code().or(status.signal().map(|signal| 128 + signal));
    Ok(code.and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from))
}

/// The console sends Ctrl+C to the program too, so it decides what that means.
#[cfg(windows)]
pub async fn run_in_foreground(mut command: Command) -> io::Result<ExitCode> {
    let _interrupt = tokio::signal::windows::ctrl_c()?;
    let code = command.status().await?.code();
    Ok(code.and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from))
}
