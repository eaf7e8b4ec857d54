//! Offers the service the ssh agent of the connection that `holdpoint serve --stdio` runs in.

use std::path::{Path, PathBuf};
use std::time::Duration;

use holdpoint_settings::{AgentLink, Env};

const STAND_BY_INTERVAL: Duration = Duration::from_millis(500);

pub struct ForwardedAgent {
    link: AgentLink,
    /// This is `None` if this process did not come in through ssh, or no agent was forwarded.
    socket: Option<PathBuf>,
}

impl ForwardedAgent {
    pub fn of_this_connection(service_folder: &Path) -> Self {
        let link = AgentLink::in_folder(service_folder);
        let agent = Self { link, socket: AgentLink::forwarded_socket(&Env::current()) };
        agent.claim();
        agent
    }

    /// The client that acted last gets the link. A dead connection can keep its socket for hours.
    pub fn claim(&self) {
        if let Some(socket) = &self.socket {
            self.link.point_to(socket);
        }
    }

    /// Takes the link over whenever the connection that had it ends. This never returns.
    pub async fn stand_by(&self) {
        let Some(socket) = &self.socket else { return std::future::pending().await };
        loop {
            tokio::time::sleep(STAND_BY_INTERVAL).await;
            self.link.point_to_if_broken(socket);
        }
    }
}
