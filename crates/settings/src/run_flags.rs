//! What the flags of one run of `holdpoint -p` say about settings.

use serde_json::Value;

/// It may hold secrets, so it has no `Debug`.
#[derive(Default)]
pub struct RunFlags {
    /// The value of `--settings`, which is an object or null.
    pub settings: Value,
    /// Which of `user`, `project` and `local` count. With none, all do.
    pub sources: Option<Vec<String>>,
    /// The caller may be the Agent SDK, which names itself to Claude Code in two variables.
    pub is_of_sdk: bool,
    /// The user has typed this run in this shell, so its variables count whatever the session had before.
    pub shell_counts: bool,
}

impl RunFlags {
    pub(super) fn counts(&self, source: &str) -> bool {
        self.sources.as_ref().is_none_or(|sources| sources.iter().any(|counted| counted == source))
    }
}
