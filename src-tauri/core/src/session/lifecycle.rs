//! Taking a process, and giving it up.

use std::collections::BTreeMap;
use std::future::pending;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use holdpoint_rehearsal::Fault;
use serde_json::Value;

use super::actor::{Actor, Job};
use super::{Lock, Query, Reply, words};
use crate::Result;
use crate::agent::locate::Claude;
use crate::agent::{self, Agent, Context, Control, Ending, Heard, Launch, Reader};
use crate::gate::{Checks, Gate, Input};
use crate::hub::Hub;
use crate::ledger::Meter;
use crate::protocol::{Event, Mode, Session};
use crate::settings::{Resolved, Settings};

/// Start-up hooks and MCP servers can be slow.
const TIME_TO_START: Duration = Duration::from_secs(120);

pub(super) enum Process {
    None,
    /// This can wait for a locked keyring, so it must not hold up the loop.
    Preparing(BoxFuture<'static, Result<Prepared>>),
    Running(Box<Running>),
}

pub(super) struct Prepared {
    lock: Lock,
    claude: Claude,
    resolved: Resolved,
}

pub(super) struct Running {
    pub agent: Agent,
    pub reader: Reader,
    pub meter: Meter,
    pub resolved: Arc<Resolved>,
    /// Until `initialize` is answered.
    pub starting_since: Option<Instant>,
    pub plan_consents: bool,
    /// It has scheduled work for later, which would end with it.
    pub has_schedule: bool,
    /// By request number.
    pub awaited: BTreeMap<u64, Awaited>,
    requests: u64,
    lock: Lock,
}

/// What one of Holdpoint's requests was for.
pub(super) enum Awaited {
    Greeting { asked_for: Mode },
    Mode(Mode),
    Setting,
    McpStatus,
    Query(Reply<Value>),
    Nothing,
}

/// Whether the process is to be replaced once no turn runs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Recycle {
    No,
    AfterTasks,
    EvenWithTasks,
}

pub(super) enum Happened {
    Prepared(Box<Result<Prepared>>),
    Heard(Heard),
}

impl Process {
    pub fn running(&self) -> Option<&Running> {
        if let Self::Running(running) = self { Some(running) } else { None }
    }

    pub fn running_mut(&mut self) -> Option<&mut Running> {
        if let Self::Running(running) = self { Some(running) } else { None }
    }

    pub fn is_ready(&self) -> bool {
        self.running().is_some_and(|running| running.starting_since.is_none())
    }

    pub fn send(&self, message: Value) {
        if let Some(running) = self.running() {
            running.agent.send(message);
        }
    }

    pub fn request(&mut self, control: Control, awaited: Awaited) {
        let Some(running) = self.running_mut() else { return };
        running.requests += 1;
        running.agent.send(control.message(&running.requests.to_string()));
        running.awaited.insert(running.requests, awaited);
    }

    /// The last change of mode that is not confirmed yet.
    pub fn mode_asked_for(&self) -> Option<Mode> {
        let mode = |awaited: &Awaited| if let Awaited::Mode(mode) = awaited { Some(*mode) } else { None };
        self.running()?.awaited.values().rev().find_map(mode)
    }

    pub async fn next(&mut self) -> Happened {
        match self {
            Self::None => pending().await,
            Self::Preparing(preparing) => Happened::Prepared(Box::new(preparing.await)),
            Self::Running(running) => Happened::Heard(running.agent.hear().await),
        }
    }
}

impl Actor {
    /// Does whatever has become possible.
    pub fn advance(&mut self) -> Result<()> {
        let is_quiet = self.turn.is_none() && self.asks.is_empty();
        let needed = if self.live.tasks.is_empty() { Recycle::AfterTasks } else { Recycle::EvenWithTasks };
        if is_quiet && self.recycle >= needed {
            self.wants_process |= self.recycle == Recycle::EvenWithTasks;
            self.end_process(Ending::Idle)?;
        }
        let is_needed = self.wants_process || self.sending || self.turn.is_some();
        if matches!(self.process, Process::None) && is_needed && !self.closed && self.may_start()? {
            let previous = self.ending.take();
            let (hub, settings, session) = (self.hub.clone(), self.settings.clone(), self.session.clone());
            let worktree = self.wants_worktree;
            self.process = Process::Preparing(Box::pin(async move {
                if let Some(previous) = previous {
                    let _ = previous.await;
                }
                prepare(hub, settings, session, worktree).await
            }));
        }
        if self.process.is_ready() {
            self.wants_process = false;
            for (query, reply) in std::mem::take(&mut self.queries) {
                self.put(query, reply);
            }
            self.send_next()?;
        }
        Ok(())
    }

    fn put(&mut self, query: Query, reply: Reply<Value>) {
        let control = match &query {
            Query::Rewind { preview: false, .. } if self.turn.is_some() => {
                return drop(reply.send(Err(words::busy())));
            }
            Query::Rewind { message, preview } => Control::Rewind { message, preview: *preview },
            Query::Files(query) => Control::SuggestFiles(query),
        };
        self.process.request(control, Awaited::Query(reply));
    }

    fn may_start(&mut self) -> Result<bool> {
        self.config = self.settings.config()?;
        // Removing a worktree moves its session.
        self.session.folder = self.hub.store.session(&self.session.id)?.folder;
        if !self.session.folder.is_dir() {
            return Err(words::folder_missing(&self.session.folder));
        }
        let is_trusted = self.settings.is_trusted(&self.session.folder);
        if !is_trusted && self.unattended.is_some() {
            return Err(words::untrusted(&self.session.folder));
        }
        self.ask_for_trust(!is_trusted);
        Ok(is_trusted)
    }

    pub async fn on_process(&mut self, happened: Happened) -> Result<()> {
        self.last_heard = Instant::now();
        match happened {
            Happened::Heard(heard) => self.on_heard(heard),
            Happened::Prepared(prepared) => {
                self.process = Process::None;
                self.launch((*prepared)?).await
            }
        }
    }

    async fn launch(&mut self, Prepared { lock, claude, resolved }: Prepared) -> Result<()> {
        self.wants_worktree = false;
        self.recycle = Recycle::No;
        // Another Holdpoint may have driven the session while this one held no lock.
        let stored = self.hub.store.session(&self.session.id)?;
        if (stored.mode, stored.continued) != (self.session.mode, self.session.continued) {
            self.gate = Gate::new(stored.mode, stored.continued, &stored.server.state);
        }
        self.session = stored;
        if self.turn.is_none() {
            self.transcript.settle_stored()?;
        }

        let is_another_gateway = resolved.gateway.is_some() && resolved.gateway != self.gateway;
        if is_another_gateway && self.gate.consent().is_some() && self.session.rehearsal.is_none() {
            self.withdraw_consent()?;
        }
        let checks = match resolved.off_switch.clone() {
            Some(switch) => Checks::TurnedOff(switch),
            None if self.gate.wants_fallback_process(self.uses_built_in(&resolved)) => Checks::Fallback,
            None => Checks::Server,
        };
        let attended = self.unattended.is_none();
        let context = self.context(&resolved)?;
        let launch = Launch {
            program: &claude.path,
            session: &self.session,
            resolved: &resolved,
            context,
            without_server_checks: checks == Checks::Fallback,
            attended,
        };
        let agent = Agent::start(&launch).await.map_err(|error| words::cannot_start(&claude.path, &error))?;
        let version = claude.version.to_string();
        tracing::info!(
            session = self.session.id,
            version,
            gateway = resolved.gateway,
            ?checks,
            "started Claude Code"
        );

        // A restart for Continue keeps a name that only Claude Code's own warning gave.
        if resolved.gateway.is_some() || checks != Checks::Fallback {
            // That rehearsal plays a direct connection.
            self.gateway =
                resolved.gateway.clone().filter(|_| self.session.rehearsal != Some(Fault::NotRolledOut));
        }
        let meter = Meter::new(self.hub.store.clone(), &self.session, self.gateway.clone(), &claude.version);
        let opening_request = meter.opening_request();
        self.process = Process::Running(Box::new(Running {
            agent,
            reader: Reader::default(),
            meter,
            resolved: Arc::new(resolved),
            starting_since: Some(Instant::now()),
            plan_consents: false,
            has_schedule: false,
            awaited: BTreeMap::new(),
            requests: 0,
            lock,
        }));
        self.process
            .request(Control::Initialize { attended }, Awaited::Greeting { asked_for: self.session.mode });
        if let Some(request) = &opening_request {
            self.process.request(Control::Raw(request), Awaited::Nothing);
        }
        self.live.untested_version = claude.version > agent::NEWEST_TESTED;
        self.feed(Input::ProcessStarted(checks))?;
        self.update(|session| session.claude_version = Some(version))
    }

    /// The transcript on disk decides: Claude Code deletes old ones, and a crash can come before the first.
    fn context(&mut self, resolved: &Resolved) -> Result<Context> {
        let exists = |id: &String| agent::transcript_path(&resolved.effective, id).is_some();
        let session = self.session.clone();
        let id = session.conversation.clone().unwrap_or(session.id);
        if exists(&id) {
            return Ok(Context::Resume(id));
        }
        if let Some(of) = session.fork_of.clone().filter(exists) {
            return Ok(Context::Fork { of, at: session.fork_at, id });
        }
        if session.conversation.is_some() || session.fork_of.is_some() {
            self.note_once("context", words::context_lost(), true)?;
        }
        Ok(Context::New(id))
    }

    pub fn greeted(&mut self, asked_for: Mode, response: &Value) -> Result<()> {
        let greeting = agent::greeting(response);
        if greeting.hook_refused {
            return Err(words::hook_refused());
        }
        if let Some(running) = self.process.running_mut() {
            running.starting_since = None;
            running.plan_consents = greeting.plan_consents;
        }
        self.subscription = greeting.subscription;
        if self.unattended.is_none() {
            self.hub.keep_abilities(&self.session, &greeting.abilities)?;
            // The window reads the abilities again on this event.
            self.hub.emit(Event::Live { live: Box::new(self.live.clone()) });
            self.process.request(Control::McpStatus, Awaited::McpStatus);
        }
        let mode = greeting.mode.unwrap_or(asked_for);
        self.feed(Input::Mode { mode, auto_refused: asked_for == Mode::Auto && mode != Mode::Auto })
    }

    /// When Claude Code counts as hung.
    pub fn patience(&self) -> Option<Instant> {
        let start = self
            .process
            .running()
            .and_then(|running| running.starting_since)
            .map(|since| since + TIME_TO_START);
        start.or(self.turn.as_ref().and_then(|turn| turn.stop_by))
    }

    pub fn may_rest(&self) -> bool {
        let is_free = self.process.running().is_some_and(|running| !running.has_schedule);
        is_free && self.turn.is_none() && !self.sending && self.asks.is_empty() && self.live.tasks.is_empty()
    }

    pub fn end_process(&mut self, how: Ending) -> Result<()> {
        let how = if self.live.tasks.is_empty() { how } else { Ending::Busy };
        if let Process::Running(running) = std::mem::replace(&mut self.process, Process::None) {
            let Running { agent, lock, .. } = *running;
            let gone = agent.end(how);
            self.ending = Some(tokio::spawn(async move {
                let _ = gone.await;
                drop(lock);
            }));
        }
        self.recycle = Recycle::No;
        self.jobs.detach_all();
        self.pending.clear();
        self.doubts.clear();
        self.asks.clear();
        self.live.tasks.clear();
        self.live.stale_settings = false;
        self.feed(Input::ProcessEnded)?;
        self.transcript.abandon(|parent| parent.is_some() || self.turn.is_none())
    }

    /// Ends the process and the turn. What is queued stays queued.
    pub fn give_up(&mut self) -> Result<()> {
        let is_idle = self.turn.take().is_none() && self.process.is_ready();
        (self.sending, self.wants_process) = (false, false);
        self.queries.clear();
        let ended = self.end_process(if is_idle { Ending::Idle } else { Ending::Busy });
        self.feed(Input::TurnEnded { deferred: false }).and(ended)
    }

    pub fn exited(&mut self, status: &str, stderr: &str) -> Result<()> {
        if !self.session.folder.is_dir() {
            return Err(words::folder_missing(&self.session.folder));
        }
        if self.may_rest() && self.process.is_ready() {
            tracing::info!(session = self.session.id, status, "Claude Code ended while idle");
            self.closed |= self.unattended.is_some();
            return self.end_process(Ending::Idle);
        }
        Err(words::crashed(status, stderr))
    }

    pub fn settings_changed(&mut self) -> Result<()> {
        // Its profile may have been renamed.
        self.session.profile = self.hub.store.session(&self.session.id)?.profile;
        if self.process.running().is_some() {
            let (settings, session) = (self.settings.clone(), self.session.clone());
            self.jobs.spawn(async move {
                match settings.resolve(&session.folder, session.profile.as_deref()).await {
                    Ok(resolved) => Job::Resolved(Box::new(resolved)),
                    // Nothing is left of what the process was started with.
                    Err(problem) if problem.code == "unknown_profile" => Job::Resolved(Box::default()),
                    Err(_) => Job::Nothing,
                }
            });
        }
        self.feed(Input::FactsChanged)
    }
}

async fn prepare(hub: Hub, settings: Settings, mut session: Session, worktree: bool) -> Result<Prepared> {
    let lock = Lock::try_take(hub.settings.home(), &session.id)?.ok_or_else(words::in_use)?;
    if worktree && session.worktree.is_none() {
        hub.give_worktree(&mut session).await?;
        let Session { folder, worktree, .. } = session.clone();
        hub.store
            .update_session(&session.id, |stored| (stored.folder, stored.worktree) = (folder, worktree))?;
    }
    let claude = hub.settings.claude().await?;
    let resolved = settings.resolve(&session.folder, session.profile.as_deref()).await?;
    Ok(Prepared { lock, claude, resolved })
}
