//! Holdpoint's rules. The window and the command line are two thin faces of [`hub::Hub`].

pub mod agent;
pub mod classifier;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
pub mod gate;
pub mod gateway;
pub mod hub;
pub mod ledger;
pub mod logs;
pub mod problem;
pub mod protocol;
pub mod session;
pub mod settings;
pub mod store;
pub mod workspace;

pub use problem::{Problem, Result, Text};
