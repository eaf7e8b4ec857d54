//! A Unix socket in a folder, or a named pipe that stands for it.

use std::io;
use std::path::{Path, PathBuf};

use holdpoint_platform::{System, is_hosted, is_on_network_disk};
use holdpoint_protocol::{Result, problem};
use interprocess::local_socket::tokio::prelude::*;
use interprocess::local_socket::tokio::{Listener, Stream};
use interprocess::local_socket::{GenericFilePath, ListenerOptions, Name};
use tempfile::TempDir;

pub const SOCKET: &str = "socket";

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

/// Listens for a folder that may be unable to hold a socket. The socket then lies in the returned folder, and a plain
/// file in its usual place names that folder. Not every network disk allows a symbolic link.
pub fn listen_for(folder: &Path) -> io::Result<(Listener, Option<TempDir>)> {
    let can_hold_socket =
        !is_on_network_disk(folder) && System::THIS.allows_socket_path(&folder.join(SOCKET));
    // A service that was killed has left its socket behind.
    if let Some(earlier) = named_folder(folder) {
        let _ = std::fs::remove_file(earlier.join(SOCKET)).and_then(|()| std::fs::remove_dir(earlier));
    }
    let _ = std::fs::remove_file(folder.join(SOCKET));
    if can_hold_socket || System::THIS == System::Windows {
        return Ok((listen(folder)?, None));
    }
    // `TMPDIR` may lie in the home too, and `XDG_RUNTIME_DIR` is deleted when an ssh login ends.
    let local = tempfile::Builder::new().prefix("holdpoint-").tempdir_in("/tmp")?;
    let listener = listen(local.path())?;
    std::fs::write(folder.join(SOCKET), local.path().as_os_str().as_encoded_bytes())?;
    Ok((listener, Some(local)))
}

/// A real socket cannot be read as a file.
fn named_folder(folder: &Path) -> Option<PathBuf> {
    std::fs::read_to_string(folder.join(SOCKET)).ok().map(PathBuf::from).filter(|named| named.is_absolute())
}

/// A pipe leaves no file behind.
pub fn stop_listening(listener: Listener, folder: &Path) {
    let _ = std::fs::remove_file(folder.join(SOCKET));
    drop(listener);
}

pub async fn connect(folder: &Path) -> io::Result<Stream> {
    let named = named_folder(folder);
    let (name, _folder) = name(named.as_deref().unwrap_or(folder))?;
    let stream = Stream::connect(name).await?;
    // Any user can be the first to take a pipe's name, or that of a temporary folder which has gone.
    if (cfg!(windows) || named.is_some()) && !peer(&stream)?.is_own_user {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    Ok(stream)
}

/// Lets in only this user, and nothing that a session runs: an agent must not answer its own ask.
pub fn admit(stream: &Stream) -> Result<()> {
    match peer(stream).map_err(crate::wire::failed)? {
        Peer { is_own_user: false, .. } => Err(problem!(ClientRefused, "client-other-user")),
        Peer { pid: Some(pid), .. } if !is_hosted(pid) => Ok(()),
        _ => Err(problem!(ClientRefused, "client-hosted")),
    }
}

struct Peer {
    pid: Option<u32>,
    is_own_user: bool,
}

/// This uses Tokio's own socket, because `interprocess` gives no process id on macOS.
#[cfg(unix)]
fn peer(Stream::UdSocket(stream): &Stream) -> io::Result<Peer> {
    let peer = stream.inner().peer_cred()?;
    let is_own_user = peer.uid() == rustix::process::geteuid().as_raw();
    Ok(Peer { pid: peer.pid().map(i32::cast_unsigned), is_own_user })
}

#[cfg(windows)]
fn peer(stream: &Stream) -> io::Result<Peer> {
    let pid = stream.peer_creds()?.pid();
    Ok(Peer { pid, is_own_user: pid.is_some_and(holdpoint_platform::is_own_user) })
}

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

#[cfg(windows)]
fn name(folder: &Path) -> io::Result<(Name<'static>, impl Send)> {
    Ok((pipe_name(&folder.to_string_lossy()).to_fs_name::<GenericFilePath>()?, ()))
}

/// The name is the same for each spelling of a folder, has no backslash after the prefix, and is at most 256 characters
/// long.
#[cfg(any(test, windows))]
fn pipe_name(folder: &str) -> String {
    let place = folder.to_lowercase().replace('\\', "/");
    let end = &place[place.ceil_char_boundary(place.len().saturating_sub(230))..];
    format!(r"\\.\pipe\holdpoint/{end}")
}

#[test]
fn a_folder_has_one_pipe() {
    assert_eq!(pipe_name(r"C:\Users\Ü\service"), r"\\.\pipe\holdpoint/c:/users/ü/service");
    assert_eq!(pipe_name("c:/users/ü/service"), pipe_name(r"C:\Users\Ü\service"));
    assert!(pipe_name(&r"\ü".repeat(200)).len() <= 256);
}
