//! A scripted Messages API with gateway faults.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What the gateway in front of the scripted API does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    Healthy,
    DropsField,
    DropsBeta,
    DropsResults,
    RewritesIds,
    CutsStream,
    NotRolledOut,
}
