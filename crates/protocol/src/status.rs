//! The "Auto mode server" row of the status panel.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{GatewayKey, Text};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ServerStatus {
    pub state: ServerState,
    #[serde(default)]
    pub next: NextCheck,
    /// `host:port`, if a gateway is named.
    pub gateway: Option<GatewayKey>,
    pub changed_at: Timestamp,
}

/// What the session's next checked action would meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum NextCheck {
    Free,
    Billed,
    /// An action is held right now.
    Held,
    WillHold,
    NoVerdicts,
    /// No reply has shown it yet.
    #[default]
    NotYet,
    /// The session is not in auto mode.
    NotUsed,
    /// It would run in the sandbox, which is free.
    Sandbox,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "value", rename_all = "snake_case")]
pub enum ServerState {
    Enabled,
    Disabled {
        reason: DisabledReason,
    },
    NoVerdicts {
        cause: NoVerdict,
    },
    NotChecked,
    /// `refused` says that auto mode was asked for, but the model or a policy does not allow it.
    NotInAutoMode {
        refused: bool,
    },
}

impl ServerState {
    /// Whether replies have shown that server checks do not work on the session's route.
    pub fn shows_a_fault(&self) -> bool {
        match self {
            Self::Disabled { reason } => !matches!(reason, DisabledReason::Setting(_)),
            Self::NoVerdicts { .. } => true,
            Self::Enabled | Self::NotChecked | Self::NotInAutoMode { .. } => false,
        }
    }

    /// What is left once Holdpoint has ended: a hold is cancelled, and only a person's consent lasts.
    pub fn at_rest(&self) -> Self {
        let reason = match self {
            Self::Disabled { reason: DisabledReason::Holding } => DisabledReason::Cancelled,
            Self::Disabled { reason: DisabledReason::Continued { consent } }
                if *consent != ConsentBy::Person =>
            {
                DisabledReason::ResultsMissing
            }
            lasting => return lasting.clone(),
        };
        Self::Disabled { reason }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum DisabledReason {
    /// Replies come without results, and nobody has been asked yet.
    ResultsMissing,
    Holding,
    Cancelled,
    Continued {
        consent: ConsentBy,
    },
    Setting(OffSwitch),
}

/// A setting that turns server checks off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct OffSwitch {
    /// This is a setting such as `CLAUDE_CODE_AUTO_MODE_SERVER=0`.
    pub setting: String,
    /// Where it was set, as a noun phrase: "the shell", "Holdpoint's env".
    pub source: Text,
}

/// Why a session may use billed checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ConsentBy {
    Person,
    Acknowledged,
    /// The user has a Pro, Max or Team plan.
    Plan,
    /// `holdpoint -p` reported the notice and went on.
    Unattended,
}

/// Why a checked action got no usable verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum NoVerdict {
    ReplyCut,
    IdsRewritten,
    Unreadable,
    Skipped,
    Unavailable,
}
