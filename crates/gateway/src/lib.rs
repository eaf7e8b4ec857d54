//! Sends requests to a gateway directly: for the doctor, which finds what it does to server checks, and for budgets.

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
