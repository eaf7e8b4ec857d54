//! When a session takes a process, sends it a message and gives it up.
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
