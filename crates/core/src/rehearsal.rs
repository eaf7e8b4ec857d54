//! A session against the embedded scripted API, with a home and a config of its own.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use holdpoint_protocol::{Problem, Result, Session, SessionId, problem};
use holdpoint_rehearsal::{DEMO_DELETED_FILE, Fault, ScriptedApi};
use holdpoint_settings::{Confinement, Env, Home, Settings};
use holdpoint_store::Store;

use crate::data_folders;
use crate::session::folder::existing_folder;

/// What Claude Code needs of the user's environment to run at all. No credential or proxy is among them.
const INHERITED: [&str; 8] = ["PATH", "LANG", "LC_ALL", "TMPDIR", "SystemRoot", "ComSpec", "TEMP", "TMP"];
const WORK_FOLDER: &str = "rehearsal";
const README: &str = "A scratch folder for a Holdpoint rehearsal. It is deleted with its session.\n";

const DRAFT: &str = "The rehearsal deletes this file, and Rewind brings it back.\n";

/// The rehearsals whose scripted API is running.
#[derive(Clone)]
pub struct Rehearsals {
    settings: Settings,
    store: Store,
    running: Arc<tokio::sync::Mutex<HashMap<SessionId, Rehearsal>>>,
}

struct Rehearsal {
    settings: Settings,
    api: ScriptedApi,
}

impl Rehearsals {
    pub fn new(settings: Settings, store: Store) -> Self {
        Self { settings, store, running: Arc::default() }
    }

    /// Starts the scripted API if need be. To the session it is one more gateway.
    pub async fn settings_of(&self, session: &Session, fault: Fault) -> Result<Settings> {
        let mut running = self.running.lock().await;
        if let Some(rehearsal) = running.get(&session.id) {
            return Ok(rehearsal.settings.clone());
        }
        let rehearsal = Rehearsal::start(&self.settings, &session.id, fault).await?;
        if session.server.gateway.is_some() {
            // The scripted API takes another port each time, but counts as the same gateway.
            let gateway = Some(rehearsal.api.gateway());
            self.store.update_session(&session.id, |session| session.server.gateway = gateway)?;
        }
        Ok(running.entry(session.id.clone()).or_insert(rehearsal).settings.clone())
    }

    /// The scratch folder that the rehearsal works in.
    pub fn folder_of(&self, session: &str) -> Result<PathBuf> {
        existing_folder(&data_folders::rehearsal(self.settings.home(), session).join(WORK_FOLDER))
    }

    pub async fn end(&self, session: &str) {
        self.running.lock().await.remove(session);
    }
}

impl Rehearsal {
    async fn start(real: &Settings, session: &str, fault: Fault) -> Result<Self> {
        let root = data_folders::rehearsal(real.home(), session);
        let (folder, user_home) = (root.join(WORK_FOLDER), root.join("home"));
        let is_new = !folder.exists();
        Home::create_dir(&user_home).and_then(|()| Home::create_dir(&folder)).map_err(failed)?;
        if is_new {
            std::fs::write(folder.join("README.txt"), README).map_err(failed)?;
            std::fs::write(folder.join(DEMO_DELETED_FILE), DRAFT).map_err(failed)?;
        }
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
        let settings = real.confined(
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
