//! Finds out what a gateway does to server checks, by comparing a few small requests.

mod claude_sender;
mod curl;
mod diagnosis;
mod examination;
mod probe;
mod probe_result;
mod products;
mod report;
mod restore;

use std::path::PathBuf;

use claude_sender::ClaudeSender;
use examination::{Examination, Sender};
use holdpoint_agent::sample::{RECORDED_VERSION, Sample, recorded, sample};
use holdpoint_protocol::doctor::{Finding, Probe, Report};
use holdpoint_protocol::{GatewayKey, Origin, Problem, Result, Session, SessionId, Text, problem, text};
use holdpoint_settings::{Resolved, Settings};
pub use report::add_sessions;
pub use restore::can_move_back;

use super::Client;
use super::quote::quote;

const MAX_REQUESTS: usize = 4;

/// The route to check, as a session in this folder would take it.
pub struct RouteToCheck {
    pub settings: Settings,
    pub resolved: Resolved,
    pub folder: PathBuf,
    pub profile: Option<String>,
    /// With `None`, the settings choose the model.
    pub model: Option<String>,
    /// The session, if it is a rehearsal. Its route is its own.
    pub rehearsal: Option<SessionId>,
}

impl RouteToCheck {
    pub fn gateway(&self) -> GatewayKey {
        self.resolved.host().unwrap_or_default()
    }

    pub fn most_requests(&self) -> usize {
        if self.needs_claude() || self.client().is_ok() { MAX_REQUESTS } else { 0 }
    }

    pub fn shares_route_with(&self, session: &Session) -> bool {
        match (&self.rehearsal, &session.server.gateway) {
            (Some(id), _) => session.id == *id,
            _ if session.rehearsal.is_some() || session.origin != Origin::Holdpoint => false,
            (None, Some(gateway)) => *gateway == self.gateway(),
            (None, None) => self.resolved.gateway.is_none() && session.profile == self.profile,
        }
    }

    /// Whether Holdpoint's own client cannot speak this route's protocol, or has no credential for it.
    fn needs_claude(&self) -> bool {
        Client::is_possible(&self.resolved).is_err()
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
        // The form of `safeguards` does not depend on the route, and a cloud's model ids mean nothing to the sample's.
        let plain_route = Resolved {
            effective: self.resolved.effective.iter().filter(|(name, _)| is_for_any_route(name)).collect(),
            managed: self.resolved.managed.clone(),
            ..Resolved::default()
        };
        let (sender, sample_route, sample_model) = if self.needs_claude() {
            let trusted = self.settings.is_trusted(&self.folder).then_some(self.folder.as_path());
            let claude = users.claude().await?;
            let claude_sender =
                ClaudeSender::new(&claude.path, &self.resolved, trusted, self.model.as_deref()).await?;
            (Sender::Claude(claude_sender), &plain_route, None)
        } else {
            (Sender::Own(Box::new(self.client()?)), &self.resolved, self.model.as_deref())
        };
        let (sample, version, caveat) = take_sample(users, sample_route, sample_model).await;
        let model = match &sender {
            Sender::Own(_) => quote(&sample.model, &[]),
            Sender::Claude(claude) => quote(&claude.model, &[]),
        };
        if sample.safeguards.is_none() {
            return Err(problem!(NoAutoMode, "no-auto-mode", model));
        }
        let mut examination = Examination::new(&sender, &sample, on_probe);
        let diagnosis = examination.run(self.resolved.gateway.is_some()).await;
        let products = examination.products();
        let mut report = Report {
            model: Some(model),
            claude_version: Some(version),
            evidence: examination.evidence,
            ..report::report(self.gateway(), diagnosis, products)
        };
        if let Sender::Own(client) = &sender {
            let mut probes: Vec<_> = report.evidence.iter().map(|evidence| evidence.probe).collect();
            probes.dedup();
            report.curl = probes
                .into_iter()
                .map(|probe| curl::command(client, &self.resolved, &sample, probe))
                .collect();
            report.notes.extend(client.extra_headers.failure());
        }
        report.notes.extend(caveat);
        Ok(report)
    }
}

fn is_for_any_route(variable: &str) -> bool {
    !variable.starts_with("ANTHROPIC_") && !variable.starts_with("CLAUDE_CODE_USE_")
}

/// Returns how Claude Code asks for server checks, its version, and a note if a recording had to stand in for it.
async fn take_sample(
    users: &Settings,
    route: &Resolved,
    model: Option<&str>,
) -> (Sample, String, Option<Text>) {
    let live = async {
        let claude = users.claude().await?;
        Ok((sample(&claude.path, route, model).await?, claude.version.to_string(), None))
    };
    live.await.unwrap_or_else(|Problem { message: cause, .. }| {
        let note = text!("doctor-probes-follow-request-recorded", recorded_version = RECORDED_VERSION, cause);
        (recorded(route, model), RECORDED_VERSION.to_owned(), Some(note))
    })
}
