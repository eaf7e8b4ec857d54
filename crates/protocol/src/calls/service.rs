//! The calls that the service answers itself, because they concern a connection and not the sessions.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::SessionId;
use crate::settings::KeepRunning;

super::calls! {
    /// `client` is a name under which this client will come back for answers that it has missed.
    #[derive(Clone, Default)]
    Hello => "hello" { window: Option<WindowKind>, client: Option<String> } -> Welcome;
    /// Lets the service forget these answers. It is not answered.
    Seen => "seen" { ids: Vec<u64> } -> ();
    /// Ends the connection once the earlier calls are answered. It is not answered.
    HangUp => "hang_up" {} -> ();
    /// The sessions that the user is looking at in this window.
    SetInView => "set_in_view" { session: Option<SessionId>, beside: Option<SessionId> } -> ();
    GetWorkInProgress => "work_in_progress" {} -> WorkInProgress;
    /// The work is to go on when this window leaves.
    KeepWork => "keep_work" {} -> ();
    /// Fails if the service was started with other values of these variables.
    CheckVariables => "check_variables" { variables: BTreeMap<String, String> } -> ();
    /// Answers whether the service stops.
    StopService => "stop" { #[serde(rename = "unlessBusy")] unless_busy: Option<bool> } -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum WindowKind {
    Local,
    Remote,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Welcome {
    pub version: String,
    pub revision: u32,
    /// This is new with each start of the service.
    pub run: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct WorkInProgress {
    /// How many sessions would lose work if the service ended now.
    pub working: u32,
    pub keep_running: KeepRunning,
}
