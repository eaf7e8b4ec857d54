//! Finds, starts, talks to and ends Claude Code. The only place that knows its protocol.

pub mod locate;
pub mod terminal;
pub(crate) mod transcript;
pub(crate) mod usage;
