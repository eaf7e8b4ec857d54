//! The Claude Code processes that send the checks. They start when needed and are kept, because each check delays an action.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use holdpoint_agent::model_client::{ClientRoute, Exchange, ModelClient, ReplyTool};
use holdpoint_protocol::{Problem, Result, problem};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use crate::{Checked, Outcome, Record, verdict};

/// This many checks run at once. Each takes a process of about 150 MB.
pub const MAX_CLIENTS: usize = 3;
/// One check may take this long, with Claude Code's retries.
pub const TIME_LIMIT: Duration = Duration::from_secs(30);

/// All that a client is started with. When any of it changes, the next check gets a new process.
#[derive(Clone, PartialEq)]
pub struct ClientConfig {
    pub route: ClientRoute,
    /// A full id or a short name. None leaves the choice to Claude Code.
    pub model: Option<String>,
    pub system_prompt: String,
}

/// Owns the processes. Dropping it ends them, and the checks that are under way.
#[derive(Default)]
pub struct ClientPool(Clients);

impl ClientPool {
    pub fn clients(&self) -> Clients {
        self.0.clone()
    }
}

impl Drop for ClientPool {
    fn drop(&mut self) {
        self.0.0.closed.cancel();
        self.0.idle().clear();
    }
}

/// A handle through which a task uses a [`ClientPool`].
#[derive(Clone)]
pub struct Clients(Arc<Shared>);

struct Shared {
    idle: Mutex<Vec<(ClientConfig, ModelClient)>>,
    slots: Semaphore,
    closed: CancellationToken,
}

impl Default for Clients {
    fn default() -> Self {
        let slots = Semaphore::new(MAX_CLIENTS);
        Self(Arc::new(Shared { idle: Mutex::default(), slots, closed: CancellationToken::new() }))
    }
}

impl Clients {
    pub async fn check(&self, config: &ClientConfig, record: &Record) -> Checked {
        let closed = &self.0.closed;
        let ready = closed.run_until_cancelled(async {
            let slot = self.0.slots.acquire().await;
            self.take_or_start(config).await.map(|client| (slot, client))
        });
        let (_slot, mut client) = match ready.await.unwrap_or_else(|| Err(stopped())) {
            Ok(ready) => ready,
            Err(problem) => return Checked::not_sent(Outcome::Failed(problem)),
        };

        let mut exchange = Exchange::default();
        let asking = timeout(TIME_LIMIT, client.ask(record.text(), &mut exchange));
        let finished = match closed.run_until_cancelled(asking).await {
            Some(Ok(finished)) => finished,
            Some(Err(_)) => {
                Err(problem!(ClassifierTimeout, "classifier-timeout", seconds = TIME_LIMIT.as_secs()))
            }
            None => Err(stopped()),
        };
        let checked = Checked {
            outcome: finished.and_then(|()| verdict::read(&exchange)).unwrap_or_else(Outcome::Failed),
            billed_requests: exchange.billed_requests(),
            usage: exchange.tokens(),
            model: client.model().to_owned(),
        };
        // After a failure the next check gets a new process, which reads its credential and certificates again.
        let mut idle = self.idle();
        if !matches!(checked.outcome, Outcome::Failed(_)) && !closed.is_cancelled() {
            idle.push((config.clone(), client));
        }
        checked
    }

    async fn take_or_start(&self, config: &ClientConfig) -> Result<ModelClient> {
        let kept = {
            let mut idle = self.idle();
            idle.retain(|(started_with, _)| started_with == config);
            idle.pop()
        };
        // A kept process may have been killed meanwhile.
        if let Some((_, mut client)) = kept
            && client.wait_until_ready().await.is_ok()
        {
            return Ok(client);
        }
        let tool = ReplyTool::StructuredOutput(verdict::schema());
        ModelClient::start(&config.route, config.model.as_deref(), &config.system_prompt, tool, &[]).await
    }

    fn idle(&self) -> MutexGuard<'_, Vec<(ClientConfig, ModelClient)>> {
        self.0.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn stopped() -> Problem {
    problem!(ClassifierCut, "classifier-stopped")
}
