//! The commands and models that Claude Code last reported, so that a session can show them before its process starts.

use holdpoint_protocol::{Abilities, Result, Session};
use holdpoint_store::Store;
use serde_json::json;

pub fn last_abilities(store: &Store, session: &str) -> Result<Abilities> {
    let [of_folder, of_route] = keys(&store.session(session)?);
    match store.recall(&of_folder)? {
        Some(abilities) => Ok(abilities),
        None => Ok(store.recall(&of_route)?.unwrap_or_default()),
    }
}

pub fn remember(store: &Store, session: &Session, abilities: &Abilities) -> Result<()> {
    keys(session).iter().try_for_each(|key| store.remember(key, abilities))
}

/// Returns the key for the session's folder on its route, and the key for any folder on that route.
/// Another profile or shell may offer other models, and may name another folder for Claude Code's commands.
fn keys(session: &Session) -> [String; 2] {
    let route =
        json!([session.profile, session.declines_profile, session.shell_host, session.rehearsal.is_some()]);
    [format!("abilities:{route}:{}", session.folder.display()), format!("abilities:{route}")]
}
