//! Connects to this home's service, and starts it on demand.

use std::fs::{File, TryLockError};
use std::io;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use holdpoint_platform::{command_line_program, machine_name_on, spawn_apart};
use holdpoint_protocol::calls::{HangUp, Hello, REVISION, StopService, Welcome};
use holdpoint_protocol::{Code, Problem, Result, problem};
use holdpoint_settings::Home;
use serde_json::Value;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::process::Command;
use tokio::time::{sleep, timeout};
use tokio_util::io::InspectReader;

use super::connection::{self, Connection};
use super::platform;
use super::remote::ForwardedAgent;
use super::wire::{self, failed};

/// This is longer than a service takes to end its sessions.
const PATIENCE: Duration = Duration::from_secs(40);
pub(super) const RETRY: Duration = Duration::from_millis(10);
/// On a network disk, this file names the machine of the latest service.
const MACHINE: &str = "machine";

/// Holds the socket and the lock.
pub(super) fn folder(home: &Home) -> PathBuf {
    home.data_dir.join("service")
}

/// Takes the right to be this home's service, unless another has it. The system takes it back however the service ends.
pub(super) fn try_lock(home: &Home) -> Result<Option<File>> {
    let unwritable = |cause| unwritable(home, cause);
    Home::create_dir(&folder(home)).map_err(unwritable)?;
    let lock = Home::open_file(&folder(home).join("lock")).map_err(unwritable)?;
    match lock.try_lock() {
        Ok(()) => Ok(Some(lock)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) => Err(unwritable(cause)),
    }
}

/// The holder of the lock tells the other machines that share this home where the service runs.
pub(super) fn record_machine(home: &Home) -> Result<()> {
    let Some(name) = machine_name_on(&home.data_dir) else { return Ok(()) };
    std::fs::write(folder(home).join(MACHINE), name).map_err(|cause| unwritable(home, cause))
}

/// Fails if the holder of the lock runs on another machine, from where no socket reaches this one.
pub(super) fn check_machine(home: &Home) -> Result<()> {
    let Some(own) = machine_name_on(&home.data_dir) else { return Ok(()) };
    let host = std::fs::read_to_string(folder(home).join(MACHINE)).unwrap_or_default();
    if host.is_empty() || host == own {
        return Ok(());
    }
    Err(problem!(ServiceFailed, "service-on-other-machine", host, folder = home.data_dir.display()))
}

/// Starts another window, or brings up the one that is open.
pub fn open_window(argument: &str) -> Result<()> {
    let mut command = Command::new(command_line_program().map_err(failed)?);
    command.arg(argument).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut window = spawn_apart(command).map_err(|cause| problem!(NoWindow, "no-window", cause))?;
    tokio::spawn(async move { window.wait().await });
    Ok(())
}

pub async fn connect(home: &Home) -> Result<Connection> {
    Ok(greet_own_revision(home, &Hello::default()).await?.0)
}

/// Most calls change freely between revisions, so a newer service is refused.
pub(super) async fn greet_own_revision(home: &Home, hello: &Hello) -> Result<(Connection, Welcome)> {
    let (connection, welcome) = greet(home, hello).await?;
    if welcome.revision > REVISION {
        return Err(problem!(ServiceTooNew, "service-too-new", version = welcome.version));
    }
    Ok((connection, welcome))
}

/// Starts a service if none runs, and replaces an older one that is idle.
async fn greet(home: &Home, hello: &Hello) -> Result<(Connection, Welcome)> {
    let greeted = async {
        loop {
            let Some(mut connection) = running(home).await else {
                start().await?;
                continue;
            };
            match connection.call(hello.clone()).await {
                Ok(welcome) if welcome.revision >= REVISION => return Ok((connection, welcome)),
                Ok(Welcome { version, .. }) => {
                    if !connection.call(StopService { unless_busy: Some(true) }).await? {
                        return Err(problem!(ServiceTooOld, "service-too-old", version));
                    }
                }
                // The service was about to end.
                Err(problem) if problem.code == Code::LinkLost => {}
                Err(problem) => return Err(problem),
            }
            sleep(RETRY).await;
        }
    };
    timeout(PATIENCE, greeted).await.map_err(|_| not_answering(home))?
}

pub async fn running(home: &Home) -> Option<Connection> {
    let (reader, writer) = tokio::io::split(platform::connect(&folder(home)).await.ok()?);
    Some(Connection::over(reader, writer))
}

/// Returns once a service listens. It says so, or why not, in one line.
async fn start() -> Result<()> {
    let mut command = Command::new(command_line_program().map_err(failed)?);
    command.args(["serve", "--run"]).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut service = spawn_apart(command).map_err(failed)?;
    let output = service.stdout().take().ok_or_else(wire::lost)?;
    let line = wire::read(&mut BufReader::new(output), 1).await?;
    tokio::spawn(async move { service.wait().await });
    wire::parse::<Option<Problem>>(&line.ok_or_else(|| failed(io::ErrorKind::UnexpectedEof.into()))?)?
        .map_or(Ok(()), Err)
}

/// Stops all sessions, and returns once the service has ended. It returns false if none ran.
pub async fn stop(home: &Home) -> Result<bool> {
    let Some(mut connection) = running(home).await else {
        let is_held = folder(home).join(MACHINE).exists() && try_lock(home)?.is_none();
        return if is_held { check_machine(home).map(|()| false) } else { Ok(false) };
    };
    let ended = async {
        match connection.call(StopService { unless_busy: None }).await {
            Err(problem) if problem.code != Code::LinkLost => return Err(problem),
            _ => while wire::read(&mut connection.reader, wire::ANSWER_LIMIT_MIB).await?.is_some() {},
        }
        while try_lock(home)?.is_none() && running(home).await.is_none() {
            sleep(RETRY).await;
        }
        Ok(true)
    };
    timeout(PATIENCE, ended).await.map_err(|_| not_answering(home))?
}

/// Joins a stream to the service. Once the input has ended, the answers to its calls still come.
pub async fn relay(
    home: &Home,
    input: impl AsyncRead + Unpin,
    mut output: impl AsyncWrite + Unpin,
) -> Result<()> {
    // The client at the far end sees the revision itself.
    let Connection { mut reader, mut writer } = match greet(home, &Hello::default()).await {
        Ok((connection, _)) => connection,
        Err(problem) => {
            let _ = connection::write(&mut output, &wire::farewell(problem.clone())).await;
            return Err(problem);
        }
    };
    let hang_up = wire::call(Value::Null, &HangUp {})?;
    let agent = ForwardedAgent::of_this_connection(&folder(home));
    let mut input = InspectReader::new(input, |_| agent.claim());
    let up = async {
        let _ = tokio::io::copy(&mut input, &mut writer).await;
        let _ = writer.write_all(b"\n").await;
        let _ = connection::write(&mut writer, &hang_up).await;
        std::future::pending().await
    };
    tokio::select! {
        () = up => {}
        () = agent.stand_by() => {}
        _ = tokio::io::copy_buf(&mut reader, &mut output) => {}
    }
    let _ = output.flush().await;
    Ok(())
}

fn unwritable(home: &Home, cause: io::Error) -> Problem {
    problem!(HomeUnwritable, "home-unwritable", folder = folder(home).display(), cause)
}

fn not_answering(home: &Home) -> Problem {
    problem!(ServiceFailed, "service-not-answering", folder = folder(home).display())
}
