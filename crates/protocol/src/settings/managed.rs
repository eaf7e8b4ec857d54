//! What the gateway's admin has set up, as a client shows it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum BilledChecks {
    #[default]
    Ask,
    Never,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SandboxPolicy {
    #[default]
    Ask,
    /// A session that would show the notice goes on in the sandbox.
    Default,
    Never,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Managed {
    pub path: String,
    /// What the user cannot change: a key, such as `theme`, or an entry of one, such as `profiles.work`.
    pub locked: Vec<String>,
    pub billed_checks: BilledChecks,
    pub sandbox: SandboxPolicy,
    /// Whether users may run an action that a classifier has blocked.
    pub allow_once: bool,
    pub default_profile: Option<String>,
    pub gateway_contact: Option<String>,
}

#[derive(Serialize, TS)]
pub struct AdminPolicy {
    pub managed: Option<Managed>,
    /// The collector's address, with no secret in it.
    pub telemetry: Option<String>,
}
