//! Gives the service's processes one path to the ssh agent that a client has forwarded.
//!
//! `sshd` makes a new agent socket for each connection and removes it at the end, but a running process keeps its
//! `SSH_AUTH_SOCK`. So that variable names a symbolic link, which follows the connections.

use std::path::{Path, PathBuf};

use holdpoint_platform::files::create_link;

use super::Env;

const AGENT_SOCKET: &str = "SSH_AUTH_SOCK";
/// No program can connect to a socket by a longer path. This is the limit of macOS, and Linux allows 107.
const MAX_SOCKET_PATH: usize = 103;

pub struct AgentLink(PathBuf);

impl AgentLink {
    /// Only its owner may be able to enter the folder.
    pub fn in_folder(folder: &Path) -> Self {
        Self(folder.join("agent"))
    }

    /// The agent socket of a shell that came in through ssh, while that socket exists.
    pub fn forwarded_socket(shell: &Env) -> Option<PathBuf> {
        shell.filled("SSH_CONNECTION")?;
        // The variable may name the link itself, as in the terminal pane.
        Path::new(shell.filled(AGENT_SOCKET)?).canonicalize().ok()
    }

    /// Points the link at this socket in one step, so that no process finds it missing.
    pub fn point_to(&self, socket: &Path) {
        if self.0.read_link().is_ok_and(|target| target == socket) || !socket.exists() {
            return;
        }
        let new = self.0.with_extension(uuid::Uuid::new_v4().to_string());
        if let Err(error) = create_link(socket, &new).and_then(|()| std::fs::rename(&new, &self.0)) {
            tracing::warn!(%error, "the link to the ssh agent was not changed");
        }
    }

    /// Does the same, unless the link leads to another socket that still exists.
    pub fn point_to_if_broken(&self, socket: &Path) {
        if !self.0.exists() {
            self.point_to(socket);
        }
    }

    /// A shell that has an agent of this machine keeps it.
    pub(super) fn apply_to(&self, shell: &mut Env) {
        let has_socket = shell.filled(AGENT_SOCKET).is_some_and(|socket| Path::new(socket).exists());
        match Self::forwarded_socket(shell) {
            Some(socket) => self.point_to_if_broken(&socket),
            None if has_socket => return,
            None => {}
        }
        if self.0.is_symlink() && self.0.as_os_str().len() <= MAX_SOCKET_PATH {
            shell.insert(AGENT_SOCKET, self.0.to_string_lossy());
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_a_forwarded_or_missing_agent_is_replaced_by_the_link() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path().canonicalize().unwrap();
        let link = AgentLink::in_folder(&folder);
        let [local, first, second] = ["local", "first", "second"].map(|name| folder.join(name));
        [&local, &first, &second].iter().for_each(|socket| std::fs::write(socket, "").unwrap());
        let socket_for = |socket: Option<&Path>, connection: &str| {
            let mut shell = Env::from_iter([("SSH_CONNECTION", connection)]);
            shell.extend(socket.map(|socket| (AGENT_SOCKET, socket.to_string_lossy())));
            link.apply_to(&mut shell);
            shell.get(AGENT_SOCKET).map(PathBuf::from)
        };

        assert_eq!(socket_for(None, "remote"), None);
        assert_eq!(socket_for(Some(&first), "remote").as_ref(), Some(&link.0));
        assert_eq!(socket_for(Some(&local), "").as_ref(), Some(&local));
        assert_eq!(socket_for(None, "").as_ref(), Some(&link.0));
        socket_for(Some(&link.0), "remote");
        socket_for(Some(&second), "remote");
        assert_eq!(link.0.read_link().unwrap(), first);

        std::fs::remove_file(&first).unwrap();
        assert_eq!(socket_for(Some(&first), "remote").as_ref(), Some(&link.0));
        socket_for(Some(&second), "remote");
        assert_eq!(link.0.read_link().unwrap(), second);
    }
}
