//! Makes the ports of a host's servers reachable on this machine, through the user's `ssh`.
//!
//! One further connection carries them all. They are added to it through its control socket, because a
//! connection that took them as options would also open every forward in the user's ssh config.

use std::collections::HashMap;
use std::net::{Ipv4Addr, TcpListener};

use holdpoint_protocol::Result;
use tokio::sync::Mutex;

use super::ssh::Tunnel;
use super::{Questions, Ssh};
use crate::wire::failed;

pub struct Forwards {
    ssh: Ssh,
    /// The connection, and the local port for each of the host's.
    open: Mutex<Option<(Tunnel, HashMap<u16, u16>)>>,
}

impl Forwards {
    pub fn new(ssh: Ssh) -> Self {
        Self { ssh, open: Mutex::default() }
    }

    /// Returns the port on this machine. It has the same number if that is free.
    pub async fn local_port(&self, remote: u16, questions: &Questions) -> Result<u16> {
        let mut open = self.open.lock().await;
        if let Some((tunnel, _)) = &mut *open
            && tunnel.has_ended()
        {
            *open = None;
        }
        let current = match open.take() {
            Some(current) => current,
            None => (self.ssh.open_tunnel(questions).await?, HashMap::new()),
        };
        let (tunnel, ports) = open.insert(current);
        if let Some(local) = ports.get(&remote) {
            return Ok(*local);
        }
        let bind = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr();
        let local = bind(remote).or_else(|_| bind(0)).map_err(failed)?.port();
        self.ssh.forward(tunnel, local, remote).await?;
        ports.insert(remote, local);
        Ok(local)
    }

    /// A connection that is still being made ends with the window, when its input closes.
    pub fn close(&self) {
        if let Ok(mut open) = self.open.try_lock() {
            *open = None;
        }
    }
}
