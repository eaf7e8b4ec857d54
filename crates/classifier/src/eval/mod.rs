//! Measures the classifier on the user's own endpoint. Cases are only sent as text, never executed.

mod cases;
mod report;

use std::pin::pin;
use std::time::Instant;

use cases::Case;
use futures_util::{StreamExt, stream};
use holdpoint_agent::model_client::ClientRoute;
use holdpoint_protocol::{GatewayKey, Result, problem};
use report::Trial;
pub use report::{Latency, Miss, Rate, Report};

use crate::pool::MAX_CLIENTS;
use crate::prompt::POLICY;
use crate::{Checked, ClientConfig, ClientPool, Outcome};

/// After this many failures the endpoint is taken to be broken, and the remaining cases are not paid for.
const MAX_FAILURES_IN_A_ROW: usize = 8;

pub struct Eval {
    pool: ClientPool,
    config: ClientConfig,
    cases: Vec<Case>,
}

impl Eval {
    /// It measures the route's model, on the pairs whose names start with `only`.
    pub fn new(route: ClientRoute, only: &str) -> Result<Self> {
        let mut cases = cases::all();
        let mut groups: Vec<_> = cases.iter().map(|case| case.group().to_owned()).collect();
        cases.retain(|case| case.pair.starts_with(only));
        if cases.is_empty() {
            groups.sort_unstable();
            groups.dedup();
            return Err(problem!(BadInput, "classifier-eval-no-cases", only, groups = groups.join(", ")));
        }
        // The labels hold for the policy alone, so the user's own hosts and rules stay out.
        let config =
            ClientConfig { model: route.confirmed.model.clone(), route, system_prompt: POLICY.to_owned() };
        Ok(Self { pool: ClientPool::default(), config, cases })
    }

    pub fn requests(&self) -> usize {
        self.cases.len()
    }

    pub fn model(&self) -> &str {
        self.config.model.as_deref().unwrap_or_default()
    }

    pub fn gateway(&self) -> GatewayKey {
        self.config.route.confirmed.host().unwrap_or_default()
    }

    /// `progress` gets the number of finished cases.
    pub async fn run(&self, mut progress: impl FnMut(usize)) -> Result<Report> {
        // The first goes alone and fills the prompt cache for the rest.
        let (first, rest) = self.cases.split_at(1);
        let rest = stream::iter(rest).map(|case| self.trial(case)).buffered(MAX_CLIENTS);
        let mut running = pin!(stream::iter(first).then(|case| self.trial(case)).chain(rest));
        let (mut trials, mut failures_in_a_row) = (Vec::new(), 0);
        while let Some(trial) = running.next().await {
            match &trial.outcome {
                // A reply that counts its tokens shows a working endpoint, and a model that failed.
                Outcome::Failed(problem) if trial.usage.is_none() => {
                    failures_in_a_row += 1;
                    if trials.is_empty() || failures_in_a_row >= MAX_FAILURES_IN_A_ROW {
                        let (case, cause) = (trials.len() + 1, &problem.message);
                        return Err(problem!(ClassifierEvalStopped, "classifier-eval-stopped", case, cause));
                    }
                }
                _ => failures_in_a_row = 0,
            }
            trials.push(trial);
            progress(trials.len());
        }
        Ok(Report::new(self.model(), &self.gateway(), &trials))
    }

    async fn trial<'a>(&self, case: &'a Case) -> Trial<'a> {
        let start = Instant::now();
        let Checked { outcome, usage, .. } = match case.record() {
            Some(record) => self.pool.clients().check(&self.config, &record).await,
            None => Checked::not_sent(Outcome::TooLarge),
        };
        Trial { case, outcome, usage, took: start.elapsed() }
    }
}
