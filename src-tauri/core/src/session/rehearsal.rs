//! A session against the embedded scripted API, with a home and a config of its own.

use std::io;
use std::path::{Path, PathBuf};

use holdpoint_rehearsal::{Fault, ScriptedApi};

use crate::settings::{Env, Home, Settings};
use crate::{Problem, Result, problem};

/// What Claude Code needs of the user's environment to run at all. No credential or proxy is among them.
const INHERITED: [&str; 8] = ["PATH", "LANG", "LC_ALL", "TMPDIR", "SystemRoot", "ComSpec", "TEMP", "TMP"];
const README: &str = "A scratch folder for a Holdpoint rehearsal. It is deleted with its session.\n";

pub(crate) struct Rehearsal {
    pub settings: Settings,
    _api: ScriptedApi,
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
        let settings = Settings::open(Home::at(root.join("holdpoint")), env);
        settings.trust(&folder)?;
        Ok(Self { settings, _api: api })
    }
}

fn failed(error: io::Error) -> Problem {
    problem!(
        "rehearsal_failed",
        "The rehearsal could not be set up ({error}). Check that Holdpoint's data folder is writable and the disk has room.",
        "Die Probe ließ sich nicht einrichten ({error}). Prüfe, ob Holdpoints Datenordner beschreibbar und genug Platz frei ist."
    )
}
