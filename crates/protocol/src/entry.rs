//! A transcript, as it is stored and shown.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::NoVerdict;
use crate::changes::Hunk;
use crate::repository_commands::SetupCard;
use crate::{Answer, GatewayKey, MessageId, Problem, Text};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Entry {
    /// The position in its session, from 1. An entry that changes keeps it.
    pub seq: u32,
    pub at: Timestamp,
    /// The id of the tool call whose subagent made this entry.
    pub parent: Option<String>,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(
    clippy::large_enum_variant,
    reason = "most entries are tool cards, so a box would only add an allocation"
)]
pub enum Body {
    /// The message's id is the point that files can be rewound to.
    User(Message),
    Assistant {
        text: String,
    },
    Thinking {
        text: String,
    },
    Tool(ToolCard),
    Setup(SetupCard),
    Compacted {
        tokens: Option<u64>,
    },
    Note {
        text: Text,
        warning: bool,
    },
    Problem(Problem),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Message {
    pub id: MessageId,
    pub text: String,
    pub images: Vec<Image>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Image {
    pub media_type: String,
    /// The image's bytes, in Base64.
    pub data: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ToolCall {
    pub id: String,
    pub name: String,
    pub input: Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ToolCard {
    pub call: ToolCall,
    pub state: ToolState,
    /// Who let it run, or who refused it. Unknown for a session read from the terminal.
    pub decided_by: Option<Decider>,
    /// The decider's own words.
    pub reason: Option<String>,
    pub output: String,
    /// How many bytes of output were left out after `output`.
    pub omitted: u64,
    /// This is set while the call runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub since: Option<Timestamp>,
    /// What an edit changed, with its place in the file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub hunks: Option<Vec<Hunk>>,
    /// Where its session's requests went when the gate ruled on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub route: Option<GatewayKey>,
    /// What the user answered when they were asked about this call, question or plan.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub answer: Option<Answer>,
    /// The folder in which the call starts, if that is not the session's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub cwd: Option<std::path::PathBuf>,
    /// Why the built-in classifier gave no verdict.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub failure: Option<Box<CheckFailure>>,
    /// The images in the call's result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub images: Option<Vec<Image>>,
    /// The id of the background task that goes on after the call's result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub task: Option<String>,
    /// How the background command ended. It stays unknown if Claude Code ended first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub task_end: Option<Box<TaskEnd>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct TaskEnd {
    pub status: TaskStatus,
    /// The last part of the command's output.
    pub log: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TaskStatus {
    Completed,
    Failed,
    Stopped,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct CheckFailure {
    pub cause: Text,
    /// This is false if the check was never sent, or the API refused it.
    pub billed: bool,
}

impl ToolCard {
    /// The most output that a card keeps. The model's copy is not cut.
    pub const OUTPUT_LIMIT: usize = 256 * 1024;
    /// The most Base64 that a card keeps of its images. The model gets all of them.
    pub const IMAGES_LIMIT: usize = 8 << 20;
    /// The name on the card of a command that the user ran.
    pub const OWN_COMMAND: &str = "Shell";
    /// These tools only read or search.
    pub const READ_TOOLS: [&str; 6] = ["Glob", "Grep", "LSP", "Read", "ToolSearch", "WebSearch"];

    pub fn new(call: ToolCall) -> Self {
        Self {
            call,
            state: ToolState::Checking,
            decided_by: None,
            reason: None,
            output: String::new(),
            omitted: 0,
            since: None,
            hunks: None,
            route: None,
            answer: None,
            cwd: None,
            failure: None,
            images: None,
            task: None,
            task_end: None,
        }
    }

    /// Whether the user ran it with `!`. A model can make up a tool of that name, but the user never decides on that.
    pub fn is_own_command(&self) -> bool {
        self.call.name == Self::OWN_COMMAND && self.decided_by == Some(Decider::User) && self.answer.is_none()
    }

    /// Whether a classifier refused it, and not a rule, a hook or the user.
    pub fn is_blocked(&self) -> bool {
        let by_classifier =
            matches!(self.decided_by, Some(Decider::Server | Decider::Fallback | Decider::BuiltIn));
        self.state == ToolState::Denied && by_classifier
    }

    /// Whether it only reads or searches. A command that needed no check counts as such.
    pub fn is_read(&self) -> bool {
        let name = self.call.name.as_str();
        Self::READ_TOOLS.contains(&name) || (name == "Bash" && self.decided_by == Some(Decider::NoCheck))
    }

    pub fn set_output(&mut self, output: &str) {
        let (kept, rest) = output.split_at(output.floor_char_boundary(Self::OUTPUT_LIMIT));
        self.output = kept.to_owned();
        self.omitted = rest.len() as u64;
    }

    pub fn set_images(&mut self, images: &[Image]) {
        let mut bytes = 0;
        let fitting = images.iter().take_while(|image| {
            bytes += image.data.len();
            bytes <= Self::IMAGES_LIMIT
        });
        self.images = Some(Vec::from_iter(fitting.cloned())).filter(|kept| !kept.is_empty());
    }

    /// Whether its work goes on after its result. The result of a subagent's call may name no task.
    pub fn is_in_background(&self) -> bool {
        self.task.is_some() || self.call.input["run_in_background"] == true
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum ToolState {
    Checking,
    /// The call is held by a notice or an approval.
    Waiting,
    Running,
    Done,
    Failed,
    /// A classifier flagged it, or a rule or the user refused it.
    Denied,
    NoVerdict {
        cause: NoVerdict,
    },
    /// It did not run, because the fallback classifier gave no answer. The card's reason says why.
    CheckFailed,
    /// It did not run: the turn was cancelled or stopped first.
    Cancelled,
    /// It may have run in part: the turn or the program ended meanwhile.
    Interrupted,
    /// It did not run, and the model was asked to send it again after the switch to billed checks.
    SentBack,
}

impl ToolState {
    /// What becomes of a call that is still open when its turn or process ends.
    pub fn abandoned(self) -> Self {
        match self {
            Self::Checking | Self::Waiting => Self::Cancelled,
            Self::Running => Self::Interrupted,
            settled => settled,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Decider {
    Server,
    /// Claude Code's own classifier.
    Fallback,
    BuiltIn,
    Rule,
    /// One of the user's hooks.
    Hook,
    User,
    NoCheck,
    /// It ran inside the sandbox, with no check.
    Sandbox,
}
