//! Holdpoint's rules. The window and the command line are two thin faces of [`hub::Hub`].

mod exports;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
pub mod hub;
pub mod logs;
pub mod session;

pub use exports::*;
