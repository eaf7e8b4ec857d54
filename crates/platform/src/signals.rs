//! Being asked to end.

/// Each has the exit code that a shell reports for it.
pub enum Quit {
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

#[cfg(windows)]
pub async fn quit_signal() -> Quit {
    match tokio::signal::ctrl_c().await {
        Ok(()) => Quit::Interrupted,
        Err(_) => std::future::pending().await,
    }
}
