//! The user's own Claude Code, and what it says of its settings.

mod account;
mod launcher;
pub mod locate;
mod sign_in;

pub use account::{Account, Connection};
pub use launcher::{Invocation, Launcher};
pub(crate) use sign_in::own_gateway;
