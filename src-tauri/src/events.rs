//! Carries the service's events to the page and to the desktop.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use holdpoint_protocol::calls::GetAppearance;
use holdpoint_protocol::{Event, Link};
use holdpoint_service::{Attention, Client, Notifications};
use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};
use tauri::ipc::Channel;
use tauri::{Manager, WebviewWindow};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

const FRAME: Duration = Duration::from_millis(16);
/// Streaming text is sent at most this often, because each frame that the page draws delays a key.
const STREAM_STEP: Duration = Duration::from_millis(100);

/// The events stay as the service wrote them, because this program only passes them on.
pub type Events = Vec<Box<RawValue>>;

/// This sends events to the page. A reloaded page subscribes again.
pub struct Page {
    subscription: Mutex<Subscription>,
    link: watch::Receiver<Link>,
}

#[derive(Default)]
struct Subscription {
    channel: Option<Channel<Events>>,
    /// These events came before the page had loaded, and its snapshot will not hold them.
    early: Events,
}

impl Page {
    pub fn new(link: watch::Receiver<Link>) -> Self {
        Self { subscription: Mutex::default(), link }
    }

    pub fn subscribe(&self, channel: Channel<Events>) {
        let mut subscription = self.lock();
        subscription.channel = Some(channel);
        let early = std::mem::take(&mut subscription.early);
        drop(subscription);
        self.send(early);
        self.tell_link();
    }

    pub fn is_listening(&self) -> bool {
        self.lock().channel.is_some()
    }

    pub fn tell(&self, event: &Event) {
        self.send(to_raw_value(event).into_iter().collect());
    }

    fn tell_link(&self) {
        let link = Box::new(self.link.borrow().clone());
        self.tell(&Event::Link { link });
    }

    fn send(&self, events: Events) {
        let mut subscription = self.lock();
        let Some(channel) = subscription.channel.clone() else {
            subscription.early.extend(
                events.into_iter().filter(|event| ["problem", "opening", "show"].contains(&kind(event))),
            );
            return;
        };
        // Sending may wait for the main thread, which takes this lock too.
        drop(subscription);
        if !events.is_empty() && channel.send(events).is_err() {
            tracing::warn!("events did not reach the page");
        }
    }

    fn lock(&self) -> MutexGuard<'_, Subscription> {
        self.subscription.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// This sends the window's desktop notifications. A click on one brings its session into view.
pub struct Notifier(tokio::sync::Mutex<Notifications>);

impl Notifier {
    pub fn new(window: WebviewWindow, host: Option<String>) -> Self {
        Self(tokio::sync::Mutex::new(Notifications::new(host, move |session| {
            super::web_view::raise(&window);
            window.state::<Page>().tell(&Event::Show { session });
        })))
    }

    pub async fn withdraw_all(&self) {
        self.0.lock().await.withdraw_all().await;
    }
}

/// Sends an event at once, then lets a frame's worth gather. While nothing happens, nothing runs.
pub async fn forward(mut events: UnboundedReceiver<Box<RawValue>>, window: WebviewWindow) {
    let mut sent = Instant::now();
    while let Some(batch) = gather(&mut events, sent + STREAM_STEP).await {
        let calls = batch.iter().filter(|event| kind(event) == "attention");
        for attention in calls.filter_map(|event| serde_json::from_str(event.get()).ok()) {
            tokio::spawn(notify(window.clone(), attention));
        }
        window.state::<Page>().send(batch);
        sent = Instant::now();
        tokio::time::sleep(FRAME).await;
    }
}

/// Pieces of streaming text wait for more, until `due` or an event of another kind.
async fn gather(events: &mut UnboundedReceiver<Box<RawValue>>, due: Instant) -> Option<Events> {
    let mut batch = Vec::new();
    let mut new = events.recv_many(&mut batch, usize::MAX).await;
    while new > 0 && Instant::now() < due && batch.iter().rev().take(new).all(|event| kind(event) == "delta")
    {
        new = timeout_at(due, events.recv_many(&mut batch, usize::MAX)).await.unwrap_or(0);
    }
    (!batch.is_empty()).then_some(batch)
}

pub async fn forward_link(window: WebviewWindow) {
    let mut link = window.state::<Client>().link();
    while link.changed().await.is_ok() {
        window.state::<Page>().tell_link();
    }
}

async fn notify(window: WebviewWindow, attention: Attention) {
    let choices = window.state::<Client>().call(GetAppearance {}).await.unwrap_or_default();
    window.state::<Notifier>().0.lock().await.send(attention, choices.notifications, choices.language).await;
}

fn kind(event: &RawValue) -> &str {
    #[derive(Deserialize)]
    struct Tagged<'a> {
        kind: &'a str,
    }
    serde_json::from_str::<Tagged>(event.get()).map_or("", |event| event.kind)
}

#[tokio::test]
async fn streaming_text_waits_for_more_and_no_other_event_does() {
    let (sender, mut events) = tokio::sync::mpsc::unbounded_channel();
    let send = |kind| sender.send(to_raw_value(&serde_json::json!({"kind": kind})).unwrap()).unwrap();
    send("delta");
    let late = Instant::now() + Duration::from_secs(3600);
    let (batch, ()) = tokio::join!(biased; gather(&mut events, late), async { send("live") });
    assert_eq!(Vec::from_iter(batch.iter().flatten().map(|event| kind(event))), ["delta", "live"]);

    send("delta");
    assert_eq!(gather(&mut events, Instant::now() + FRAME).await.unwrap().len(), 1);
}
