//! The shell commands of `.holdpoint.json`, and of Conductor's `conductor.json`.

use std::path::Path;

use holdpoint_protocol::Result;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use super::{Checkout, DeclaredCommand};
use crate::lenient::or_default;

pub const SETUP_FILE: &str = ".holdpoint.json";
const CONDUCTOR_FILE: &str = "conductor.json";

#[derive(Debug, Default)]
pub struct Scripts {
    pub setup: Option<Script>,
    pub teardown: Option<Script>,
}

#[derive(Clone, Debug)]
pub struct Script {
    pub line: String,
    pub declared: DeclaredCommand,
}

/// A misspelt key is refused, because the worktree would otherwise lack its set-up with no word of it.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object with \"setup\" or \"teardown\"")]
struct SetupFile {
    setup: Option<String>,
    teardown: Option<String>,
    #[serde(rename = "$schema")]
    _schema: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object with \"scripts\"")]
struct ConductorFile {
    #[serde(deserialize_with = "or_default")]
    scripts: ConductorScripts,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object with \"setup\", \"run\" or \"archive\"")]
struct ConductorScripts {
    setup: Option<String>,
    run: Option<String>,
    archive: Option<String>,
}

impl Script {
    fn new(file: &Path, key: &str, line: Option<String>) -> Option<Self> {
        let line = line.filter(|line| !line.trim().is_empty())?;
        Some(Self { declared: DeclaredCommand::new(file, key, line.clone(), &json!([key, line])), line })
    }
}

impl DeclaredCommand {
    /// Such a command expects Conductor's variables.
    pub fn is_for_conductor(&self) -> bool {
        self.file.ends_with(CONDUCTOR_FILE)
    }
}

impl Checkout {
    /// Returns none if the repository has neither file.
    pub fn scripts(&self) -> Result<Option<Scripts>> {
        if let Some((file, SetupFile { setup, teardown, .. })) = self.read(SETUP_FILE.as_ref())? {
            return Ok(Some(Scripts {
                setup: Script::new(&file, "setup", setup),
                teardown: Script::new(&file, "teardown", teardown),
            }));
        }
        Ok(self.read(CONDUCTOR_FILE.as_ref())?.map(|(file, ConductorFile { scripts })| Scripts {
            setup: Script::new(&file, "setup", scripts.setup),
            teardown: Script::new(&file, "archive", scripts.archive),
        }))
    }

    pub(super) fn conductor_run_script(&self) -> Result<Option<Script>> {
        let found = self.read(CONDUCTOR_FILE.as_ref())?;
        Ok(found.and_then(|(file, ConductorFile { scripts })| Script::new(&file, "run", scripts.run)))
    }
}
