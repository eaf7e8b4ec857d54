//! What the hub can ask of a session's task, and what an unattended one reports.

use holdpoint_protocol::{GatewayKey, Intent, Message, MessageId, Problem, Result};
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};

use super::script::Script;

pub(crate) type Reply<T> = oneshot::Sender<Result<T>>;

pub(crate) enum Command {
    Tell(Intent, Reply<()>),
    /// A message whose sender chose its id. A second one with that id changes nothing.
    Send(Message, Reply<()>),
    /// Starts the process ahead of the first message.
    Wake,
    Query(Query, Reply<Value>),
    SettingsChanged,
    /// A line of a script's caller, or none at the end of its input.
    FromCaller(Option<Value>),
    /// Ends the process, and answers once it is gone.
    Release(Reply<()>),
    /// The same, and then the task ends.
    Close(Reply<()>),
}

/// A question that only a running Claude Code can answer.
pub(crate) enum Query {
    Files(String),
    Rewind { message: MessageId, preview: bool },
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
