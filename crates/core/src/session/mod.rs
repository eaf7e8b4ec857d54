//! One task a session. It joins the agent, the gate and the store.
//!
//! Two pure machines decide: the gate, about each call, and [`life`], about the process. Each other part owns
//! one kind of state, and [`state::State`] holds them all. The files from `intents` to `steps` turn what
//! happens into signals for the machines, and carry out their effects. They call each other only downwards:
//! it is [`task`] that takes each signal to its machine.

mod asks;
mod budget;
mod calls;
pub(crate) mod claude_files;
pub(crate) mod folder;
mod handover;
mod host;
mod life;
mod limits;
mod lock;
mod observing;
mod orders;
mod outbox;
mod own_command;
mod process;
mod record;
mod route;
mod script;
mod summary;
mod todos;
mod transcript;
pub(crate) mod words;

mod state;

mod allow_once;
mod answers;
mod confirming;
mod elsewhere;
mod failure;
mod intents;
mod listening;
mod modes;
mod own_classifier;
mod queries;
mod relaying;
mod rulings;
mod starting;
mod status;
mod steering;
mod steps;
mod subagents;
mod trust;
mod warnings;

mod handle;
mod task;
#[cfg(test)]
mod tests;

pub(crate) use handle::Handle;
pub(crate) use host::{BudgetSource, CheckRequest, Host, Prepared};
pub use limits::{PROMPT_LIMIT, check_message};
pub use lock::Lock;
pub(crate) use lock::ScriptLock;
pub use orders::Report;
pub(crate) use orders::{Command, Unattended};
pub(crate) use record::mark_cut_off;
pub(crate) use script::Script;
pub(crate) use starting::fork_copy;
pub(crate) use status::status_at_rest;
pub use words::{classifier_ends, fallback_warning};
