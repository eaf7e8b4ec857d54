//! Which keys of a profile a save writes, so that it keeps what was changed in the file meanwhile.

use std::collections::{BTreeMap, BTreeSet};

use holdpoint_protocol::settings::{ProfileCredential, ProfileForm, SettingValue};
use serde_json::{Value, json};

use super::Stored;
use super::route::tidy_url;

/// A key below the profile, such as `["headers", "x-team"]`.
type Key<'a> = Vec<&'a str>;

/// These exclude each other, so they change together.
const CREDENTIALS: [&str; 3] = ["apiKey", "authToken", "apiKeyHelper"];

/// The form as it was when its dialog opened, as it is saved, and as the file has it now.
pub(super) struct Edit<'a> {
    pub shown: &'a ProfileForm,
    pub saved: &'a ProfileForm,
    pub now: &'a ProfileForm,
}

impl<'a> Edit<'a> {
    /// Returns each key to write with its value, or with `None` to remove it. `stored` is for [`ProfileForm::values`]
    /// of the saved form.
    pub fn writes(&self, stored: &[Stored]) -> Vec<(Key<'a>, Option<Value>)> {
        let [shown, saved, now] = [self.shown, self.saved, self.now].map(|form| {
            let texts = form.values().into_iter().map(|value| match value {
                SettingValue::Secret { id, .. } => Stored::Secret(id.clone()),
                typed => typed.typed().unwrap_or_default().into(),
            });
            fields(form, &texts.collect::<Vec<_>>())
        });
        let mut keys: BTreeSet<Key> = shown.keys().chain(saved.keys()).cloned().collect();
        let credentials = CREDENTIALS.map(|key| vec![key]);
        keys.extend(credentials.clone());
        let differs = |other: &BTreeMap<Key, Value>, key: &Key| match credentials.contains(key) {
            true => credentials.iter().any(|key| shown.get(key) != other.get(key)),
            false => shown.get(key) != other.get(key),
        };
        // What nobody changed is written too, which moves a secret from the file to the keyring.
        keys.retain(|key| differs(&saved, key) || !differs(&now, key));

        let mut values = fields(self.saved, stored);
        let has_headers =
            now.keys().filter(|key| !keys.contains(*key)).chain(values.keys()).any(|key| key.len() > 1);
        keys.extend((!has_headers).then(|| vec!["headers"]));
        keys.into_iter().map(|key| (key.clone(), values.remove(&key))).collect()
    }
}

fn fields<'a>(form: &'a ProfileForm, stored: &[Stored]) -> BTreeMap<Key<'a>, Value> {
    let secret = || stored.last().map(Stored::to_json).unwrap_or_default();
    let credential = match &form.credential {
        ProfileCredential::None => None,
        ProfileCredential::Key { .. } => Some(("apiKey", secret())),
        ProfileCredential::Token { .. } => Some(("authToken", secret())),
        ProfileCredential::Command { command } => Some(("apiKeyHelper", json!(command.trim()))),
    };
    let plain = [
        ("provider", json!(form.provider)),
        ("baseUrl", json!(tidy_url(&form.base_url))),
        ("model", json!(form.model.trim())),
    ];
    let plain = plain.into_iter().chain(credential).filter(|(_, value)| value != "");
    let headers = form.headers.iter().zip(stored);
    let headers = headers.map(|(header, value)| (vec!["headers", header.name.trim()], value.to_json()));
    plain.map(|(key, value)| (vec![key], value)).chain(headers).collect()
}
