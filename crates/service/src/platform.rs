//! What differs between systems in sockets, signals and programs that outlive their starter.

use std::io;
use std::path::Path;

use holdpoint_core::agent::is_hosted;
use holdpoint_core::{Result, problem};
use interprocess::local_socket::tokio::prelude::*;
use interprocess::local_socket::tokio::{Listener, Stream};
use interprocess::local_socket::{GenericFilePath, ListenerOptions, Name};
use process_wrap::tokio::{ChildWrapper, CommandWrap};
use tokio::process::Command;

/// Listens in a folder, and takes that from everybody but its owner. The caller sees to it that nobody else listens.
pub fn listen(folder: &Path) -> io::Result<Listener> {
    #[cfg(unix)]
    let allow = |path: &Path, mode| {
        std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
    };
    #[cfg(unix)]
    allow(folder, 0o700)?;
    let (name, _folder) = name(folder)?;
    let listener =
        ListenerOptions::new().name(name).reclaim_name(false).try_overwrite(true).create_tokio()?;
    #[cfg(unix)]
    allow(&folder.join(SOCKET), 0o600)?;
    Ok(listener)
}

pub async fn connect(folder: &Path) -> io::Result<Stream> {
    let (name, _folder) = name(folder)?;
    Stream::connect(name).await
}

pub const SOCKET: &str = "socket";

/// A socket's path has room for about 100 bytes, so Linux gets a short way to any folder.
#[cfg(target_os = "linux")]
fn name(folder: &Path) -> io::Result<(Name<'static>, impl Send)> {
    use std::os::fd::AsRawFd;
    let folder = std::fs::File::open(folder)?;
    Ok((format!("/proc/self/fd/{}/{SOCKET}", folder.as_raw_fd()).to_fs_name::<GenericFilePath>()?, folder))
}

#[cfg(all(unix, not(target_os = "linux")))]
fn name(folder: &Path) -> io::Result<(Name<'static>, impl Send)> {
    Ok((folder.join(SOCKET).to_fs_name::<GenericFilePath>()?, ()))
}

/// By default only its owner and administrators can write to a pipe.
#[cfg(windows)]
fn name(folder: &Path) -> io::Result<(Name<'static>, impl Send)> {
    let place = folder.to_string_lossy().to_lowercase().replace('\\', "/");
    Ok((format!(r"\\.\pipe\holdpoint/{place}").to_fs_name::<GenericFilePath>()?, ()))
}

/// Lets in only this user, and nothing that a session runs: an agent must not answer its own ask.
pub fn admit(stream: &Stream) -> Result<()> {
    let peer = stream.peer_creds().map_err(super::wire::failed)?;
    #[cfg(unix)]
    if peer.euid() != Some(rustix::process::geteuid().as_raw()) {
        return Err(problem!(ClientRefused, "client-other-user"));
    }
    #[allow(clippy::useless_conversion, reason = "the type differs between systems")]
    match peer.pid().map(u32::try_from) {
        Some(Ok(pid)) if !is_hosted(pid) => Ok(()),
        _ => Err(problem!(ClientRefused, "client-hosted")),
    }
}

/// Starts a program with no terminal, so that the signals of this one's do not reach it.
pub fn spawn_apart(#[allow(unused_mut)] mut command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    // CREATE_NEW_PROCESS_GROUP and CREATE_NO_WINDOW
    #[cfg(windows)]
    command.creation_flags(0x0000_0200 | 0x0800_0000);
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::tokio::ProcessSession);
    command.spawn()
}

/// Listens from the call on, so a signal during start-up is not lost.
#[cfg(unix)]
pub fn quit_signal() -> impl Future<Output = ()> {
    use tokio::signal::unix::{SignalKind, signal};
    let signals = (signal(SignalKind::terminate()), signal(SignalKind::interrupt()));
    async move {
        let (Ok(mut terminate), Ok(mut interrupt)) = signals else { return std::future::pending().await };
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    }
}

#[cfg(not(unix))]
pub async fn quit_signal() {
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending().await
    }
}
