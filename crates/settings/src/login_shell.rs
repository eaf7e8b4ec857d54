//! The variables of the user's login shell.

use std::io::ErrorKind;
use std::process::Stdio;
use std::time::Duration;

use holdpoint_platform::{Group, System};
use holdpoint_protocol::{Result, problem};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::Command;
use tokio::time::Instant;

use super::env::Env;

const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_OUTPUT: u64 = 4 << 20;
/// Start-up files print greetings, so the variables come between two of these.
const MARK: &str = "holdpoint-variables";
/// These describe the shell that was asked, not the user's setup.
const SHELL_STATE: [&str; 4] = ["_", "OLDPWD", "PWD", "SHLVL"];

/// The flags to try. Without `-c` the script comes on stdin, which tcsh needs, and which still
/// reaches the shell that a start-up file puts in its own place with `exec`.
const FLAG_SETS: [&[&str]; 3] = [&["-l", "-i", "-c"], &["-l", "-i"], &["-l"]];

/// Returns `started` plus the variables that only the login shell has. It blocks for at most [`TIMEOUT`].
pub(super) fn complete(started: &Env) -> Result<Env> {
    let Some(shell) = started.filled("SHELL").filter(|_| System::THIS != System::Windows) else {
        return Ok(started.clone());
    };
    let first_answer = async {
        let deadline = Instant::now() + TIMEOUT;
        for flags in FLAG_SETS {
            match ask(shell, flags, started, deadline).await {
                Ok(login) => return Some(login),
                Err(error) if error.kind() == ErrorKind::TimedOut => break,
                Err(error) => {
                    tracing::warn!(?flags, kind = ?error.kind(), "the login shell gave no variables")
                }
            }
        }
        None
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let login = runtime.ok().and_then(|runtime| runtime.block_on(first_answer));
    login.map(|login| merge(started, login)).ok_or_else(|| {
        let seconds = TIMEOUT.as_secs();
        problem!(LoginShell, "login-shell", shell, seconds)
    })
}

async fn ask(shell: &str, flags: &[&str], started: &Env, deadline: Instant) -> std::io::Result<Env> {
    let script = format!(r"printf '\0{MARK}\0'; /usr/bin/env -0; printf '{MARK}\0'");
    let as_argument = flags.contains(&"-c");
    let mut command = Command::new(shell);
    command.args(flags).args(as_argument.then_some(&script)).env_clear().envs(started.iter());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    // An interactive shell would otherwise take over the terminal that started Holdpoint.
    let mut child = Group::spawn_apart(command)?;
    child.end_with_holdpoint(holdpoint_platform::OnCrash::Terminate)?;
    if let Some(mut input) = child.stdin.take().filter(|_| !as_argument) {
        // The space keeps it out of most histories. A shell that has ended shows below.
        let _ = input.write_all(format!(" {script}\n").as_bytes()).await;
    }
    let output = child.stdout.take().ok_or(ErrorKind::BrokenPipe)?;
    let read = async {
        let mut records = BufReader::new(output.take(MAX_OUTPUT)).split(0);
        let mut login = None;
        // An agent started by the shell may hold the pipe open, so the second mark is the end.
        while let Some(record) = records.next_segment().await? {
            match (str::from_utf8(&record), &mut login) {
                (Ok(MARK), None) => login = Some(Env::default()),
                (Ok(MARK), Some(login)) => return Ok(std::mem::take(login)),
                (Ok(record), Some(login)) => login.extend(record.split_once('=')),
                _ => {}
            }
        }
        Err(ErrorKind::UnexpectedEof.into())
    };
    let login = tokio::time::timeout_at(deadline, read).await.unwrap_or_else(|late| Err(late.into()));
    if login.is_err() {
        child.kill();
    }
    let _ = tokio::time::timeout(Duration::from_millis(200), child.wait()).await;
    login
}

fn merge(started: &Env, mut login: Env) -> Env {
    SHELL_STATE.iter().for_each(|name| login.remove(name));
    let folders = |env: &Env| -> Vec<String> {
        env.filled("PATH").map(|path| path.split(':').map(str::to_owned).collect()).unwrap_or_default()
    };
    // The login shell's order holds, so that a launcher's /usr/bin does not hide the user's own tools.
    let (mut path, of_login) = (folders(started), folders(&login));
    path.retain(|folder| !of_login.contains(folder));
    path.extend(of_login);
    login.extend(started.iter());
    if !path.is_empty() {
        login.insert("PATH", path.join(":"));
    }
    login
}
