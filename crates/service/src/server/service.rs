//! What all connections to the service share.

use holdpoint_core::Hub;
use holdpoint_protocol::new_id;
use holdpoint_protocol::settings::KeepRunning;
use tokio_util::sync::CancellationToken;

use super::answers::AnswersByClient;
use super::ownership::DetachedSessions;
use super::subscribers::Subscribers;

pub struct Service {
    pub hub: Hub,
    pub subscribers: Subscribers,
    pub stopping: CancellationToken,
    pub answers: AnswersByClient,
    pub detached: DetachedSessions,
    /// This is new with each start, so that a client can tell a new service from the one that it knew.
    pub run: String,
}

impl Service {
    pub fn new(hub: Hub, subscribers: Subscribers) -> Self {
        Self {
            hub,
            subscribers,
            stopping: CancellationToken::new(),
            answers: AnswersByClient::default(),
            detached: DetachedSessions::default(),
            run: new_id(),
        }
    }

    pub fn keep_running(&self) -> KeepRunning {
        self.hub.settings.config().unwrap_or_default().keep_running
    }
}
