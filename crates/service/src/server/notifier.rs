//! Sends desktop notifications while no window is open. A click opens a window on the session.

use holdpoint_protocol::SessionId;
use holdpoint_settings::Settings;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use crate::local;
use crate::notifications::{Attention, Notifications};

pub enum Desktop {
    Notify(Box<Attention>),
    WithdrawAll,
}

/// The task ends once the sender is dropped and all is sent.
pub fn start(settings: Settings) -> (mpsc::UnboundedSender<Desktop>, JoinHandle<()>) {
    let (desktop, mut orders) = mpsc::unbounded_channel();
    let work = async move {
        let mut notifications = Notifications::new(None, open_window);
        while let Some(order) = orders.recv().await {
            match order {
                Desktop::Notify(attention) => {
                    let config = settings.config().unwrap_or_default();
                    notifications.send(*attention, config.notifications, config.language).await;
                }
                Desktop::WithdrawAll => notifications.withdraw_all().await,
            }
        }
    };
    (desktop, tokio::spawn(work))
}

fn open_window(session: SessionId) {
    if let Err(problem) = local::open_window(&format!("--show={session}")) {
        tracing::warn!(code = %problem.code, "a click opened no window");
    }
}
