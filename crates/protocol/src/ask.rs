//! The questions that wait for a person, and their answers.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::{Mode, ToolCall};
use crate::{AskId, GatewayKey, Text};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Ask {
    pub id: AskId,
    pub about: About,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum About {
    /// Answered by `Continue`, `ContinueAndStopAsking`, `TryServerChecks`, `Sandbox`, `ApproveEach` or `Cancel`.
    Notice(Notice),
    /// Answered by `Allow` or `Deny`. `rule` is what "always" would allow, and `reach` where that would apply.
    Approval {
        call: ToolCall,
        reason: Option<Text>,
        rule: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        reach: Option<RuleReach>,
    },
    /// Answered by `Choose` or `Deny`.
    Questions { questions: Vec<Question> },
    /// Answered by `AcceptPlan`, `AcceptPlanWith` or `Deny`.
    Plan { plan: String },
    /// Answered by `Allow` or `Cancel`.
    Trust {
        folder: PathBuf,
        /// The folder is trusted already, and only the changes to its settings are in question.
        known: bool,
        changes: Vec<FolderSetting>,
    },
    /// An MCP server's own question. Answered by `Fill` or `Deny`.
    Elicitation(Elicitation),
}

/// Where an allow rule applies, from the narrowest to the widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RuleReach {
    Session,
    /// It is saved for this user in the folder's local settings.
    Folder,
    /// It is saved in the settings that the project shares.
    Project,
    /// It is saved in the user's settings, for every folder.
    User,
}

/// A setting in one of a folder's files that the user has not accepted yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct FolderSetting {
    pub file: String,
    /// This is a name such as `env.ANTHROPIC_BASE_URL`. It is empty if the whole file cannot be read.
    pub name: String,
    /// The value, with secrets hidden. It is `None` if the setting was removed.
    pub value: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Elicitation {
    pub server: String,
    pub message: String,
    /// A page to visit, in place of fields.
    pub url: Option<String>,
    pub fields: Vec<FormField>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct FormField {
    pub name: String,
    pub title: String,
    pub description: String,
    pub required: bool,
    /// This is null if the field has no default.
    pub default: Value,
    pub takes: FieldType,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum FieldType {
    Text,
    Number {
        whole: bool,
        min: Option<f64>,
        max: Option<f64>,
    },
    YesOrNo,
    /// Each option is a value and its label.
    Choice {
        many: bool,
        options: Vec<(String, String)>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Notice {
    pub call: ToolCall,
    pub gateway: Option<GatewayKey>,
    pub cause: NoticeCause,
    /// Continue would use Holdpoint's classifier, not Claude Code's.
    pub built_in: bool,
    /// How many background tasks Continue would end, because it restarts Claude Code.
    pub background_tasks: u32,
    /// How many schedules Continue would end, for the same reason.
    pub schedules: u32,
    /// The managed config allows no billed checks, so there is no Continue.
    pub forbidden: bool,
    /// Today's billed checks have reached their limit, so each check is held again after Continue.
    pub limit_is_reached: bool,
    /// The admin has set the daily limit, so the user cannot change it.
    pub limit_is_managed: bool,
    /// Who looks after the gateway.
    pub contact: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum NoticeCause {
    /// The server's checks do not reach the session.
    Fallback,
    /// Continue allows this one check past the limit.
    DailyLimit { limit: u32 },
    /// Claude Code has no classifier any more. Continue chooses the built-in one.
    ClassifierGone,
    /// The user wants server checks back, but the restart for that would end background work.
    RestartNeeded,
    /// Claude Code would review a subagent's work with its own classifier. Continue allows that for this
    /// subagent, or for each agent of its workflow.
    Review,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    pub question: String,
    #[serde(default)]
    pub header: String,
    #[serde(default)]
    pub multi_select: bool,
    #[serde(default)]
    pub options: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Choice {
    pub label: String,
    #[serde(default)]
    pub description: String,
    /// A mock-up or a piece of code that shows what this option means.
    #[serde(default)]
    pub preview: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Answer {
    Continue,
    /// Also starts this gateway's later sessions without server checks.
    ContinueAndStopAsking,
    /// Restarts Claude Code with server checks, and has the model make the held call again.
    TryServerChecks,
    /// `always` makes it the standing answer for the notice's gateway.
    Sandbox {
        always: bool,
    },
    ApproveEach,
    Cancel,
    Allow {
        always: bool,
    },
    Deny {
        reason: String,
    },
    /// Each question's text, with the chosen labels joined by ", " or the user's own words.
    Choose {
        answers: BTreeMap<String, String>,
    },
    /// The values are keyed by the name of each field.
    Fill {
        values: BTreeMap<String, Value>,
    },
    AcceptPlan {
        mode: Mode,
    },
    /// The model reads the feedback together with the acceptance.
    AcceptPlanWith {
        mode: Mode,
        feedback: String,
    },
}
