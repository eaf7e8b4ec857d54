//! The rules in the admin's config, and the keys that it locks.

use std::path::Path;

use holdpoint_protocol::settings::{BilledChecks, Managed, SandboxPolicy};
use serde::Deserialize;
use serde_json::Value;

use super::config::Config;
use super::lenient::required_choice;

/// These keys are locked as a whole. In the others, each entry is locked by itself.
const WHOLE: [&str; 10] = [
    "builtInClassifier",
    "claudePath",
    "editor",
    "fallbackClassifier",
    "keepRunning",
    "language",
    "notifications",
    "steps",
    "theme",
    "titles",
];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Rules {
    #[serde(deserialize_with = "required_choice")]
    billed_checks: BilledChecks,
    #[serde(deserialize_with = "required_choice")]
    sandbox: SandboxPolicy,
    allow_once: Option<bool>,
    default_profile: Option<String>,
    gateway_contact: Option<String>,
}

impl Rules {
    pub fn of_file(self, path: &Path, file: &Value, config: &Config) -> Managed {
        let mut locked =
            Vec::from_iter(WHOLE.iter().filter(|key| !file[key].is_null()).map(|key| (*key).to_owned()));
        let mut lock =
            |key: &str, names: Vec<&str>| locked.extend(names.iter().map(|name| format!("{key}.{name}")));
        lock("env", config.env.keys().map(String::as_str).collect());
        lock("profiles", config.profiles.keys().map(String::as_str).collect());
        lock("acknowledgements", config.acknowledgements.keys().map(|gateway| gateway.as_str()).collect());
        lock("dailyCheckLimits", config.daily_check_limits.keys().map(|gateway| gateway.as_str()).collect());
        lock("gatewaysNotToAsk", config.gateways_not_to_ask.iter().map(|gateway| gateway.as_str()).collect());
        lock("trustedFolders", config.trusted_folders.iter().filter_map(|folder| folder.to_str()).collect());
        let one_line = |text: String| Some(Vec::from_iter(text.split_whitespace()).join(" "));
        Managed {
            path: path.display().to_string(),
            locked,
            billed_checks: self.billed_checks,
            sandbox: self.sandbox,
            allow_once: self.allow_once.unwrap_or(true),
            default_profile: self.default_profile.filter(|name| !name.trim().is_empty()),
            gateway_contact: self.gateway_contact.and_then(one_line).filter(|text| !text.is_empty()),
        }
    }
}
