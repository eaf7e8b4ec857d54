//! Shows a notification, and waits for its click.

use notify_rust::error::Result;
use notify_rust::{Notification, NotificationResponse};
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

#[cfg(all(unix, not(target_os = "macos")))]
pub async fn is_clicked(
    mut notification: Notification,
    body: String,
    shown: oneshot::Sender<()>,
    withdrawn: CancellationToken,
) -> Result<bool> {
    // Here the body is markup.
    notification.body(&body.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"));
    let handle = notification.hint(notify_rust::Hint::DesktopEntry("holdpoint".into())).show_async().await?;
    drop(shown);
    let mut clicked = false;
    tokio::select! {
        () = handle.wait_for_action_async(|response| clicked = is_click(response)) => {}
        () = withdrawn.cancelled() => handle.close_async().await,
    }
    Ok(clicked)
}

/// These systems expire notifications themselves.
#[cfg(any(windows, target_os = "macos"))]
pub async fn is_clicked(
    mut notification: Notification,
    body: String,
    shown: oneshot::Sender<()>,
    _: CancellationToken,
) -> Result<bool> {
    /// The `identifier` of `tauri.conf.json`.
    const BUNDLE: &str = "app.holdpoint.desktop";
    let program = std::env::current_exe().and_then(std::fs::canonicalize).unwrap_or_default();
    let is_known = holdpoint_platform::System::THIS.knows_program(&program);
    // It fails from the second call on, and the first still holds.
    #[cfg(target_os = "macos")]
    let _ = notify_rust::set_application(if is_known { BUNDLE } else { "com.apple.Terminal" });
    // With no application id, a toast comes in PowerShell's name.
    #[cfg(windows)]
    if is_known {
        notification.app_id(BUNDLE);
    }
    notification.body(&body);
    let wait = move || -> Result<bool> {
        let (handle, mut clicked) = (notification.show()?, false);
        drop(shown);
        handle.wait_for_response(|response: &NotificationResponse| clicked = is_click(response))?;
        Ok(clicked)
    };
    tokio::task::spawn_blocking(wait).await.unwrap_or(Ok(false))
}

/// Its only button does what a click on its body does. macOS names that button by its label, and Windows by its key.
fn is_click(response: &NotificationResponse) -> bool {
    matches!(response, NotificationResponse::Default | NotificationResponse::Action(_))
}

#[test]
fn the_body_and_the_button_count_as_a_click() {
    use NotificationResponse::{Action, Closed, Default};
    let responses = [
        Default,
        Action("default".into()),
        Action("Show".into()),
        Closed(notify_rust::CloseReason::Dismissed),
    ];
    assert_eq!(responses.map(|response| is_click(&response)), [true, true, true, false]);
}
