//! Talks to a gateway directly, and says what it broke.

mod budget;
mod client;
mod client_key;
mod credential;
mod doctor;
mod headers;
mod quote;
mod response;
mod secret_helper;
mod tls;
mod transport;

pub use client::Client;
pub use doctor::*;
pub use response::{End, Response, retry_after};
pub use transport::connect;
