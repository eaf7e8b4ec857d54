//! One line of a transcript, in Holdpoint's terms.

use std::path::PathBuf;

use holdpoint_protocol::{Body, Image, Message, Mode, Text, ToolCall, ToolCard, ToolState};
use holdpoint_settings::{hide_quoted_credentials, hide_token_shapes};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use super::user_text::user_text;
use crate::json::{content_images, content_text, list, parse, words};
use crate::line::pair_surrogates;

#[derive(Debug, Default, PartialEq)]
pub struct Line {
    /// For a prompt, the id that its sender chose.
    pub id: String,
    pub at: Option<Timestamp>,
    /// How the program that wrote it was started, such as `cli` or `sdk-cli`.
    pub entrypoint: String,
    pub folder: Option<PathBuf>,
    pub version: Option<String>,
    pub model: Option<String>,
    pub mode: Option<Mode>,
    pub steps: Vec<Step>,
}

#[derive(Debug, PartialEq)]
pub enum Step {
    /// What the user sent to begin a turn.
    Prompt(Body),
    /// `/clear`, which is the first line of the conversation that it begins.
    Cleared,
    Entry(Body),
    ToolEnded {
        call: String,
        state: ToolState,
        output: String,
        images: Vec<Image>,
    },
    Interrupted,
    Titled {
        title: String,
        by_user: bool,
    },
    /// The line is not JSON, is nested too deeply or is too long.
    Unreadable,
}

/// The fields that matter. The others, which are most of the bytes, are never built.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Fields {
    r#type: Value,
    subtype: Value,
    uuid: Value,
    timestamp: Value,
    entrypoint: Value,
    cwd: Value,
    version: Value,
    permission_mode: Value,
    is_sidechain: Value,
    is_meta: Value,
    is_compact_summary: Value,
    is_api_error_message: Value,
    origin: Value,
    tool_denial_kind: Value,
    compact_metadata: Value,
    custom_title: Value,
    ai_title: Value,
    message: Value,
    attachment: Value,
}

const INTERRUPTIONS: [&str; 2] =
    ["[Request interrupted by user]", "[Request interrupted by user for tool use]"];

impl Line {
    /// Returns `None` if the line cannot be read. A line of an unknown type has no steps.
    pub(super) fn parse(bytes: &[u8], of_subagent: bool) -> Option<Self> {
        let text = String::from_utf8_lossy(bytes);
        let text = text.trim_start_matches('\u{feff}').trim();
        if text.is_empty() {
            return Some(Self::default());
        }
        let fields = serde_json::from_str(text).or_else(|_| serde_json::from_str(&pair_surrogates(text)));
        let fields: Fields = fields.ok().filter(|_| text.starts_with('{'))?;
        let mut steps = fields.steps();
        if of_subagent {
            // A subagent's prompts were written by the model, and are on the card of its call.
            steps.retain(|step| !matches!(step, Step::Prompt(_) | Step::Entry(Body::User(_))));
        } else if fields.is_sidechain == true {
            steps.clear();
        }
        Some(Self {
            id: words(&fields.uuid),
            at: parse(&fields.timestamp),
            entrypoint: words(&fields.entrypoint),
            folder: parse(&fields.cwd),
            version: parse(&fields.version),
            model: parse(&fields.message["model"]).filter(|model| model != "<synthetic>"),
            mode: parse(&fields.permission_mode),
            steps,
        })
    }

    pub(super) fn of(step: Step) -> Self {
        Self { steps: vec![step], ..Self::default() }
    }

    pub fn is_unreadable(&self) -> bool {
        self.steps == [Step::Unreadable]
    }
}

impl Fields {
    fn steps(&self) -> Vec<Step> {
        let content = &self.message["content"];
        let titled = |title, by_user| vec![Step::Titled { title: words(title), by_user }];
        match self.r#type.as_str().unwrap_or_default() {
            "user" if self.is_meta == true || self.is_compact_summary == true => Vec::new(),
            "user" if list(content).any(|block| block["type"] == "tool_result") => {
                list(content).filter_map(|block| self.tool_result(block)).collect()
            }
            "user" => Vec::from_iter(prompt(words(&self.uuid), content, &self.origin)),
            "assistant" if self.is_api_error_message == true => {
                vec![note(&hide_quoted_credentials(&hide_token_shapes(&content_text(content))), true)]
            }
            "assistant" if self.message["model"] == "<synthetic>" => Vec::new(),
            "assistant" => blocks(content).iter().filter_map(reply).map(Step::Entry).collect(),
            "attachment" => Vec::from_iter(self.typed_meanwhile()),
            // One that was asked for is told by its command, which says whose turn it was.
            "system"
                if self.subtype == "compact_boundary" && self.compact_metadata["trigger"] != "manual" =>
            {
                vec![Step::Entry(Body::Compacted { tokens: self.compact_metadata["preTokens"].as_u64() })]
            }
            "custom-title" => titled(&self.custom_title, true),
            "ai-title" => titled(&self.ai_title, false),
            _ => Vec::new(),
        }
    }

    fn tool_result(&self, block: &Value) -> Option<Step> {
        let state = match block["is_error"] == true {
            false => ToolState::Done,
            true if self.tool_denial_kind.is_string() => ToolState::Denied,
            true => ToolState::Failed,
        };
        Some(Step::ToolEnded {
            call: parse(&block["tool_use_id"])?,
            state,
            output: content_text(&block["content"]),
            images: content_images(&block["content"]),
        })
    }

    /// A message that the user sent into a running turn.
    fn typed_meanwhile(&self) -> Option<Step> {
        let attachment = &self.attachment;
        if attachment["type"] != "queued_command" || attachment["origin"]["kind"] != "human" {
            return None;
        }
        match prompt(words(&self.uuid), &attachment["prompt"], &Value::Null)? {
            Step::Prompt(message) => Some(Step::Entry(message)),
            _ => None,
        }
    }
}

/// Only what a person wrote may become a user's message, because a classifier takes it as their wish.
fn prompt(id: String, content: &Value, origin: &Value) -> Option<Step> {
    if origin["kind"].as_str().is_some_and(|kind| kind != "human") {
        return None;
    }
    let blocks = blocks(content);
    let texts = blocks.iter().filter_map(|block| block["text"].as_str());
    let (interruptions, texts): (Vec<_>, Vec<_>) =
        texts.map(user_text).filter(|text| !text.is_empty()).partition(|text| INTERRUPTIONS.contains(text));
    if texts.is_empty() && !interruptions.is_empty() {
        return Some(Step::Interrupted);
    }
    let text = texts.join("\n");
    let inside = |tag| between(&text, tag).unwrap_or_default();
    let is_in = |tag| text.starts_with(&format!("<{tag}>")) && between(&text, tag).is_some();

    let text = if is_in("command-name") && !is_task(inside("command-name"), inside("command-args")) {
        // These never reach the model, and some are written without anybody having sent them.
        return match inside("command-name") {
            "/clear" => Some(Step::Cleared),
            "/compact" => Some(Step::Prompt(Body::Compacted { tokens: None })),
            _ => None,
        };
    } else if is_in("bash-stdout") || is_in("bash-stderr") {
        let output = [inside("bash-stdout"), inside("bash-stderr")].join("\n");
        return (!output.trim().is_empty()).then(|| note(output.trim(), false));
    } else if is_in("command-name") || is_in("command-message") {
        format!("{} {}", inside("command-name"), inside("command-args")).trim().to_owned()
    } else if is_in("bash-input") {
        format!("!{}", inside("bash-input"))
    } else {
        text
    };
    let images = content_images(content);
    let is_empty = text.trim().is_empty() && images.is_empty();
    (!is_empty).then_some(Step::Prompt(Body::User(Message { id: id.into(), text, images })))
}

/// These are recorded like the commands that stay local, but hand their words to the model.
fn is_task(command: &str, words: &str) -> bool {
    matches!(command, "/goal" | "/plan") && !words.trim().is_empty()
}

fn reply(block: &Value) -> Option<Body> {
    let filled = |text| Some(words(text)).filter(|text| !text.trim().is_empty());
    match block["type"].as_str()? {
        "text" => Some(Body::Assistant { text: filled(&block["text"])? }),
        "thinking" => Some(Body::Thinking { text: filled(&block["thinking"])? }),
        "tool_use" => {
            let call: ToolCall = parse(block)?;
            Some(Body::Tool(ToolCard { state: ToolState::Running, ..ToolCard::new(call) }))
        }
        _ => None,
    }
}

fn note(text: &str, warning: bool) -> Step {
    Step::Entry(Body::Note { text: Text::verbatim(text), warning })
}

/// Content is a list of blocks, or a string that stands for one of text.
fn blocks(content: &Value) -> Vec<Value> {
    content
        .as_array()
        .cloned()
        .unwrap_or_else(|| vec![serde_json::json!({ "type": "text", "text": content })])
}

fn between<'a>(text: &'a str, tag: &str) -> Option<&'a str> {
    Some(text.split_once(&format!("<{tag}>"))?.1.rsplit_once(&format!("</{tag}>"))?.0)
}
