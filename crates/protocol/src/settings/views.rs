//! The settings, as they are shown.

use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::choices::{KeepRunning, Notifications, Provider, Steps, Theme, Titles};
use super::forms::{ProfileForm, Variable};
use super::language::Language;
use crate::{GatewayKey, OffSwitch, Problem, Text};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SettingsView {
    pub path: String,
    pub env: Vec<Variable>,
    pub profiles: Vec<ProfileView>,
    /// These are only the acknowledgements that still hold.
    pub acknowledgements: Vec<Acknowledgement>,
    pub gateways_not_to_ask: Vec<GatewayKey>,
    pub sandbox_gateways: Vec<GatewayKey>,
    pub sandbox_folders: std::collections::BTreeMap<PathBuf, SandboxGrants>,
    pub trusted_folders: Vec<PathBuf>,
    pub claude_path: Option<PathBuf>,
    pub language: Language,
    pub theme: Theme,
    pub notifications: Notifications,
    pub keep_running: KeepRunning,
    pub steps: Steps,
    pub titles: Titles,
    pub editor: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ProfileView {
    pub form: ProfileForm,
    /// The base URL's `host:port`.
    pub host: Option<GatewayKey>,
    pub env: Vec<Variable>,
    /// Why no session can start with it.
    pub problem: Option<Problem>,
    /// It is managed, and leaves the credential to the user.
    pub takes_credential: bool,
}

/// A value of a profile that could be a secret. It is shared only if the user ticks it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ShareableValue {
    pub place: ProfilePlace,
    /// The name of the header or the variable. It is empty for any other value.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ProfilePlace {
    BaseUrl,
    Command,
    Header,
    Variable,
}

/// A profile that someone has shared. A secret that the user must add is a new one with no text.
#[derive(Serialize, TS)]
pub struct SharedProfile {
    pub form: ProfileForm,
    /// Where its requests and its credential would go.
    pub host: Option<GatewayKey>,
    pub env: Vec<Variable>,
}

/// What the user has allowed for good to the sandboxed commands of one folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct SandboxGrants {
    pub hosts: Vec<String>,
    /// A plain `git add` or `git commit` may run outside the sandbox.
    pub commits: bool,
}

#[derive(Serialize, TS)]
pub struct Acknowledgement {
    pub gateway: GatewayKey,
    pub until: Timestamp,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct EffectiveValues {
    /// If the folder is not trusted, its own settings are left out.
    pub trusted: bool,
    pub provider: Provider,
    pub gateway: Option<GatewayKey>,
    pub off_switch: Option<OffSwitch>,
    pub variables: Vec<EffectiveVariable>,
}

#[derive(Serialize, TS)]
pub struct EffectiveVariable {
    pub name: String,
    /// The layer that won comes first, then those that it overrides.
    pub layers: Vec<LayerValue>,
}

#[derive(Serialize, TS)]
pub struct LayerValue {
    pub source: Text,
    /// This is `None` for a secret, and empty where the layer clears the variable.
    pub value: Option<String>,
}

/// What holds before a folder, a profile or a single gateway has its say.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ServerChecks {
    /// The server switch, if it is off.
    pub never: Option<OffSwitch>,
    /// The betas switch, if it is on.
    pub betas: Option<OffSwitch>,
    /// The server switch is on, which outweighs the betas switch.
    pub insists: bool,
    pub set_by_policy: bool,
}

#[derive(Serialize, TS)]
pub struct InstalledClaude {
    pub path: String,
    pub version: String,
}
