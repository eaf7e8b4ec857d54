//! A window's connection to its service.

use serde::Serialize;
use ts_rs::TS;

use crate::{AskId, Problem};

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Link {
    /// This is `None` for this machine.
    pub host: Option<String>,
    pub state: LinkState,
    pub question: Option<SshQuestion>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum LinkState {
    #[default]
    Connecting,
    Up,
    /// The connection comes back by itself. The problem is that of the last try.
    Lost {
        problem: Option<Problem>,
    },
    /// Nothing is tried until the user says so. `can_copy` says that the host needs the program, and that this one may
    /// run there.
    Down {
        problem: Problem,
        can_copy: bool,
    },
    Copying,
}

/// What `ssh` would ask on a terminal, in its own words.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SshQuestion {
    pub id: AskId,
    pub prompt: String,
    pub wants: SshAnswerKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SshAnswerKind {
    Secret,
    YesOrNo,
    /// `ssh` only informs the user, as when a security key waits for a touch.
    Nothing,
}
