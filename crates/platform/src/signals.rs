//! Waits for the signals that ask this program to end.

/// Each has the exit code that a shell reports for it.
pub enum Quit {
    HungUp = 129,
    Interrupted = 130,
    #[cfg(unix)]
    Terminated = 143,
}

/// Listens from the call on, so a signal during start-up is not lost.
#[cfg(unix)]
pub fn quit_signal() -> impl Future<Output = Quit> {
    use tokio::signal::unix::{SignalKind, signal};
    let signals = (signal(SignalKind::terminate()), signal(SignalKind::interrupt()));
    async move {
        let (Ok(mut terminate), Ok(mut interrupt)) = signals else { return std::future::pending().await };
        tokio::select! {
            _ = terminate.recv() => Quit::Terminated,
            _ = interrupt.recv() => Quit::Interrupted,
        }
    }
}

/// The terminal has closed. A service outlives that, so it is no part of [`quit_signal`].
pub async fn hang_up_signal() -> Quit {
    #[cfg(unix)]
    if let Ok(mut hang_up) = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup()) {
        hang_up.recv().await;
        return Quit::HungUp;
    }
    // Windows leaves the programs of a closed console about five seconds.
    #[cfg(windows)]
    if let Ok(mut close) = tokio::signal::windows::ctrl_close() {
        close.recv().await;
        return Quit::HungUp;
    }
    std::future::pending().await
}

#[cfg(windows)]
pub async fn quit_signal() -> Quit {
    match tokio::signal::ctrl_c().await {
        Ok(()) => Quit::Interrupted,
        Err(_) => std::future::pending().await,
    }
}
