//! What `config.json` says.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use holdpoint_protocol::settings::{
    BuiltInClassifier, FallbackClassifier, Language, Notifications, Theme, list,
};
use jiff::Timestamp;
use serde::{Deserialize, Deserializer, de};

use super::home::expand_tilde;
use super::lenient::{choice, counts};
use super::{Profile, Stored};

pub(super) type Variables = BTreeMap<String, Stored>;

/// Gateways are keyed by `host:port`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an object with settings")]
pub struct Config {
    pub claude_path: Option<PathBuf>,
    #[serde(deserialize_with = "list")]
    pub trusted_folders: Vec<PathBuf>,
    #[serde(deserialize_with = "variables")]
    pub env: Variables,
    #[serde(deserialize_with = "or_default")]
    pub acknowledgements: BTreeMap<String, Timestamp>,
    /// Gateways whose sessions start without server checks.
    #[serde(deserialize_with = "list")]
    pub gateways_not_to_ask: Vec<String>,
    #[serde(deserialize_with = "or_default")]
    pub profiles: BTreeMap<String, Profile>,
    #[serde(deserialize_with = "or_default")]
    pub folder_profiles: BTreeMap<PathBuf, String>,
    #[serde(deserialize_with = "choice")]
    pub fallback_classifier: FallbackClassifier,
    #[serde(deserialize_with = "or_default")]
    pub built_in_classifier: BuiltInClassifier,
    #[serde(deserialize_with = "counts")]
    pub daily_check_limits: BTreeMap<String, u32>,
    #[serde(deserialize_with = "choice")]
    pub language: Language,
    #[serde(deserialize_with = "choice")]
    pub theme: Theme,
    #[serde(deserialize_with = "choice")]
    pub notifications: Notifications,
}

/// `null` stands for a key that is left out.
pub(super) fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    from: D,
) -> Result<T, D::Error> {
    Option::deserialize(from).map(Option::unwrap_or_default)
}

pub(super) fn variables<'de, D: Deserializer<'de>>(from: D) -> Result<Variables, D::Error> {
    let variables: Variables = or_default(from)?;
    let is_bad = |name: &&String| {
        name.is_empty() || name.contains(|c: char| c == '=' || c.is_whitespace() || c.is_control())
    };
    match variables.keys().find(is_bad).and_then(|name| name.split('=').next()) {
        Some(name) => {
            Err(de::Error::custom(format!("the name {name:?} is empty or holds a space or an equals sign")))
        }
        None => Ok(variables),
    }
}

impl Config {
    /// Gives one form to what people write in several.
    pub(super) fn tidy(mut self, user_home: Option<&Path>) -> Self {
        let path = |path: PathBuf| expand_tilde(&path, user_home).components().collect::<PathBuf>();
        self.claude_path = self.claude_path.filter(|path| !path.as_os_str().is_empty()).map(path);
        self.trusted_folders = self.trusted_folders.into_iter().map(path).collect();
        self.folder_profiles = rekey(self.folder_profiles, path);
        self.acknowledgements = rekey(self.acknowledgements, |gateway| gateway_key(&gateway));
        // Of two limits for one gateway, the lower holds.
        for (gateway, limit) in std::mem::take(&mut self.daily_check_limits) {
            let kept = self.daily_check_limits.entry(gateway_key(&gateway)).or_insert(limit);
            *kept = limit.min(*kept);
        }
        self.gateways_not_to_ask.iter_mut().for_each(|gateway| *gateway = gateway_key(gateway));
        tidy_variables(&mut self.env, user_home);
        for profile in self.profiles.values_mut() {
            tidy_variables(&mut profile.env, user_home);
            profile.base_url = profile.base_url.as_deref().map(tidy_url).filter(|url| !url.is_empty());
            for text in [&mut profile.model, &mut profile.api_key_helper] {
                text.take_if(|text| text.trim().is_empty());
            }
            for value in [&mut profile.api_key, &mut profile.auth_token] {
                value.take_if(|value| value.plain() == Some(""));
            }
        }
        self
    }
}

fn rekey<K: Ord, V>(map: BTreeMap<K, V>, key: impl Fn(K) -> K) -> BTreeMap<K, V> {
    map.into_iter().map(|(old, value)| (key(old), value)).collect()
}

/// `host:port`, also for a gateway that was written as a URL or without its port.
pub(super) fn gateway_key(written: &str) -> String {
    let written = written.trim();
    let url = if written.contains("://") { written.to_owned() } else { format!("https://{written}") };
    super::host_and_port(&url).unwrap_or_else(|| written.to_lowercase())
}

pub(super) fn tidy_url(url: &str) -> String {
    url.trim().trim_end_matches('/').to_owned()
}

fn tidy_variables(variables: &mut Variables, user_home: Option<&Path>) {
    for (name, value) in variables {
        let Stored::Plain(text) = value else { continue };
        if name.ends_with("_BASE_URL") || (name.to_uppercase().ends_with("_PROXY") && text.contains("://")) {
            *text = tidy_url(text);
        } else if text.starts_with("~/") {
            *text = expand_tilde(Path::new(text), user_home).to_string_lossy().into_owned();
        }
    }
}
