//! The commands that a session's task accepts, and the reports that it sends to a script.

use holdpoint_agent::model_client::ClientRoute;
use holdpoint_agent::query::Query;
use holdpoint_agent::{Caller, Flags, GateEvent};
use holdpoint_protocol::{GatewayKey, Intent, Message, Problem, Result};
use jiff::Timestamp;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};

use super::lock::ScriptLock;

pub(crate) type Reply<T> = oneshot::Sender<Result<T>>;

pub(crate) enum Command {
    Intent(Intent, Reply<()>),
    /// Queues a message whose sender chose its id. A second message with that id changes nothing.
    Send {
        message: Message,
        steers: bool,
        reply: Reply<()>,
    },
    /// Starts the process ahead of the first message.
    Wake,
    Query(Query, Reply<Value>),
    /// Asks for the route that a running process has confirmed, and for its gateway.
    GetRoute(Reply<Option<(ClientRoute, Option<GatewayKey>)>>),
    SettingsChanged,
    /// Another session has found that server checks fail behind this gateway.
    GatewayFailed(GatewayKey),
    /// One of Claude Code's own files has changed in a way that only a new process is sure to follow.
    RenewProcess,
    /// Plain Claude Code began a turn of this conversation at that time.
    ContinuedInTerminal(Timestamp),
    /// A script may have died while it drove the session.
    CheckAbandoned,
    /// The program that runs a script has sent a line. `None` means that its input has ended.
    FromCaller(Option<Value>),
    /// Ends the process, and replies once it is gone.
    Release(Reply<()>),
    /// Ends the process like `Release`, and then ends the task.
    Close(Reply<()>),
}

/// A run of `holdpoint -p`. The session's task ends with the run, which closes `reports`.
pub(crate) struct ScriptRun {
    pub options: ScriptOptions,
    pub reports: mpsc::UnboundedSender<Report>,
}

/// What the command line of `holdpoint -p` asks for.
pub(crate) struct ScriptOptions {
    pub flags: Flags,
    pub caller: Caller,
    pub lock: ScriptLock,
    /// The script passed `--input-format stream-json` or `--permission-prompt-tool`.
    pub is_host: bool,
    /// The script did not pass `--no-session-persistence`.
    pub is_kept: bool,
    /// The script passed `--on-fallback fail`.
    pub never_bills: bool,
    /// The script passed `--on-fallback built-in`.
    pub chooses_built_in: bool,
    /// The script passed `--on-fallback sandbox`, which never bills either.
    pub chooses_sandbox: bool,
    /// The script runs with no permission checks. That is never stored with the session.
    pub bypass: bool,
}

#[derive(Debug)]
pub enum Report {
    /// Claude Code has printed this message. The requests and responses of Holdpoint's own are not reported.
    Line(Value),
    Gate(GateEvent),
    /// Claude Code has ended by itself with this exit code, and has said why.
    Exited(i32),
    /// The session fell back to billed checks, so the script must print the notice.
    Fallback {
        gateway: Option<GatewayKey>,
    },
    ClassifierEnds {
        date: Option<String>,
    },
    /// Holdpoint warns of a check that is billed although server checks work.
    Warning(String),
    /// Claude Code wrote this to stderr. Secrets are hidden in it.
    Stderr(String),
    /// The turn failed for a reason of Holdpoint's, or Claude Code could not say why.
    Problem(Problem),
}
