//! Claude Code's permission modes.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// All modes except the sandbox have Claude Code's own names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    Auto,
    #[serde(alias = "manual")]
    Default,
    AcceptEdits,
    Plan,
    DontAsk,
    BypassPermissions,
    /// Edits are accepted, and commands run in Claude Code's sandbox. Nothing is checked or billed.
    Sandbox,
}
