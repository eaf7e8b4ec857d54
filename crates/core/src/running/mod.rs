//! The sessions that have a task.

mod idle_status;
mod script_watch;
mod views;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use futures_util::future::join_all;
use holdpoint_platform::Family;
use holdpoint_protocol::{Activity, Live, Result, SessionId};
pub use idle_status::IdleStatus;
pub use script_watch::ScriptWatch;
pub use views::Views;

use crate::session::{Command, Handle};
use crate::threads::lock;

#[derive(Clone, Default)]
pub struct RunningSessions(Arc<Mutex<HashMap<SessionId, Handle>>>);

impl RunningSessions {
    pub(crate) fn get(&self, session: &str) -> Option<Handle> {
        lock(&self.0).get(session).cloned()
    }

    pub(crate) fn get_or_start(&self, session: SessionId, start: impl FnOnce() -> Handle) -> Handle {
        lock(&self.0).entry(session).or_insert_with(start).clone()
    }

    pub fn live(&self) -> Vec<Live> {
        lock(&self.0).values().map(Handle::live).collect()
    }

    /// A session with no task is idle.
    pub fn live_of(&self, session: &str) -> Live {
        self.get(session).map(|task| task.live()).unwrap_or_default()
    }

    pub fn is_in_turn(&self, session: &str) -> bool {
        self.live_of(session).activity != Activity::Idle
    }

    pub(crate) fn tell_all(&self, command: impl Fn() -> Command) {
        lock(&self.0).values().for_each(|task| task.post(command()));
    }

    /// Ends the session's process, and its turn if one runs.
    pub async fn release_process(&self, session: &str) -> Result<()> {
        let Some(task) = self.get(session) else { return Ok(()) };
        task.ask(Command::Release).await
    }

    /// A process knows nothing of turns that were taken in a terminal, so an idle one makes way for a new one.
    pub async fn release_idle_process(&self, session: &str) -> Result<()> {
        let live = self.live_of(session);
        if live.has_process && live.asks.is_empty() && !live.is_at_work() {
            self.release_process(session).await?;
        }
        Ok(())
    }

    pub(crate) async fn close(&self, session: &str) {
        let task = lock(&self.0).remove(session);
        if let Some(task) = task {
            let _ = task.ask(Command::Close).await;
        }
    }

    /// Ends the processes of all other sessions, with what they have left running. A held action is cancelled.
    pub async fn close_all_except(&self, spared: &HashSet<SessionId>) {
        let tasks: Vec<_> = lock(&self.0).extract_if(|session, _| !spared.contains(session)).collect();
        let close = async |(session, task): (SessionId, Handle)| {
            let _ = task.ask(Command::Close).await;
            end_leftovers(&session).await;
        };
        join_all(tasks.into_iter().map(close)).await;
    }
}

/// Ends what the session's commands have left running in the background.
pub(crate) async fn end_leftovers(session: &str) {
    let family = Family::of_owner(session);
    let _ = tokio::task::spawn_blocking(move || family.end()).await;
}
