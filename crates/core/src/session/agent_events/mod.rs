//! What a session does with Claude Code's output.
//!
//! [`lines`] turns the output into events, and [`dispatch`] has one arm for each kind of event.

mod background;
pub mod dispatch;
pub mod lines;
mod responses;
mod subagents;
mod todos;
mod tool_results;
