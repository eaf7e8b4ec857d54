//! Sessions with the real Claude Code. Billed checks are counted at the scripted API, and runs on disk.
#![allow(clippy::unwrap_used)]

mod answers;
mod bad_input;
mod controls;
mod conversation_rewind;
mod folders;
mod gate_table;
mod hosting;
mod modes;
mod providers;
mod rewind;
mod setup;
mod steering;
mod subagents;
#[path = "../support/mod.rs"]
mod support;
mod turns;
mod warnings;
mod worktrees;
