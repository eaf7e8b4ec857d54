//! One running session: a task that connects Claude Code, the gate and the store.
//!
//! Two pure state machines decide: the gate about each tool call, and [`lifecycle`] about the process. The other
//! modules turn what happens into signals for those machines, and carry out their effects. [`task`] is the loop
//! that delivers each signal. A module imports only from the groups above its own in this list.

// These modules know nothing of a running session's state.
pub(crate) mod claude_files;
mod command;
pub(crate) mod folder;
mod host;
mod lifecycle;
mod limits;
mod lock;
pub(crate) mod texts;

mod process;

mod state;

mod reporting;

mod other_programs;

mod checks;

mod turns;

mod startup;

mod user;

mod agent_events;
mod lifecycle_effects;

mod task;

mod handle;
#[cfg(test)]
mod tests;

pub use command::Report;
pub(crate) use command::{Command, ScriptOptions, ScriptRun};
pub(crate) use handle::Handle;
pub(crate) use host::{BudgetSource, CheckRequest, Host, Prepared};
pub use limits::{PROMPT_LIMIT, check_message};
pub use lock::Lock;
pub(crate) use lock::ScriptLock;
pub(crate) use reporting::server_status::status_at_rest;
pub(crate) use startup::launch::fork_copy;
pub(crate) use state::record::mark_cut_off;
pub use texts::{classifier_ends, fallback_warning};
