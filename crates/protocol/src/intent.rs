//! The commands that a person can give to one session.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Answer, Image, Mode};
use crate::{AskId, MessageId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Intent {
    /// Succeeds once the message is stored. During a turn it waits in the queue.
    Send {
        text: String,
        images: Vec<Image>,
    },
    EditQueued {
        id: MessageId,
        text: String,
    },
    /// The user has begun to edit this queued message, so it waits. A later hold of none, an edit or a withdrawal ends
    /// that.
    HoldQueued {
        id: Option<MessageId>,
    },
    Withdraw {
        id: MessageId,
    },
    /// Sends what is still queued after Stop, Cancel, an error or a restart of the app.
    SendQueue,
    /// Has the model take up work that Holdpoint's end cut short, or a turn that failed. It does nothing to any other session.
    GoOn,
    Answer {
        ask: AskId,
        answer: Answer,
    },
    Stop,
    StopTask {
        id: String,
    },
    /// Asks the model to delete the schedule, because nothing else can.
    StopSchedule {
        id: String,
    },
    /// Runs a `!command`. It is the user's own, so no check applies. Its output goes out with the next message.
    RunCommand {
        command: String,
    },
    /// Takes a new process, as `Restart` does.
    AddFolder {
        folder: PathBuf,
    },
    RemoveFolder {
        folder: PathBuf,
    },
    /// Shift+Tab. Refused while a notice is open.
    CycleMode,
    SetMode {
        mode: Mode,
    },
    SetModel {
        model: Option<String>,
    },
    SetEffort {
        effort: Option<String>,
    },
    SetProfile {
        profile: Option<String>,
    },
    /// "Go on with billed checks", from a card that got no verdict. After the turn, the action is tried again.
    UseBilledChecks,
    /// "Leave auto mode", from the same card and with the same retry.
    LeaveAutoMode,
    /// "Work in a sandbox", from the same card and with the same retry.
    WorkInSandbox,
    /// Repeats the command of the card at `seq`, which has failed in the sandbox, outside it. It is a yes for one run.
    RunOutsideSandbox {
        seq: u32,
    },
    /// "Allow once", from the card of a blocked action, which is the entry at `seq`.
    AllowOnce {
        seq: u32,
    },
    /// Undoes a Continue. The problem `server_checks_blocked` says what still keeps them away.
    TryServerChecks,
    /// This is like `TryServerChecks`, once the user has agreed to remove the obstacle. It ends background work, and
    /// asks the gateway again.
    ForceServerChecks,
    /// Takes a new process, with the current settings, as soon as no turn runs.
    Restart,
}
