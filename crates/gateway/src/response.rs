//! A reply, read within limits.

use std::time::Duration;

use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use reqwest::header::{HeaderMap, RETRY_AFTER};
use tokio::time::{Instant, timeout_at};

/// Why no more of a reply was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Complete,
    Broken,
    TimedOut,
    TooLarge,
}

pub struct Response {
    pub status: u16,
    pub body: Vec<u8>,
    pub end: End,
    pub(super) headers: HeaderMap,
}

impl Response {
    pub(super) async fn read(mut reply: reqwest::Response, deadline: Instant, limit: usize) -> Self {
        let mut body = Vec::new();
        let end = loop {
            match timeout_at(deadline, reply.chunk()).await {
                Ok(Ok(Some(chunk))) if body.len() + chunk.len() > limit => break End::TooLarge,
                Ok(Ok(Some(chunk))) => body.extend_from_slice(&chunk),
                Ok(Ok(None)) => break End::Complete,
                Ok(Err(_)) => break End::Broken,
                Err(_) => break End::TimedOut,
            }
        };
        Self { status: reply.status().as_u16(), body, end, headers: std::mem::take(reply.headers_mut()) }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }
}

/// Reads the `Retry-After` header, which holds seconds or a date.
pub fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let value = headers.get(RETRY_AFTER)?.to_str().ok()?.trim();
    let seconds = value.parse().ok().or_else(|| {
        let date = DateTimeParser::new().parse_timestamp(value).ok()?;
        Some(date.duration_since(Timestamp::now()).as_secs_f64().max(0.0))
    })?;
    Duration::try_from_secs_f64(seconds).ok()
}
