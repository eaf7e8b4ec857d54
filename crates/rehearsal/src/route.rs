//! The providers that Claude Code can talk to, each with its own paths and framing.

use axum::body::Bytes;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// One server speaks all of them. Each but the first has its own prefix, so a request's path tells its route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Route {
    #[default]
    Anthropic,
    Bedrock,
    Mantle,
    Vertex,
    Foundry,
}

/// What the path of a request for a message says.
pub(crate) struct MessagePath<'a> {
    /// Where the path names the model, the body does not.
    pub model: Option<&'a str>,
    pub is_streamed: bool,
}

impl Route {
    pub const ALL: [Self; 5] = [Self::Anthropic, Self::Bedrock, Self::Mantle, Self::Vertex, Self::Foundry];

    fn prefix(self) -> &'static str {
        match self {
            Self::Anthropic => "",
            Self::Bedrock => "/bedrock",
            Self::Mantle => "/mantle",
            Self::Vertex => "/vertex",
            Self::Foundry => "/foundry",
        }
    }

    pub(crate) fn of(path: &str) -> Self {
        let fits = |route: &Self| path.strip_prefix(route.prefix()).is_some_and(|rest| rest.starts_with('/'));
        Self::ALL.into_iter().rfind(fits).unwrap_or_default()
    }

    pub(crate) fn variables(self, server: &str) -> Vec<(String, String)> {
        let url = format!("{server}{}", self.prefix());
        let (switch, own): (_, &[_]) = match self {
            Self::Anthropic => return vec![("ANTHROPIC_BASE_URL".to_owned(), url)],
            Self::Bedrock => {
                ("BEDROCK", &[("ANTHROPIC_BEDROCK_BASE_URL", &*url), ("AWS_REGION", "us-east-1")])
            }
            Self::Mantle => {
                ("MANTLE", &[("ANTHROPIC_BEDROCK_MANTLE_BASE_URL", &*url), ("AWS_REGION", "us-east-1")])
            }
            Self::Vertex => (
                "VERTEX",
                &[
                    ("ANTHROPIC_VERTEX_BASE_URL", &*url),
                    ("ANTHROPIC_VERTEX_PROJECT_ID", "made-up"),
                    ("CLOUD_ML_REGION", "us-east5"),
                ],
            ),
            Self::Foundry => ("FOUNDRY", &[("ANTHROPIC_FOUNDRY_BASE_URL", &*url)]),
        };
        // Without these, the clouds' libraries would ask the machine's metadata service for credentials.
        let offline = [("AWS_EC2_METADATA_DISABLED", "true"), ("METADATA_SERVER_DETECTION", "none")];
        let switches = [format!("CLAUDE_CODE_USE_{switch}"), format!("CLAUDE_CODE_SKIP_{switch}_AUTH")];
        let named = own.iter().chain(&offline).map(|(name, value)| ((*name).to_owned(), (*value).to_owned()));
        named.chain(switches.map(|name| (name, "1".to_owned()))).collect()
    }

    /// Returns `None` if the path asks for something other than a message.
    pub(crate) fn message_path<'a>(self, path: &'a str, body: &Value) -> Option<MessagePath<'a>> {
        let (model, is_streamed) = match self {
            Self::Bedrock => match path.split_once("/model/")?.1.rsplit_once('/')? {
                (model, "invoke") => (Some(model), false),
                (model, "invoke-with-response-stream") => (Some(model), true),
                _ => return None,
            },
            Self::Vertex => match path.split_once("/publishers/anthropic/models/")?.1.rsplit_once(':')? {
                ("count-tokens", _) => return None,
                (model, "rawPredict") => (Some(model), false),
                (model, "streamRawPredict") => (Some(model), true),
                _ => return None,
            },
            _ if path.ends_with("/messages") => (None, body["stream"] == true),
            _ => return None,
        };
        Some(MessagePath { model, is_streamed })
    }

    pub(crate) fn stream_type(self) -> &'static str {
        if self == Self::Bedrock { "application/vnd.amazon.eventstream" } else { "text/event-stream" }
    }

    pub(crate) fn frame(self, event: &Value) -> Bytes {
        let kind = event["type"].as_str().unwrap_or_default();
        match self {
            Self::Bedrock if kind == "error" => aws_frame(
                [(":message-type", "exception"), (":exception-type", "serviceUnavailableException")],
                &json!({"message": event["error"]["message"]}),
            ),
            Self::Bedrock => aws_frame(
                [(":message-type", "event"), (":event-type", "chunk")],
                &json!({"bytes": BASE64_STANDARD.encode(event.to_string())}),
            ),
            _ => format!("event: {kind}\ndata: {event}\n\n").into(),
        }
    }

    pub(crate) fn error_body(self, kind: &str, message: &str) -> Value {
        match self {
            Self::Bedrock => json!({"message": message}),
            _ => json!({"type": "error", "error": {"type": kind, "message": message}}),
        }
    }
}

/// A message of AWS's event stream: two lengths and their checksum, the headers, the payload, and a checksum of all.
fn aws_frame(headers: [(&str, &str); 2], payload: &Value) -> Bytes {
    const STRING_TYPE: u8 = 7;
    const LENGTHS_AND_CHECKSUMS: usize = 16;
    let mut head = Vec::new();
    for (name, value) in headers.into_iter().chain([(":content-type", "application/json")]) {
        let value_length = (value.len() as u16).to_be_bytes();
        head.extend(
            [&[name.len() as u8][..], name.as_bytes(), &[STRING_TYPE], &value_length, value.as_bytes()]
                .concat(),
        );
    }
    let payload = payload.to_string();
    let lengths = [LENGTHS_AND_CHECKSUMS + head.len() + payload.len(), head.len()];
    let mut frame = lengths.map(|length| (length as u32).to_be_bytes()).concat();
    frame.extend(crc32fast::hash(&frame).to_be_bytes());
    frame.extend(head.into_iter().chain(payload.bytes()));
    frame.extend(crc32fast::hash(&frame).to_be_bytes());
    frame.into()
}
