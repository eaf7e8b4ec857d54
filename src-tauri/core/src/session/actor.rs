//! The state of a session's task, and the loop that feeds it.

use std::collections::{BTreeSet, HashMap};
use std::future::pending;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use serde_json::Value;
use tokio::sync::{mpsc, watch};
use tokio::task::{JoinHandle, JoinSet};

use super::asks::OpenAsk;
use super::lifecycle::Recycle;
use super::process::Process;
use super::rulings::Pending;
use super::todos::Todos;
use super::transcript::Transcript;
use super::turns::Turn;
use super::{Command, Query, Reply, Report, Unattended, words};
use crate::agent::{Ending, Heard};
use crate::classifier::Outcome;
use crate::gate::{Doubt, Gate, Input, Ticket};
use crate::hub::Hub;
use crate::protocol::{Activity, Body, Event, Live, ServerStatus, Session};
use crate::settings::{Config, Resolved, Settings};
use crate::{Problem, Result};

/// After this long with nothing to do, a session gives up its process.
const IDLE: Duration = Duration::from_secs(3 * 60);

pub(super) struct Actor {
    pub hub: Hub,
    pub settings: Settings,
    /// The last one that could be read, so that a half-edited file lifts no limit.
    pub config: Arc<Config>,
    pub session: Session,
    pub gate: Gate,
    pub transcript: Transcript,
    pub todos: Todos,
    pub live: Live,
    published: watch::Sender<Live>,
    pub unattended: Option<Unattended>,

    pub process: Process,
    /// The previous process, until it is gone and has let go of the session's lock.
    pub ending: Option<JoinHandle<()>>,
    pub wants_process: bool,
    pub wants_worktree: bool,
    /// Auto mode is chosen, but has been put off.
    pub wants_auto: bool,
    pub recycle: Recycle,
    pub subscription: bool,
    pub gateway: Option<String>,

    pub turn: Option<Turn>,
    /// The queue's next message goes out as soon as it can.
    pub sending: bool,
    pub pending: HashMap<Ticket, Pending>,
    /// Why the gate sent a call to a person, by call id, until Claude Code asks.
    pub doubts: HashMap<String, Doubt>,
    pub asks: Vec<OpenAsk>,
    pub queries: Vec<(Query, Reply<Value>)>,
    pub jobs: JoinSet<Job>,
    /// Answered once the outcome is published, so that the caller never sees the state before it.
    pub owed: Option<(Reply<()>, Result<()>)>,
    /// Notes that are made only once.
    pub noted: BTreeSet<String>,
    pub last_heard: Instant,
    pub closed: bool,
}

/// The result of work that runs beside the loop.
pub(super) enum Job {
    Classified(Ticket, Outcome),
    Resolved(Box<Resolved>),
    Nothing,
}

impl Actor {
    pub fn new(
        hub: Hub,
        settings: Settings,
        session: Session,
        unattended: Option<Unattended>,
        published: watch::Sender<Live>,
    ) -> Self {
        let live = published.borrow().clone();
        Self {
            config: settings.config().unwrap_or_default(),
            gate: Gate::new(session.mode, session.continued, &session.server.state),
            transcript: Transcript::new(hub.clone(), session.id.clone()),
            todos: Todos::default(),
            live,
            published,
            process: Process::None,
            ending: None,
            wants_process: false,
            wants_worktree: false,
            wants_auto: false,
            recycle: Recycle::No,
            subscription: false,
            gateway: session.server.gateway.clone(),
            turn: None,
            sending: unattended.is_some(),
            pending: HashMap::new(),
            doubts: HashMap::new(),
            asks: Vec::new(),
            queries: Vec::new(),
            jobs: JoinSet::new(),
            owed: None,
            noted: BTreeSet::new(),
            last_heard: Instant::now(),
            closed: false,
            hub,
            settings,
            session,
            unattended,
        }
    }

    pub async fn run(mut self, mut inbox: mpsc::UnboundedReceiver<Command>) {
        let mut outcome = Ok(());
        loop {
            if let Err(problem) = outcome.and_then(|()| self.advance()).and_then(|()| self.store_state()) {
                self.fail(problem);
            }
            self.publish();
            if let Some((reply, answer)) = self.owed.take() {
                let _ = reply.send(answer);
            }
            if self.closed {
                break;
            }
            let deadline = self.deadline();
            outcome = tokio::select! {
                biased;
                command = inbox.recv() => self.obey(command).await,
                () = sleep_until(deadline) => self.on_time(),
                Some(job) = self.jobs.join_next() => self.on_job(job.unwrap_or(Job::Nothing)),
                happened = self.process.next() => self.on_process(happened).await,
            };
        }
        self.until_gone().await;
    }

    async fn obey(&mut self, command: Option<Command>) -> Result<()> {
        match command {
            Some(Command::Tell(intent, reply)) => return self.tell(intent, reply),
            Some(Command::Wake { worktree }) => {
                self.wants_process = true;
                self.wants_worktree |= worktree;
            }
            Some(Command::Query(query, reply)) => {
                self.wants_process = true;
                self.queries.push((query, reply));
            }
            Some(Command::SettingsChanged) => return self.settings_changed(),
            Some(Command::Release(reply)) => self.release(Some(reply)).await,
            Some(Command::Close(reply)) => {
                self.closed = true;
                self.release(Some(reply)).await;
            }
            None => {
                self.closed = true;
                self.release(None).await;
            }
        }
        Ok(())
    }

    async fn release(&mut self, reply: Option<Reply<()>>) {
        let stored = self.give_up().and_then(|()| self.store_state());
        self.until_gone().await;
        self.owed = reply.map(|reply| (reply, stored));
    }

    async fn until_gone(&mut self) {
        if let Some(ending) = self.ending.take() {
            let _ = ending.await;
        }
    }

    fn on_job(&mut self, job: Job) -> Result<()> {
        match job {
            Job::Classified(ticket, outcome) => return self.classified(ticket, outcome),
            Job::Resolved(resolved) => {
                let differs = self.process.running().is_some_and(|run| *run.resolved != *resolved);
                // A process that was only started ahead of the first message has nothing to lose.
                let is_unused = self.session.conversation.is_none() && self.turn.is_none();
                self.live.stale_settings = differs && !is_unused;
                if differs && is_unused {
                    self.recycle = self.recycle.max(Recycle::AfterTasks);
                }
            }
            Job::Nothing => {}
        }
        Ok(())
    }

    pub fn on_heard(&mut self, heard: Heard) -> Result<()> {
        match heard {
            Heard::Line(line) => self.hear(line),
            Heard::TooLong => Err(words::line_too_long()),
            Heard::Exited { status, stderr } => self.exited(&status, &stderr),
        }
    }

    fn deadline(&self) -> Option<Instant> {
        let idle = self.may_rest().then(|| self.last_heard + IDLE);
        [self.transcript.flush_at(), self.gate.deadline(self.last_heard), self.patience(), idle]
            .into_iter()
            .flatten()
            .min()
    }

    fn on_time(&mut self) -> Result<()> {
        let is_due = |deadline: Option<Instant>| deadline.is_some_and(|deadline| deadline <= Instant::now());
        self.transcript.flush()?;
        if is_due(self.patience()) {
            return Err(words::unresponsive());
        }
        if is_due(self.gate.deadline(self.last_heard)) {
            self.feed(Input::Silence)?;
        }
        if self.may_rest() && self.last_heard.elapsed() >= IDLE {
            self.end_process(Ending::Idle)?;
        }
        Ok(())
    }

    /// Whatever went wrong, nothing runs on unwatched and the session does not stay at work.
    fn fail(&mut self, problem: Problem) {
        tracing::warn!(session = self.session.id, code = problem.code, "the session stopped");
        let was_busy = self.turn.is_some() || self.sending;
        for (_, reply) in self.queries.drain(..) {
            let _ = reply.send(Err(problem.clone()));
        }
        let _ = self.give_up().and_then(|()| self.store_state());
        if self.transcript.add(None, Body::Problem(problem.clone())).is_err() {
            self.hub.emit(Event::Problem { problem: problem.clone() });
        }
        if was_busy {
            let _ = self.call_back(words::stopped());
        }
        self.report(Report::Problem(problem));
        self.closed |= self.unattended.is_some();
    }

    pub fn report(&self, report: Report) {
        if let Some(unattended) = &self.unattended {
            let _ = unattended.reports.send(report);
        }
    }

    pub fn update(&mut self, change: impl FnOnce(&mut Session)) -> Result<()> {
        self.session = self.hub.store.update_session(&self.session.id, change)?;
        self.hub.emit(Event::Session { session: Box::new(self.session.clone()) });
        Ok(())
    }

    fn store_state(&mut self) -> Result<()> {
        let (mode, state) = (self.gate.mode(), self.gate.state());
        let stored = &self.session.server;
        if mode == self.session.mode && state == stored.state && self.gateway == stored.gateway {
            return Ok(());
        }
        tracing::info!(session = self.session.id, ?mode, ?state, "auto mode server");
        let server = ServerStatus { state, gateway: self.gateway.clone(), changed_at: Timestamp::now() };
        self.update(|session| (session.mode, session.server) = (mode, server))
    }

    fn publish(&mut self) {
        self.live.has_process = self.process.running().is_some();
        self.live.activity = match &self.turn {
            Some(turn) => turn.activity.clone(),
            None if self.sending && self.asks.is_empty() => Activity::Starting,
            None => Activity::Idle,
        };
        if *self.published.borrow() != self.live {
            self.published.send_replace(self.live.clone());
            self.hub.emit(Event::Live { live: Box::new(self.live.clone()) });
        }
    }
}

async fn sleep_until(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => tokio::time::sleep_until(deadline.into()).await,
        None => pending().await,
    }
}
