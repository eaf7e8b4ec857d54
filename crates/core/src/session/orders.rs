//! What the hub can ask of a session's task, and what an unattended one reports.

use holdpoint_agent::query::Query;
use holdpoint_protocol::{GatewayKey, Intent, Message, Problem, Result};
use jiff::Timestamp;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};

use super::script::Script;

pub(crate) type Reply<T> = oneshot::Sender<Result<T>>;

pub(crate) enum Command {
    Tell(Intent, Reply<()>),
    /// A message whose sender chose its id. A second one with that id changes nothing.
    Send {
        message: Message,
        steers: bool,
        reply: Reply<()>,
    },
    /// Starts the process ahead of the first message.
    Wake,
    Query(Query, Reply<Value>),
    SettingsChanged,
    /// Another session has found that server checks fail behind this gateway.
    GatewayFailed(holdpoint_protocol::GatewayKey),
    /// One of Claude Code's own files has changed in a way that only a new process is sure to follow.
    Renew,
    /// Plain Claude Code began a turn of this conversation at that time.
    WentOnInTerminal(Timestamp),
    /// A line of a script's caller, or none at the end of its input.
    FromCaller(Option<Value>),
    /// Ends the process, and answers once it is gone.
    Release(Reply<()>),
    /// The same, and then the task ends.
    Close(Reply<()>),
}

/// A run with nobody to ask. The session's task ends with it, which closes `reports`.
pub(crate) struct Unattended {
    pub prompt: Option<Message>,
    pub script: Script,
    pub reports: mpsc::UnboundedSender<Report>,
}

#[derive(Debug)]
pub enum Report {
    /// A message of Claude Code's, but for its requests to Holdpoint and its answers to Holdpoint's.
    Line(Value),
    /// The session fell back to billed checks, and this is the notice that is due.
    Fallback {
        gateway: Option<GatewayKey>,
    },
    ClassifierEnds {
        date: Option<String>,
    },
    /// Holdpoint's word of a check that is billed although server checks work.
    Warning(String),
    /// What Claude Code wrote there, with secrets hidden.
    Stderr(String),
    /// The turn failed for a reason of Holdpoint's, or Claude Code could not say why.
    Problem(Problem),
}
