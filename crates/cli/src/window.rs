//! The way to the window, which is a program of its own.

use std::env;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use holdpoint_platform::replace_with;
use holdpoint_protocol::{Result, problem};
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
    // macOS names the link that the program was started by.
    let program = env::current_exe().and_then(dunce::canonicalize).unwrap_or_default().with_file_name(name);
    replace_with(Command::new(&program).args(env::args_os().skip(1))).map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => problem!(NoWindowProgram, "no-window-program", program = program.display()),
        _ => problem!(NoWindow, "no-window", cause),
    })
}
