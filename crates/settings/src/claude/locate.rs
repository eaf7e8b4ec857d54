//! Finds the user's own Claude Code and its version.

use std::path::{Path, PathBuf};
use std::process::Output;
use std::time::{Duration, SystemTime};

use holdpoint_protocol::{Problem, Result, problem};
use semver::Version;
use serde::{Deserialize, Serialize};

use super::launcher::Launcher;
use crate::env::Env;
use crate::file::replace as replace_file;

/// The oldest version that the gate is tested with. An older one might run or bill an action that the gate holds.
pub const OLDEST: Version = Version::new(2, 1, 303);
const TIMEOUT: Duration = Duration::from_secs(30);
const VERSION_CACHE: &str = "claude-version.json";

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

pub async fn locate(configured: Option<&Path>, shell: &Env, data_dir: &Path) -> Result<Claude> {
    let path = match configured {
        Some(path) => check_configured(path, shell)?,
        None => {
            search(Path::new("claude"), shell).ok_or_else(|| problem!(ClaudeMissing, "claude-missing"))?
        }
    };
    if let Some(version) = remembered(data_dir, &path).filter(|version| *version >= OLDEST) {
        return Ok(Claude { path, version });
    }
    let claude = Claude { version: ask_version(&path, shell).await?, path };
    claude.record_version(data_dir).map(|()| claude)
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
        _ if configured.is_absolute() && configured.exists() => {
            Err(problem!(ClaudeNotExecutable, "claude-not-executable", path))
        }
        _ => Err(problem!(ClaudeMissing, "claude-missing-there-no-give", path)),
    }
}

/// Changes when Claude Code updates itself.
#[derive(PartialEq, Serialize, Deserialize)]
struct FileStamp {
    file: PathBuf,
    bytes: u64,
    modified: SystemTime,
}

impl FileStamp {
    fn of(path: &Path) -> Option<Self> {
        let (file, metadata) = (dunce::canonicalize(path).ok()?, path.metadata().ok()?);
        Some(Self { file, bytes: metadata.len(), modified: metadata.modified().ok()? })
    }
}

fn remembered(data_dir: &Path, path: &Path) -> Option<Version> {
    let cache = std::fs::read(data_dir.join(VERSION_CACHE)).ok()?;
    let (known, version): (FileStamp, String) = serde_json::from_slice(&cache).ok()?;
    version.parse().ok().filter(|_| FileStamp::of(path) == Some(known))
}

impl Claude {
    /// Remembers the version for the next start, and fails if it is too old.
    ///
    /// The program behind a launcher script can change unnoticed, so a session corrects this from its process.
    pub(crate) fn record_version(&self, data_dir: &Path) -> Result<()> {
        let Self { path, version } = self;
        let entry = FileStamp::of(path).map(|identity| serde_json::to_vec(&(identity, version.to_string())));
        if let Some(Ok(entry)) = entry {
            // Without the cache the next start only asks again.
            let _ = replace_file(&data_dir.join(VERSION_CACHE), &entry);
        }
        if *version < OLDEST {
            let path = path.display();
            return Err(problem!(ClaudeTooOld, "claude-too-old", version, path, oldest = OLDEST));
        }
        Ok(())
    }

    /// What `claude --help` prints.
    pub async fn help(&self, shell: &Env) -> Result<String> {
        Ok(String::from_utf8_lossy(&ask(&self.path, "--help", shell).await?.stdout).into_owned())
    }
}

async fn ask(path: &Path, flag: &str, shell: &Env) -> Result<Output> {
    let output = Launcher::offline(path, shell.clone()).args([flag]).output("", TIMEOUT).await;
    output.map_err(|cause| no_version(path, &cause.to_string()))
}

async fn ask_version(path: &Path, shell: &Env) -> Result<Version> {
    let output = ask(path, "--version", shell).await?;
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    let line = stdout.lines().find(|line| line.contains("Claude Code")).unwrap_or_default();
    line.split_whitespace().find_map(|word| word.parse().ok()).ok_or_else(|| {
        let first = stderr.lines().chain(stdout.lines()).find(|line| !line.trim().is_empty());
        no_version(
            path,
            &first.map_or_else(|| output.status.to_string(), |line| line.chars().take(200).collect()),
        )
    })
}

fn no_version(path: &Path, cause: &str) -> Problem {
    let path = path.display();
    problem!(ClaudeUnusable, "claude-unusable", path, cause)
}
