//! What a session does when its user acts.

mod allow_once;
mod answers;
pub mod intents;
pub mod queries;
