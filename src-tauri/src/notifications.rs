//! Desktop notifications. A click on one brings its session into view.

use std::collections::VecDeque;

use holdpoint_core::hub::Hub;
use holdpoint_core::protocol::{Event, SessionId};
use holdpoint_core::settings::Notifications as Choice;
use holdpoint_core::{Text, text};
use notify_rust::Notification;
use notify_rust::error::Result;
use tauri::WebviewWindow;
use tokio::sync::oneshot;

/// Each waits for its click on a connection of its own, and some desktops keep them for ever.
const MOST_OPEN: usize = 32;

pub struct Notifications {
    hub: Hub,
    window: WebviewWindow,
    /// Each session's latest, oldest first. Dropping the sender withdraws it.
    open: VecDeque<(SessionId, oneshot::Sender<()>)>,
}

impl Notifications {
    pub fn new(hub: Hub, window: WebviewWindow) -> Self {
        Self { hub, window, open: VecDeque::new() }
    }

    pub fn send(&mut self, session: &SessionId, title: &Text, body: &Text, urgent: bool) {
        let config = self.hub.settings.config().unwrap_or_default();
        if config.notifications == Choice::Off || (config.notifications == Choice::Held && !urgent) {
            return;
        }
        let language = super::language(config.language);
        let mut notification = Notification::new();
        notification.appname("Holdpoint").icon("holdpoint").summary(title.in_language(language));
        notification.action("default", text!("program-show").in_language(language));
        let body = body.in_language(language).to_owned();

        let (keep, withdrawn) = oneshot::channel();
        self.open.retain(|(other, keep)| other != session && !keep.is_closed());
        if self.open.len() == MOST_OPEN {
            self.open.pop_front();
        }
        self.open.push_back((session.clone(), keep));

        let (hub, window, session) = (self.hub.clone(), self.window.clone(), session.to_owned());
        tokio::spawn(async move {
            match is_clicked(notification, &body, withdrawn).await {
                Ok(true) => {
                    super::view::raise(&window);
                    hub.emit(Event::Show { session });
                }
                Ok(false) => {}
                Err(_) => tracing::info!("no notification service answered"),
            }
        });
    }
}

#[cfg(all(unix, not(target_os = "macos")))]
async fn is_clicked(
    mut notification: Notification,
    body: &str,
    withdrawn: oneshot::Receiver<()>,
) -> Result<bool> {
    use notify_rust::{Hint, NotificationResponse};
    // Here the body is markup.
    notification.body(&body.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"));
    let shown = notification.hint(Hint::DesktopEntry("holdpoint".into())).show_async().await?;
    let mut clicked = false;
    tokio::select! {
        () = shown.wait_for_action_async(|response| clicked = matches!(response, NotificationResponse::Default)) => {}
        _ = withdrawn => shown.close_async().await,
    }
    Ok(clicked)
}

/// These systems expire notifications themselves.
#[cfg(any(windows, target_os = "macos"))]
async fn is_clicked(mut notification: Notification, body: &str, _: oneshot::Receiver<()>) -> Result<bool> {
    notification.body(body);
    let wait = move || -> Result<bool> {
        let mut clicked = false;
        notification.show()?.wait_for_action(|action| clicked = action == "default");
        Ok(clicked)
    };
    tokio::task::spawn_blocking(wait).await.unwrap_or(Ok(false))
}
