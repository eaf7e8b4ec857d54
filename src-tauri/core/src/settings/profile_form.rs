//! A profile as it is shown and edited.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::config::tidy_url;
use super::editing::{check_sendable, check_value};
use super::profile::check_header;
use super::profile_edit::Edit;
use super::sensitive::has_credentials;
use super::{Keep, Profile, Provider, SettingValue, Settings, Variable};
use crate::{Result, problem};

const MAX_NAME_CHARACTERS: usize = 64;

/// Empty text stands for "not set".
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ProfileForm {
    pub name: String,
    pub provider: Provider,
    pub base_url: String,
    pub credential: ProfileCredential,
    pub headers: Vec<Variable>,
    pub model: String,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ProfileCredential {
    /// Claude Code's own sign-in, or the cloud's.
    #[default]
    None,
    Key {
        value: SettingValue,
    },
    Token {
        value: SettingValue,
    },
    Command {
        command: String,
    },
}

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

    /// With `shown`, the form that the user began with, what they left as it was stays as the file has it now.
    pub(crate) async fn save_profile_over(
        &self,
        previous: Option<&str>,
        shown: Option<&ProfileForm>,
        form: &ProfileForm,
        keep: Keep,
    ) -> Result<()> {
        form.check()?;
        let name = form.name.trim();
        self.edit_with_secrets(&form.values(), keep, |document, config, stored| {
            if previous != Some(name) && config.profiles.contains_key(name) {
                return Err(problem!(
                    "profile_exists",
                    "There already is a profile named “{name}”. Choose another name.",
                    "Es gibt schon ein Profil namens „{name}“. Wähle einen anderen Namen."
                ));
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

impl ProfileForm {
    fn secret(&self) -> Option<&SettingValue> {
        match &self.credential {
            ProfileCredential::Key { value } | ProfileCredential::Token { value } => Some(value),
            _ => None,
        }
    }

    fn command(&self) -> Option<&str> {
        if let ProfileCredential::Command { command } = &self.credential {
            Some(command.trim())
        } else {
            None
        }
    }

    /// What may be a secret: the headers' values, then the credential's.
    pub(super) fn values(&self) -> Vec<&SettingValue> {
        self.headers.iter().map(|header| &header.value).chain(self.secret()).collect()
    }

    fn check(&self) -> Result<()> {
        let (name, url) = (self.name.trim(), tidy_url(&self.base_url));
        if name.is_empty() || name.chars().count() > MAX_NAME_CHARACTERS || name.contains(char::is_control) {
            return Err(problem!(
                "profile_name",
                "Give the profile a name of at most {MAX_NAME_CHARACTERS} characters.",
                "Gib dem Profil einen Namen mit höchstens {MAX_NAME_CHARACTERS} Zeichen."
            ));
        }
        if has_credentials(&url) {
            return Err(problem!(
                "profile_url",
                "The base URL holds a user name or password, which would be saved in the open. Give it as the credential or as a header.",
                "Die Basis-URL enthält einen Benutzernamen oder ein Passwort, die offen gespeichert würden. Gib sie als Zugangsdaten oder als Header an."
            ));
        }
        Profile { base_url: Some(url).filter(|url| !url.is_empty()), ..Profile::default() }.check(name)?;
        let credential = self.secret().and_then(SettingValue::typed).or(self.command());
        if credential.is_some_and(|text| text.is_empty() || text.contains(char::is_control)) {
            return Err(problem!(
                "profile_credentials",
                "The credential is empty or has several lines. Enter it on one line, or choose another kind.",
                "Die Zugangsdaten sind leer oder mehrzeilig. Gib sie in einer Zeile ein oder wähle eine andere Art."
            ));
        }
        check_value(name, credential.unwrap_or_default())?;
        check_sendable(name, self.secret().and_then(SettingValue::typed).unwrap_or_default())?;
        let mut seen = BTreeSet::new();
        for header in &self.headers {
            let (name, text) = (header.name.trim(), header.value.typed().unwrap_or_default());
            check_header(name, text)?;
            check_value(name, text)?;
            if !seen.insert(name.to_lowercase()) {
                return Err(problem!(
                    "bad_header",
                    "The header {name} is there twice. Keep one.",
                    "Der Header {name} kommt doppelt vor. Behalte einen."
                ));
            }
        }
        Ok(())
    }
}
