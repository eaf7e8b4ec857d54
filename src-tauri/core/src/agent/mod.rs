//! Finds, starts, talks to and ends Claude Code. The only place that knows its protocol.

pub mod locate;
pub mod sample;
pub mod terminal;
pub(crate) mod transcript;
pub(crate) mod usage;

#[allow(dead_code)]
mod account;
mod approval;
mod conversation;
#[allow(dead_code)]
mod folder_rules;
mod launch;
mod line;
mod platform;
mod printout;
mod process;
mod reader;
mod request;
mod results;
mod said;
mod sign_in;
mod tools;

pub(crate) use account::{Account, Connection};
pub(crate) use conversation::{is_blank, last_message, transcript_path};
pub(crate) use launch::{Context, Launch};
pub(crate) use line::{LINE_LIMIT, Line};
pub use printout::Printout;
pub(crate) use process::{Agent, Ending, Heard};
pub(crate) use reader::{Reader, greeting, mcp_servers, rewind, suggested_files};
pub(crate) use request::{Control, HookAnswer, SENT_BACK, prompt, refusal};
pub(crate) use results::read as read_results;
pub(crate) use said::*;
pub(crate) use sign_in::own_gateway;
pub(crate) use tools::{TodoChange, schedules_work, todo_change};

/// The status panel marks any later version.
pub(crate) const NEWEST_TESTED: semver::Version = semver::Version::new(2, 1, 358);
