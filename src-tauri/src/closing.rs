//! Closing the window. The service stops the work when a local window leaves, unless it was told to keep it.

use std::time::Duration;

use holdpoint_protocol::calls::{GetWorkInProgress, KeepWork, WorkInProgress};
use holdpoint_protocol::settings::KeepRunning;
use holdpoint_protocol::{Event, LinkState};
use holdpoint_service::Client;
use tauri::{AppHandle, Manager};
use tokio::time::timeout;

use super::events::{Notifier, Page};

/// A service that hangs must not keep the window open.
const PATIENCE: Duration = Duration::from_secs(5);

pub async fn request(app: AppHandle) {
    let (client, page) = (app.state::<Client>(), app.state::<Page>());
    let link = client.link().borrow().clone();
    // Its answer also shows that all earlier calls have arrived.
    let work = match link.state {
        LinkState::Up => timeout(PATIENCE, client.call(GetWorkInProgress {})).await.ok(),
        _ => None,
    };
    let question = match work.and_then(Result::ok) {
        Some(WorkInProgress { working: working @ 1.., keep_running: KeepRunning::Ask })
            if link.host.is_none() =>
        {
            Some(Event::ConfirmQuit { working })
        }
        Some(_) => None,
        None => client.has_unsent().then_some(Event::ConfirmLeave),
    };
    match question.filter(|_| page.is_listening()) {
        Some(question) => page.tell(&question),
        None => app.exit(0),
    }
}

pub async fn leave(app: &AppHandle) {
    let client = app.state::<Client>();
    app.state::<Notifier>().withdraw_all().await;
    let link = client.link().borrow().clone();
    if link.host.is_some() && link.state == LinkState::Up {
        // Otherwise the service would wait for this window to come back.
        let _ = timeout(Duration::from_secs(1), client.call(KeepWork {})).await;
    }
    client.close().await;
}
