//! The config as the settings page shows it.

use holdpoint_protocol::Result;
use holdpoint_protocol::settings::{Acknowledgement, ProfileView, SettingsView};
use jiff::Timestamp;

use super::consent::holds_until;
use super::value::Variables;
use super::{Settings, host_and_port};

impl Settings {
    pub fn view(&self, now: Timestamp) -> Result<SettingsView> {
        let config = self.config()?;
        let list = |env: &Variables| env.iter().map(|(name, value)| self.variable(name, value)).collect();
        let profiles = config.profiles.iter().map(|(name, profile)| ProfileView {
            form: self.profile_form(name, profile),
            host: profile.base_url.as_deref().and_then(host_and_port),
            env: list(&profile.env),
            problem: profile.check(name).err(),
            takes_credential: self.takes_credential(name),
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
            sandbox_gateways: config.sandbox_gateways.clone(),
            sandbox_folders: config.sandbox_folders.clone(),
            trusted_folders: config.trusted_folders.clone(),
            claude_path: config.claude_path.clone(),
            language: config.language,
            theme: config.theme,
            notifications: config.notifications,
            keep_running: config.keep_running,
            steps: config.steps,
            titles: config.titles,
            editor: config.editor.clone(),
        })
    }
}
