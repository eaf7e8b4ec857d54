//! The keys of Claude Code's settings that shape a request, and that Holdpoint's own requests follow too.

use serde_json::Value;

use super::Resolved;

const MODEL_KEYS: [&str; 6] =
    ["availableModels", "deniedModels", "enforceAvailableModels", "model", "modelOverrides", "modelPicker"];

impl Resolved {
    /// `all` holds all sources as one object. The others are the sources that may name a header command.
    pub(super) fn take_settings(&mut self, all: &Value, user: &Value, overlay: &Value) {
        self.api_key_helper = command(&all["apiKeyHelper"]);
        // Headers that policy sets leave room for its own command alone.
        let count = if self.managed["env"]["ANTHROPIC_CUSTOM_HEADERS"].is_null() { 3 } else { 1 };
        let mut sources = [&self.managed, overlay, user].into_iter().take(count);
        self.headers_helper = sources.find_map(|source| source.get("customHeadersHelper")).and_then(command);
        self.model_settings =
            MODEL_KEYS.iter().filter_map(|key| Some((*key, all.get(key)?.clone()))).collect();
    }

    /// The id under which the route knows a model.
    pub fn model_id(&self, model: &str) -> String {
        self.model_settings["modelOverrides"][model].as_str().unwrap_or(model).to_owned()
    }
}

fn command(value: &Value) -> Option<String> {
    value.as_str().filter(|text| !text.is_empty()).map(str::to_owned)
}
