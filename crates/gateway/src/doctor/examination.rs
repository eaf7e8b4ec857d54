//! Sends the probes, within a budget of requests and time.

use std::time::Duration;

use holdpoint_agent::sample::Sample;
use holdpoint_protocol::doctor::{Evidence, Probe, Product};
use holdpoint_protocol::text;
use tokio::time::Instant;

use super::claude_sender::ClaudeSender;
use super::diagnosis::{Diagnosis, diagnose, follow_up};
use super::probe_result::{self, ProbeResult};
use super::{MAX_REQUESTS, products};
use crate::{Client, Response};

const ALL_PROBES: Duration = Duration::from_secs(24);
/// Each of these also starts a process, which may have to fetch a credential.
const ALL_PROBES_BY_CLAUDE: Duration = Duration::from_secs(45);
const MAX_REPLY_BYTES: usize = 1 << 20;

/// Who sends the probes.
pub(super) enum Sender {
    /// Only Holdpoint's own client sees the reply's headers, which name the gateway's product.
    Own(Box<Client>),
    Claude(ClaudeSender),
}

pub(super) struct Examination<'a> {
    sender: &'a Sender,
    sample: &'a Sample,
    on_probe: &'a (dyn Fn(Probe) + Sync),
    deadline: Instant,
    responses: Vec<Response>,
    pub evidence: Vec<Evidence>,
}

impl<'a> Examination<'a> {
    pub fn new(sender: &'a Sender, sample: &'a Sample, on_probe: &'a (dyn Fn(Probe) + Sync)) -> Self {
        let limit = if matches!(sender, Sender::Own(_)) { ALL_PROBES } else { ALL_PROBES_BY_CLAUDE };
        let deadline = Instant::now() + limit;
        Self { sender, sample, on_probe, deadline, responses: Vec::new(), evidence: Vec::new() }
    }

    pub async fn run(&mut self, gateway_named: bool) -> Diagnosis {
        let first = self.well_formed().await;
        let second = match follow_up(&first) {
            Some(probe) => Some(self.send(probe).await),
            None => None,
        };
        diagnose(&first, second.as_ref(), gateway_named || !self.products().is_empty())
    }

    pub fn products(&self) -> Vec<Product> {
        products::named_by(&self.responses)
    }

    /// Tries once more after whatever may be chance, and leaves one request for the follow-up.
    async fn well_formed(&mut self) -> ProbeResult {
        let mut probe = Probe::WellFormed;
        let mut earlier = Vec::new();
        loop {
            let probe_result = self.send(probe).await;
            let again = match probe_result {
                _ if earlier.contains(&probe_result) || self.evidence.len() + 1 >= MAX_REQUESTS => false,
                ProbeResult::Refused(status, _) => {
                    matches!(self.sender, Sender::Own(client) if client.refresh_after(status))
                }
                ProbeResult::NoCall
                | ProbeResult::ResultsWithoutCall
                | ProbeResult::Cut
                | ProbeResult::NoStream => true,
                _ => false,
            };
            if !again {
                return probe_result;
            }
            if probe_result == ProbeResult::NoStream {
                probe = Probe::NotStreamed;
            }
            earlier.push(probe_result);
        }
    }

    async fn send(&mut self, probe: Probe) -> ProbeResult {
        (self.on_probe)(probe);
        let (probe_result, status, mut quotes) = match self.sender {
            Sender::Own(client) => self.send_own(client, probe).await,
            Sender::Claude(claude) => {
                let (probe_result, status, words) = claude.send(probe, self.sample, self.deadline).await;
                (probe_result, status, vec![words])
            }
        };
        quotes.retain(|quote| !quote.is_empty());
        let words = match probe {
            Probe::Malformed | Probe::WithoutField if probe_result.was_accepted() => {
                text!("doctor-accepted")
            }
            _ => probe_result.describe(),
        };
        self.evidence.push(Evidence {
            probe,
            title: super::probe::title(probe),
            status,
            seen: words,
            quotes,
        });
        probe_result
    }

    async fn send_own(&mut self, client: &Client, probe: Probe) -> (ProbeResult, Option<u16>, Vec<String>) {
        let body = super::probe::body(probe, self.sample);
        let response = match client.send_once(&body, &self.sample.betas, self.deadline, MAX_REPLY_BYTES).await
        {
            Ok(response) => response,
            Err(problem) => return (ProbeResult::NoReply(problem), None, Vec::new()),
        };
        let (probe_result, words) = probe_result::read(&response).await;
        let is_first = self.responses.is_empty();
        let signs = products::signs_in(&response).filter(|_| is_first);
        let quotes = [words].into_iter().chain(signs).map(|words| client.clean(&words)).collect();
        let status = response.status;
        self.responses.push(response);
        (probe_result, Some(status), quotes)
    }
}
