//! The commands and models that Claude Code last reported, so that a session can show them before its process starts.

use holdpoint_protocol::{Abilities, Result, Session};
use holdpoint_store::Store;

/// The key of what any session reported last.
const OF_ANY_FOLDER: &str = "abilities";

pub fn last_abilities(store: &Store, session: &str) -> Result<Abilities> {
    match store.recall(&key_of_folder(&store.session(session)?))? {
        Some(abilities) => Ok(abilities),
        None => Ok(store.recall(OF_ANY_FOLDER)?.unwrap_or_default()),
    }
}

pub fn remember(store: &Store, session: &Session, abilities: &Abilities) -> Result<()> {
    store.remember(&key_of_folder(session), abilities)?;
    store.remember(OF_ANY_FOLDER, abilities)
}

fn key_of_folder(session: &Session) -> String {
    format!("{OF_ANY_FOLDER}:{}", session.folder.display())
}
