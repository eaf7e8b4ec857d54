//! The sessions that have a task.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use futures_util::future::join_all;
use holdpoint_protocol::{Event, Live, Result, Session, SessionId};
use holdpoint_settings::{Resolved, Settings};

use super::hosting::Hosting;
use super::{Hub, lock};
use crate::session::{Command, Handle, Unattended};

#[derive(Default)]
pub(super) struct Running {
    tasks: Mutex<HashMap<SessionId, Handle>>,
    /// Each with the number of the client that looks at it.
    pub in_view: Mutex<Vec<(u64, SessionId)>>,
    /// The session that the command line asked for, until the window has taken it up.
    pub to_show: Mutex<Option<SessionId>>,
}

impl Hub {
    pub async fn resolve(&self, session: &Session) -> Result<Resolved> {
        self.settings_for(session).await?.resolve(&session.folder, session.profile.as_deref()).await
    }

    pub(super) async fn task(&self, session: &str) -> Result<Handle> {
        match self.running_task(session) {
            Some(task) => Ok(task),
            None => self.start_task(session, self.settings_for(&self.store.session(session)?).await?, None),
        }
    }

    pub(super) fn start_task(
        &self,
        session: &str,
        settings: Settings,
        unattended: Option<Unattended>,
    ) -> Result<Handle> {
        let session = self.store.session(session)?;
        let host = Arc::new(Hosting(self.clone()));
        let mut tasks = lock(&self.running.tasks);
        let task = tasks.entry(session.id.clone());
        Ok(task.or_insert_with(|| Handle::spawn(host, settings, session, unattended)).clone())
    }

    pub(super) fn running_task(&self, session: &str) -> Option<Handle> {
        lock(&self.running.tasks).get(session).cloned()
    }

    pub(super) async fn end_task(&self, session: &str) {
        let task = lock(&self.running.tasks).remove(session);
        if let Some(task) = task {
            let _ = task.ask(Command::Close).await;
        }
        self.rehearsals.lock().await.remove(session);
    }

    pub fn live(&self) -> Vec<Live> {
        lock(&self.running.tasks).values().map(Handle::live).collect()
    }

    /// How many sessions would lose work if Holdpoint ended now.
    pub fn working(&self) -> u32 {
        let at_work = self.live().into_iter().filter(Live::is_at_work).map(|live| live.session);
        HashSet::<SessionId>::from_iter(at_work.chain(self.terminals.busy())).len() as u32
    }

    pub(crate) fn is_in_view(&self, session: &str) -> bool {
        lock(&self.running.in_view).iter().any(|(_, seen)| *seen == session)
    }

    pub(super) fn tell_all(&self, command: impl Fn() -> Command) {
        lock(&self.running.tasks).values().for_each(|task| task.post(command()));
    }

    pub fn settings_changed(&self) {
        self.tell_all(|| Command::SettingsChanged);
        if let Err(problem) = self.foretell_anew() {
            tracing::warn!(code = %problem.code, "the status of resting sessions is out of date");
        }
        self.emit(Event::SettingsChanged);
    }

    /// Ends the session's process, and its turn if one runs.
    pub async fn release_process(&self, session: &str) -> Result<()> {
        let Some(task) = self.running_task(session) else { return Ok(()) };
        task.ask(Command::Release).await
    }

    /// Ends every process. A held action is cancelled.
    pub async fn shutdown(&self) {
        self.terminals.close_all();
        let tasks: Vec<_> = lock(&self.running.tasks).drain().map(|(_, task)| task).collect();
        join_all(tasks.iter().map(|task| task.ask(Command::Close))).await;
    }
}
