//! The permission rules that a session's Claude Code applies.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Permissions {
    pub rules: Vec<Rule>,
    /// The folders in which Claude Code may work, besides the session's.
    pub folders: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Rule {
    pub rule: String,
    pub behavior: RuleBehavior,
    /// Claude Code's word, such as `localSettings`, `policySettings` or `session`.
    pub source: String,
    pub editability: RuleEditability,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RuleBehavior {
    Allow,
    Ask,
    Deny,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RuleEditability {
    /// The rule is in a settings file.
    Persistent,
    /// The rule ends with the process.
    Session,
    #[serde(other)]
    Readonly,
}
