//! Starts and ends the task of each session, and passes requests on to it.

mod abilities;
mod host;

use std::sync::Arc;
use std::time::Duration;

pub use abilities::last_abilities;
use holdpoint_agent::query::Query;
use holdpoint_protocol::calls::bad_call;
use holdpoint_protocol::{Intent, Message, Result, SessionId};
use holdpoint_settings::{Home, Settings};
use holdpoint_store::Store;
pub(crate) use host::SessionHost;
use serde_json::Value;

use crate::rehearsal::Rehearsals;
use crate::running::{RunningSessions, end_leftovers};
use crate::session::{Command, Handle, Host, Lock, ScriptLock, ScriptRun, texts};
use crate::settings::SessionSettings;

const STOP_TIMEOUT: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub struct SessionTasks {
    pub(crate) home: Home,
    pub(crate) store: Store,
    pub(crate) running: RunningSessions,
    pub(crate) rehearsals: Rehearsals,
    pub(crate) session_settings: SessionSettings,
    pub(crate) host: Arc<dyn Host>,
}

impl SessionTasks {
    pub(crate) async fn get_or_start(&self, session: &str) -> Result<Handle> {
        match self.running.get(session) {
            Some(task) => Ok(task),
            None => self.start(session, self.session_settings.of(&self.store.session(session)?).await?, None),
        }
    }

    pub(crate) fn start(
        &self,
        session: &str,
        settings: Settings,
        unattended: Option<ScriptRun>,
    ) -> Result<Handle> {
        let (session, host) = (self.store.session(session)?, self.host.clone());
        Ok(self
            .running
            .get_or_start(session.id.clone(), || Handle::spawn(host, settings, session, unattended)))
    }

    pub async fn end(&self, session: &str) {
        self.running.close(session).await;
        self.rehearsals.end(session).await;
    }

    /// Ends the session's task, and keeps any Holdpoint from driving the session while the lock is held.
    pub async fn end_and_lock(&self, session: &str) -> Result<Lock> {
        ScriptLock::check_free(&self.home, session)?;
        self.end(session).await;
        end_leftovers(session).await;
        Lock::try_take(&self.home, session)?.ok_or_else(texts::in_use)
    }

    pub async fn tell(&self, session: &SessionId, intent: Intent) -> Result<()> {
        self.get_or_start(session).await?.ask(|reply| Command::Intent(intent, reply)).await
    }

    pub async fn send_message(&self, session: &SessionId, message: Message, steers: bool) -> Result<()> {
        uuid::Uuid::try_parse(&message.id).map_err(bad_call)?;
        self.get_or_start(session).await?.ask(|reply| Command::Send { message, steers, reply }).await
    }

    /// Asks the session's Claude Code, which is started if need be.
    pub async fn query(&self, session: &SessionId, query: Query) -> Result<Value> {
        self.get_or_start(session).await?.ask(|reply| Command::Query(query, reply)).await
    }

    pub async fn stop(&self, session: &SessionId) -> Result<()> {
        self.store.session(session)?;
        let task = self.running.get(session);
        if let Some((task, id)) = task.as_ref().and_then(|task| Some((task, task.live().own_command?))) {
            task.ask(|reply| Command::Intent(Intent::StopTask { id }, reply)).await?;
        }
        ScriptLock::check_free(&self.home, session)?;
        if let Some(task) = task {
            self.stop_process(session, &task).await?;
        }
        end_leftovers(session).await;
        Ok(())
    }

    async fn stop_process(&self, session: &SessionId, task: &Handle) -> Result<()> {
        // Claude Code first notes in its own transcript that it was stopped. After the timeout the turn is ended anyway.
        task.stop_turn(STOP_TIMEOUT).await?;
        self.running.release_process(session).await
    }
}
