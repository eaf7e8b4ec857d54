//! Decides when a session starts a process, sends it a message and ends it.
//!
//! One pure state machine a session, like the gate: no I/O, and the time is passed in.

mod machine;
mod signals;

#[cfg(test)]
mod properties;
#[cfg(test)]
mod tests;

pub use machine::{Lifecycle, Phase};
pub use signals::*;
