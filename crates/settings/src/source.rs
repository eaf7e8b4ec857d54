//! Where a setting comes from.

use std::path::PathBuf;

use holdpoint_protocol::{GatewayKey, Text, text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Shell,
    User(PathBuf),
    Folder(PathBuf),
    Env,
    /// The setting comes from `--settings`.
    Flag,
    Managed(String),
    Profile(String),
    NotToAsk(GatewayKey),
    Policy(PathBuf),
}

impl Source {
    /// A noun phrase that can follow "in".
    pub fn describe(&self) -> Text {
        match self {
            Self::Shell => text!("settings-describe-shell"),
            Self::User(path) | Self::Folder(path) => Text::verbatim(path.to_string_lossy()),
            Self::Env => text!("settings-describe-env"),
            Self::Flag => Text::verbatim("--settings"),
            Self::Managed(path) => text!("settings-managed-config", path),
            Self::Profile(name) => text!("settings-describe-profile", name),
            Self::NotToAsk(gateway) => {
                text!("settings-describe-not-to-ask", gateway)
            }
            Self::Policy(path) => {
                let path = path.display();
                text!("settings-managed-policy", path)
            }
        }
    }

    /// Claude Code reads these layers itself, and lets them override its process environment.
    pub fn is_claude_file(&self) -> bool {
        matches!(self, Self::User(_) | Self::Folder(_) | Self::Policy(_))
    }
}
