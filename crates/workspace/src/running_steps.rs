//! Lets a shutdown wait for the git steps that are under way.

use std::time::Duration;

use tokio::sync::watch;
use tokio::time::timeout;

/// A step that takes longer than this to end does so after Holdpoint has.
const SHUTDOWN_WAIT: Duration = Duration::from_secs(20);

/// The steps that are under way.
#[derive(Clone, Default)]
pub struct RunningSteps {
    /// Each step holds a receiver for as long as it runs.
    pub(super) is_stopping: watch::Sender<bool>,
}

impl RunningSteps {
    /// Waits until each step has finished or has been undone.
    pub async fn stop(&self) {
        self.is_stopping.send_replace(true);
        let _ = timeout(SHUTDOWN_WAIT, self.is_stopping.closed()).await;
    }
}
