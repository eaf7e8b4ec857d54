//! What the doctor finds, and what it offers.

mod finding;
mod report;

use std::path::PathBuf;

pub use finding::{Finding, Hop};
pub use report::{Report, SessionCounts};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{GatewayKey, SessionId, Text};

/// A request is going out.
#[derive(Clone, Debug, Serialize, TS)]
pub struct DoctorProgress {
    /// The caller chose this id, to tell its check from others.
    pub run: String,
    pub probe: Probe,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct DoctorResult {
    pub report: Report,
    /// The report for the gateway's admin.
    pub markdown: Text,
    /// This is empty unless the gateway is eligible.
    pub leftovers: RemainingBlockers,
}

/// A session's route, or else that of a new session with this profile in this folder.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct DoctorTarget {
    pub session: Option<SessionId>,
    pub profile: Option<String>,
    pub folder: Option<PathBuf>,
}

/// What to tell the user before anything is sent.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CheckPlan {
    pub gateway: GatewayKey,
    /// This is false if `gateway` is the provider's own host.
    pub named: bool,
    /// The check sends at most this many requests. It is zero where Holdpoint cannot send any.
    pub requests: usize,
    pub rehearsal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Probe {
    /// This probe alone decides whether the route is eligible. The others only explain.
    WellFormed,
    /// This is the same request without streaming, which is what Claude Code tries after an empty stream.
    NotStreamed,
    /// The API must refuse this request, so the reply shows whether the field arrives.
    Malformed,
    /// Shows whether a refusal is about the field.
    WithoutField,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Evidence {
    pub probe: Probe,
    pub title: Text,
    /// This is `None` if nothing answered.
    pub status: Option<u16>,
    pub seen: Text,
    /// The gateway's own words, each one short line with no secret.
    pub quotes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "GatewayProduct")]
pub struct Product {
    pub name: String,
    pub version: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Remedy {
    RevokeAcknowledgement,
    AskAgain,
    ClearProfileSwitch,
    ClearEnvSwitch,
    MoveSessions,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Offer {
    pub remedy: Remedy,
    pub label: Text,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RemainingBlockers {
    pub offers: Vec<Offer>,
    /// A setting that only the user can remove.
    pub still_off: Option<Text>,
}
