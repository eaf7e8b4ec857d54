//! Runs the user's `ssh`: to reach the service and its servers, and to copy this program to a host that lacks it.

use std::env::consts::{ARCH, OS};
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use futures_util::FutureExt;
use holdpoint_platform::Group;
use holdpoint_protocol::calls::{Hello, REVISION, Welcome};
use holdpoint_protocol::{Code, Problem, Result, problem};
use holdpoint_settings::Settings;
use interprocess::local_socket::tokio::Listener;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncRead, BufReader};
use tokio::process::Command;
use tokio::sync::watch;
use tokio::time::timeout;

use super::questions::{ASKER, Questions};
use crate::connection::Connection;
use crate::platform;
use crate::wire::{self, failed};

/// A command's shell reads no profile, so it lacks the places that users install to. Any login shell passes this on.
const SERVE: &str = r#"sh -c 'echo; uname -sm; PATH="$HOME/.local/bin:$PATH:$HOME/.cargo/bin:/usr/local/bin" exec holdpoint serve --stdio'"#;
/// The copy takes the program's place only once it has run there.
const INSTALL: &str = r#"sh -c 'mkdir -p "$HOME/.local/bin" && cd "$HOME/.local/bin" && new=.holdpoint.$$ && trap "rm -f $new" EXIT && cat >$new && chmod 755 $new && ./$new --version && mv -f $new holdpoint'"#;
/// This command ends when its input does, so the connection does not outlive a window that is killed.
const HOLD_OPEN: &str = "sh -c 'echo; echo holdpoint-ready; exec cat'";
/// These override what the user's ssh config sets up for interactive logins and tunnels.
const OPTIONS: &[&str] = &[
    "ServerAliveInterval=5",
    "ServerAliveCountMax=3",
    // The user's other logins must not depend on this connection, or find their ports taken by it.
    "ControlMaster=no",
    "ClearAllForwardings=yes",
    "ForwardX11=no",
    // The connection has to run our command in the foreground, and nothing else.
    "RemoteCommand=none",
    "PermitLocalCommand=no",
    "SessionType=default",
    "StdinNull=no",
    "ForkAfterAuthentication=no",
];
/// The host has this long to answer. The time starts again after each question to the user.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(60);
/// `ssh` exits with this code for its own errors.
const SSH_ERROR: i32 = 255;
const MAX_STDERR_BYTES: usize = 2000;

#[derive(Clone)]
pub struct Ssh {
    host: String,
    /// The local settings give the variables of the login shell, which may name an agent.
    settings: Settings,
}

pub struct Failure {
    pub problem: Problem,
    pub can_copy: bool,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self { problem, can_copy: false }
    }
}

/// Dropping this ends `ssh`, and also the `ssh` that it started for a jump host.
pub struct Process {
    child: Group,
    stderr: watch::Receiver<String>,
}

/// A connection that carries forwarded ports. Dropping it ends them.
pub struct Tunnel {
    process: Process,
    control_socket: PathBuf,
    _folder: TempDir,
}

impl Tunnel {
    pub fn has_ended(&mut self) -> bool {
        self.process.child.wait().now_or_never().is_some()
    }
}

impl Ssh {
    /// Refuses a name that `ssh` could take for anything but a host.
    pub fn check_host(host: &str) -> Result<()> {
        let is_odd = |letter: char| !letter.is_alphanumeric() && !"-_.@:/[]%+".contains(letter);
        if host.is_empty() || host.len() > 200 || host.starts_with('-') || host.contains(is_odd) {
            return Err(problem!(HostName, "host-name", host));
        }
        Ok(())
    }

    pub fn new(host: String, settings: Settings) -> Result<Self> {
        Self::check_host(&host)?;
        settings.take_login_shell();
        Ok(Self { host, settings })
    }

    pub fn host(&self) -> &str {
        &self.host
    }

    pub(crate) async fn greet(
        &self,
        hello: &Hello,
        questions: &Questions,
    ) -> Result<(Connection, Welcome, Process), Failure> {
        let (mut process, listener, _folder) = self.start(&[], SERVE, Stdio::piped()).await?;
        let pipes = process.child.stdout.take().zip(process.child.stdin.take());
        let mut connection =
            pipes.map(|(reader, writer)| Connection::over(reader, writer)).ok_or_else(wire::lost)?;
        let mut can_copy = false;
        let greeting =
            connection.call_with_noise(hello.clone(), |line| can_copy |= line == system().as_bytes());
        let outcome = tokio::select! {
            outcome = greeting => outcome,
            declined = questions.relay(&listener) => Err(declined),
            () = connect_timeout(questions) => Err(problem!(SshFailed, "ssh-silent", host = self.host)),
        };
        questions.close();
        let lacks = |problem| Err(Failure { problem, can_copy });
        match outcome {
            Ok(welcome) if welcome.revision == REVISION => Ok((connection, welcome, process)),
            // A copy of this program could not open what the newer one has stored.
            Ok(Welcome { revision, version, .. }) if revision > REVISION => {
                Err(problem!(ServiceTooNew, "host-too-new", host = self.host, version).into())
            }
            Ok(_) => lacks(self.too_old()),
            Err(problem) if problem.code == Code::LinkLost => match process.end().await {
                (Some(126 | 127), _) => {
                    lacks(problem!(HostLacksHoldpoint, "host-lacks-holdpoint", host = self.host))
                }
                // The host has a Holdpoint that knows no `serve`.
                (Some(2), _) => lacks(self.too_old()),
                (_, cause) => Err(self.failure(&cause).into()),
            },
            Err(problem) => Err(problem.into()),
        }
    }

    pub(crate) async fn copy_program(&self, questions: &Questions) -> Result<(), Failure> {
        let program =
            holdpoint_platform::command_line_program().and_then(std::fs::File::open).map_err(failed)?;
        let (mut process, listener, _folder) = self.start(&[], INSTALL, program.into()).await?;
        let outcome = tokio::select! {
            ended = process.end() => Ok(ended),
            declined = questions.relay(&listener) => Err(declined),
        };
        questions.close();
        match outcome {
            Ok((Some(0), _)) => Ok(()),
            Ok((Some(SSH_ERROR) | None, cause)) => {
                Err(Failure { problem: self.failure(&cause), can_copy: true })
            }
            Ok((_, cause)) => {
                Err(problem!(HostLacksHoldpoint, "copy-failed", host = self.host, cause).into())
            }
            Err(problem) => Err(Failure { problem, can_copy: true }),
        }
    }

    pub(super) async fn open_tunnel(&self, questions: &Questions) -> Result<Tunnel> {
        let folder = holdpoint_platform::files::private_temp_dir().map_err(failed)?;
        let control_socket = folder.path().join("control");
        let path = control_socket.to_string_lossy().into_owned();
        let options =
            ["-o", "ControlMaster=yes", "-o", "ControlPersist=no", "-o", "ForwardAgent=no", "-S", &path];
        let (mut process, listener, _questions) = self.start(&options, HOLD_OPEN, Stdio::piped()).await?;
        let mut lines = BufReader::new(process.child.stdout.as_mut().ok_or_else(wire::lost)?).split(b'\n');
        let is_ready = async move {
            while let Ok(Some(line)) = lines.next_segment().await {
                if line == b"holdpoint-ready" {
                    return true;
                }
            }
            false
        };
        let outcome = tokio::select! {
            is_ready = is_ready => Ok(is_ready),
            declined = questions.relay(&listener) => Err(declined),
            () = connect_timeout(questions) => Err(problem!(SshFailed, "ssh-silent", host = self.host)),
        };
        questions.close();
        if !outcome? {
            return Err(self.failure(&process.end().await.1));
        }
        Ok(Tunnel { process, control_socket, _folder: folder })
    }

    /// Only this machine can reach the local port.
    pub(super) async fn forward(&self, tunnel: &Tunnel, local: u16, remote: u16) -> Result<()> {
        let mut command = Command::new("ssh");
        command.env_clear().envs(self.settings.complete_shell().await.iter());
        command.args(["-F", "none", "-O", "forward", "-S"]).arg(&tunnel.control_socket);
        command.args(["-L", &format!("127.0.0.1:{local}:localhost:{remote}"), "--", &self.host]);
        let output = command.output().await.map_err(|cause| problem!(SshRefused, "ssh-missing", cause))?;
        if output.status.success() {
            return Ok(());
        }
        let cause = String::from_utf8_lossy(&output.stderr);
        Err(problem!(SshFailed, "ssh-forward-failed", port = remote, host = self.host, cause = cause.trim()))
    }

    /// The listener gets its questions for as long as the folder is kept. `options` win over [`OPTIONS`].
    async fn start(
        &self,
        options: &[&str],
        script: &str,
        input: Stdio,
    ) -> Result<(Process, Listener, TempDir)> {
        let folder = tempfile::Builder::new().prefix("holdpoint-").tempdir().map_err(failed)?;
        let listener = platform::listen(folder.path()).map_err(failed)?;
        let mut command = Command::new("ssh");
        command.env_clear().envs(self.settings.complete_shell().await.iter());
        command
            .env("SSH_ASKPASS", holdpoint_platform::command_line_program().map_err(failed)?)
            .env("SSH_ASKPASS_REQUIRE", "force");
        command.env(ASKER, folder.path());
        command
            .arg("-T")
            .args(options)
            .args(OPTIONS.iter().flat_map(|option| ["-o", option]))
            .args(["--", &self.host, script]);
        command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child =
            Group::spawn_apart(command).map_err(|cause| problem!(SshRefused, "ssh-missing", cause))?;
        let (kept, stderr) = watch::channel(String::new());
        tokio::spawn(keep_stderr_tail(child.stderr.take().ok_or_else(wire::lost)?, kept));
        Ok((Process { child, stderr }, listener, folder))
    }

    fn too_old(&self) -> Problem {
        problem!(HostLacksHoldpoint, "host-too-old", host = self.host)
    }

    fn failure(&self, cause: &str) -> Problem {
        let refusals =
            ["Permission denied", "Host key verification failed", "Too many authentication failures"];
        if refusals.iter().any(|words| cause.contains(words)) {
            problem!(SshRefused, "ssh-failed", host = self.host, cause)
        } else {
            problem!(SshFailed, "ssh-failed", host = self.host, cause)
        }
    }
}

impl Process {
    /// Waits for the process, and returns its exit code and the end of its stderr.
    async fn end(&mut self) -> (Option<i32>, String) {
        let code = self.child.wait().await.ok().and_then(|status| status.code());
        // The master of a shared connection keeps the pipe open.
        let _ = timeout(Duration::from_millis(500), self.stderr.wait_for(|_| false)).await.map(drop);
        (code, self.stderr.borrow().trim().to_owned())
    }
}

async fn keep_stderr_tail(stderr: impl AsyncRead + Unpin, kept: watch::Sender<String>) {
    let mut stderr = BufReader::new(stderr);
    while let Ok(bytes @ [_, ..]) = stderr.fill_buf().await {
        kept.send_modify(|text| {
            text.push_str(&String::from_utf8_lossy(bytes).replace('\r', ""));
            text.drain(..text.floor_char_boundary(text.len().saturating_sub(MAX_STDERR_BYTES)));
        });
        let length = bytes.len();
        stderr.consume(length);
    }
}

/// Returns once the host has kept the window waiting too long. The user may take their time.
async fn connect_timeout(questions: &Questions) {
    let mut link = questions.watch();
    while timeout(CONNECT_TIMEOUT, link.changed()).await.is_ok() || link.borrow().question.is_some() {}
}

/// This machine's system and processor, as `uname -sm` prints them.
fn system() -> String {
    match (OS, ARCH) {
        ("macos", "aarch64") => "Darwin arm64".into(),
        ("macos", _) => format!("Darwin {ARCH}"),
        ("linux", _) => format!("Linux {ARCH}"),
        _ => format!("{OS} {ARCH}"),
    }
}
