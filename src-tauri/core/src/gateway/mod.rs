//! Talks to a gateway directly, and says what it broke.

mod client;
mod credential;
mod doctor;
mod quote;
mod response;
mod transport;

pub use client::Client;
pub use doctor::*;
pub use response::{End, Limits, Response};
