//! The permission rules that a session's Claude Code applies.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Permissions {
    pub rules: Vec<Rule>,
    /// Where it may work, besides the session's folder.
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
    /// In a settings file.
    Persistent,
    /// It ends with the process.
    Session,
    #[serde(other)]
    Readonly,
}
