//! Talks to a gateway directly, and says what it broke.

mod client;
mod credential;
mod quote;
mod response;
mod transport;

pub use client::Client;
pub use response::{End, Limits, Response};

#[derive(Clone, Debug, serde::Serialize, ts_rs::TS)]
pub struct DoctorProgress {
    pub step: u32,
}
