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

/// Waits for [`quit_signal`], or for the terminal to close, which a service outlives. It listens from the call on.
///
/// Code that blocks the runtime learns of these signals through [`is_quitting`], except on Windows.
pub fn quit_or_hang_up_signal() -> impl Future<Output = Quit> {
    let (quit, hang_up) = (quit_signal(), hang_up_signal());
    #[cfg(unix)]
    for signal in [rustix::process::Signal::HUP, rustix::process::Signal::INT, rustix::process::Signal::TERM]
    {
        // SAFETY: storing to an atomic is safe in a signal handler.
        let _ = unsafe {
            signal_hook_registry::register(signal.as_raw(), || IS_QUITTING.store(true, Ordering::Relaxed))
        };
    }
    async {
        tokio::select! {
            signal = quit => signal,
            signal = hang_up => signal,
        }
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

#[cfg(unix)]
fn hang_up_signal() -> impl Future<Output = Quit> {
    let signal = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup());
    async move {
        let Ok(mut hang_up) = signal else { return std::future::pending().await };
        hang_up.recv().await;
        Quit::HungUp
    }
}

/// Windows leaves the programs of a closed console about five seconds.
#[cfg(windows)]
async fn hang_up_signal() -> Quit {
    let Ok(mut close) = tokio::signal::windows::ctrl_close() else { return std::future::pending().await };
    close.recv().await;
    Quit::HungUp
}

#[cfg(windows)]
pub async fn quit_signal() -> Quit {
    match tokio::signal::ctrl_c().await {
        Ok(()) => Quit::Interrupted,
        Err(_) => std::future::pending().await,
    }
}
