//! Starts the window, which is a program of its own.

use std::env;
use std::io::{self, ErrorKind, IsTerminal};
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::time::Duration;

use holdpoint_platform::replace_with;
use holdpoint_protocol::calls::OpenFromShell;
use holdpoint_protocol::{Result, SessionId, problem};
use holdpoint_service::local;
use holdpoint_settings::{Env, Home};
use serde::{Deserialize, Serialize};

const SERVICE_TIMEOUT: Duration = Duration::from_secs(5);

/// What `holdpoint [FOLDER]` asks of the window, be it a new one or the one that is open.
#[derive(Serialize, Deserialize)]
pub struct OpenRequest {
    pub folder: Option<PathBuf>,
    pub profile: Option<String>,
    /// The folder and the session are this host's.
    pub host: Option<String>,
    pub session: Option<String>,
}

/// Hands this program's arguments to the window's, which lies beside it.
pub fn become_window(opening: OpenRequest) -> Result<ExitCode> {
    let arguments = match open_in_running_service(&opening) {
        Some(session) => vec![format!("--show={session}").into()],
        // The window is given the whole path, so that it need not ask whether the name is a command of Claude Code's.
        None if opening.folder.is_some() && opening.host.is_none() => {
            let profile = opening.profile.map(|name| format!("--profile={name}").into());
            Vec::from_iter(opening.folder.map(PathBuf::into_os_string).into_iter().chain(profile))
        }
        None => Vec::from_iter(env::args_os().skip(1)),
    };
    let name = format!("holdpoint-window{}", env::consts::EXE_SUFFIX);
    // macOS names the link that the program was started by.
    let program = env::current_exe().and_then(dunce::canonicalize).unwrap_or_default().with_file_name(name);
    replace_with(Command::new(&program).args(arguments)).map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => problem!(NoWindowProgram, "no-window-program", program = program.display()),
        _ => problem!(NoWindow, "no-window", cause),
    })
}

/// Opens the folder with this shell's variables, which a window that is open already does not have.
///
/// A launcher has no variables of its own. If this fails, the window opens the folder and shows the cause.
fn open_in_running_service(opening: &OpenRequest) -> Option<SessionId> {
    let shell = Env::current();
    let is_of_shell = io::stderr().is_terminal() || shell.routing() != Env::default();
    let folder = opening.folder.clone().filter(|_| is_of_shell && opening.host.is_none())?;
    let home = Home::locate(&shell).ok()?;
    let call = OpenFromShell {
        folder,
        profile: opening.profile.clone(),
        variables: shell.into_map(),
        login: true,
        worktree: None,
    };
    let open = async { local::running(&home).await?.call(call).await.ok() };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().ok()?;
    let session = runtime.block_on(async { tokio::time::timeout(SERVICE_TIMEOUT, open).await });
    Some(session.ok()??.id)
}
