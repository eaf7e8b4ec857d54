//! Works out what Claude Code's sandbox must keep from a session's commands.
//!
//! The settings that it returns only add to the user's and the admin's own.

mod allow_rules;
mod caches;
mod commits;
mod credentials;
mod platform;
mod protected;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use caches::Caches;
pub use commits::plain_commit;
use holdpoint_protocol::{Result, problem};
use holdpoint_settings::{Account, Home, Resolved};
use holdpoint_workspace::{Exposure, GitRunner};
pub use platform::missing_parts;
use serde_json::{Value, json};

/// Where a session works, and with which settings.
pub struct Place {
    pub folder: PathBuf,
    pub added_folders: Vec<PathBuf>,
    pub caches: Caches,
    pub home: Home,
    pub claude: PathBuf,
    pub route: Resolved,
    pub account: Account,
    /// The user has allowed these for the folder.
    pub hosts: Vec<String>,
}

#[derive(Default)]
pub struct Walls {
    /// The value of `sandbox` in Claude Code's settings.
    pub settings: Value,
    /// What runs outside the sandbox, or decides what does.
    protected: BTreeSet<PathBuf>,
}

/// What a plain `git add` or `git commit` could run outside the sandbox, besides git.
#[derive(Debug, PartialEq)]
pub enum CommitRisk {
    None,
    /// A hook can run any file of the folder.
    Hooks,
    /// A sandboxed command may have written this repository's settings.
    Repository(PathBuf),
}

impl Place {
    /// Fails with what to do about it if no sandbox can start or hold here.
    pub async fn walls(&self) -> Result<Walls> {
        platform::check_start(self).await?;
        let folders = self.folders();
        let private = [
            self.user_home(),
            self.claude_config(),
            self.home.config_dir.clone(),
            self.home.data_dir.clone(),
        ];
        let is_too_wide = |folder: &&PathBuf| private.iter().any(|path| real(path).starts_with(folder));
        if let Some(folder) = folders.iter().find(is_too_wide) {
            return Err(problem!(SandboxUnavailable, "sandbox-folder-too-wide", folder = folder.display()));
        }
        let protected = protected::paths(self, &folders).await?;
        let opened_by_rules = allow_rules::opened_paths(self, &folders)?;
        let read_only =
            Vec::from_iter(protected.iter().chain(&opened_by_rules).map(|path| path.to_string_lossy()));
        let hidden = credentials::files(self);
        let variables = self.route.credential_variables().into_iter();

        let own = &self.account.settings["sandbox"];
        let hosts = if own["network"]["strictAllowlist"] == true { &[][..] } else { &self.hosts[..] };
        let settings = json!({
            "enabled": true,
            "failIfUnavailable": true,
            "autoAllowBashIfSandboxed": own["autoAllowBashIfSandboxed"] != false,
            "allowNestedUserNamespaces": false,
            "filesystem": {
                "disabled": false,
                "allowWrite": [self.caches.writable().to_string_lossy()],
                "denyWrite": read_only,
                "denyRead": Vec::from_iter(hidden.iter().map(|path| path.to_string_lossy())),
            },
            // Through Holdpoint's socket a command could answer its own questions.
            "network": {"allowedDomains": hosts, "allowAllUnixSockets": false},
            "credentials": {"envVars": Vec::from_iter(variables.map(|name| json!({"name": name, "mode": "deny"})))},
        });
        let protected = protected.into_iter().chain([self.caches.script()]).collect();
        Ok(Walls { settings, protected })
    }

    pub async fn commit_risk(&self, cwd: &Path) -> Result<CommitRisk> {
        let git = self.git();
        let Some(exposure) = Exposure::of(&git, &self.folder).await? else {
            return Ok(CommitRisk::Repository(cwd.to_owned()));
        };
        Ok(match exposure.foreign_repository(&git, cwd).await? {
            Some(repository) => CommitRisk::Repository(repository),
            None if exposure.hooks().is_empty() => CommitRisk::None,
            None => CommitRisk::Hooks,
        })
    }

    /// The folders in which commands may write.
    fn folders(&self) -> Vec<PathBuf> {
        let of_settings = strings(&self.account.settings["permissions"]["additionalDirectories"]);
        let of_settings = of_settings.into_iter().map(|folder| self.resolve(folder, &self.folder));
        let named = [&self.folder].into_iter().chain(&self.added_folders).cloned();
        named.chain(of_settings).map(|folder| real(&folder)).filter(|folder| folder.is_dir()).collect()
    }

    fn git(&self) -> GitRunner {
        GitRunner { shell: self.route.process_env.clone(), steps: Default::default() }
    }

    fn user_home(&self) -> PathBuf {
        self.route.effective.home_dir().unwrap_or_else(|| self.home.config_dir.clone())
    }

    fn claude_config(&self) -> PathBuf {
        let named = self.route.effective.filled("CLAUDE_CONFIG_DIR");
        named.map_or_else(|| self.user_home().join(".claude"), PathBuf::from)
    }

    /// Reads a path as a shell in `base` would.
    fn resolve(&self, path: &str, base: &Path) -> PathBuf {
        match ["~", "$HOME", "${HOME}"].iter().find_map(|home| Path::new(path).strip_prefix(home).ok()) {
            Some(rest) => self.user_home().join(rest),
            None => base.join(path),
        }
    }
}

impl Walls {
    pub fn protects(&self, file: &Path) -> bool {
        real(file).ancestors().any(|path| self.protected.contains(path))
    }
}

/// The path with no link in the part of it that exists.
fn real(path: &Path) -> PathBuf {
    let resolved = path.ancestors().find_map(|start| {
        let rest = path.strip_prefix(start).ok()?;
        Some(dunce::canonicalize(start).ok()?.components().chain(rest.components()).collect())
    });
    resolved.unwrap_or_else(|| path.to_owned())
}

/// Every text in a JSON value, at any depth.
fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(fields) => fields.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

/// The words of a shell command, also those inside a quoted one.
fn words(command: &str) -> Vec<String> {
    let quoted = shlex::split(command).unwrap_or_default();
    let bare = command.replace(['"', '\''], "");
    let bare = bare.split(|letter: char| letter.is_whitespace() || ";&|()<>!=".contains(letter));
    quoted.into_iter().chain(bare.map(str::to_owned)).filter(|word| !word.is_empty()).collect()
}

/// The text of a small file. A pipe, which would never end, has none.
fn read_text(file: &Path) -> Option<String> {
    std::fs::metadata(file).ok().filter(|file| file.is_file() && file.len() <= 4 << 20)?;
    Some(String::from_utf8_lossy(&std::fs::read(file).ok()?).into_owned())
}
