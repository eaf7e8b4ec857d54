//! Finds out what a gateway does to server checks, by comparing a few small requests.

mod curl;
mod diagnosis;
mod examination;
mod finding;
mod probe;
mod products;
mod report;
mod restore;
mod seen;

use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

pub use examination::Evidence;
pub use finding::{Finding, Hop};
pub use probe::Probe;
pub use products::Product;
pub use report::{Report, SessionsSaw};
pub(crate) use restore::can_move_back;
pub use restore::{Leftovers, Offer, Remedy};

use super::Client;
use super::quote::quote;
use crate::agent::sample::{RECORDED_VERSION, Sample, recorded, sample};
use crate::protocol::{Origin, Session};
use crate::settings::{Resolved, Settings};
use crate::{Problem, Result, Text, problem, text};
use examination::Examination;

const MAX_REQUESTS: usize = 4;

/// A request is going out.
#[derive(Clone, Debug, Serialize, TS)]
pub struct DoctorProgress {
    /// Chosen by the caller, to tell its check from others.
    pub run: String,
    pub probe: Probe,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Checkup {
    pub report: Report,
    /// The report for the gateway's admin.
    pub markdown: Text,
    /// Empty unless the gateway is eligible.
    pub leftovers: Leftovers,
}

/// The route to check, as a session in this folder would take it.
pub(crate) struct Patient {
    pub settings: Settings,
    pub resolved: Resolved,
    pub folder: PathBuf,
    pub profile: Option<String>,
    /// None leaves it to the settings.
    pub model: Option<String>,
    /// The session, if it is a rehearsal. Its route is its own.
    pub rehearsal: Option<String>,
}

impl Patient {
    pub fn gateway(&self) -> String {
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
            summary: text!("This route could not be checked", "Dieser Weg ließ sich nicht prüfen"),
            ..Report::new(self.gateway(), Finding::Inconclusive.with(obstacle.message), Vec::new())
        })
    }

    async fn probe(&self, users: &Settings, on_probe: &(dyn Fn(Probe) + Sync)) -> Result<Report> {
        let client = self.client()?;
        let (sample, version, caveat) = match self.ask_claude(users).await {
            Ok((sample, version)) => (sample, version, None),
            Err(Problem { message: Text { en, de }, .. }) => (
                recorded(&self.resolved, self.model.as_deref()),
                RECORDED_VERSION.to_owned(),
                Some(text!(
                    "The probes follow a request recorded from Claude Code {RECORDED_VERSION}. {en}",
                    "Die Testanfragen folgen einer aufgezeichneten Anfrage von Claude Code {RECORDED_VERSION}. {de}"
                )),
            ),
        };
        let model = quote(&sample.model, &[]);
        if sample.safeguards.is_none() {
            return Err(problem!(
                "no_auto_mode",
                "Claude Code asks for no server checks with {model}: the model has no auto mode, or a policy turns it off. Choose another model, then check again.",
                "Mit {model} fordert Claude Code keine Serverprüfungen an: Das Modell hat keinen Auto-Modus, oder eine Richtlinie schaltet ihn ab. Wähle ein anderes Modell und prüfe erneut."
            ));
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
            ..Report::new(self.gateway(), diagnosis, products)
        };
        report.notes.extend(client.extra_headers.failure().into_iter().chain(caveat));
        Ok(report)
    }

    async fn ask_claude(&self, users: &Settings) -> Result<(Sample, String)> {
        let claude = users.claude().await?;
        Ok((sample(&claude.path, &self.resolved, self.model.as_deref()).await?, claude.version.to_string()))
    }
}
