//! Finds out what a gateway does to server checks, by comparing a few small requests.

mod curl;
mod diagnosis;
mod examination;
mod probe;
mod products;
mod report;
mod restore;
mod seen;

use std::path::PathBuf;

use examination::Examination;
use holdpoint_agent::sample::{RECORDED_VERSION, Sample, recorded, sample};
use holdpoint_protocol::doctor::{Finding, Probe, Report};
use holdpoint_protocol::{GatewayKey, Origin, Problem, Result, Session, SessionId, problem, text};
use holdpoint_settings::{Resolved, Settings};
pub use report::add_sessions;
pub use restore::can_move_back;

use super::Client;
use super::quote::quote;

const MAX_REQUESTS: usize = 4;

/// The route to check, as a session in this folder would take it.
pub struct Patient {
    pub settings: Settings,
    pub resolved: Resolved,
    pub folder: PathBuf,
    pub profile: Option<String>,
    /// None leaves it to the settings.
    pub model: Option<String>,
    /// The session, if it is a rehearsal. Its route is its own.
    pub rehearsal: Option<SessionId>,
}

impl Patient {
    pub fn gateway(&self) -> GatewayKey {
        self.resolved.host().unwrap_or_default()
    }

    pub fn most_requests(&self) -> usize {
        if self.client().is_ok() { MAX_REQUESTS } else { 0 }
    }

    pub fn shares_route_with(&self, session: &Session) -> bool {
        match (&self.rehearsal, &session.server.gateway) {
            (Some(id), _) => session.id == *id,
            _ if session.rehearsal.is_some() || session.origin != Origin::Holdpoint => false,
            (None, Some(gateway)) => *gateway == self.gateway(),
            (None, None) => self.resolved.gateway.is_none() && session.profile == self.profile,
        }
    }

    fn client(&self) -> Result<Client> {
        let client = Client::new(&self.resolved)?;
        Ok(if self.settings.is_trusted(&self.folder) { client.in_folder(&self.folder) } else { client })
    }

    /// Where no request can be sent, the report says why. `users` finds Claude Code, also for a rehearsal.
    pub async fn examine(&self, users: &Settings, on_probe: &(dyn Fn(Probe) + Sync)) -> Report {
        self.probe(users, on_probe).await.unwrap_or_else(|obstacle| Report {
            summary: text!("doctor-route-not-checked"),
            ..report::report(
                self.gateway(),
                diagnosis::noted(Finding::Inconclusive, obstacle.message),
                Vec::new(),
            )
        })
    }

    async fn probe(&self, users: &Settings, on_probe: &(dyn Fn(Probe) + Sync)) -> Result<Report> {
        let client = self.client()?;
        let (sample, version, caveat) = match self.ask_claude(users).await {
            Ok((sample, version)) => (sample, version, None),
            Err(Problem { message: cause, .. }) => (
                recorded(&self.resolved, self.model.as_deref()),
                RECORDED_VERSION.to_owned(),
                Some(text!(
                    "doctor-probes-follow-request-recorded",
                    recorded_version = RECORDED_VERSION,
                    cause
                )),
            ),
        };
        let model = quote(&sample.model, &[]);
        if sample.safeguards.is_none() {
            return Err(problem!(NoAutoMode, "no-auto-mode", model));
        }
        let mut examination = Examination::new(&client, &sample, on_probe);
        let diagnosis = examination.run(self.resolved.gateway.is_some()).await;
        let products = examination.products();
        let mut probes: Vec<_> = examination.evidence.iter().map(|evidence| evidence.probe).collect();
        probes.dedup();
        let mut report = Report {
            model: Some(model),
            claude_version: Some(version),
            curl: probes
                .into_iter()
                .map(|probe| curl::command(&client, &self.resolved, &sample, probe))
                .collect(),
            evidence: examination.evidence,
            ..report::report(self.gateway(), diagnosis, products)
        };
        report.notes.extend(client.extra_headers.failure().into_iter().chain(caveat));
        Ok(report)
    }

    async fn ask_claude(&self, users: &Settings) -> Result<(Sample, String)> {
        let claude = users.claude().await?;
        Ok((sample(&claude.path, &self.resolved, self.model.as_deref()).await?, claude.version.to_string()))
    }
}
