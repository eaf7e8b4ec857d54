//! The settings page's calls.

use std::path::PathBuf;

use holdpoint_protocol::Result;
use holdpoint_protocol::settings::{
    Appearance, EffectiveValues, InstalledClaude, Keep, ProfileForm, ServerChecks, SettingChange,
    SettingsView, Variable,
};
use holdpoint_settings as settings;
use jiff::Timestamp;
use serde_json::json;

use super::Hub;

super::calls::calls! {
    appearance() -> Appearance;
    folder_profile(folder: PathBuf) -> Option<String>;
    profile_names() -> Vec<String>;
    settings_view() -> SettingsView;
    installed_claude() -> InstalledClaude;
    effective_values(folder: Option<PathBuf>, profile: Option<String>) -> EffectiveValues;
    server_checks() -> ServerChecks;
    parse_variables(text: String) -> Vec<Variable>;
    is_sensitive(name: String, value: String) -> bool;
    change_setting(change: SettingChange) -> ();
    save_variables(profile: Option<String>, set: Vec<Variable>, remove: Vec<String>, keep: Keep) -> ();
    save_profile(previous: Option<String>, form: ProfileForm, keep: Keep) -> ();
    edit_profile(shown: ProfileForm, form: ProfileForm, keep: Keep) -> ();
}

impl Hub {
    /// The defaults if the config is broken, because the window has to open to say so.
    pub async fn appearance(&self) -> Result<Appearance> {
        let config = self.settings.config().unwrap_or_default();
        Ok(Appearance {
            language: config.language,
            theme: config.theme,
            notifications: config.notifications,
            steps: config.steps,
        })
    }

    pub async fn folder_profile(&self, folder: PathBuf) -> Result<Option<String>> {
        self.settings.remembered_profile(&folder)
    }

    pub async fn profile_names(&self) -> Result<Vec<String>> {
        Ok(self.settings.config()?.profiles.keys().cloned().collect())
    }

    pub async fn settings_view(&self) -> Result<SettingsView> {
        self.settings.view(Timestamp::now())
    }

    pub async fn installed_claude(&self) -> Result<InstalledClaude> {
        let claude = self.settings.claude().await?;
        Ok(InstalledClaude { path: claude.path.display().to_string(), version: claude.version.to_string() })
    }

    pub async fn effective_values(
        &self,
        folder: Option<PathBuf>,
        profile: Option<String>,
    ) -> Result<EffectiveValues> {
        self.settings.effective_values(folder.as_deref(), profile.as_deref()).await
    }

    pub async fn server_checks(&self) -> Result<ServerChecks> {
        self.settings.server_checks().await
    }

    pub async fn parse_variables(&self, text: String) -> Result<Vec<Variable>> {
        settings::parse_variables(&text)
    }

    pub async fn is_sensitive(&self, name: String, value: String) -> Result<bool> {
        Ok(holdpoint_protocol::settings::is_sensitive(name.trim(), value.trim()))
    }

    pub async fn change_setting(&self, change: SettingChange) -> Result<()> {
        let settings = &self.settings;
        self.announce(match change {
            SettingChange::Language { value } => settings.set(&["language"], Some(json!(value))),
            SettingChange::Theme { value } => settings.set(&["theme"], Some(json!(value))),
            SettingChange::Notifications { value } => settings.set(&["notifications"], Some(json!(value))),
            SettingChange::KeepRunning { value } => settings.set(&["keepRunning"], Some(json!(value))),
            SettingChange::Steps { value } => settings.set(&["steps"], Some(json!(value))),
            SettingChange::Editor { command } => settings
                .set(&["editor"], Some(command.trim()).filter(|command| !command.is_empty()).map(Into::into)),
            SettingChange::ClaudePath { path } => {
                // "Copy as path" puts quotes around it.
                let path = path.trim().trim_matches(['"', '\'']);
                settings.set(&["claudePath"], (!path.is_empty()).then(|| json!(path)))
            }
            SettingChange::ServerChecks { ask } => settings.choose_server_checks(ask).await,
            SettingChange::Revoke { gateway } => settings.revoke(&gateway),
            SettingChange::AskAgain { gateway } => settings.ask_again(&gateway),
            SettingChange::Distrust { folder } => settings.distrust(&folder),
            SettingChange::DeleteProfile { name } => settings.delete_profile(&name).await,
        })
    }

    pub async fn save_variables(
        &self,
        profile: Option<String>,
        set: Vec<Variable>,
        remove: Vec<String>,
        keep: Keep,
    ) -> Result<()> {
        self.announce(self.settings.save_variables(profile.as_deref(), &set, &remove, keep).await)
    }

    pub async fn save_profile(&self, previous: Option<String>, form: ProfileForm, keep: Keep) -> Result<()> {
        self.settings.save_profile(previous.as_deref(), &form, keep).await?;
        self.announce(previous.map_or(Ok(()), |old| self.follow_rename(&old, form.name.trim())))
    }

    /// Saves what differs from `shown`, and keeps what was changed in the file since that was read.
    pub async fn edit_profile(&self, shown: ProfileForm, form: ProfileForm, keep: Keep) -> Result<()> {
        self.settings.save_profile_over(Some(&shown.name), Some(&shown), &form, keep).await?;
        self.announce(self.follow_rename(&shown.name, form.name.trim()))
    }

    fn follow_rename(&self, old: &str, new: &str) -> Result<()> {
        if old == new {
            return Ok(());
        }
        for session in self.store.sessions()?.iter().filter(|session| session.profile.as_deref() == Some(old))
        {
            self.change_session(&session.id, |session| session.profile = Some(new.to_owned()))?;
        }
        Ok(())
    }

    fn announce(&self, saved: Result<()>) -> Result<()> {
        saved.inspect(|()| self.settings_changed())
    }
}
