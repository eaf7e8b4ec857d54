//! Runs the repository's teardown before a worktree is removed.

use std::time::Duration;

use holdpoint_agent::Tail;
use holdpoint_protocol::{Event, Result, Session, SessionId, problem, text};
use holdpoint_settings::{Checkout, Script, Settings};
use holdpoint_store::Store;

use super::job::{self, Ending, Kind};
use super::{invocation, records};
use crate::events::Events;
use crate::running::end_leftovers;
use crate::settings::SessionSettings;

const TIMEOUT: Duration = Duration::from_secs(600);
/// A failure quotes this much of the output's end.
const OUTPUT_BYTES: usize = 4 << 10;

#[derive(Clone)]
pub struct Teardowns {
    settings: Settings,
    store: Store,
    events: Events,
    shells: SessionSettings,
}

impl Teardowns {
    pub(super) fn new(settings: &Settings, store: &Store, events: &Events, shells: &SessionSettings) -> Self {
        Self {
            settings: settings.clone(),
            store: store.clone(),
            events: events.clone(),
            shells: shells.clone(),
        }
    }

    pub fn set_skipped(&self, session: &SessionId, is_skipped: bool) -> Result<()> {
        let top = Checkout::of(&self.store.session(session)?).top;
        records::change(&self.store, &top, |record| record.skips_teardown = is_skipped)?;
        self.events.emit(Event::CommandsChanged);
        Ok(())
    }

    /// Returns the command to run, if there is one. It fails if the user has not accepted that.
    pub fn accepted(&self, session: &Session) -> Result<Option<Script>> {
        let checkout = Checkout::of(session);
        let record = records::read(&self.store, &checkout.top)?;
        if record.setup.is_none() || record.skips_teardown || !checkout.top.is_dir() {
            return Ok(None);
        }
        // The file may have changed since the window read it.
        self.events.emit(Event::CommandsChanged);
        let Some(script) = checkout.scripts()?.and_then(|scripts| scripts.teardown) else { return Ok(None) };
        self.settings.check_accepted(&checkout, &script.declared).map(|()| Some(script))
    }

    pub async fn run(&self, session: &Session, script: &Script) -> Result<()> {
        let env = invocation::variables(&self.store, &self.shells, session, &script.declared).await?;
        let command = invocation::of_script(&script.line, &Checkout::of(session).top, &env);
        let output = Tail::default();
        let ending =
            job::run(command, Kind::ScriptOf(&session.id), &output, tokio::time::sleep(TIMEOUT)).await;
        end_leftovers(&session.id).await;
        let reason = match ending {
            Ending::Succeeded => return Ok(()),
            Ending::Failed(reason) => reason,
            Ending::Stopped => text!("command-timed-out", minutes = TIMEOUT.as_secs() / 60),
        };
        let output = output.text(OUTPUT_BYTES);
        Err(problem!(CommandFailed, "teardown-failed", reason, output = output.trim_end()))
    }
}
