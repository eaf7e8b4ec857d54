//! When a session takes a process, and when it gives it up.

use std::time::{Duration, Instant};

use serde_json::Value;

use super::actor::{Actor, Job};
use super::process::{Awaited, Happened, Process, Running};
use super::starting::prepare;
use super::{Query, Reply, words};
use crate::Result;
use crate::agent::{Control, Ending};
use crate::gate::Input;
use crate::protocol::Mode;

/// Start-up hooks and MCP servers can be slow.
const TIME_TO_START: Duration = Duration::from_secs(120);

/// Whether the process is to be replaced once no turn runs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Recycle {
    No,
    AfterTasks,
    EvenWithTasks,
}

impl Actor {
    /// Does whatever has become possible.
    pub fn advance(&mut self) -> Result<()> {
        if self.wants_auto {
            self.set_mode(Mode::Auto)?;
        }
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
