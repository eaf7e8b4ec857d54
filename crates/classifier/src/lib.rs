//! The built-in fallback classifier: one small request that allows or blocks a tool call.

mod availability;
mod clients;
pub mod eval;
mod record;
mod request;
mod verdict;

use std::time::Duration;

pub use availability::{availability, policy_allows};
pub use clients::Clients;
use holdpoint_agent::Tokens;
use holdpoint_gateway::{Client, End, Limits, Response};
use holdpoint_protocol::{Problem, problem};
pub use record::{HISTORY_ENTRIES, Record};
pub use request::{additions_fit, choose_model, request};
use serde_json::Value;
use tokio::time::{Instant, sleep, timeout_at};

/// For one check, with its retries.
const TIME_LIMIT: Duration = Duration::from_secs(30);
const MAX_REPLY_BYTES: usize = 1 << 20;
/// Before each retry, unless the reply names a longer wait.
const PAUSES: [Duration; 2] = [Duration::from_millis(500), Duration::from_millis(1500)];
const LONGEST_PAUSE: Duration = Duration::from_secs(15);

#[derive(Clone, Debug, PartialEq)]
pub struct Checked {
    pub outcome: Outcome,
    /// None if no reply reported any.
    pub usage: Option<Tokens>,
    pub model: String,
}

/// Only `Allow` lets the call run.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Allow {
        reason: String,
    },
    Block {
        reason: String,
    },
    Failed(Problem),
    /// Nothing was sent, and a person has to decide.
    TooLarge,
}

pub async fn check(client: &Client, request: &Value) -> (Outcome, Option<Tokens>) {
    let deadline = Instant::now() + TIME_LIMIT;
    let reply =
        timeout_at(deadline, send(client, request, deadline)).await.unwrap_or_else(|_| Err(timed_out()));
    match reply {
        Ok(reply) => verdict::read(&reply.body),
        Err(problem) => (Outcome::Failed(problem), None),
    }
}

/// A whole reply with status 200.
async fn send(client: &Client, request: &Value, deadline: Instant) -> Result<Response, Problem> {
    let mut pauses = PAUSES.into_iter();
    loop {
        let time = deadline.saturating_duration_since(Instant::now());
        let reply = client.send(request, "", Limits { time, bytes: MAX_REPLY_BYTES }).await;
        let reply = reply.map_err(|problem| if Instant::now() < deadline { problem } else { timed_out() })?;
        match (reply.status, reply.end) {
            (200, End::Complete) => return Ok(reply),
            (200, End::TimedOut) => return Err(timed_out()),
            (200, End::Broken) => return Err(verdict::cut()),
            (200, End::TooLarge) => return Err(verdict::malformed()),
            _ => {}
        }
        let pause = pauses.next().map(|pause| pause.max(reply.retry_after().unwrap_or_default()));
        let passing = matches!(reply.status, 429 | 500..=599);
        match pause.filter(|pause| passing && *pause <= LONGEST_PAUSE && Instant::now() + *pause < deadline) {
            Some(pause) => sleep(pause).await,
            None => return Err(refused(reply.status, &client.quote(&reply), passing)),
        }
    }
}

fn timed_out() -> Problem {
    let seconds = TIME_LIMIT.as_secs();
    problem!(ClassifierTimeout, "classifier-timeout", seconds)
}

fn refused(status: u16, words: &str, passing: bool) -> Problem {
    if passing {
        problem!(ClassifierBusy, "classifier-busy", status, words)
    } else {
        problem!(ClassifierRefused, "classifier-refused", status, words)
    }
}
