//! A session against the embedded scripted API, with a home and a config of its own.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use holdpoint_protocol::{Problem, Result, Session, SessionId, problem};
use holdpoint_rehearsal::{Fault, ScriptedApi};
use holdpoint_settings::{Confinement, Env, Home, Settings};

use super::Hub;
use crate::session::folder::existing_folder;

/// What Claude Code needs of the user's environment to run at all. No credential or proxy is among them.
const INHERITED: [&str; 8] = ["PATH", "LANG", "LC_ALL", "TMPDIR", "SystemRoot", "ComSpec", "TEMP", "TMP"];
const README: &str = "A scratch folder for a Holdpoint rehearsal. It is deleted with its session.\n";

super::calls::calls! {
    new_rehearsal(fault: Fault) -> Session;
}

pub(super) type Rehearsals = tokio::sync::Mutex<HashMap<SessionId, Rehearsal>>;

pub(super) struct Rehearsal {
    settings: Settings,
    api: ScriptedApi,
}

impl Hub {
    pub async fn new_rehearsal(&self, fault: Fault) -> Result<Session> {
        let mut session = Session { rehearsal: Some(fault), ..Session::new(PathBuf::new()) };
        self.settings_for(&session).await?;
        session.folder =
            existing_folder(&Rehearsal::folder(&Rehearsal::root(self.settings.home(), &session.id)))?;
        self.begin(session).await
    }

    /// A rehearsal has settings of its own, so that it touches none of the user's. Its session sees one more gateway.
    pub async fn settings_for(&self, session: &Session) -> Result<Settings> {
        let Some(fault) = session.rehearsal else { return Ok(self.settings.clone()) };
        let mut running = self.rehearsals.lock().await;
        if let Some(rehearsal) = running.get(&session.id) {
            return Ok(rehearsal.settings.clone());
        }
        let rehearsal = Rehearsal::start(&self.settings, &session.id, fault).await?;
        if session.server.gateway.is_some() {
            // It takes another port each time, and is the same gateway all the same.
            let gateway = Some(rehearsal.api.gateway());
            self.store.update_session(&session.id, |session| session.server.gateway = gateway)?;
        }
        Ok(running.entry(session.id.clone()).or_insert(rehearsal).settings.clone())
    }
}

impl Rehearsal {
    /// Everything that the session touches lies under this folder.
    pub fn root(home: &Home, session: &str) -> PathBuf {
        home.data_dir.join("rehearsals").join(session)
    }

    pub fn folder(root: &Path) -> PathBuf {
        root.join("rehearsal")
    }

    pub async fn start(real: &Settings, session: &str, fault: Fault) -> Result<Self> {
        let root = Self::root(real.home(), session);
        let (folder, user_home) = (Self::folder(&root), root.join("home"));
        Home::create_dir(&user_home).and_then(|()| Home::create_dir(&folder)).map_err(failed)?;
        std::fs::write(folder.join("README.txt"), README).map_err(failed)?;
        let api = ScriptedApi::start(fault).await.map_err(failed)?;
        api.keep_requests(0);

        let shell = real.complete_shell().await;
        let mut env: Env = shell.iter().filter(|(name, _)| INHERITED.contains(name)).collect();
        for name in ["HOME", "USERPROFILE"] {
            env.insert(name, user_home.to_string_lossy());
        }
        env.insert("ANTHROPIC_BASE_URL", api.url());
        env.insert("ANTHROPIC_API_KEY", "made-up-rehearsal-key");
        env.insert("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1");
        let settings = Settings::confined(
            Home::at(root.join("holdpoint")),
            env,
            Confinement { plays_direct: fault == Fault::NotRolledOut },
        );
        settings.trust(&folder)?;
        Ok(Self { settings, api })
    }
}

fn failed(error: io::Error) -> Problem {
    problem!(RehearsalFailed, "rehearsal-failed", error)
}
