//! The doctor against the scripted API, with the real Claude Code as the source of its probes.

mod clouds;
mod findings;
mod restore;
mod routes;

use holdpoint_core::Hub;
use holdpoint_protocol::Event;
use holdpoint_protocol::doctor::{DoctorResult, DoctorTarget, Report};
use holdpoint_rehearsal::{Behaviour, ScriptedApi};
use holdpoint_settings::{Env, Home};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::sync::mpsc::UnboundedReceiver;

const KEY: &str = "sk-made-up-0123456789";

struct Clinic {
    api: ScriptedApi,
    hub: Hub,
    events: UnboundedReceiver<Event>,
    home: TempDir,
    target: DoctorTarget,
}

impl Clinic {
    async fn open(behaviour: Behaviour) -> Self {
        let (api, home) = (ScriptedApi::start(behaviour).await.unwrap(), TempDir::new().unwrap());
        let (path, url) = (home.path().to_str().unwrap(), api.url());
        let shell = [
            ("HOME", path),
            ("PATH", "/usr/bin:/bin"),
            ("ANTHROPIC_BASE_URL", &url),
            ("ANTHROPIC_API_KEY", KEY),
        ];
        let (hub, events) =
            Hub::open(Home::at(home.path().join("holdpoint")), Env::from_iter(shell)).unwrap();
        let clinic = Self { api, hub, events, home, target: DoctorTarget::default() };
        clinic.configure(&["claudePath"], json!(crate::support::pinned(crate::support::NEW)));
        clinic
    }

    fn configure(&self, key: &[&str], value: Value) {
        self.hub.settings.set(key, Some(value)).unwrap();
    }

    fn set_env(&self, name: &str, value: &str) {
        self.configure(&["env", name], json!(value));
    }

    fn use_profile(&mut self, profile: Value) {
        self.configure(&["profiles", "work"], profile);
        self.target.profile = Some("work".to_owned());
    }

    async fn checkup(&self) -> DoctorResult {
        let checkup = self.hub.doctor.check_gateway(self.target.clone(), "run".to_owned()).await.unwrap();
        assert!(checkup.report.evidence.len() <= 4);
        assert!(!json!(checkup).to_string().contains(KEY));
        checkup
    }

    async fn check(&self) -> Report {
        self.checkup().await.report
    }
}
