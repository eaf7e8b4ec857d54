//! Reads JSON leniently: what is missing or has another shape is empty.

use holdpoint_protocol::Image;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Returns the text of a message's content, which is a string or a list of blocks.
pub(super) fn content_text(content: &Value) -> String {
    let block = |block: &Value| {
        block["text"].as_str().map_or_else(|| format!("[{}]", words(&block["type"])), str::to_owned)
    };
    content.as_str().map_or_else(|| list(content).map(block).collect::<Vec<_>>().join("\n"), str::to_owned)
}

pub(super) fn content_images(content: &Value) -> Vec<Image> {
    let image = |block: &Value| {
        let source = Some(&block["source"]).filter(|_| block["type"] == "image")?;
        Some(Image { media_type: parse(&source["media_type"])?, data: parse(&source["data"])? })
    };
    list(content).filter_map(image).collect()
}

pub(super) fn words(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

pub(super) fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

pub(super) fn parse<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(value).ok()
}
