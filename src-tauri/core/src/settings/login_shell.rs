//! The variables of the user's login shell.

use std::process::Stdio;
use std::time::Duration;

use process_wrap::tokio::CommandWrap;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};

use super::Env;

const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_OUTPUT: u64 = 4 << 20;
/// Start-up files print greetings, so the variables come between two of these.
const MARK: &str = "holdpoint-variables";
/// These describe the shell that was asked, not the user's setup.
const INCIDENTAL: [&str; 4] = ["_", "OLDPWD", "PWD", "SHLVL"];

/// `started`, with what only the login shell has. Blocks for at most [`TIMEOUT`].
pub(super) fn complete(started: Env) -> Env {
    let Some(shell) = started.filled("SHELL").filter(|_| cfg!(unix)) else { return started };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    match runtime.and_then(|runtime| runtime.block_on(ask(shell, &started))) {
        Ok(login) => merge(&started, login),
        Err(error) => {
            tracing::warn!(kind = ?error.kind(), "the login shell gave no variables");
            started
        }
    }
}

async fn ask(shell: &str, started: &Env) -> std::io::Result<Env> {
    let script = format!(r"printf '\0{MARK}\0'; /usr/bin/env -0; printf '{MARK}\0'");
    let mut command = CommandWrap::with_new(shell, |command| {
        command.args(["-l", "-i", "-c", &script]).env_clear().envs(started.iter());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    });
    // An interactive shell would otherwise take over the terminal that started Holdpoint.
    #[cfg(unix)]
    command.wrap(process_wrap::tokio::ProcessSession);
    let mut child = command.spawn()?;
    let output = child.stdout().take().ok_or(std::io::ErrorKind::BrokenPipe)?;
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
        Err(std::io::ErrorKind::UnexpectedEof.into())
    };
    let login = tokio::time::timeout(TIMEOUT, read).await.unwrap_or_else(|late| Err(late.into()));
    if login.is_err() {
        let _ = child.start_kill();
    }
    let _ = tokio::time::timeout(Duration::from_millis(200), child.wait()).await;
    login
}

fn merge(started: &Env, mut login: Env) -> Env {
    INCIDENTAL.iter().for_each(|name| login.remove(name));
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
