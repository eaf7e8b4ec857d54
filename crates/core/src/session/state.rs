//! The parts of one session, and the signals that wait for its two machines.

use std::io;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::{Duration, Instant};

use holdpoint_agent as agent;
use holdpoint_agent::Caller;
use holdpoint_agent::query::Query;
use holdpoint_gate as gate;
use holdpoint_gate::Gate;
use holdpoint_protocol::{Activity, Body, ConsentBy, Live, Problem, Result, Session};
use holdpoint_settings::{Resolved, Settings};
use holdpoint_telemetry::Fact;
use serde_json::Value;

use super::allow_once::AllowedOnce;
use super::asks::Asks;
use super::host::Host;
use super::life::{self, Life};
use super::orders::{Reply, Report, Unattended};
use super::outbox::Outbox;
use super::own_command::OwnCommand;
use super::process::{Process, Running, now};
use super::record::Record;
use super::route::Route;
use super::script::Script;
use super::summary::TurnStart;
use super::transcript::Transcript;

pub(super) struct State {
    pub host: Arc<dyn Host>,
    pub settings: Settings,
    pub record: Record,
    pub transcript: Transcript,
    pub outbox: Outbox,
    pub asks: Asks,
    pub own_command: OwnCommand,
    pub route: Route,
    pub process: Process,
    pub gate: Gate,
    pub life: Life,
    pub later: Later,
    pub turn: Option<TurnStart>,
    pub allowed_once: Option<AllowedOnce>,
    pub script: Script,
    pub observed_fallback: Option<Fact>,
    pub status_metrics: agent::StatusMetrics,
    /// What Claude Code last told of itself. [`Self::live`] adds what the other parts know.
    pub told: Live,
    pub unstored_failure: Option<UnstoredFailure>,
    pub signals: Vec<Signal>,
}

/// A turn has failed, and the store does not say so yet.
pub(super) struct UnstoredFailure {
    pub problem: Problem,
    /// The transcript has the problem already.
    pub has_entry: bool,
    pub retry_at: Instant,
}

/// What the user has asked for and cannot have yet.
#[derive(Default)]
pub(super) struct Later {
    pub auto_mode: bool,
    /// Of an action that got no verdict, once the turn has ended.
    pub retry: bool,
    pub queries: Vec<(Query, Reply<Value>)>,
}

pub(super) enum Signal {
    Gate(gate::Input),
    Life(life::Input),
}

impl From<gate::Input> for Signal {
    fn from(input: gate::Input) -> Self {
        Self::Gate(input)
    }
}

impl From<life::Input> for Signal {
    fn from(input: life::Input) -> Self {
        Self::Life(input)
    }
}

impl State {
    pub fn new(host: Arc<dyn Host>, settings: Settings, session: Session, run: Option<Unattended>) -> Self {
        let (outbox, script, reports) = match run {
            Some(run) => (
                Outbox::of_script(host.clone(), session.id.clone(), run.prompt),
                run.script,
                Some(run.reports),
            ),
            None => (Outbox::of_queue(host.clone(), session.id.clone()), Script::default(), None),
        };
        let start = [life::Input::Send, life::Input::Wake].into_iter().filter(|_| reports.is_some());
        let mut route = Route::new(&session);
        route.read_config(&settings);
        Self {
            signals: start.map(Signal::from).collect(),
            transcript: Transcript::new(host.clone(), session.id.clone()),
            outbox,
            asks: Asks::default(),
            own_command: OwnCommand::default(),
            process: Process::None,
            gate: gate_for(&session, &route, &script),
            route,
            life: Life::default(),
            later: Later::default(),
            turn: None,
            allowed_once: None,
            script,
            observed_fallback: None,
            status_metrics: agent::StatusMetrics::default(),
            unstored_failure: None,
            told: Live { session: session.id.clone(), ..Live::default() },
            record: Record::new(host.clone(), session, reports),
            host,
            settings,
        }
    }

    /// It reaches its machine once the current piece of work is done.
    pub fn signal(&mut self, signal: impl Into<Signal>) {
        self.signals.push(signal.into());
    }

    pub fn gate_facts(&self) -> gate::Facts {
        let unattended = self.record.is_unattended();
        gate::Facts {
            standing: self.route.standing().or(unattended.then_some(ConsentBy::Unattended)),
            unattended,
            forbidden: self.route.forbids_billing(),
            built_in: self.is(|running| self.uses_built_in(running.setup.route())),
            own_classifier: self
                .process
                .running()
                .map(|running| running.own_classifier.state())
                .unwrap_or_default(),
        }
    }

    pub fn uses_built_in(&self, resolved: &Resolved) -> bool {
        let is_chosen = self.route.chooses_built_in() || self.script.chooses_built_in;
        is_chosen && self.route.check_built_in_is_allowed(resolved).is_ok()
    }

    pub fn life_facts(&self) -> life::Facts {
        let running = self.process.running();
        let wait = |running: &Running| agent::background_wait(&running.setup.route().effective);
        life::Facts {
            now: now(),
            heard: running.map_or_else(now, |running| running.heard),
            has_message: self.outbox.has_message(),
            has_tasks: self.is(|running| !running.tasks.is_empty()),
            has_schedules: self.is(|running| running.schedules.count() > 0),
            has_asks: !self.asks.is_empty(),
            is_outdated: self.gate.is_outdated(),
            expects_more: self.script.expects_more(),
            unattended: self.record.is_unattended().then(|| running.map_or(Duration::ZERO, wait)),
        }
    }

    /// Whether there is a process, and this holds for it.
    pub fn is(&self, holds: impl FnOnce(&Running) -> bool) -> bool {
        self.process.running().is_some_and(holds)
    }

    pub fn live(&self) -> Live {
        let running = self.process.running();
        let activity = match self.life.phase() {
            _ if self.life.is_in_turn() => self.told.activity.clone(),
            life::Phase::Confirming { .. } if self.life.is_sending(self.life_facts()) => Activity::Working,
            _ if self.life.is_sending(self.life_facts()) && self.asks.is_empty() => Activity::Starting,
            _ => Activity::Idle,
        };
        Live {
            activity,
            asks: self.asks.list(),
            tasks: running.map(|running| running.tasks.clone()).unwrap_or_default(),
            schedules: running.map_or(0, |running| running.schedules.count()),
            scheduled: running.map(|running| running.schedules.listed.clone()).unwrap_or_default(),
            own_command: self.own_command.call().map(str::to_owned),
            todos: self.record.session.todos.clone(),
            unstored_problem: self.unstored_failure.as_ref().map(|failure| failure.problem.clone()),
            has_process: running.is_some(),
            stale_settings: self.is(|running| running.setup.is_stale),
            ..self.told.clone()
        }
    }

    /// With no `ending`, it is stopped.
    pub fn close_own_command(&mut self, ending: Option<io::Result<ExitStatus>>) -> Result<()> {
        self.own_command.close(ending, &mut self.record, &self.transcript)
    }

    /// A problem that ends the turn.
    pub fn tell_of(&mut self, problem: Problem) -> Result<()> {
        tracing::warn!(session = self.record.session.id.as_str(), code = %problem.code, "a turn failed");
        self.record.report(Report::Problem(problem.clone()));
        // It ends a script's run too.
        self.script.tell_caller(Caller::hang_up);
        self.outbox.drop_script();
        self.transcript.add(None, Body::Problem(problem)).map(drop)
    }
}

pub(super) fn gate_for(session: &Session, route: &Route, script: &Script) -> Gate {
    let mut gate = Gate::new(session.mode, route.has_consent_of(session), &session.server.state);
    if script.never_bills {
        gate.never_bill();
    }
    gate
}
