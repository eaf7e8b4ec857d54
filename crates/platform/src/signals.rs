//! Waits for the signals that ask this program to end.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_QUITTING: AtomicBool = AtomicBool::new(false);

/// Each has the exit code that a shell reports for it.
#[derive(Clone, Copy, PartialEq)]
pub enum Quit {
    HungUp = 129,
    Interrupted = 130,
    #[cfg(unix)]
    Terminated = 143,
}

/// Lets code that blocks the runtime learn of a signal, through [`is_quitting`]. Windows has no such signals.
///
/// The signals then no longer end the program, so something has to be waiting for them already.
pub fn note_quit_signals() {
    #[cfg(unix)]
    for signal in [rustix::process::Signal::HUP, rustix::process::Signal::INT, rustix::process::Signal::TERM]
    {
        // SAFETY: storing to an atomic is safe in a signal handler.
        let _ = unsafe {
            signal_hook_registry::register(signal.as_raw(), || IS_QUITTING.store(true, Ordering::Relaxed))
        };
    }
}

pub fn is_quitting() -> bool {
    IS_QUITTING.load(Ordering::Relaxed)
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
