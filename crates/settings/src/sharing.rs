//! A profile as a file for a colleague. It names each secret and holds none.

use std::collections::BTreeMap;

use holdpoint_protocol::settings::{
    Keep, ProfileCredential, ProfileForm, SettingValue, SharedProfile, Variable, is_sensitive,
};
use holdpoint_protocol::{Result, problem};
use serde_json::{Map, Value, json};

use super::confirm::without_credentials;
use super::editing::check_variable;
use super::file::MAX_BYTES;
use super::layers::unknown_profile;
use super::route::Route;
use super::{Env, Profile, Settings, Stored};

impl Settings {
    /// In the form of `config.json`, so that it can also be pasted there or into the managed config.
    pub fn share_profile(&self, name: &str) -> Result<String> {
        let config = self.config()?;
        let profile = config.profiles.get(name).ok_or_else(|| unknown_profile(name, &config.profiles))?;
        let to_fill = json!({ "secret": "" });
        let entries = |values: &BTreeMap<String, Stored>| {
            let entry = |(name, value): (&String, &Stored)| {
                let text = value.plain().filter(|text| text.is_empty() || !holds_secret(name, text));
                (name.clone(), text.map_or(to_fill.clone(), Value::from))
            };
            (!values.is_empty()).then(|| Map::from_iter(values.iter().map(entry)))
        };
        let mut urls_and_commands = profile.base_url.iter().chain(&profile.api_key_helper);
        if urls_and_commands.any(|text| holds_secret("", &without_credentials_if_url(text))) {
            return Err(problem!(BadProfileFile, "profile-not-shared", name));
        }
        let mut shared = json!({
            "provider": profile.provider,
            "baseUrl": profile.base_url.as_deref().map(without_credentials),
            "apiKey": profile.api_key.as_ref().map(|_| &to_fill),
            "authToken": profile.auth_token.as_ref().map(|_| &to_fill),
            "apiKeyHelper": profile.api_key_helper,
            "headers": entries(&profile.headers),
            "model": profile.model,
            "env": entries(&profile.env),
        });
        shared.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
        Ok(format!("{:#}\n", json!({ "version": 1, "profiles": { name: shared } })))
    }

    /// Changes nothing. Of a whole config it takes the profile alone.
    pub fn read_shared_profile(&self, file_name: &str, text: &str) -> Result<SharedProfile> {
        let refusal = || problem!(BadProfileFile, "not-one-profile", file_name);
        if text.len() as u64 > MAX_BYTES || text.contains('\0') {
            return Err(refusal());
        }
        let mut profiles = self.0.file.as_if_at(file_name).parse(text)?.profiles;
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
        env.iter().try_for_each(check_variable)?;
        self.save_profile(None, form, keep).await?;
        let saved = self.save_variables(Some(form.name.trim()), env, &[], keep).await;
        if saved.is_err() {
            self.delete_profile(form.name.trim()).await?;
        }
        saved
    }
}

fn without_credentials_if_url(text: &str) -> String {
    if super::route::is_web_address(text) { without_credentials(text) } else { text.to_owned() }
}

/// Also one inside a command or a URL: a known start, or a long run of letters and digits.
fn holds_secret(name: &str, text: &str) -> bool {
    let is_random = |word: &str| word.len() >= 24 && word.contains(|letter: char| letter.is_ascii_digit());
    is_sensitive(name, text)
        || text.split([' ', '=', '"', '\'', '?', '&']).any(|word| is_sensitive("", word))
        || text.split(|letter: char| !letter.is_ascii_alphanumeric()).any(is_random)
}

/// Its variables can name another host than its base URL does.
fn destination(profile: &Profile) -> Option<holdpoint_protocol::GatewayKey> {
    let text = |parts: Vec<Stored>| String::from_iter(parts.iter().filter_map(Stored::plain));
    let route =
        Route::of(&Env::from_iter(profile.variables().into_iter().map(|(name, parts)| (name, text(parts)))));
    super::host_and_port(&route.base_url)
}
