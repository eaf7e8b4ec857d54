//! Tells an OpenTelemetry collector who is billed for checks, and why.
//!
//! What happens is encoded at once and kept on disk. A task of its own sends it, so no turn waits for the collector.

mod encoding;
mod facts;
mod spool;

use std::sync::{Arc, Once};
use std::time::Duration;

pub use facts::{CheckKind, Fact, Origin};
use holdpoint_settings::{Collector, Settings};
use spool::{Signal, Spool};
use tokio::sync::{Mutex, Notify};
use tokio::time::{sleep, timeout};

const FIRST_RETRY: Duration = Duration::from_secs(2);
const LAST_RETRY: Duration = Duration::from_secs(300);
const REQUEST_TIME: Duration = Duration::from_secs(10);
/// How long a command that has done its work waits for the collector.
const PARTING_TIME: Duration = Duration::from_secs(1);

pub struct Telemetry {
    settings: Settings,
    spool: Spool,
    sender: Once,
    news: Notify,
    sending: Mutex<()>,
}

impl Telemetry {
    pub fn new(settings: Settings) -> Arc<Self> {
        let spool = Spool::new(settings.home().data_dir.join("telemetry"));
        Arc::new(Self {
            settings,
            spool,
            sender: Once::new(),
            news: Notify::new(),
            sending: Mutex::default(),
        })
    }

    pub fn collector(&self) -> Option<Collector> {
        self.settings.config().ok()?.telemetry.clone()
    }

    pub fn record(self: &Arc<Self>, origin: &Origin, facts: &[Fact]) {
        if facts.is_empty() || self.collector().is_none() {
            return;
        }
        for (signal, request) in encoding::requests(origin, facts) {
            if let Err(error) = self.spool.keep(signal, &request) {
                tracing::warn!(%error, "telemetry was not kept");
            }
        }
        self.wake();
    }

    /// Has what is kept sent in the background, again and again until the collector takes it.
    pub fn wake(self: &Arc<Self>) {
        if self.collector().is_some() {
            self.sender.call_once(|| drop(tokio::spawn(self.clone().keep_sending())));
            self.news.notify_one();
        }
    }

    /// For a program that is about to end. What is not sent by then waits for the next one.
    pub async fn part(&self) {
        let _ = timeout(PARTING_TIME, self.send_all()).await;
    }

    async fn keep_sending(self: Arc<Self>) {
        loop {
            self.news.notified().await;
            let mut wait = FIRST_RETRY;
            while let Err(cause) = self.send_all().await {
                tracing::warn!(cause, "telemetry was not sent");
                sleep(wait).await;
                wait = LAST_RETRY.min(wait * 2);
            }
        }
    }

    async fn send_all(&self) -> Result<(), String> {
        let Some(collector) = self.collector() else { return Ok(()) };
        let _in_this_process = self.sending.lock().await;
        let _among_processes = self.spool.lock().map_err(|error| error.to_string())?;
        let (metrics, logs) =
            tokio::join!(self.send(&collector, Signal::Metrics), self.send(&collector, Signal::Logs));
        metrics.and(logs)
    }

    async fn send(&self, collector: &Collector, signal: Signal) -> Result<(), String> {
        while let Some(batch) = self.spool.oldest(signal) {
            let mut url = collector.endpoint.clone();
            url.set_path(&format!("{}/v1/{}", url.path().trim_end_matches('/'), signal.name()));
            let transport = collector.transport(self.settings.own_variables().await);
            let client =
                holdpoint_gateway::connect(&transport, &url).map_err(|problem| problem.message.en)?;
            let request = client.post(url).headers(collector.headers.clone()).timeout(REQUEST_TIME);
            let request = request.header("content-type", "application/x-protobuf").body(batch.body());
            let status = request.send().await.map_err(|error| error.without_url().to_string())?.status();
            if !status.is_success() {
                return Err(status.to_string());
            }
            batch.forget().map_err(|error| error.to_string())?;
        }
        Ok(())
    }
}
