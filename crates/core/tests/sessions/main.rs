//! Sessions with the real Claude Code. Billed checks are counted at the scripted API, and runs on disk.
#![allow(clippy::unwrap_used)]

mod answers;
mod bad_input;
mod controls;
mod folders;
mod hosting;
mod modes;
mod providers;
mod rewind;
mod setup;
mod steering;
mod subagents;
#[path = "../support/mod.rs"]
mod support;
mod table;
mod take_back;
mod turns;
mod words;
mod work;
