//! The texts of a session: its problems, its notes and notifications, and what it tells the model.

mod for_the_model;
mod notes;
mod problems;
mod subagents;

pub(crate) use for_the_model::*;
pub use notes::*;
pub(crate) use problems::*;
pub(super) use subagents::*;
