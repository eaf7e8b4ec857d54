//! The settings page, and what a change of settings means for sessions.

mod changes;
mod of_session;

use std::sync::Arc;

pub use changes::SettingsChanges;
use holdpoint_protocol::Result;
use holdpoint_protocol::settings::{
    AdminPolicy, Appearance, InstalledClaude, Keep, ProfileForm, SettingChange, Variable,
};
use holdpoint_settings::Settings;
use holdpoint_store::Store;
use holdpoint_telemetry::Telemetry;
pub use of_session::SessionSettings;
pub(crate) use of_session::SessionShells;
use serde_json::json;

use crate::events::SessionWriter;

pub struct SettingsPage {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    pub(crate) writer: SessionWriter,
    pub(crate) changes: SettingsChanges,
    pub(crate) telemetry: Arc<Telemetry>,
}

impl SettingsPage {
    pub fn appearance(&self) -> Appearance {
        let config = self.settings.config().unwrap_or_default();
        Appearance {
            language: config.language,
            theme: config.theme,
            notifications: config.notifications,
            steps: config.steps,
        }
    }

    pub async fn installed_claude(&self) -> Result<InstalledClaude> {
        let claude = self.settings.claude().await?;
        Ok(InstalledClaude { path: claude.path.display().to_string(), version: claude.version.to_string() })
    }

    pub fn admin_policy(&self) -> Result<AdminPolicy> {
        let telemetry = self.telemetry.collector().map(|collector| collector.address());
        Ok(AdminPolicy { managed: self.settings.managed()?.managed.clone(), telemetry })
    }

    pub async fn change_setting(&self, change: SettingChange) -> Result<()> {
        let settings = &self.settings;
        self.announce(match change {
            SettingChange::Language { value } => settings.set(&["language"], Some(json!(value))),
            SettingChange::Theme { value } => settings.set(&["theme"], Some(json!(value))),
            SettingChange::Notifications { value } => settings.set(&["notifications"], Some(json!(value))),
            SettingChange::KeepRunning { value } => settings.set(&["keepRunning"], Some(json!(value))),
            SettingChange::Steps { value } => settings.set(&["steps"], Some(json!(value))),
            SettingChange::Titles { value } => settings.set(&["titles"], Some(json!(value))),
            SettingChange::Editor { command } => settings
                .set(&["editor"], Some(command.trim()).filter(|command| !command.is_empty()).map(Into::into)),
            SettingChange::ClaudePath { path } => {
                // "Copy as path" on Windows puts quotes around the path.
                let path = path.trim().trim_matches(['"', '\'']);
                settings.set(&["claudePath"], (!path.is_empty()).then(|| json!(path)))
            }
            SettingChange::ServerChecks { ask } => settings.choose_server_checks(ask).await,
            SettingChange::Revoke { gateway } => settings.revoke(&gateway),
            SettingChange::AskAgain { gateway } => settings.ask_again(&gateway),
            SettingChange::RevokeSandbox { gateway } => settings.revoke_sandbox(&gateway),
            SettingChange::ForgetSandboxGrants { folder } => settings.forget_sandbox_grants(&folder),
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

    pub async fn edit_profile(&self, shown: ProfileForm, form: ProfileForm, keep: Keep) -> Result<()> {
        self.settings.save_profile_over(Some(&shown.name), Some(&shown), &form, keep).await?;
        self.announce(self.follow_rename(&shown.name, form.name.trim()))
    }

    pub async fn import_profile(&self, form: ProfileForm, env: Vec<Variable>, keep: Keep) -> Result<()> {
        self.announce(self.settings.import_profile(&form, &env, keep).await)
    }

    pub fn set_daily_limit(&self, gateway: &str, limit: Option<u32>) -> Result<()> {
        self.announce(self.settings.set_daily_check_limit(gateway, limit))
    }

    fn follow_rename(&self, old: &str, new: &str) -> Result<()> {
        if old == new {
            return Ok(());
        }
        for session in self.store.sessions()?.iter().filter(|session| session.profile.as_deref() == Some(old))
        {
            self.writer.change(&session.id, |session| session.profile = Some(new.to_owned()))?;
        }
        Ok(())
    }

    fn announce(&self, saved: Result<()>) -> Result<()> {
        saved.inspect(|()| self.changes.announce())
    }
}
