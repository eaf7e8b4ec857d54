//! What `config.json` says.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::home::expand_tilde;
use super::{Profile, Stored};

pub(super) type Variables = BTreeMap<String, Stored>;

/// Gateways are keyed by `host:port`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an object with settings")]
pub struct Config {
    pub claude_path: Option<PathBuf>,
    pub trusted_folders: Vec<PathBuf>,
    pub env: Variables,
    pub acknowledgements: BTreeMap<String, Timestamp>,
    /// Gateways whose sessions start without server checks.
    pub gateways_not_to_ask: Vec<String>,
    pub profiles: BTreeMap<String, Profile>,
    pub folder_profiles: BTreeMap<PathBuf, String>,
    pub fallback_classifier: FallbackClassifier,
    pub built_in_classifier: BuiltInClassifier,
    pub daily_check_limits: BTreeMap<String, u32>,
    pub language: Language,
    pub theme: Theme,
    pub notifications: Notifications,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum FallbackClassifier {
    #[default]
    ClaudeCode,
    BuiltIn,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct BuiltInClassifier {
    pub model: Option<String>,
    pub trusted_hosts: Vec<String>,
    pub rules: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "LanguageChoice")]
pub enum Language {
    #[default]
    System,
    En,
    De,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ThemeChoice")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "NotificationChoice")]
pub enum Notifications {
    #[default]
    All,
    /// Only for a held action.
    Held,
    Off,
}

impl Config {
    /// Gives one form to what people write in several.
    pub(super) fn tidy(mut self, user_home: Option<&Path>) -> Self {
        let path = |path: PathBuf| expand_tilde(&path, user_home).components().collect::<PathBuf>();
        self.claude_path = self.claude_path.filter(|path| !path.as_os_str().is_empty()).map(path);
        self.trusted_folders = self.trusted_folders.into_iter().map(path).collect();
        self.folder_profiles = rekey(self.folder_profiles, path);
        self.acknowledgements = rekey(self.acknowledgements, |gateway| gateway_key(&gateway));
        self.daily_check_limits = rekey(self.daily_check_limits, |gateway| gateway_key(&gateway));
        self.gateways_not_to_ask.iter_mut().for_each(|gateway| *gateway = gateway_key(gateway));
        tidy_variables(&mut self.env, user_home);
        for profile in self.profiles.values_mut() {
            tidy_variables(&mut profile.env, user_home);
            profile.base_url = profile.base_url.as_deref().map(tidy_url).filter(|url| !url.is_empty());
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
