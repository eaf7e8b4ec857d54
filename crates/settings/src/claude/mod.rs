//! The user's own Claude Code, and what it says of its settings.

mod account;
pub mod locate;
mod sign_in;

pub use account::{Account, Connection};
pub(crate) use sign_in::own_gateway;
