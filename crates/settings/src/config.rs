//! What `config.json` says.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use holdpoint_protocol::GatewayKey;
use holdpoint_protocol::settings::{
    BuiltInClassifier, FallbackClassifier, KeepRunning, Language, Managed, Notifications, SandboxGrants,
    Steps, Theme, Titles, list,
};
use jiff::Timestamp;
use serde::Deserialize;

use super::home::expand_tilde;
use super::lenient::{choice, counts, or_default, variables};
use super::route::{gateway_key, limit_key, tidy_url};
use super::value::Variables;
use super::{Collector, Profile, Stored};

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
    pub acknowledgements: BTreeMap<GatewayKey, Timestamp>,
    /// Gateways whose sessions start without server checks.
    #[serde(deserialize_with = "list")]
    pub gateways_not_to_ask: Vec<GatewayKey>,
    /// Gateways for which the sandbox is the standing answer to the notice.
    #[serde(deserialize_with = "list")]
    pub sandbox_gateways: Vec<GatewayKey>,
    #[serde(deserialize_with = "or_default")]
    pub sandbox_folders: BTreeMap<PathBuf, SandboxGrants>,
    #[serde(deserialize_with = "or_default")]
    pub profiles: BTreeMap<String, Profile>,
    #[serde(deserialize_with = "or_default")]
    pub folder_profiles: BTreeMap<PathBuf, String>,
    #[serde(deserialize_with = "choice")]
    pub fallback_classifier: FallbackClassifier,
    #[serde(deserialize_with = "or_default")]
    pub built_in_classifier: BuiltInClassifier,
    #[serde(deserialize_with = "counts")]
    pub daily_check_limits: BTreeMap<GatewayKey, u32>,
    #[serde(deserialize_with = "choice")]
    pub language: Language,
    #[serde(deserialize_with = "choice")]
    pub theme: Theme,
    #[serde(deserialize_with = "choice")]
    pub notifications: Notifications,
    #[serde(deserialize_with = "choice")]
    pub keep_running: KeepRunning,
    #[serde(deserialize_with = "choice")]
    pub steps: Steps,
    #[serde(deserialize_with = "choice")]
    pub titles: Titles,
    pub editor: Option<String>,
    pub telemetry: Option<Collector>,
    /// This is `None` where no admin has set up a file.
    #[serde(skip)]
    pub managed: Option<Managed>,
}

impl Config {
    /// Gives one form to what people write in several.
    pub(super) fn tidy(mut self, user_home: Option<&Path>) -> Self {
        let path = |path: PathBuf| expand_tilde(&path, user_home).components().collect::<PathBuf>();
        self.claude_path = self.claude_path.filter(|path| !path.as_os_str().is_empty()).map(path);
        self.trusted_folders = self.trusted_folders.into_iter().map(path).collect();
        self.folder_profiles = rekey(self.folder_profiles, path);
        self.sandbox_folders = rekey(self.sandbox_folders, path);
        self.sandbox_gateways.iter_mut().for_each(|gateway| *gateway = gateway_key(gateway));
        self.acknowledgements = rekey(self.acknowledgements, |gateway| gateway_key(&gateway));
        // Of two limits for one gateway, the lower holds.
        for (gateway, limit) in std::mem::take(&mut self.daily_check_limits) {
            let kept = self.daily_check_limits.entry(limit_key(&gateway)).or_insert(limit);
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
