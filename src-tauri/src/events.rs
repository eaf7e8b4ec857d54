//! Carries the hub's events to the page and to the desktop.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use holdpoint_core::hub::Hub;
use holdpoint_core::protocol::Event;
use tauri::ipc::Channel;
use tauri::{Manager, WebviewWindow};
use tokio::sync::mpsc::UnboundedReceiver;

use super::notifications::Notifications;

const FRAME: Duration = Duration::from_millis(16);

/// The page's end of the event stream. A reloaded page replaces it.
#[derive(Default)]
pub struct Page(Mutex<Subscription>);

#[derive(Default)]
struct Subscription {
    channel: Option<Channel<Vec<Event>>>,
    /// Problems from before the page loaded. It reads all else from the snapshot.
    early: Vec<Event>,
}

impl Page {
    pub fn subscribe(&self, channel: Channel<Vec<Event>>) {
        let mut subscription = self.lock();
        subscription.channel = Some(channel);
        let early = std::mem::take(&mut subscription.early);
        drop(subscription);
        self.send(early);
    }

    pub fn is_listening(&self) -> bool {
        self.lock().channel.is_some()
    }

    fn send(&self, events: Vec<Event>) {
        let mut subscription = self.lock();
        let Some(channel) = subscription.channel.clone() else {
            subscription
                .early
                .extend(events.into_iter().filter(|event| matches!(event, Event::Problem { .. })));
            return;
        };
        // Sending may wait for the main thread, which takes this lock too.
        drop(subscription);
        if !events.is_empty() && channel.send(events).is_err() {
            tracing::warn!("events did not reach the page");
        }
    }

    fn lock(&self) -> MutexGuard<'_, Subscription> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Sends an event at once, then lets a frame's worth gather. While nothing happens, nothing runs.
pub async fn forward(mut events: UnboundedReceiver<Event>, hub: Hub, window: WebviewWindow) {
    let mut notifications = Notifications::new(hub, window.clone());
    let mut batch = Vec::new();
    while events.recv_many(&mut batch, usize::MAX).await > 0 {
        for event in &batch {
            if let Event::Attention { session, title, body, urgent } = event {
                notifications.send(session, title, body, *urgent);
            }
        }
        window.state::<Page>().send(std::mem::take(&mut batch));
        tokio::time::sleep(FRAME).await;
    }
}
