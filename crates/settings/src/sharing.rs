//! A profile as a file for a colleague. A value that could be a secret is in it only if the user has ticked it.

use std::collections::BTreeMap;

use holdpoint_protocol::settings::{
    Keep, ProfileCredential, ProfileForm, ProfilePlace, SettingValue, ShareableValue, SharedProfile, Variable,
};
use holdpoint_protocol::{Result, problem};
use serde_json::{Map, Value, json};
use url::{Position, Url};

use super::confirm::without_credentials;
use super::editing::check_variable;
use super::file::{ConfigFile, MAX_BYTES};
use super::layers::unknown_profile;
use super::route::Route;
use super::{Env, Profile, Settings, Stored};

/// Stands for a command, or the end of a URL, that was left out. The colleague is asked for it.
const LEFT_OUT: &str = "…";
/// Values that are too few to keep anything secret.
const SWITCH_VALUES: [&str; 5] = ["", "0", "1", "false", "true"];
/// Paths that gateways' own manuals name.
const PUBLIC_PATHS: [&str; 7] = ["", "/anthropic", "/api", "/bedrock", "/v1", "/v1/proxy", "/vertex_ai/v1"];

impl Settings {
    /// Returns the values that the user can tick. The credential and the values in the keyring are never among them.
    pub fn shareable_values(&self, name: &str) -> Result<Vec<ShareableValue>> {
        let mut values = Vec::new();
        self.shared_form(name, |value| {
            values.push(value);
            false
        })?;
        Ok(values)
    }

    /// Returns the profile in the form of `config.json`. A value that has changed since it was ticked is left out.
    pub fn share_profile(&self, name: &str, ticked: &[ShareableValue]) -> Result<String> {
        let shared = self.shared_form(name, |value| ticked.contains(&value))?;
        Ok(format!("{:#}\n", json!({ "version": 1, "profiles": { name: shared } })))
    }

    /// Asks `is_ticked` about each value that could be a secret.
    fn shared_form(&self, name: &str, mut is_ticked: impl FnMut(ShareableValue) -> bool) -> Result<Value> {
        let profile = self.profile_as_written(name)?;
        let mut keeps = |place, name: &str, text: &str| {
            is_ticked(ShareableValue { place, name: name.to_owned(), text: text.to_owned() })
        };
        let base_url = profile.base_url.as_deref().map(without_credentials).map(|url| {
            let (origin, rest) = split_origin(&url);
            let is_kept = PUBLIC_PATHS.contains(&rest) || keeps(ProfilePlace::BaseUrl, "", &url);
            if is_kept { url.clone() } else { format!("{origin}/{LEFT_OUT}") }
        });
        let command = profile.api_key_helper.as_deref();
        let command =
            command.map(|text| if keeps(ProfilePlace::Command, "", text) { text } else { LEFT_OUT });
        let to_fill = json!({ "secret": "" });
        let mut entries = |place, values: &BTreeMap<String, Stored>| {
            let entry = |(name, value): (&String, &Stored)| {
                let text =
                    value.plain().filter(|text| SWITCH_VALUES.contains(text) || keeps(place, name, text));
                (name.clone(), text.map_or(to_fill.clone(), Value::from))
            };
            (!values.is_empty()).then(|| Map::from_iter(values.iter().map(entry)))
        };
        let mut shared = json!({
            "provider": profile.provider,
            "baseUrl": base_url,
            "apiKey": profile.api_key.as_ref().map(|_| &to_fill),
            "authToken": profile.auth_token.as_ref().map(|_| &to_fill),
            "apiKeyHelper": command,
            "headers": entries(ProfilePlace::Header, &profile.headers),
            "model": profile.model,
            "env": entries(ProfilePlace::Variable, &profile.env),
        });
        shared.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
        Ok(shared)
    }

    /// Returns the profile with each `~` still in place.
    fn profile_as_written(&self, name: &str) -> Result<Profile> {
        let config = self.config()?;
        let path = match &config.managed {
            Some(managed) if config.is_locked(&["profiles", name]) => managed.path.as_ref(),
            _ => self.config_path(),
        };
        let profile = ConfigFile::portable(path).read()?.profiles.get(name).cloned();
        let profile = profile.ok_or_else(|| unknown_profile(name, &config.profiles))?;
        profile.check(name).map(|()| profile)
    }

    /// Changes nothing. Of a whole config it takes the profile alone.
    pub fn read_shared_profile(&self, file_name: &str, text: &str) -> Result<SharedProfile> {
        let refusal = || problem!(BadProfileFile, "not-one-profile", file_name);
        if text.len() as u64 > MAX_BYTES || text.contains('\0') {
            return Err(refusal());
        }
        let mut profiles = ConfigFile::portable(file_name).parse(text)?.profiles;
        let (name, profile) = profiles.pop_first().filter(|_| profiles.is_empty()).ok_or_else(refusal)?;
        profile.check(&name)?;
        let mut form = self.profile_form(&name, &profile);
        let mut env = Vec::from_iter(profile.env.iter().map(|(name, value)| self.variable(name, value)));
        let credential = match &mut form.credential {
            ProfileCredential::Key { value } | ProfileCredential::Token { value } => Some(value),
            _ => None,
        };
        // An id in someone else's file must not reach a secret of this user's.
        for value in form.headers.iter_mut().chain(&mut env).map(|entry| &mut entry.value).chain(credential) {
            if matches!(value, SettingValue::Secret { .. }) {
                *value = SettingValue::NewSecret { text: String::new() };
            }
        }
        Ok(SharedProfile { form, host: destination(&profile), env })
    }

    pub async fn import_profile(&self, form: &ProfileForm, env: &[Variable], keep: Keep) -> Result<()> {
        let lacks_command =
            matches!(&form.credential, ProfileCredential::Command { command } if command.trim() == LEFT_OUT);
        if lacks_command || form.base_url.contains(LEFT_OUT) {
            return Err(problem!(BadProfileFile, "profile-part-left-out"));
        }
        env.iter().try_for_each(check_variable)?;
        self.save_profile(None, form, keep).await?;
        let saved = self.save_variables(Some(form.name.trim()), env, &[], keep).await;
        if saved.is_err() {
            self.delete_profile(form.name.trim()).await?;
        }
        saved
    }
}

/// The scheme, the host and the port, and all that follows them.
fn split_origin(url: &str) -> (&str, &str) {
    let length = Url::parse(url).map_or(0, |parsed| parsed[..Position::BeforePath].len());
    url.split_at_checked(length).unwrap_or(("", url))
}

/// Returns the profile's host, which its variables can name in place of its base URL. It is `None` if that variable was
/// left out.
fn destination(profile: &Profile) -> Option<holdpoint_protocol::GatewayKey> {
    let text =
        |parts: Vec<Stored>| String::from_iter(parts.iter().map(|part| part.plain().unwrap_or(LEFT_OUT)));
    let route =
        Route::of(&Env::from_iter(profile.variables().into_iter().map(|(name, parts)| (name, text(parts)))));
    super::host_and_port(&route.base_url)
}
