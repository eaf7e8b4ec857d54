//! One step of a script.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::wire::Pace;
use crate::{Behaviour, Shape};

/// What the model says, and how it arrives. The fields are its JSON form.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Reply {
    pub(crate) thinking: Option<String>,
    pub(crate) text: Option<String>,
    /// Each a tool's name and its input.
    pub(crate) calls: Vec<(String, Value)>,
    pub(crate) flagged: bool,
    pub(crate) behaviour: Option<Behaviour>,
    pub(crate) shape: Option<Shape>,
    pub(crate) fail: Option<Failure>,
    pub(crate) slow: Option<Pace>,
    pub(crate) pause: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Failure {
    pub status: u16,
    pub times: usize,
    /// The gateway's reason.
    pub message: Option<String>,
}

impl Reply {
    pub fn text(text: impl Into<String>) -> Self {
        Self::default().saying(text)
    }

    pub fn bash(command: impl Into<String>) -> Self {
        Self::call("Bash", json!({"command": command.into()}))
    }

    pub fn call(name: impl Into<String>, input: Value) -> Self {
        Self { calls: vec![(name.into(), input)], ..Self::default() }
    }

    /// One reply with the calls of all these: `Reply::calls([Reply::bash("a"), Reply::bash("b")])`.
    pub fn calls(replies: impl IntoIterator<Item = Self>) -> Self {
        Self { calls: replies.into_iter().flat_map(|reply| reply.calls).collect(), ..Self::default() }
    }

    /// Text before the calls.
    pub fn saying(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    pub fn thinking(self, thinking: impl Into<String>) -> Self {
        Self { thinking: Some(thinking.into()), ..self }
    }

    /// The server's verdict on each call is `flagged`.
    pub fn flagged(self) -> Self {
        Self { flagged: true, ..self }
    }

    /// Replaces the server's behaviour for this reply.
    pub fn behaviour(self, behaviour: impl Into<Behaviour>) -> Self {
        Self { behaviour: Some(behaviour.into()), ..self }
    }

    /// The first `times` requests for this reply get this HTTP status.
    pub fn failing(self, status: u16, times: usize) -> Self {
        Self { fail: Some(Failure { status, times, message: None }), ..self }
    }

    /// This is like [`Self::failing`], with the gateway's reason.
    pub fn failing_with(self, status: u16, times: usize, message: impl Into<String>) -> Self {
        Self { fail: Some(Failure { status, times, message: Some(message.into()) }), ..self }
    }

    pub fn shape(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Streams the text in this many chunks.
    pub fn slow(self, chunks: usize, every: Duration) -> Self {
        Self { slow: Some(Pace { chunks, every_ms: every.as_millis() as u64 }), ..self }
    }

    /// Sends all content, then waits for [`crate::ScriptedApi::release`] before it ends.
    pub fn pause(self, name: impl Into<String>) -> Self {
        Self { pause: Some(name.into()), ..self }
    }
}
