//! Starting, steering and ending sessions.
#![allow(unused_variables)]

use std::path::PathBuf;

use holdpoint_rehearsal::Fault;

use super::Hub;
use crate::Result;
use crate::protocol::{Abilities, Intent, Rewind, Session, Snapshot};

super::calls::calls! {
    snapshot() -> Snapshot;
    new_session(folder: PathBuf, profile: Option<String>, worktree: bool) -> Session;
    new_rehearsal(fault: Fault) -> Session;
    fork(session: String) -> Session;
    delete_session(session: String) -> ();
    tell(session: String, intent: Intent) -> ();
    set_in_view(session: Option<String>) -> ();
    abilities(session: String) -> Abilities;
    suggest_files(session: String, query: String) -> Vec<String>;
    rewind(session: String, message: String, preview: bool) -> Rewind;
}

impl Hub {
    pub async fn snapshot(&self) -> Result<Snapshot> {
        todo!()
    }
    pub async fn new_session(
        &self,
        folder: PathBuf,
        profile: Option<String>,
        worktree: bool,
    ) -> Result<Session> {
        todo!()
    }
    pub async fn new_rehearsal(&self, fault: Fault) -> Result<Session> {
        todo!()
    }
    pub async fn fork(&self, session: String) -> Result<Session> {
        todo!()
    }
    pub async fn delete_session(&self, session: String) -> Result<()> {
        todo!()
    }
    pub async fn tell(&self, session: String, intent: Intent) -> Result<()> {
        todo!()
    }
    pub async fn set_in_view(&self, session: Option<String>) -> Result<()> {
        todo!()
    }
    pub async fn abilities(&self, session: String) -> Result<Abilities> {
        todo!()
    }
    pub async fn suggest_files(&self, session: String, query: String) -> Result<Vec<String>> {
        todo!()
    }
    pub async fn rewind(&self, session: String, message: String, preview: bool) -> Result<Rewind> {
        todo!()
    }
}
