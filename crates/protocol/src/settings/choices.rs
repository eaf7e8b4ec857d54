//! What the user can choose in the settings.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::language::Language;
use super::lists::list;
use crate::{GatewayKey, Problem};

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
    #[serde(deserialize_with = "list")]
    pub trusted_hosts: Vec<String>,
    #[serde(deserialize_with = "list")]
    pub rules: Vec<String>,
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
    /// Only a held action causes a notification.
    Held,
    Off,
}

/// What closing the last local window does to work in progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum KeepRunning {
    #[default]
    Ask,
    Always,
    Never,
}

/// How much of a turn the transcript shows at first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Steps {
    #[default]
    Folded,
    All,
}

/// Where the title of a new session comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Titles {
    /// Claude Code writes one, which takes one model request.
    #[default]
    Generated,
    FirstMessage,
}

/// The platforms that a profile has a form for. The others are chosen by their variables alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Provider {
    #[default]
    Anthropic,
    Bedrock,
    Vertex,
    Foundry,
}

#[derive(Serialize, TS)]
pub struct ClassifierChoice {
    pub chosen: FallbackClassifier,
    pub options: BuiltInClassifier,
    /// Why no session can use the built-in one. What depends on a session's route is left to that session.
    pub obstacle: Option<Problem>,
}

#[derive(Default, Serialize, Deserialize, TS)]
pub struct Appearance {
    pub language: Language,
    pub theme: Theme,
    pub notifications: Notifications,
    pub steps: Steps,
}

#[derive(Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum SettingChange {
    Language {
        value: Language,
    },
    Theme {
        value: Theme,
    },
    Notifications {
        value: Notifications,
    },
    KeepRunning {
        value: KeepRunning,
    },
    Steps {
        value: Steps,
    },
    Titles {
        value: Titles,
    },
    /// If this is empty, the editor is `VISUAL`, `EDITOR` or the first that is installed.
    Editor {
        command: String,
    },
    /// If this is empty, Holdpoint searches for Claude Code.
    ClaudePath {
        path: String,
    },
    ServerChecks {
        ask: bool,
    },
    Revoke {
        gateway: GatewayKey,
    },
    AskAgain {
        gateway: GatewayKey,
    },
    /// The sandbox is no longer the standing answer for this gateway.
    RevokeSandbox {
        gateway: GatewayKey,
    },
    ForgetSandboxGrants {
        folder: PathBuf,
    },
    Distrust {
        folder: PathBuf,
    },
    DeleteProfile {
        name: String,
    },
}
