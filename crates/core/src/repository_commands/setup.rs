//! Runs a new worktree's set-up, and shows it in the transcript.

use std::path::PathBuf;
use std::time::Duration;

use holdpoint_agent::Tail;
use holdpoint_protocol::repository_commands::{SetupCard, SetupEnding, SetupState};
use holdpoint_protocol::{Body, Entry, Event, Result, Session, SessionId, problem};
use holdpoint_settings::{Checkout, Script, Scripts, Settings, TrustQuestion};
use holdpoint_store::Store;

use super::job::{self, Ending, Job, Jobs, Kind, StopSignal};
use super::{invocation, records, setup_file};
use crate::events::Events;
use crate::running::RunningSessions;
use crate::session::Command;
use crate::settings::SessionSettings;

/// The card shows new output this often.
const REFRESH_INTERVAL: Duration = Duration::from_millis(500);
/// The card keeps this much of the output's end while the command runs, and when it has ended.
const PREVIEW_BYTES: usize = 4 << 10;
const OUTPUT_BYTES: usize = 64 << 10;

#[derive(Clone)]
pub struct Setups {
    settings: Settings,
    store: Store,
    events: Events,
    running: RunningSessions,
    shells: SessionSettings,
    /// The jobs are kept by the worktree's path.
    pub(super) jobs: Jobs<PathBuf, ()>,
}

impl Setups {
    pub(super) fn new(
        settings: &Settings,
        store: &Store,
        events: &Events,
        running: &RunningSessions,
        shells: &SessionSettings,
    ) -> Self {
        Self {
            settings: settings.clone(),
            store: store.clone(),
            events: events.clone(),
            running: running.clone(),
            shells: shells.clone(),
            jobs: Jobs::new(),
        }
    }

    pub fn state(&self, session: &Session) -> Result<Option<SetupState>> {
        let Some(worktree) = &session.worktree else { return Ok(None) };
        if self.jobs.running(&worktree.path).is_some() {
            return Ok(Some(SetupState::Running));
        }
        Ok(records::read(&self.store, &worktree.path)?.setup)
    }

    pub fn has_ended(&self, session: &Session) -> Result<bool> {
        Ok(!matches!(self.state(session)?, Some(SetupState::Due | SetupState::Running)))
    }

    /// What the user has to accept before the set-up that is due can run.
    pub fn question(&self, session: &Session) -> Option<TrustQuestion> {
        let is_due = self.state(session) == Ok(Some(SetupState::Due));
        is_due.then(|| self.settings.setup_question(&Checkout::of(session))).flatten()
    }

    /// Starts the set-up if it is due and accepted, and waits for its end. It goes on if this future is dropped.
    pub async fn run_if_due(&self, session: &Session) -> Result<()> {
        let Some(worktree) = &session.worktree else { return Ok(()) };
        if self.question(session).is_some() {
            self.events.emit(Event::CommandsChanged);
            return Ok(());
        }
        self.start(session, true)?;
        let Some(job) = self.jobs.running(&worktree.path) else { return Ok(()) };
        job.ended().await;
        if self.state(session)? == Some(SetupState::Due) {
            return Err(problem!(CommandFailed, "setup-interrupted"));
        }
        Ok(())
    }

    /// Runs the set-up again, with the command that the file has now.
    pub fn retry(&self, session: &SessionId) -> Result<()> {
        self.start(&self.store.session(session)?, false)
    }

    /// Stops the set-up, or declines it or the offer to write one. The session goes on without it.
    pub async fn skip(&self, session: &SessionId) -> Result<()> {
        let top = own_checkout(&self.store.session(session)?)?.top;
        let job = self.jobs.running(&top);
        records::change(&self.store, &top, |record| match record.setup {
            Some(SetupState::Offered) => record.setup = Some(SetupState::Absent),
            state if state == Some(SetupState::Due) || job.is_some() => {
                record.setup = Some(SetupState::Skipped)
            }
            _ => {}
        })?;
        if let Some(job) = job {
            job.stop().await;
        }
        self.withdraw_question(session);
        self.events.emit(Event::CommandsChanged);
        Ok(())
    }

    /// Has a session that waits for a yes to its set-up look again whether it still needs one.
    pub(super) fn withdraw_question(&self, session: &SessionId) {
        if let Some(task) = self.running.get(session).filter(|task| !task.live().has_process) {
            task.post(Command::SettingsChanged);
        }
    }

    /// Writes the set-up file with a command that the user has typed, and runs that.
    pub fn write_file(&self, session: &SessionId, command: &str) -> Result<()> {
        let session = self.store.session(session)?;
        let checkout = own_checkout(&session)?;
        setup_file::write(&checkout.main, command)?;
        let written = checkout.scripts()?.and_then(|scripts| scripts.setup);
        if let Some(script) = written.filter(|script| script.line == command.trim()) {
            self.settings.accept_command(&checkout, &script.declared.version)?;
        }
        self.start(&session, false)
    }

    /// Ends the set-ups of these sessions. A first set-up is still due afterwards.
    pub(super) async fn interrupt_where(&self, is_meant: &(dyn Fn(&SessionId) -> bool + Sync)) {
        for session in self.jobs.busy() {
            // A start that waits for the set-up would report its end as a failure.
            if is_meant(&session) && !self.running.live_of(&session).has_process {
                let _ = self.running.release_process(&session).await;
            }
        }
        self.jobs.stop_where(is_meant).await;
    }

    fn start(&self, session: &Session, only_if_due: bool) -> Result<()> {
        let checkout = own_checkout(session)?;
        // The lock keeps two sessions of one worktree, or a double click, from starting it twice.
        let mut jobs = self.jobs.lock();
        let is_running = jobs.get(&checkout.top).is_some_and(|(job, ())| job.is_running());
        if is_running
            || (only_if_due && records::read(&self.store, &checkout.top)?.setup != Some(SetupState::Due))
        {
            return Ok(());
        }
        match checkout.scripts() {
            Ok(Some(Scripts { setup: Some(script), .. })) => {
                self.settings.check_accepted(&checkout, &script.declared)?;
                let card = SetupCard { command: script.line.clone(), output: String::new(), ending: None };
                let entry = self.add_card(session, card)?;
                let (job, stop) = Job::new(session.id.clone());
                jobs.insert(checkout.top, (job, ()));
                tokio::spawn(self.clone().run(session.clone(), script, entry, stop));
            }
            Ok(Some(_)) => self.store_state(session, SetupState::Absent)?,
            Ok(None) => {
                let offer = |main: &mut records::Record| std::mem::replace(&mut main.has_offered_setup, true);
                let was_offered = records::change(&self.store, &checkout.main, offer)?;
                self.store_state(
                    session,
                    if was_offered { SetupState::Absent } else { SetupState::Offered },
                )?;
            }
            Err(problem) => {
                let ending = Some(SetupEnding::Failed { reason: problem.message });
                self.add_card(session, SetupCard { command: String::new(), output: String::new(), ending })?;
                self.store_state(session, SetupState::Failed)?;
            }
        }
        self.events.emit(Event::CommandsChanged);
        Ok(())
    }

    async fn run(self, session: Session, script: Script, entry: Entry, mut stop: StopSignal) {
        let output = Tail::default();
        let card =
            |most, ending| SetupCard { command: script.line.clone(), output: output.text(most), ending };
        let show_output_until_stopped = async {
            let mut shown = card(0, None);
            while tokio::time::timeout(REFRESH_INTERVAL, stop.received()).await.is_err() {
                let now = card(PREVIEW_BYTES, None);
                if now != shown && self.replace_card(&session.id, &entry, now.clone()).is_ok() {
                    shown = now;
                }
            }
        };
        let ending = match invocation::variables(&self.store, &self.shells, &session, &script.declared).await
        {
            Ok(env) => {
                let command = invocation::of_script(&script.line, &Checkout::of(&session).top, &env);
                job::run(command, Kind::ScriptOf(&session.id), &output, show_output_until_stopped).await
            }
            Err(problem) => {
                drop(show_output_until_stopped);
                Ending::Failed(problem.message)
            }
        };
        let (state, ending) = match ending {
            Ending::Succeeded => (Some(SetupState::Done), SetupEnding::Done),
            Ending::Failed(reason) => (Some(SetupState::Failed), SetupEnding::Failed { reason }),
            Ending::Stopped => (None, SetupEnding::Stopped),
        };
        let stored = state.map_or(Ok(()), |state| self.store_state(&session, state));
        if let Err(problem) =
            stored.and(self.replace_card(&session.id, &entry, card(OUTPUT_BYTES, Some(ending))))
        {
            self.events.emit(Event::Problem { problem });
        }
        drop(stop);
        self.events.emit(Event::CommandsChanged);
        self.events.emit(Event::FilesChanged { session: session.id });
    }

    fn store_state(&self, session: &Session, state: SetupState) -> Result<()> {
        records::change(&self.store, &Checkout::of(session).top, |record| record.setup = Some(state))
    }

    fn add_card(&self, session: &Session, card: SetupCard) -> Result<Entry> {
        let entry = self.store.add_entry(&session.id, None, Body::Setup(card))?;
        let place = Some((session.id.clone(), entry.seq));
        records::change(&self.store, &Checkout::of(session).top, |record| record.setup_entry = place)?;
        self.events.emit(Event::Entry { session: session.id.clone(), entry: Box::new(entry.clone()) });
        Ok(entry)
    }

    fn replace_card(&self, session: &SessionId, entry: &Entry, card: SetupCard) -> Result<()> {
        let entry = Entry { seq: entry.seq, at: entry.at, parent: None, body: Body::Setup(card) };
        self.store.replace_entry(session, &entry)?;
        self.events.emit(Event::Entry { session: session.clone(), entry: Box::new(entry) });
        Ok(())
    }
}

/// A set-up never runs in the main checkout.
fn own_checkout(session: &Session) -> Result<Checkout> {
    let checkout = session.worktree.as_ref().map(|_| Checkout::of(session));
    checkout.ok_or_else(|| problem!(NoWorktree, "setup-no-worktree"))
}
