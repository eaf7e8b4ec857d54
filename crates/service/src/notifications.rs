//! Desktop notifications, from a window or from a service that has none.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use holdpoint_protocol::settings::{Language, Notifications as Choice};
use holdpoint_protocol::{SessionId, Text, text};
use notify_rust::Notification;
use serde::Deserialize;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::platform::is_clicked;

/// Each notification waits for its click on a connection of its own, and some desktops keep them for ever.
const MOST_OPEN: usize = 32;
/// The desktop has this long to show a notification, or to take one back.
const PATIENCE: Duration = Duration::from_secs(1);

/// The fields of the event of that name.
#[derive(Deserialize)]
pub struct Attention {
    pub session: SessionId,
    pub title: Text,
    pub body: Text,
    pub urgent: bool,
}

pub struct Notifications {
    host: Option<String>,
    on_click: Arc<dyn Fn(SessionId) + Send + Sync>,
    /// The latest notification of each session, oldest first.
    open: VecDeque<Open>,
}

struct Open {
    session: SessionId,
    withdrawn: CancellationToken,
    task: JoinHandle<()>,
}

/// Returns the language of texts outside the window's page.
pub fn language(choice: Language) -> &'static str {
    choice.folder(&sys_locale::get_locale().unwrap_or_default())
}

impl Notifications {
    pub fn new(host: Option<String>, on_click: impl Fn(SessionId) + Send + Sync + 'static) -> Self {
        Self { host, on_click: Arc::new(on_click), open: VecDeque::new() }
    }

    /// Returns once the notification is shown. It stays when this value is dropped.
    pub async fn send(&mut self, attention: Attention, choice: Choice, language: Language) {
        let Attention { session, title, body, urgent } = attention;
        if choice == Choice::Off || (choice == Choice::Held && !urgent) {
            return;
        }
        let language = self::language(language);
        let title = title.in_language(language);
        let title = self.host.as_ref().map_or(title.to_owned(), |host| format!("{host}: {title}"));
        let mut notification = Notification::new();
        notification.appname("Holdpoint").icon("holdpoint").summary(&title);
        notification.action("default", text!("program-show").in_language(language));
        let body = body.in_language(language).to_owned();

        self.open.retain(|open| !open.task.is_finished());
        let earlier = self.open.iter().position(|open| open.session == session);
        if let Some(open) =
            earlier.or((self.open.len() == MOST_OPEN).then_some(0)).and_then(|at| self.open.remove(at))
        {
            open.withdrawn.cancel();
        }
        let (withdrawn, (shown, is_shown)) = (CancellationToken::new(), oneshot::channel());
        let wait = is_clicked(notification, body, shown, withdrawn.clone());
        let (on_click, clicked) = (self.on_click.clone(), session.clone());
        let task = tokio::spawn(async move {
            match wait.await {
                Ok(true) => on_click(clicked),
                Ok(false) => {}
                Err(_) => tracing::info!("no notification service answered"),
            }
        });
        self.open.push_back(Open { session, withdrawn, task });
        let _ = timeout(PATIENCE, is_shown).await;
    }

    pub async fn withdraw_all(&mut self) {
        self.open.iter().for_each(|open| open.withdrawn.cancel());
        let _ = timeout(PATIENCE, join_all(self.open.drain(..).map(|open| open.task))).await;
    }
}
