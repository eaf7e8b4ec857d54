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
mod control_response;
mod conversation;
mod elicitation;
mod events;
mod flags;
mod folder_rules;
mod json;
mod launch;
mod line;
mod link;
mod price;
mod print_output;
mod process;
mod reader;
mod request;
mod safeguard_results;
#[cfg(test)]
mod sdk_message_kinds;
mod session_files;
mod shell;
mod slash_commands;
mod spend_limit;
mod status_line;
mod stream;
mod subagents;
mod system_messages;
mod todo_tools;
mod user_hooks;
mod worktree_move;

pub use api_error::change_error_texts;
pub use background::{Schedules, background_wait, task_log};
pub use caller::{Caller, HookAccess, Readiness, Relay};
pub use conversation::{
    conversations_in, copy_up_to, count_rewinds, is_blank, last_message, message_before, transcript_path,
    undo_rewind,
};
pub use elicitation::OpenElicitation;
pub use events::*;
pub use flags::Flags;
pub use folder_rules::{is_about_handed_over_rules, rules_request};
pub use launch::{BARE_SWITCH, Context, Launch, lacks_own_settings};
pub use line::{LINE_LIMIT, Line, is_control};
pub use link::Link;
pub use price::{Price, Tokens, plain_name};
pub use print_output::{GateEvent, PrintOutput};
pub use process::{Agent, AgentOutput, Ending};
pub use reader::{Reader, greeting};
pub use request::{Control, HookAnswer, OWN_REQUEST, SENT_BACK, prompt, prompt_after, refusal};
pub use safeguard_results::read as read_results;
pub use session_files::{ClaudeFolders, NotRemoved, remove_path};
pub use shell::{ShellLine, Tail};
pub use slash_commands::{follow_command, is_command};
pub use spend_limit::spend;
pub use status_line::{StatusMetrics, status_line};
pub use subagents::{Subagents, hands_back, starts_workflow};
pub use todo_tools::{TodoChange, todo_change};
pub use worktree_move::WorktreeMove;

/// The status panel marks any later version.
pub const NEWEST_TESTED: semver::Version = semver::Version::new(2, 1, 358);
