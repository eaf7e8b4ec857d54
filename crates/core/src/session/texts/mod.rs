//! What a session says: of problems, in notes and notifications, and to the model.

mod for_the_model;
mod notes;
mod problems;
mod subagents;

pub(crate) use for_the_model::*;
pub use notes::*;
pub(crate) use problems::*;
pub(super) use subagents::*;
