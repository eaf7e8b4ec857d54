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
mod folder_profile;
mod folder_settings;
mod home;
mod identity;
mod layers;
mod lenient;
mod limits;
mod login_shell;
mod managed;
mod managed_rules;
mod masking;
mod paste;
mod platform;
mod profile;
mod profile_edit;
mod profile_form;
mod providers;
mod quoted_credentials;
mod repository;
mod repository_commands;
mod requests;
mod resolve;
mod resolved;
mod route;
mod run_flags;
mod sandbox;
mod secrets;
mod session_route;
mod sharing;
mod shell;
mod source;
mod spelling;
mod ssh_agent;
#[cfg(test)]
mod tests;
mod trust;
mod value;
mod vault;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

pub use claude::locate::{self, Claude};
pub use claude::{Account, Invocation, Launcher};
pub use claude_files::{merge as merge_settings, policy_dir};
pub use collector::Collector;
pub use config::Config;
pub use env::Env;
pub use file::{Guard, replace as replace_file};
use holdpoint_protocol::{Problem, Result, problem};
pub use home::Home;
pub use identity::Identity;
pub use limits::{DIRECT, DailyCheckLimit};
pub use masking::{hide, hide_token_shapes};
pub use paste::{parse_variables, pasted_settings};
pub use profile::Profile;
pub use quoted_credentials::hide_quoted_credentials;
pub use repository::main_checkout;
pub use repository_commands::{
    Checkout, DeclaredCommand, Program, SETUP_FILE, Script, Scripts, ServerConfig,
};
pub use resolved::{BETAS_SWITCH, Confinement, ConfirmedRoute, Resolved, SERVER_SWITCH, is_server_switch};
pub use route::host_and_port;
pub use run_flags::RunFlags;
use serde_json::Value;
pub use ssh_agent::AgentLink;
pub use trust::TrustQuestion;
pub use value::Stored;

/// One home's settings, as one shell and one run's flags see them. Clones share everything.
#[derive(Clone)]
pub struct Settings(Arc<Shared>, Arc<RunFlags>, shell::Shell);

struct Shared {
    home: Home,
    file: file::ConfigFile,
    managed: managed::ManagedFile,
    secrets: secrets::Secrets,
    policy_dir: PathBuf,
    /// This is set for a scratch home. It comes with the user's real settings, which find Claude Code for it.
    confinement: Option<(Confinement, Settings)>,
    agent_link: std::sync::OnceLock<AgentLink>,
}

impl Settings {
    pub fn open(home: Home, shell: Env) -> Self {
        Self::with_policy_dir(home, shell, claude_files::policy_dir())
    }

    /// This is for tests, which cannot write where Claude Code looks for managed policy.
    pub fn with_policy_dir(home: Home, shell: Env, policy_dir: PathBuf) -> Self {
        Self::new(home, shell, policy_dir, None)
    }

    pub fn confined(&self, home: Home, shell: Env, confinement: Confinement) -> Self {
        Self::new(home, shell, claude_files::policy_dir(), Some((confinement, self.clone())))
    }

    pub fn confinement(&self) -> Option<Confinement> {
        self.0.confinement.as_ref().map(|(confinement, _)| *confinement)
    }

    fn new(home: Home, shell: Env, policy_dir: PathBuf, confinement: Option<(Confinement, Self)>) -> Self {
        let role = file::Role::User { marker: home.data_dir.join("config.used") };
        let shared = Shared {
            file: file::ConfigFile::new(home.config_dir.join("config.json"), shell.home_dir(), role),
            managed: managed::ManagedFile::new(&shell),
            home,
            secrets: secrets::Secrets::default(),
            policy_dir,
            confinement,
            agent_link: Default::default(),
        };
        Self(Arc::new(shared), Arc::default(), shell::Shell::new(shell))
    }

    pub fn home(&self) -> &Home {
        &self.0.home
    }

    /// Returns the same home as the flags of one run see it.
    pub fn with(&self, run_flags: RunFlags) -> Self {
        Self(self.0.clone(), Arc::new(run_flags), self.2.clone())
    }

    /// Returns the same home as another shell sees it.
    pub fn with_shell(&self, variables: Env) -> Self {
        Self(self.0.clone(), self.1.clone(), shell::Shell::new(variables))
    }

    /// The shell's variables as far as they are known now.
    pub fn shell(&self) -> Env {
        self.2.variables()
    }

    /// Adds the login shell's variables in the background, because a desktop launcher passes none.
    pub fn take_login_shell(&self) {
        self.2.replace(self.2.given());
    }

    /// Starts again from these variables, with the login shell's added. Every clone follows.
    pub fn replace_shell(&self, variables: Env) {
        if variables != self.2.given() {
            self.2.replace(variables);
        }
    }

    /// A copy that keeps the present shell when that is replaced.
    pub fn with_present_shell(&self) -> Self {
        Self(self.0.clone(), self.1.clone(), self.2.detached())
    }

    /// Fails if this shell has another value for one of the variables.
    pub async fn check_variables(&self, variables: &Env) -> Result<()> {
        let shell = self.complete_shell().await;
        let others = variables.iter().filter(|(name, value)| shell.get(name) != Some(value));
        let names = Vec::from_iter(others.map(|(name, _)| name)).join(", ");
        if names.is_empty() { Ok(()) } else { Err(problem!(OtherVariables, "other-variables", names)) }
    }

    pub fn login_shell_problem(&self) -> Option<Problem> {
        self.2.problem()
    }

    /// The shell's variables, once the login shell has answered or timed out.
    pub async fn complete_shell(&self) -> Env {
        self.with_agent_link(self.2.complete().await)
    }

    /// Only the service calls this, because only its processes outlive the connection that started them.
    pub fn use_agent_link(&self, link: AgentLink) {
        let _ = self.0.agent_link.set(link);
    }

    fn with_agent_link(&self, mut shell: Env) -> Env {
        if let Some(link) = self.0.agent_link.get() {
            link.apply_to(&mut shell);
        }
        shell
    }

    /// Returns the variables of the shell and of `env`, for a request that belongs to no session. Secrets are left out.
    pub async fn own_variables(&self) -> Env {
        let (mut variables, config) = (self.complete_shell().await, self.config().unwrap_or_default());
        variables.extend(config.env.iter().filter_map(|(name, value)| Some((name.as_str(), value.plain()?))));
        variables
    }

    /// Where Claude Code keeps its settings and transcripts, for a session without a profile.
    pub fn claude_config_dir(&self) -> PathBuf {
        self.claude_dirs(&self.shell(), &self.config().unwrap_or_default(), None).config
    }

    /// Returns that folder for a session with this profile, which may name a folder of its own.
    pub fn claude_config_dir_with(&self, profile: Option<&str>) -> Result<PathBuf> {
        let config = self.config()?;
        let profile = self.profile_or_default(profile)?.and_then(|name| config.profiles.get(&name));
        Ok(self.claude_dirs(&self.shell(), &config, profile).config)
    }

    fn claude_dirs(
        &self,
        shell: &Env,
        config: &Config,
        profile: Option<&Profile>,
    ) -> claude_files::ClaudeDirs {
        claude_files::ClaudeDirs::of(shell, config, profile, &self.0.home.data_dir)
    }

    pub fn config_path(&self) -> &std::path::Path {
        self.0.file.path()
    }

    /// What the user's file says now, under the admin's.
    pub fn config(&self) -> Result<Arc<Config>> {
        self.0.managed.over(self.0.file.read(), self.confinement().is_some())
    }

    /// Returns each file as it could last be read, for work that is under way while a file is broken.
    pub fn last_readable_config(&self) -> Arc<Config> {
        let user = self.0.file.read().ok().or_else(|| self.0.file.last_readable()).unwrap_or_default();
        self.0.managed.last_readable_over(user, self.confinement().is_some())
    }

    /// What the admin's file says, also while the user's is broken.
    pub fn managed(&self) -> Result<Arc<Config>> {
        self.0.managed.read()
    }

    /// The profile that applies, given the user's choice.
    fn profile_or_default(&self, chosen: Option<&str>) -> Result<Option<String>> {
        let config = self.config()?;
        Ok(chosen.map(str::to_owned).or_else(|| config.managed.as_ref()?.default_profile.clone()))
    }

    fn takes_credential(&self, profile: &str) -> bool {
        self.managed().is_ok_and(|admin| admin.profiles.get(profile).is_some_and(|it| !it.has_credential()))
    }

    fn check_unlocked(&self, key: &[&str]) -> Result<()> {
        let config = self.config()?;
        match config.managed.as_ref().filter(|_| config.is_locked(key)) {
            Some(managed) => Err(problem!(SettingLocked, "setting-locked", path = &managed.path)),
            None => Ok(()),
        }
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
        let real = self.unconfined();
        let shell = real.complete_shell().await;
        let config = real.config()?;
        locate::locate(config.claude_path.as_deref(), &shell, &real.0.home.data_dir).await
    }

    /// Takes the version that a running process has reported, and fails if that is too old.
    pub fn correct_version(&self, claude: &Claude) -> Result<()> {
        claude.record_version(&self.unconfined().0.home.data_dir)
    }

    fn unconfined(&self) -> &Self {
        self.0.confinement.as_ref().map_or(self, |(_, real)| real)
    }
}
