//! The way to the window, which is a program of its own.

use std::env;
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use holdpoint_core::{Result, problem};
use serde::{Deserialize, Serialize};

/// What `holdpoint [FOLDER]` asks of the window, be it a new one or the one that is open.
#[derive(Serialize, Deserialize)]
pub struct Opening {
    pub folder: Option<PathBuf>,
    pub profile: Option<String>,
    /// The folder and the session are this host's.
    pub host: Option<String>,
    pub session: Option<String>,
}

/// Hands this program's arguments to the window's, which lies beside it.
pub fn become_window(_: Opening) -> Result<ExitCode> {
    let name = format!("holdpoint-window{}", env::consts::EXE_SUFFIX);
    let program = env::current_exe().unwrap_or_default().with_file_name(name);
    replace_with(Command::new(&program).args(env::args_os().skip(1))).map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => problem!(NoWindowProgram, "no-window-program", program = program.display()),
        _ => problem!(NoWindow, "no-window", cause),
    })
}

#[cfg(unix)]
fn replace_with(window: &mut Command) -> io::Result<ExitCode> {
    use std::os::unix::process::CommandExt;
    // The desktop finds a window's launcher and icon by this name.
    Err(window.arg0(env::args_os().next().unwrap_or_default()).exec())
}

#[cfg(not(unix))]
fn replace_with(window: &mut Command) -> io::Result<ExitCode> {
    window.status().map(|status| if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
