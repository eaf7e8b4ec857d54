//! Sessions with the real Claude Code. Billed checks are counted at the scripted API, and runs on disk.

mod answers;
mod bad_input;
mod classifier;
mod controls;
mod conversation_rewind;
mod folders;
mod gate_table;
mod history;
mod hosting;
mod ledger;
mod modes;
mod providers;
mod rewind;
mod setup;
mod steering;
mod subagents;
mod turns;
mod warnings;
mod worktrees;
