//! Starting a process, from the folder's trust to its greeting.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use holdpoint_rehearsal::Fault;
use serde_json::Value;

use super::actor::Actor;
use super::lifecycle::Recycle;
use super::process::{Awaited, Prepared, Process, Running};
use super::{Lock, words};
use crate::Result;
use crate::agent::{self, Agent, Context, Control, Launch, Reader};
use crate::gate::{Checks, Gate, Input};
use crate::hub::Hub;
use crate::ledger::Meter;
use crate::protocol::{Event, Mode, Session};
use crate::settings::{Resolved, Settings};

impl Actor {
    pub fn may_start(&mut self) -> Result<bool> {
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

    pub async fn launch(&mut self, Prepared { lock, claude, resolved }: Prepared) -> Result<()> {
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
        let transcript = |id: &String| agent::transcript_path(&resolved.effective, id);
        let session = self.session.clone();
        let id = session.conversation.clone().unwrap_or(session.id);
        let id = match transcript(&id) {
            None => id,
            Some(path) if agent::is_blank(&path) => uuid::Uuid::new_v4().to_string(),
            Some(_) => return Ok(Context::Resume(id)),
        };
        let can_be_copied = |of: &String| transcript(of).is_some_and(|path| !agent::is_blank(&path));
        if let Some(of) = session.fork_of.clone().filter(can_be_copied) {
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
}

pub(super) async fn prepare(
    hub: Hub,
    settings: Settings,
    mut session: Session,
    worktree: bool,
) -> Result<Prepared> {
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
