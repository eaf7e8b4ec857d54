//! The events that Claude Code's output is turned into.

use std::path::PathBuf;

use holdpoint_gate::Results;
use holdpoint_protocol::changes::Hunk;
use holdpoint_protocol::{
    Abilities, About, Activity, Decider, GatewayKey, Image, McpServer, MessageId, Mode, RateLimit, Schedule,
    SlashCommand, Task, TaskStatus, ToolCall,
};
use serde_json::Value;

use super::{OpenElicitation, WorktreeMove};

#[derive(Debug, PartialEq)]
pub enum AgentEvent {
    /// The answer to one of Holdpoint's requests.
    Response {
        id: String,
        outcome: Result<Value, String>,
    },
    Hook(Hook),
    /// A hook request that names no call. It is denied.
    BrokenHook(String),
    Permission(Permission),
    Elicitation(OpenElicitation),
    /// The hook ahead of a prompt. Only a process that takes up a turn has it.
    Prompted {
        ticket: String,
    },
    /// One of the user's own hooks has begun to look at a prompt.
    UserHookReadsPrompt,
    /// A message that is sent before this hook is answered reaches the model with its next request.
    BetweenSteps {
        ticket: String,
        of_subagent: bool,
    },
    /// Claude Code applies an edited settings file once this hook is released.
    SettingsFileChanged {
        ticket: String,
    },
    /// The hook at the end of a turn has fired.
    Stopping {
        ticket: String,
        schedules: Option<Vec<Schedule>>,
    },
    /// A message no longer waits in Claude Code: it was taken up, or dropped.
    Delivered {
        message: MessageId,
        taken: bool,
    },
    UnknownRequest {
        ticket: String,
        subtype: String,
    },
    Withdrawn(String),
    /// A call waits for the user's own hooks, which may never say that they are done.
    BehindUserHooks(String),
    Subagent(SubagentEvent),

    /// A turn begins.
    Init {
        conversation: String,
        model: String,
        mcp: Vec<McpServer>,
        cwd: PathBuf,
    },
    Mode(Mode),
    Activity(Activity),
    Requesting,
    TurnEnded(Outcome),
    /// No turn runs, and none is left to follow from a subagent in the background.
    Idle,

    ReplyBegan(String),
    /// The current reply came in one piece.
    NotStreamed,
    Announced(String),
    ReplyEnded(Results),
    /// Claude Code has dropped the block that was being streamed.
    BrokeOff,
    Streamed {
        thinking: bool,
        text: String,
    },
    /// This is the whole text of a block, whether or not it was streamed before.
    Text {
        parent: Option<String>,
        thinking: bool,
        text: String,
    },
    Call {
        parent: Option<String>,
        call: ToolCall,
    },
    ToolResult(ToolResult),
    /// The reason comes ahead of the call's result.
    Denied {
        call: String,
        reason: String,
        uncheckable: bool,
        /// Claude Code's own classifier gave no answer.
        check_failed: bool,
    },
    ApiError(ApiError),
    /// The messages with these ids are taken back.
    Retracted(Vec<String>),
    /// Another model answers from here on.
    Model(String),

    Commands(Vec<SlashCommand>),
    Tasks(Vec<Task>),
    /// A command that ran as a task has ended. `log` is the file that holds its output.
    TaskEnded {
        call: String,
        status: TaskStatus,
        log: PathBuf,
    },
    /// The limit, if it is near or reached, and when the current period ends.
    RateLimit(Option<RateLimit>, Option<jiff::Timestamp>),
    Compacted {
        tokens: Option<u64>,
    },
    /// `/clear`, or a plan that starts with a fresh context.
    Cleared {
        conversation: String,
    },
    Note {
        text: String,
        warning: bool,
    },
    /// Claude Code's own word that server checks are missing. It may name a gateway that no setting does.
    NoServerChecks {
        gateway: Option<GatewayKey>,
    },
    /// The announcement that Claude Code's classifier ends.
    ClassifierEnds {
        date: Option<String>,
    },
    /// This is like `Note`, for a text that Claude Code may repeat.
    Warning(String),
    /// All that a sign-in command such as `awsAuthRefresh` has printed so far.
    SignIn {
        output: String,
        is_waiting: bool,
    },
    /// A full disk kept Claude Code from saving its transcript or its settings.
    WritesLost,
}

#[derive(Debug, PartialEq)]
pub struct Hook {
    pub ticket: String,
    pub call: ToolCall,
    pub mode: Mode,
    pub cwd: PathBuf,
    /// The subagent that makes the call.
    pub agent: Option<String>,
    /// The call that started that subagent. The hook can come before the message that says so.
    pub parent: Option<String>,
    /// A hook of the user's has changed the call's input.
    pub rewritten: bool,
}

/// A request for a person's answer. Answering consumes it.
#[derive(Debug, PartialEq)]
pub struct Permission {
    pub ticket: String,
    pub call: ToolCall,
    pub about: About,
    /// Auto mode would have checked the call, but no classifier is available.
    pub uncheckable: bool,
    pub subagent: bool,
    /// Claude Code asks only because the command would run outside the sandbox.
    pub(super) leaves_sandbox: bool,
    /// Claude Code has not asked: Holdpoint does, while it holds the call's hook.
    pub(super) holds_hook: bool,
    pub(super) suggestions: Vec<Value>,
}

#[derive(Debug, PartialEq)]
pub struct ToolResult {
    pub call: String,
    pub output: String,
    pub ending: ToolEnding,
    pub decided_by: Option<DecidedBy>,
    /// The id that a new item of the to-do list got.
    pub todo: Option<String>,
    pub moved: Option<WorktreeMove>,
    /// The changed lines, if the call was an edit.
    pub hunks: Option<Vec<Hunk>>,
    pub images: Vec<Image>,
    /// The id of the background task that the call has left running.
    pub task: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolEnding {
    Done,
    Failed,
    Refused,
    /// An error that came before any decision, such as an unknown tool.
    Invalid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecidedBy {
    /// A classifier decided. Claude Code does not say which one.
    Classifier,
    Other(Decider),
}

#[derive(Debug, PartialEq)]
pub struct ApiError {
    pub kind: ApiErrorKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ApiErrorKind {
    SignedOut,
    /// The sign-in to Claude Code's own gateway is missing or has ended.
    GatewaySignedOut,
    /// A 401. Gateways also send it for a model that the key may not use.
    Unauthorized,
    /// A 403, from the gateway or from a firewall on the way.
    Forbidden,
    BudgetSpent,
    Connection,
    /// The model itself refused, which no retry and no gateway changes.
    Refusal,
    Other,
}

#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub deferred: bool,
    pub failed: bool,
    /// How many model requests the turn took.
    pub requests: u64,
    /// The errors that no earlier message has reported.
    pub errors: Vec<String>,
}

/// The answer to `initialize`.
pub struct Greeting {
    pub mode: Option<Mode>,
    pub abilities: Abilities,
    /// The user's plan is Pro, Max or Team, on which no notice is due.
    pub plan_consents: bool,
    pub hook_refused: bool,
    pub version: Option<semver::Version>,
    /// Claude Code talks to a cloud provider or to its own gateway, and not to the Messages API at a base URL.
    pub is_third_party: bool,
}

#[derive(Debug, PartialEq)]
pub enum SubagentEvent {
    /// The user typed a forked skill. This call stands for it.
    SkillTyped(ToolCall),
    /// The forked skill has ended, and the results of its calls are yet to come.
    SkillEnded(ToolResult),
    /// No more results will come for the calls under this one.
    Ended(String),
    /// A subagent waits to end, and will then be reviewed.
    Review(Hook),
    /// This hook only informs. It is the only report of the result of a workflow's call.
    AfterTool { ticket: String, call: String, result: Option<ToolResult> },
}
