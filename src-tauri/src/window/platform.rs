//! What differs between Linux, macOS and Windows.

use holdpoint_core::Result;

/// Tauri panics where it finds no display.
#[cfg(target_os = "linux")]
pub fn require_display() -> Result<()> {
    gtk::init().map_err(|_| {
        holdpoint_core::problem!(
            "no_display",
            "There is no display to open the window on. Start Holdpoint from a desktop (check DISPLAY or WAYLAND_DISPLAY), or use `holdpoint -p PROMPT`, which needs none.",
            "Es gibt kein Display für das Fenster. Starte Holdpoint auf einem Desktop (prüfe DISPLAY oder WAYLAND_DISPLAY) oder nutze `holdpoint -p PROMPT`, das keines braucht."
        )
    })
}

#[cfg(not(target_os = "linux"))]
pub fn require_display() -> Result<()> {
    Ok(())
}

/// Listens from the call on, so a signal during start-up is not lost.
#[cfg(unix)]
pub fn quit_signal() -> impl Future<Output = ()> {
    use tokio::signal::unix::{SignalKind, signal};
    let signals = (signal(SignalKind::terminate()), signal(SignalKind::interrupt()));
    async move {
        let (Ok(mut terminate), Ok(mut interrupt)) = signals else { return std::future::pending().await };
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    }
}

#[cfg(not(unix))]
pub async fn quit_signal() {
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending().await
    }
}
