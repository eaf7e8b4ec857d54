//! What the flags of one run of `holdpoint -p` say about settings.

use std::sync::Arc;

use serde_json::Value;

use super::Settings;

/// It may hold secrets, so it has no `Debug`.
#[derive(Default)]
pub struct Given {
    /// Of `--settings`: an object, or null.
    pub settings: Value,
    /// Which of `user`, `project` and `local` count. None is all.
    pub sources: Option<Vec<String>>,
    /// The caller may be the Agent SDK, which names itself to Claude Code in two variables.
    pub is_of_sdk: bool,
}

impl Given {
    pub(super) fn counts(&self, source: &str) -> bool {
        self.sources.as_ref().is_none_or(|sources| sources.iter().any(|counted| counted == source))
    }
}

impl Settings {
    /// The same home, as one run sees it.
    pub fn with(&self, given: Given) -> Self {
        Self(self.0.clone(), Arc::new(given), self.2.clone())
    }
}
