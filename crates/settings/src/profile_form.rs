//! A profile as it is shown and edited.

use std::collections::BTreeSet;

use holdpoint_protocol::settings::{Keep, ProfileCredential, ProfileForm, SettingValue, has_credentials};
use holdpoint_protocol::{Result, problem};
use serde_json::json;

use super::editing::check_value;
use super::profile::{check_header, check_sendable};
use super::profile_edit::Edit;
use super::route::tidy_url;
use super::{Profile, Settings};

const MAX_NAME_CHARACTERS: usize = 64;

impl Settings {
    pub(super) fn profile_form(&self, name: &str, profile: &Profile) -> ProfileForm {
        let secret = |value| self.variable("KEY", value).value;
        let credential = match (&profile.api_key, &profile.auth_token, &profile.api_key_helper) {
            (Some(key), ..) => ProfileCredential::Key { value: secret(key) },
            (_, Some(token), _) => ProfileCredential::Token { value: secret(token) },
            (.., Some(command)) => ProfileCredential::Command { command: command.clone() },
            _ => ProfileCredential::None,
        };
        ProfileForm {
            name: name.to_owned(),
            provider: profile.provider,
            base_url: profile.base_url.clone().unwrap_or_default(),
            credential,
            headers: profile.headers.iter().map(|(name, value)| self.variable(name, value)).collect(),
            model: profile.model.clone().unwrap_or_default(),
        }
    }

    /// Adds a profile, or changes the one that was named `previous`. Its `env` stays as it is.
    pub async fn save_profile(&self, previous: Option<&str>, form: &ProfileForm, keep: Keep) -> Result<()> {
        self.save_profile_over(previous, None, form, keep).await
    }

    /// `shown` is the form that the user began with. What they did not change in it stays as the file has it now.
    pub async fn save_profile_over(
        &self,
        previous: Option<&str>,
        shown: Option<&ProfileForm>,
        form: &ProfileForm,
        keep: Keep,
    ) -> Result<()> {
        check(form)?;
        let name = form.name.trim();
        if !(previous == Some(name) && self.takes_credential(name)) {
            previous
                .into_iter()
                .chain([name])
                .try_for_each(|name| self.check_unlocked(&["profiles", name]))?;
        }
        self.edit_with_secrets(&form.values(), keep, |document, config, stored| {
            if previous != Some(name) && config.profiles.contains_key(name) {
                return Err(problem!(ProfileExists, "profile-exists", name));
            }
            if let Some(previous) = previous.filter(|previous| *previous != name) {
                document.rename("profiles", previous, name);
                for folder in document.names_with("folderProfiles", previous) {
                    document.set(&["folderProfiles", &folder], Some(json!(name)));
                }
            }
            let now = previous.and_then(|name| Some(self.profile_form(name, config.profiles.get(name)?)));
            let (shown, now) = (shown.filter(|_| now.is_some()), now.unwrap_or_default());
            for (key, value) in (Edit { shown: shown.unwrap_or(&now), saved: form, now: &now }).writes(stored)
            {
                document.set(&[&["profiles", name], &key[..]].concat(), value);
            }
            Ok(())
        })
        .await
    }

    pub async fn delete_profile(&self, name: &str) -> Result<()> {
        self.check_unlocked(&["profiles", name])?;
        self.edit_with_secrets(&[], Keep::Keyring, |document, _, _| {
            document.set(&["profiles", name], None);
            for folder in document.names_with("folderProfiles", name) {
                document.set(&["folderProfiles", &folder], None);
            }
            Ok(())
        })
        .await
    }
}

fn check(form: &ProfileForm) -> Result<()> {
    let (name, url) = (form.name.trim(), tidy_url(&form.base_url));
    if name.is_empty() || name.chars().count() > MAX_NAME_CHARACTERS || name.contains(char::is_control) {
        return Err(problem!(ProfileName, "profile-name", max_name_characters = MAX_NAME_CHARACTERS));
    }
    if has_credentials(&url) {
        return Err(problem!(ProfileUrl, "profile-url-base-url-holds"));
    }
    Profile { base_url: Some(url).filter(|url| !url.is_empty()), ..Profile::default() }.check(name)?;
    let credential = form.secret().and_then(SettingValue::typed).or(form.command());
    if credential.is_some_and(|text| text.is_empty() || text.contains(char::is_control)) {
        return Err(problem!(ProfileCredentials, "profile-credentials-credential-empty-several"));
    }
    check_value(name, credential.unwrap_or_default())?;
    check_sendable(name, form.secret().and_then(SettingValue::typed).unwrap_or_default())?;
    let mut seen = BTreeSet::new();
    for header in &form.headers {
        let (name, text) = (header.name.trim(), header.value.typed().unwrap_or_default());
        check_header(name, text)?;
        check_value(name, text)?;
        if !seen.insert(name.to_lowercase()) {
            return Err(problem!(BadHeader, "bad-header-header-there-twice", name));
        }
    }
    Ok(())
}
