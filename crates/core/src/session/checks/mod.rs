//! Connects Claude Code's tool calls to the gate.
//!
//! A call enters through [`incoming`]. The gate answers with [`effects`], which show the [`notice`], run the
//! [`built_in`] classifier, or end in one of the [`rulings`].

mod approvals;
pub mod built_in;
pub mod effects;
pub mod incoming;
pub mod modes;
pub mod notice;
pub mod own_classifier;
pub mod own_sandbox;
mod rulings;
pub mod sandbox;
pub mod sandbox_calls;
pub mod spared;
pub mod subagents;
