//! Whose figures they are, for an admin who collects those of many.

use serde::Serialize;

/// What the system cannot tell is empty.
#[derive(Clone, Debug, Serialize)]
pub struct Identity {
    pub user: String,
    pub host: String,
}

impl Identity {
    pub fn current() -> Self {
        Self { user: whoami::username().unwrap_or_default(), host: whoami::hostname().unwrap_or_default() }
    }
}
