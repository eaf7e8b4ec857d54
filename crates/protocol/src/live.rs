//! The state of a session that is not stored, and lasts only while Holdpoint runs.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Ask;
use crate::{Problem, SessionId, ToolCall};

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Live {
    pub session: SessionId,
    pub activity: Activity,
    /// The newest call of the main conversation that is running. Its input has only the start of each text.
    #[ts(optional = nullable)]
    pub running_call: Option<ToolCall>,
    #[ts(optional = nullable)]
    pub working_since: Option<Timestamp>,
    /// The oldest ask comes first.
    pub asks: Vec<Ask>,
    pub tasks: Vec<Task>,
    /// How many schedules would end with the process.
    pub schedules: u32,
    /// The schedules that Claude Code listed at the end of its last turn.
    pub scheduled: Vec<Schedule>,
    /// The call id of the user's own command, while it runs.
    pub own_command: Option<String>,
    /// What the user's `statusLine` command last printed.
    pub status_line: Option<String>,
    pub todos: Vec<Todo>,
    pub mcp: Vec<McpServer>,
    pub rate_limit: Option<RateLimit>,
    pub budget: Option<Budget>,
    /// Why the gateway did not tell the budget when it was last asked.
    pub budget_problem: Option<crate::Text>,
    /// Why the last turn failed, while that cannot be stored, as on a full disk.
    #[ts(optional = nullable)]
    pub unstored_problem: Option<Problem>,
    /// Whether the session could work in the sandbox, once a process has shown it.
    #[ts(optional = nullable)]
    pub sandbox: Option<SandboxOffer>,
    pub has_process: bool,
    /// The process was started with settings that have changed since.
    pub stale_settings: bool,
    /// Claude Code is newer than the versions that Holdpoint was tested with.
    pub untested_version: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum SandboxOffer {
    Available,
    /// The reason says what to do about it.
    Unavailable {
        reason: crate::Text,
    },
}

impl Live {
    /// Ending its process would end a turn, a background task or a schedule, or lose why a turn failed.
    pub fn is_at_work(&self) -> bool {
        let in_background = !self.tasks.is_empty() || self.schedules > 0 || self.own_command.is_some();
        self.activity != Activity::Idle || in_background || self.unstored_problem.is_some()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Activity {
    #[default]
    Idle,
    /// A turn is waiting for Claude Code to start.
    Starting,
    Working,
    Compacting,
    /// `status` is the HTTP status, or none if the API could not be reached.
    Retrying {
        attempt: u32,
        of: u32,
        status: Option<u16>,
        at: Timestamp,
    },
}

/// A command or subagent that runs in the background.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Task {
    pub id: String,
    pub description: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Schedule {
    pub id: String,
    /// The schedule is in cron's notation.
    pub schedule: String,
    pub recurring: bool,
    pub prompt: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Todo {
    /// This is Claude Code's id for it, where it gives one.
    #[serde(default)]
    pub id: Option<String>,
    pub content: String,
    pub status: TodoStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TodoStatus {
    Pending,
    InProgress,
    Completed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct McpServer {
    pub name: String,
    /// `connected`, `failed`, `needs-auth`, `pending`, `disabled`, or a word from a later Claude Code.
    pub status: String,
    #[serde(default)]
    pub error: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum McpCommand {
    Reconnect,
    Switch {
        on: bool,
    },
    SignIn,
    /// Finishes a sign-in with the address that the browser ended on, where the browser cannot reach this machine.
    FinishSignIn {
        url: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RateLimit {
    /// This is false while the limit is only near.
    pub reached: bool,
    pub resets_at: Option<Timestamp>,
}

/// What the gateway lets this user spend.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Budget {
    /// The fraction that is used. From 1 up, the budget is spent.
    pub used: f64,
    /// The whole budget, in dollars.
    pub usd: f64,
    pub resets_at: Option<Timestamp>,
}

impl Budget {
    pub fn new(spent: f64, usd: f64, resets_at: Option<Timestamp>) -> Self {
        Self { used: if usd > 0.0 { spent / usd } else { 1.0 }, usd, resets_at }
    }
}

/// What the composer can offer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Abilities {
    pub commands: Vec<SlashCommand>,
    pub models: Vec<Model>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct SlashCommand {
    pub name: String,
    pub description: String,
    pub argument_hint: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Model {
    pub value: String,
    /// The id that `value` stands for, such as `claude-sonnet-5`. It is empty if Claude Code does not say.
    pub resolved_model: String,
    pub display_name: String,
    pub description: String,
    pub supports_auto_mode: bool,
    pub supported_effort_levels: Vec<String>,
}
