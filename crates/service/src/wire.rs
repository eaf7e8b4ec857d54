//! The lines between a client and the service. docs/service.md describes them.

use std::io;
use std::sync::Arc;

use holdpoint_protocol::calls::{Call, bad_call};
use holdpoint_protocol::{Event, Problem, Result, problem};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};

/// This is above the size of the largest message with its images.
pub const CALL_LIMIT_MIB: usize = 128;
/// An export of a very long session is one answer.
pub const ANSWER_LIMIT_MIB: usize = 2048;

/// A line includes its line feed. The line of one event is shared by all clients.
pub type Line = Arc<Vec<u8>>;

#[derive(Serialize, Deserialize)]
pub struct CallLine {
    #[serde(default)]
    pub id: Value,
    pub name: String,
    #[serde(default)]
    pub input: Value,
}

/// An answer or an event. A problem with no id ends the connection.
#[derive(Deserialize)]
pub struct ServiceLine {
    #[serde(default)]
    pub id: Value,
    pub output: Option<Box<RawValue>>,
    pub problem: Option<Problem>,
    pub event: Option<Box<RawValue>>,
}

impl ServiceLine {
    pub fn outcome(self) -> Result<Box<RawValue>> {
        self.problem.map_or(Ok(self.output.unwrap_or_default()), Err)
    }
}

pub fn line(value: &impl Serialize) -> Line {
    // Only a path that is not Unicode can fail, and a blank line means nothing.
    let mut line = serde_json::to_vec(value).unwrap_or_default();
    line.push(b'\n');
    Arc::new(line)
}

pub fn call<C: Call>(id: impl Into<Value>, call: &C) -> Result<Line> {
    Ok(named_call(id, C::NAME, input_of(call)?))
}

/// This fails only for a path that is not Unicode.
pub fn input_of(call: &impl Call) -> Result<Value> {
    serde_json::to_value(call).map_err(bad_call)
}

pub fn named_call(id: impl Into<Value>, name: &str, input: Value) -> Line {
    line(&CallLine { id: id.into(), name: name.to_owned(), input })
}

pub fn answer<T: Serialize>(id: &Value, outcome: &Result<T>) -> Line {
    #[derive(Serialize)]
    struct Answer<'a, T> {
        id: &'a Value,
        #[serde(skip_serializing_if = "Option::is_none")]
        output: Option<&'a T>,
        #[serde(skip_serializing_if = "Option::is_none")]
        problem: Option<&'a Problem>,
    }
    line(&Answer { id, output: outcome.as_ref().ok(), problem: outcome.as_ref().err() })
}

pub fn farewell(problem: Problem) -> Line {
    answer::<()>(&Value::Null, &Err(problem))
}

pub fn event(event: &Event) -> Line {
    #[derive(Serialize)]
    struct Announcement<'a> {
        event: &'a Event,
    }
    line(&Announcement { event })
}

/// Returns the next line that is not blank, or `None` at the end. It is not safe to cancel.
pub async fn read(from: &mut (impl AsyncBufRead + Unpin), limit_mib: usize) -> Result<Option<Vec<u8>>> {
    let limit = limit_mib << 20;
    loop {
        let mut line = Vec::new();
        match from.take(limit as u64 + 1).read_until(b'\n', &mut line).await {
            Ok(0) | Err(_) => return Ok(None),
            Ok(length) if length > limit => return Err(too_large(limit_mib)),
            Ok(_) if line.trim_ascii().is_empty() => {}
            Ok(_) => return Ok(Some(line)),
        }
    }
}

pub fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    serde_json::from_slice(json).map_err(unreadable)
}

pub fn unreadable(cause: serde_json::Error) -> Problem {
    problem!(BadCall, "line-unreadable", cause)
}

pub fn too_large(limit_mib: usize) -> Problem {
    problem!(CallTooLarge, "call-too-large", limit_mib)
}

pub fn lost() -> Problem {
    problem!(LinkLost, "link-lost")
}

pub fn failed(cause: io::Error) -> Problem {
    problem!(ServiceFailed, "service-failed", cause)
}
