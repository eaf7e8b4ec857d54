//! The config file, variable layers, profiles, secrets and folder trust.

mod claude;
mod claude_files;
mod collector;
mod config;
mod confirm;
mod consent;
mod document;
mod editing;
mod editor;
mod effective;
mod env;
mod file;
mod folders;
mod given;
mod home;
mod identity;
mod layers;
mod lenient;
mod limits;
mod login_shell;
mod managed;
mod masking;
mod paste;
mod profile;
mod profile_edit;
mod profile_form;
mod providers;
mod requests;
mod resolve;
mod route;
mod secrets;
mod sharing;
mod source;
mod spelling;
#[cfg(test)]
mod tests;
mod value;
mod vault;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

pub use claude::locate::{self, Claude};
pub use claude::{Account, ask_claude};
pub use collector::Collector;
pub use config::Config;
pub use env::Env;
pub use file::{Guard, replace as replace_file};
pub use folders::main_checkout;
pub use given::Given;
use holdpoint_protocol::{Problem, Result};
pub use home::Home;
pub use identity::Identity;
pub use masking::hide;
pub use paste::parse_variables;
pub use profile::Profile;
pub use resolve::{BETAS_SWITCH, Confinement, Resolved, SERVER_SWITCH};
pub use route::host_and_port;
use serde_json::Value;
use tokio::sync::watch;
pub use value::Stored;

/// One home's settings. Clones share everything.
#[derive(Clone)]
pub struct Settings(Arc<Shared>, Arc<Given>);

struct Shared {
    home: Home,
    file: file::ConfigFile,
    managed: managed::ManagedFile,
    shell: watch::Sender<Shell>,
    secrets: secrets::Secrets,
    policy_dir: PathBuf,
    confinement: Option<Confinement>,
}

struct Shell {
    env: Env,
    /// False while the login shell is being asked.
    complete: bool,
    /// Why the login shell's variables are missing.
    problem: Option<Problem>,
}

impl Settings {
    pub fn open(home: Home, shell: Env) -> Self {
        Self::with_policy_dir(home, shell, claude_files::policy_dir())
    }

    /// For tests, which cannot write where Claude Code looks for managed policy.
    pub fn with_policy_dir(home: Home, shell: Env, policy_dir: PathBuf) -> Self {
        Self::new(home, shell, policy_dir, None)
    }

    pub fn confined(home: Home, shell: Env, confinement: Confinement) -> Self {
        Self::new(home, shell, claude_files::policy_dir(), Some(confinement))
    }

    pub fn confinement(&self) -> Option<Confinement> {
        self.0.confinement
    }

    fn new(home: Home, shell: Env, policy_dir: PathBuf, confinement: Option<Confinement>) -> Self {
        let shared = Shared {
            file: file::ConfigFile::new(home.config_dir.join("config.json"), shell.home_dir()),
            managed: managed::ManagedFile::new(&shell),
            home,
            shell: watch::Sender::new(Shell { env: shell, complete: true, problem: None }),
            secrets: secrets::Secrets::default(),
            policy_dir,
            confinement,
        };
        Self(Arc::new(shared), Arc::default())
    }

    pub fn home(&self) -> &Home {
        &self.0.home
    }

    /// The shell's variables as far as they are known now.
    pub fn shell(&self) -> Env {
        self.0.shell.borrow().env.clone()
    }

    /// Adds the login shell's variables in the background, because a desktop launcher passes none.
    pub fn take_login_shell(&self) {
        self.0.shell.send_modify(|shell| shell.complete = false);
        let settings = self.clone();
        std::thread::spawn(move || {
            let (env, problem) = match login_shell::complete(&settings.shell()) {
                Ok(env) => (env, None),
                Err(problem) => (settings.shell(), Some(problem)),
            };
            settings.0.shell.send_replace(Shell { env, complete: true, problem });
        });
    }

    pub fn login_shell_problem(&self) -> Option<Problem> {
        self.0.shell.borrow().problem.clone()
    }

    /// The shell's variables, once the login shell has answered or timed out.
    pub async fn complete_shell(&self) -> Env {
        // The sender is in `self`, so the wait cannot fail.
        let _ = self.0.shell.subscribe().wait_for(|shell| shell.complete).await;
        self.shell()
    }

    /// Those of the shell and of `env`, for a request that belongs to no session. Secrets are left out.
    pub async fn own_variables(&self) -> Env {
        let (mut variables, config) = (self.complete_shell().await, self.config().unwrap_or_default());
        variables.extend(config.env.iter().filter_map(|(name, value)| Some((name.as_str(), value.plain()?))));
        variables
    }

    /// Where Claude Code keeps its settings and transcripts, for a session without a profile.
    pub fn claude_config_dir(&self) -> PathBuf {
        self.claude_dirs(&self.shell(), &self.config().unwrap_or_default(), None).config
    }

    pub fn config_path(&self) -> &std::path::Path {
        self.0.file.path()
    }

    /// What the user's file says now, under the admin's.
    pub fn config(&self) -> Result<Arc<Config>> {
        self.0.managed.over(self.0.file.read(), self.confinement().is_some())
    }

    /// Sets or removes one key of the file, and leaves the rest as it was written.
    pub fn set(&self, key: &[&str], value: Option<Value>) -> Result<()> {
        self.check_unlocked(key)?;
        self.0.file.edit(|document, _| {
            document.set(key, value);
            Ok(())
        })
    }

    /// Calls `on_change`, on another thread, whenever the file's content has changed.
    pub fn watch(&self, on_change: impl Fn() + Send + 'static) -> Result<Guard> {
        self.0.file.watch(on_change)
    }

    /// The user's own Claude Code.
    pub async fn claude(&self) -> Result<Claude> {
        let shell = self.complete_shell().await;
        let config = self.config()?;
        locate::locate(config.claude_path.as_deref(), &shell, &self.0.home.data_dir).await
    }
}
