//! A service on another machine, reached with the user's own `ssh`.

mod agent;
mod forwards;
mod hosts;
mod questions;
mod ssh;

pub(crate) use agent::ForwardedAgent;
pub(crate) use forwards::Forwards;
pub use hosts::known_hosts;
pub(crate) use questions::Questions;
pub use questions::{ASKER, ask};
pub(crate) use ssh::Failure;
pub use ssh::Ssh;
