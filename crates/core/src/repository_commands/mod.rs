//! Runs the commands that a repository supplies: a worktree's set-up and teardown, and its servers.
//!
//! They pass no gate, so each runs only once the user has accepted it as it is.

mod address;
mod invocation;
mod job;
mod ports;
mod records;
mod relocation;
mod servers;
mod setup;
mod setup_file;
mod teardown;

use std::collections::HashSet;

use holdpoint_protocol::repository_commands::{RepositoryCommands, SetupState};
use holdpoint_protocol::{Event, Result, SessionId};
use holdpoint_settings::{Checkout, Script, Settings};
use holdpoint_store::Store;
pub use records::{first_port, register_worktree};
pub use servers::Servers;
pub use setup::Setups;
pub use teardown::Teardowns;

use crate::events::Events;
use crate::running::RunningSessions;
use crate::settings::SessionSettings;

#[derive(Clone)]
pub struct Commands {
    settings: Settings,
    store: Store,
    events: Events,
    pub setups: Setups,
    pub teardowns: Teardowns,
    pub servers: Servers,
}

impl Commands {
    pub fn new(
        settings: &Settings,
        store: &Store,
        events: &Events,
        running: &RunningSessions,
        shells: &SessionSettings,
    ) -> Self {
        Self {
            setups: Setups::new(settings, store, events, running, shells),
            teardowns: Teardowns::new(settings, store, events, shells),
            servers: Servers::new(settings, store, events, shells),
            settings: settings.clone(),
            store: store.clone(),
            events: events.clone(),
        }
    }

    /// Reads the files again each time.
    pub fn view(&self, session: &SessionId) -> Result<RepositoryCommands> {
        let session = self.store.session(session)?;
        // A rehearsal's scratch folder may lie inside one of the user's repositories.
        if session.rehearsal.is_some() {
            return Ok(RepositoryCommands::default());
        }
        let checkout = Checkout::of(&session);
        let (servers, servers_problem) = self.servers.list(&checkout);
        let setup_state = self.setups.state(&session)?;
        let view = RepositoryCommands { servers, servers_problem, setup_state, ..Default::default() };
        if setup_state.is_none() {
            return Ok(view);
        }
        let (record, scripts) = (records::read(&self.store, &checkout.top)?, checkout.scripts());
        let scripts_problem = scripts.as_ref().err().cloned();
        let scripts = scripts.ok().flatten().unwrap_or_default();
        let describe = |script: Script| self.settings.describe_command(&checkout, &script.declared);
        let is_offered = setup_state == Some(SetupState::Offered);
        Ok(RepositoryCommands {
            setup_entry: record.setup_entry.filter(|(owner, _)| *owner == session.id).map(|(_, seq)| seq),
            setup: scripts.setup.map(describe),
            suggested_setup: setup_file::usual_command(&checkout.top)
                .filter(|_| is_offered)
                .map(str::to_owned),
            teardown: scripts.teardown.map(describe),
            skips_teardown: record.skips_teardown,
            scripts_problem,
            ..view
        })
    }

    pub fn accept(&self, session: &SessionId, version: &str) -> Result<()> {
        let accepted = self.settings.accept_command(&Checkout::of(&self.store.session(session)?), version);
        self.setups.withdraw_question(session);
        // A refusal means that the window shows an old command.
        self.events.emit(Event::CommandsChanged);
        accepted
    }

    /// The sessions whose set-up or server runs.
    pub fn busy(&self) -> Vec<SessionId> {
        [self.setups.jobs.busy(), self.servers.jobs.busy()].concat()
    }

    /// Ends the set-up and the servers that this session has started, and returns once they are gone.
    pub async fn stop_all_of(&self, session: &SessionId) {
        self.stop_where(|owner| owner == session).await;
    }

    pub async fn stop_all_except(&self, spared: &HashSet<SessionId>) {
        self.stop_where(|owner| !spared.contains(owner)).await;
    }

    async fn stop_where(&self, is_meant: impl Fn(&SessionId) -> bool + Sync) {
        tokio::join!(self.setups.interrupt_where(&is_meant), self.servers.jobs.stop_where(&is_meant));
    }
}
