//! The config as the settings page shows it.

use std::path::PathBuf;

use jiff::Timestamp;
use serde::Serialize;
use ts_rs::TS;

use super::config::Variables;
use super::consent::holds_until;
use super::{Language, Notifications, ProfileForm, Settings, Theme, Variable, host_and_port};
use crate::{Problem, Result};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SettingsView {
    path: String,
    env: Vec<Variable>,
    profiles: Vec<ProfileView>,
    /// Only those that still hold.
    acknowledgements: Vec<Acknowledgement>,
    gateways_not_to_ask: Vec<String>,
    trusted_folders: Vec<PathBuf>,
    claude_path: Option<PathBuf>,
    language: Language,
    theme: Theme,
    notifications: Notifications,
}

#[derive(Serialize, TS)]
struct ProfileView {
    form: ProfileForm,
    /// The base URL's `host:port`.
    host: Option<String>,
    env: Vec<Variable>,
    /// Why no session can start with it.
    problem: Option<Problem>,
}

#[derive(Serialize, TS)]
struct Acknowledgement {
    gateway: String,
    until: Timestamp,
}

impl Settings {
    pub fn view(&self, now: Timestamp) -> Result<SettingsView> {
        let config = self.config()?;
        let list = |env: &Variables| env.iter().map(|(name, value)| self.variable(name, value)).collect();
        let profiles = config.profiles.iter().map(|(name, profile)| ProfileView {
            form: self.profile_form(name, profile),
            host: profile.base_url.as_deref().and_then(host_and_port),
            env: list(&profile.env),
            problem: profile.check(name).err(),
        });
        let acknowledgements = config.acknowledgements.iter().filter_map(|(gateway, given)| {
            Some(Acknowledgement { gateway: gateway.clone(), until: holds_until(*given, now)? })
        });
        Ok(SettingsView {
            path: self.config_path().to_string_lossy().into_owned(),
            env: list(&config.env),
            profiles: profiles.collect(),
            acknowledgements: acknowledgements.collect(),
            gateways_not_to_ask: config.gateways_not_to_ask.clone(),
            trusted_folders: config.trusted_folders.clone(),
            claude_path: config.claude_path.clone(),
            language: config.language,
            theme: config.theme,
            notifications: config.notifications,
        })
    }
}
