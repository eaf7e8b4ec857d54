//! Finds, starts, talks to and ends Claude Code. The only place that knows its protocol.

pub mod model_client;
pub mod own_classifier;
pub mod permissions;
pub mod query;
pub mod sample;
pub mod sandbox;
pub mod terminal;
pub mod transcript;
pub mod usage;

mod api_error;
mod approval;
mod background;
mod caller;
mod context;
mod conversation;
mod elicitation;
mod flags;
mod folder_rules;
mod json;
#[cfg(test)]
mod kinds;
mod launch;
mod line;
mod link;
mod moves;
mod price;
mod printout;
mod process;
mod reader;
mod request;
mod results;
mod said;
mod session_files;
mod shell;
mod spend;
mod status_line;
mod stream;
mod subagents;
mod system;
mod tools;
mod typed;
mod user_hooks;

pub use api_error::change_error_texts;
pub use background::{Schedules, background_wait, task_log};
pub use caller::{Caller, Passage, Readiness, Relay};
pub use conversation::{
    conversations_in, copy_up_to, count_rewinds, is_blank, last_message, message_before, transcript_path,
    undo_rewind,
};
pub use elicitation::Elicited;
pub use flags::Flags;
pub use folder_rules::{is_made_good, rules_request};
pub use launch::{BARE_SWITCH, Context, Launch, lacks_own_settings};
pub use line::{LINE_LIMIT, Line, is_control};
pub use link::Link;
pub use moves::Move;
pub use price::{Price, Tokens, plain_name};
pub use printout::{GateNews, Printout};
pub use process::{Agent, AgentOutput, Ending};
pub use reader::{Reader, greeting};
pub use request::{Control, HookAnswer, OWN_REQUEST, SENT_BACK, prompt, prompt_after, refusal};
pub use results::read as read_results;
pub use said::*;
pub use session_files::{ClaudeFolders, NotRemoved, remove_path};
pub use shell::{ShellLine, Tail};
pub use spend::spend;
pub use status_line::{StatusMetrics, status_line};
pub use subagents::{Subagents, hands_back, starts_workflow};
pub use tools::{TodoChange, todo_change};
pub use typed::{follow_command, is_command};

/// The status panel marks any later version.
pub const NEWEST_TESTED: semver::Version = semver::Version::new(2, 1, 358);
