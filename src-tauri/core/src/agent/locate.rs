//! Finds the user's own Claude Code and its version.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use semver::Version;
use serde::{Deserialize, Serialize};

use crate::settings::{Env, replace_file};
use crate::{Problem, Result, problem};

/// The oldest version that the gate is tested with. An older one might run or bill past it.
pub const OLDEST: Version = Version::new(2, 1, 303);
const TIMEOUT: Duration = Duration::from_secs(30);

/// Where its installers put it, inside the home folder.
const USER_PLACES: &[&str] = &[
    ".local/bin",
    ".claude/local",
    ".npm-global/bin",
    ".bun/bin",
    ".volta/bin",
    ".local/share/pnpm",
    "AppData/Roaming/npm",
    "AppData/Local/Microsoft/WinGet/Links",
];
const SYSTEM_PLACES: &[&str] = &["/opt/homebrew/bin", "/home/linuxbrew/.linuxbrew/bin", "/usr/local/bin"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claude {
    pub path: PathBuf,
    pub version: Version,
}

pub(crate) async fn locate(configured: Option<&Path>, shell: &Env, data_dir: &Path) -> Result<Claude> {
    let path = match configured {
        Some(path) => check_configured(path, shell)?,
        None => search(Path::new("claude"), shell).ok_or_else(|| {
            problem!(
                "claude_missing",
                "Claude Code was not found on the PATH or where its installers put it. Install it (npm install -g @anthropic-ai/claude-code), or give its path in the settings (claudePath).",
                "Claude Code wurde weder im PATH noch an den üblichen Orten gefunden. Installiere es (npm install -g @anthropic-ai/claude-code) oder gib seinen Pfad in den Einstellungen an (claudePath)."
            )
        })?,
    };
    let (cache, identity) = (data_dir.join("claude-version.json"), Identity::of(&path));
    if let Some(version) = remembered(&cache, identity.as_ref()).filter(|version| *version >= OLDEST) {
        return Ok(Claude { path, version });
    }
    let version = ask_version(&path, shell).await?;
    if version < OLDEST {
        let path = path.display();
        return Err(problem!(
            "claude_too_old",
            "Claude Code {version} at {path} is too old: Holdpoint needs {OLDEST} or later. Run “claude update”.",
            "Claude Code {version} unter {path} ist zu alt: Holdpoint braucht {OLDEST} oder neuer. Führe „claude update“ aus."
        ));
    }
    if let Some(Ok(entry)) = identity.map(|identity| serde_json::to_vec(&(identity, version.to_string()))) {
        // Without the cache the next start only asks again.
        let _ = replace_file(&cache, &entry);
    }
    Ok(Claude { path, version })
}

fn search(name: &Path, shell: &Env) -> Option<PathBuf> {
    let mut folders: Vec<_> = std::env::split_paths(shell.get("PATH").unwrap_or_default()).collect();
    if let Some(home) = shell.home_dir() {
        folders.extend(USER_PLACES.iter().map(|place| home.join(place)));
        folders.extend(SYSTEM_PLACES.iter().map(PathBuf::from));
    }
    // A relative entry would find a program in whichever folder is open, trusted or not.
    folders
        .iter()
        .filter(|folder| folder.is_absolute())
        .find_map(|folder| which::which(folder.join(name)).ok())
}

fn check_configured(configured: &Path, shell: &Env) -> Result<PathBuf> {
    let is_name = configured.components().count() == 1 && configured.is_relative();
    let found = if is_name { search(configured, shell) } else { which::which(configured).ok() };
    let path = configured.display();
    match found {
        Some(found) if is_name || configured.is_absolute() => Ok(found),
        _ if configured.is_absolute() && configured.exists() => Err(problem!(
            "claude_not_executable",
            "{path} is not a program that you may run. Make it executable, or correct Claude Code's path in the settings (claudePath).",
            "{path} ist kein Programm, das du ausführen darfst. Mach es ausführbar oder korrigiere den Pfad zu Claude Code in den Einstellungen (claudePath)."
        )),
        _ => Err(problem!(
            "claude_missing",
            "There is no Claude Code at {path}. Give its full path in the settings (claudePath), or clear it to search the PATH.",
            "Unter {path} gibt es kein Claude Code. Gib in den Einstellungen den vollständigen Pfad an (claudePath) oder leere ihn, um im PATH zu suchen."
        )),
    }
}

/// Changes when Claude Code updates itself.
#[derive(PartialEq, Serialize, Deserialize)]
struct Identity {
    file: PathBuf,
    bytes: u64,
    modified: SystemTime,
}

impl Identity {
    fn of(path: &Path) -> Option<Self> {
        let (file, metadata) = (dunce::canonicalize(path).ok()?, path.metadata().ok()?);
        Some(Self { file, bytes: metadata.len(), modified: metadata.modified().ok()? })
    }
}

fn remembered(cache: &Path, identity: Option<&Identity>) -> Option<Version> {
    let (known, version): (Identity, String) = serde_json::from_slice(&std::fs::read(cache).ok()?).ok()?;
    version.parse().ok().filter(|_| identity == Some(&known))
}

async fn ask_version(path: &Path, shell: &Env) -> Result<Version> {
    let mut command = tokio::process::Command::new(path);
    command.arg("--version").env_clear().envs(shell.iter()).stdin(Stdio::null()).kill_on_drop(true);
    // Not in the open folder, which may not be trusted yet.
    command.current_dir(path.parent().unwrap_or(path));
    let output =
        tokio::time::timeout(TIMEOUT, command.output()).await.unwrap_or_else(|late| Err(late.into()));
    let output = output.map_err(|cause| no_version(path, &cause.to_string()))?;
    let (said, complaint) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    let line = said.lines().find(|line| line.contains("Claude Code")).unwrap_or_default();
    line.split_whitespace().find_map(|word| word.parse().ok()).ok_or_else(|| {
        let first = complaint.lines().chain(said.lines()).find(|line| !line.trim().is_empty());
        no_version(
            path,
            &first.map_or_else(|| output.status.to_string(), |line| line.chars().take(200).collect()),
        )
    })
}

fn no_version(path: &Path, cause: &str) -> Problem {
    let path = path.display();
    problem!(
        "claude_unusable",
        "{path} did not answer --version as Claude Code does ({cause}). Install Claude Code again, or correct its path in the settings (claudePath).",
        "{path} antwortet auf --version nicht wie Claude Code ({cause}). Installiere Claude Code neu oder korrigiere seinen Pfad in den Einstellungen (claudePath)."
    )
}
