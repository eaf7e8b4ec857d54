//! Makes the ids of messages and tool calls.

use std::hash::{BuildHasher, RandomState};

/// The id is random, so that a session resumed against a new server meets no id twice.
pub(crate) fn unique(prefix: &str) -> String {
    format!("{prefix}_{:016x}", RandomState::new().hash_one(()))
}
