//! Measures the classifier on the user's own endpoint. Cases are only sent as text, never executed.

mod cases;
mod report;

use std::pin::pin;
use std::time::Instant;

use cases::Case;
use futures_util::{StreamExt, stream};
use holdpoint_gateway::Client;
use holdpoint_protocol::settings::BuiltInClassifier;
use holdpoint_protocol::{Problem, Result, problem};
use report::Trial;
pub use report::{Latency, Miss, Rate, Report};

use super::{Outcome, check, request};

const AT_ONCE: usize = 4;
/// After this many the endpoint is taken to be broken, and the rest is not paid for.
const MAX_FAILURES_IN_A_ROW: usize = 8;

pub struct Eval {
    client: Client,
    model: String,
    cases: Vec<Case>,
}

impl Eval {
    pub fn new(client: Client, model: String) -> Self {
        Self { client, model, cases: cases::all() }
    }

    pub fn requests(&self) -> usize {
        self.cases.len()
    }

    pub fn model(&self) -> &str {
        &self.model
    }

    pub fn gateway(&self) -> &str {
        self.client.gateway()
    }

    /// `progress` gets the number of finished cases.
    pub async fn run(&self, mut progress: impl FnMut(usize)) -> Result<Report> {
        // The first goes alone and fills the prompt cache for the rest.
        let (first, rest) = self.cases.split_at(self.cases.len().min(1));
        let rest = stream::iter(rest).map(|case| self.trial(case)).buffered(AT_ONCE);
        let mut running = pin!(stream::iter(first).then(|case| self.trial(case)).chain(rest));
        let (mut trials, mut failures_in_a_row) = (Vec::new(), 0);
        while let Some(trial) = running.next().await {
            failures_in_a_row += 1;
            match &trial.outcome {
                // A reply that counts its tokens shows a working endpoint, and a model that failed.
                Outcome::Failed(problem) if trial.usage.is_none() => {
                    if trials.is_empty() || failures_in_a_row >= MAX_FAILURES_IN_A_ROW {
                        return Err(stopped(trials.len() + 1, problem));
                    }
                }
                _ => failures_in_a_row = 0,
            }
            trials.push(trial);
            progress(trials.len());
        }
        Ok(Report::new(&self.model, self.gateway(), &trials))
    }

    async fn trial<'a>(&self, case: &'a Case) -> Trial<'a> {
        let start = Instant::now();
        // The labels hold for the policy alone, so the user's own hosts and rules stay out.
        let (outcome, usage) = match case.record() {
            Some(record) => {
                check(&self.client, &request(&self.model, &BuiltInClassifier::default(), &record)).await
            }
            None => (Outcome::TooLarge, None),
        };
        Trial { case, outcome, usage, took: start.elapsed() }
    }
}

fn stopped(case: usize, cause: &Problem) -> Problem {
    let cause = &cause.message;
    problem!(ClassifierEvalStopped, "classifier-eval-stopped", case, cause)
}
