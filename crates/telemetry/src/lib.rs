//! Reports to an OpenTelemetry collector who is billed for checks, and why.
//!
//! Each report is encoded at once and kept on disk. A background task sends it, so no turn waits for the collector.

mod encoding;
mod export;
mod facts;
mod spool;

use std::io;
use std::sync::{Arc, Once};
use std::time::Duration;

use export::{Outcome, export};
pub use facts::{CheckKind, Fact, Origin};
use holdpoint_settings::{Collector, Settings};
use spool::{Signal, Spool};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

const MIN_BACKOFF: Duration = Duration::from_secs(2);
const MAX_BACKOFF: Duration = Duration::from_secs(300);
/// A command that has done its work waits this long for the collector.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(1);
const LOCK_POLL: Duration = Duration::from_millis(50);

pub struct Telemetry {
    settings: Settings,
    spool: Spool,
    sender_started: Once,
    has_new_reports: Notify,
}

impl Telemetry {
    pub fn new(settings: Settings) -> Arc<Self> {
        let spool = Spool::new(settings.home().data_dir.join("telemetry"));
        Arc::new(Self { settings, spool, sender_started: Once::new(), has_new_reports: Notify::new() })
    }

    pub fn collector(&self) -> Option<Collector> {
        self.settings.config().ok()?.telemetry.clone()
    }

    pub fn record(self: &Arc<Self>, origin: &Origin, facts: &[Fact]) {
        if facts.is_empty() || self.collector().is_none() {
            return;
        }
        for (signal, request) in encoding::requests(origin, facts) {
            if let Err(error) = self.spool.add(signal, &request) {
                tracing::warn!(%error, "telemetry was not kept");
            }
        }
        self.wake();
    }

    /// Sends the stored reports in the background, and retries until the collector accepts or rejects them.
    pub fn wake(self: &Arc<Self>) {
        if self.collector().is_some() {
            self.sender_started.call_once(|| drop(tokio::spawn(self.clone().send_forever())));
            self.has_new_reports.notify_one();
        }
    }

    /// Makes one short last try before the program exits. What is not sent waits for the next program.
    pub async fn flush_before_exit(&self) {
        let _ = timeout(FLUSH_TIMEOUT, self.send_all()).await;
    }

    async fn send_forever(self: Arc<Self>) {
        loop {
            self.has_new_reports.notified().await;
            let mut backoff = MIN_BACKOFF;
            while let Err(cause) = self.send_all().await {
                tracing::warn!(%cause, "telemetry was not sent");
                // The jitter keeps a fleet from coming back all at once.
                let wait = self.spool.remaining_pause().unwrap_or(backoff);
                sleep(wait + backoff.mul_f64(fastrand::f64() / 2.0)).await;
                backoff = MAX_BACKOFF.min(backoff * 2);
            }
        }
    }

    /// An error means that some reports are left for a later try.
    async fn send_all(&self) -> io::Result<()> {
        let Some(collector) = self.collector() else { return Ok(()) };
        // The holder of the lock may have looked before our reports were stored, so we wait for our turn.
        let _lock = loop {
            match self.spool.try_lock()? {
                Some(lock) => break lock,
                None => sleep(LOCK_POLL).await,
            }
        };
        let (metrics, logs) =
            tokio::join!(self.send(&collector, Signal::Metrics), self.send(&collector, Signal::Logs));
        metrics.and(logs)
    }

    async fn send(&self, collector: &Collector, signal: Signal) -> io::Result<()> {
        while let Some(batch) = self.spool.oldest(signal) {
            if self.spool.remaining_pause().is_some() {
                return Err(io::Error::other("the collector asked for a pause"));
            }
            // In protobuf, messages in a row read as one message that holds the lists of all.
            let intact = batch.requests().filter(|request| encoding::is_valid(signal, request));
            let body = Vec::from_iter(intact.flatten());
            if !body.is_empty() {
                match export(collector, self.settings.own_variables().await, signal, body).await {
                    Outcome::Accepted => {}
                    Outcome::Rejected(status) => {
                        tracing::error!(%status, signal = signal.name(), "the collector rejected telemetry")
                    }
                    Outcome::Retry { cause, after } => {
                        if let Some(after) = after {
                            self.spool.pause(after)?;
                        }
                        return Err(io::Error::other(cause));
                    }
                }
            }
            batch.delete()?;
        }
        Ok(())
    }
}
