//! Reads the forges' JSON, in which nearly every field can be null.

use serde_json::Value;

/// A longer comment is cut.
const COMMENT_CHARS: usize = 8_000;

pub fn parse(text: &str) -> Option<Value> {
    serde_json::from_str(text).ok()
}

pub fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

pub fn words(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

pub fn filled(value: &Value) -> Option<String> {
    Some(words(value)).filter(|words| !words.is_empty())
}

pub fn number(value: &Value) -> Option<u32> {
    value.as_u64()?.try_into().ok()
}

pub fn comment_text(value: &Value) -> String {
    let text = value.as_str().unwrap_or_default().trim().replace("\r\n", "\n");
    match text.char_indices().nth(COMMENT_CHARS) {
        Some((end, _)) => format!("{} […]", &text[..end]),
        None => text,
    }
}

/// Returns a place such as `cart.js:12`, with the first of `lines` that is set.
pub fn place(path: &Value, lines: [&Value; 2]) -> Option<String> {
    let line = lines.into_iter().find_map(number).map(|line| format!(":{line}"));
    Some(filled(path)? + &line.unwrap_or_default())
}
