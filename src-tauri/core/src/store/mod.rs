//! SQLite: sessions, transcripts, search and costs.

#[derive(Clone)]
pub struct Store;
