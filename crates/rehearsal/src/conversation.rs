//! Reads from a request where its conversation stands.

use serde_json::Value;

/// How the text begins that Claude Code adds to a user's message by itself.
const INJECTED: [&str; 4] = [
    "<system-reminder>",
    "Continue from where you left off.",
    "[Request interrupted by user",
    "<task-notification>",
];
/// The reply that Claude Code makes up when it resumes an unfinished turn.
const FILLER: &str = "No response requested.";

pub(crate) struct Prompt<'a> {
    pub text: &'a str,
    pub replies_since: usize,
}

/// The user's prompts, newest first.
pub(crate) fn prompts(body: &Value) -> Vec<Prompt<'_>> {
    let mut prompts = Vec::new();
    let mut replies_since = 0;
    for message in items(&body["messages"]).iter().rev() {
        let texts = texts(&message["content"]);
        if message["role"] == "assistant" && texts != [FILLER] {
            replies_since += 1;
        } else if message["role"] == "user" {
            let typed = texts.into_iter().rev().filter(|text| !is_injected(text));
            prompts.extend(typed.map(|text| Prompt { text, replies_since }));
        }
    }
    prompts
}

fn is_injected(text: &str) -> bool {
    INJECTED.iter().any(|start| text.trim_start().starts_with(start))
}

/// Whether Claude Code asks for a summary of the conversation.
pub(crate) fn compacts(body: &Value) -> bool {
    prompts(body)
        .first()
        .is_some_and(|prompt| prompt.text.contains("Your task is to create a detailed summary"))
}

/// The newest `tool_result` block.
pub(crate) fn last_result(body: &Value) -> Option<&Value> {
    let mut blocks = items(&body["messages"]).iter().flat_map(|message| items(&message["content"]));
    blocks.rfind(|block| block["type"] == "tool_result")
}

/// The text of all messages.
pub(crate) fn all_text(body: &Value) -> String {
    items(&body["messages"]).iter().flat_map(|message| texts(&message["content"])).collect()
}

/// Content is a string or a list of blocks.
pub(crate) fn texts(content: &Value) -> Vec<&str> {
    let blocks = items(content).iter().filter_map(|block| block["text"].as_str());
    content.as_str().into_iter().chain(blocks).collect()
}

pub(crate) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
