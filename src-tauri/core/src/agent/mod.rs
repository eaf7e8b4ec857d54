//! Finds, starts, talks to and ends Claude Code. The only place that knows its protocol.

pub mod locate;
pub mod sample;
pub mod terminal;
pub(crate) mod transcript;
pub(crate) mod usage;

mod account;
mod approval;
mod background;
mod conversation;
mod folder_rules;
mod kinds;
mod launch;
mod line;
mod link;
mod moves;
mod platform;
mod printout;
mod process;
mod reader;
mod request;
mod results;
mod said;
mod sign_in;
mod subagents;
mod system;
mod tools;
mod typed;
mod user_hooks;

pub(crate) use account::{Account, Connection};
pub(crate) use background::{Schedules, background_wait};
pub(crate) use conversation::{is_blank, last_message, transcript_path};
pub(crate) use folder_rules::is_made_good;
pub(crate) use launch::{Context, Launch};
pub(crate) use line::{LINE_LIMIT, Line};
pub(crate) use link::Link;
pub(crate) use moves::Move;
pub use printout::Printout;
pub(crate) use process::{Agent, Ending, Heard};
pub(crate) use reader::{Reader, greeting, mcp_servers, rewind, suggested_files};
pub(crate) use request::{Control, HookAnswer, SENT_BACK, prompt, refusal};
pub(crate) use results::read as read_results;
pub(crate) use said::*;
pub(crate) use sign_in::own_gateway;
pub(crate) use subagents::{SubagentNews, hands_back, starts_workflow};
pub(crate) use tools::{TodoChange, todo_change};
pub(crate) use typed::follow_command;

/// The status panel marks any later version.
pub(crate) const NEWEST_TESTED: semver::Version = semver::Version::new(2, 1, 358);
