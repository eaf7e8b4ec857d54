//! The state of one session. Each module here owns one part of it, and [`State`] holds them all.
//!
//! A function takes the parts that it uses. It takes the whole `State` only if it needs four or more.

pub mod asks;
pub mod operator;
pub mod outbox;
pub mod record;
pub mod route;
pub mod shell_command;
pub mod signals;
pub mod transcript;
pub mod turn;

use std::io;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::{Duration, Instant};

use asks::Asks;
use holdpoint_agent as agent;
use holdpoint_agent::Caller;
use holdpoint_agent::query::Query;
use holdpoint_gate as gate;
use holdpoint_gate::Gate;
use holdpoint_protocol::settings::SandboxPolicy;
use holdpoint_protocol::{Activity, Body, ConsentBy, Live, Problem, Result, SandboxOffer, Session};
use holdpoint_settings::{Resolved, Settings};
use holdpoint_telemetry::Fact;
use operator::Operator;
use outbox::Outbox;
use record::Record;
use route::Route;
use serde_json::Value;
use shell_command::ShellCommand;
use signals::Signals;
use transcript::Transcript;
use turn::Turn;

use super::command::{Reply, Report, ScriptRun};
use super::host::Host;
use super::lifecycle::{self, Lifecycle};
use super::process::{Process, ProcessSlot, now};

pub struct State {
    pub host: Arc<dyn Host>,
    pub settings: Settings,
    pub operator: Operator,
    pub record: Record,
    pub transcript: Transcript,
    pub outbox: Outbox,
    pub asks: Asks,
    pub shell_command: ShellCommand,
    pub route: Route,
    pub process: ProcessSlot,
    pub turn: Turn,
    pub gate: Gate,
    pub lifecycle: Lifecycle,
    pub signals: Signals,
    pub postponed: Postponed,
    /// Telemetry was last sent this cause of a fallback.
    pub fallback_in_telemetry: Option<Fact>,
    pub status_metrics: agent::StatusMetrics,
    /// Claude Code last reported this about itself. [`Self::live`] adds what the other parts know.
    pub reported: Live,
    pub unstored_failure: Option<UnstoredFailure>,
}

/// A turn has failed, and the store does not say so yet.
pub struct UnstoredFailure {
    pub problem: Problem,
    /// The transcript has the problem already.
    pub has_entry: bool,
    pub retry_at: Instant,
}

/// What the user has asked for and cannot have yet.
#[derive(Default)]
pub struct Postponed {
    pub auto_mode: bool,
    /// The settings have changed while the process was being prepared with the earlier ones.
    pub settings_comparison: bool,
    pub queries: Vec<(Query, Reply<Value>)>,
}

impl State {
    pub fn new(host: Arc<dyn Host>, settings: Settings, session: Session, run: Option<ScriptRun>) -> Self {
        let mut signals = Signals::default();
        let operator = match run {
            Some(ScriptRun { options, reports }) => {
                // A script's session starts its process and sends its prompt at once.
                signals.push(lifecycle::Input::Send);
                signals.push(lifecycle::Input::Wake);
                Operator::for_script(options, reports)
            }
            None => Operator::Person,
        };
        let mut route = Route::new(&session);
        route.read_config(&settings);
        Self {
            signals,
            transcript: Transcript::new(host.clone(), session.id.clone()),
            outbox: Outbox::new(host.clone(), session.id.clone()),
            asks: Asks::default(),
            shell_command: ShellCommand::default(),
            process: ProcessSlot::Empty,
            turn: Turn::default(),
            gate: gate_for(&session, &route, &operator),
            route,
            operator,
            lifecycle: Lifecycle::default(),
            postponed: Postponed::default(),
            fallback_in_telemetry: None,
            status_metrics: agent::StatusMetrics::default(),
            unstored_failure: None,
            reported: Live { session: session.id.clone(), ..Live::default() },
            record: Record::new(host.clone(), session),
            host,
            settings,
        }
    }

    pub fn gate_facts(&self) -> gate::Facts {
        let process = self.process.running();
        gate::Facts {
            standing: self.route.standing_consent().or(self.operator.standing_consent()),
            unattended: !self.operator.can_be_asked(),
            sandbox: self.sandbox_chosen_by().is_some(),
            forbidden: self.route.forbids_billing(),
            built_in: process.is_some_and(|process| self.uses_built_in(process.route())),
            may_bill_by_itself: process.is_some_and(Process::may_bill_by_itself),
            own_classifier: process.map(|process| process.own_classifier().state()).unwrap_or_default(),
        }
    }

    /// Names what has made the sandbox the answer to the notice in advance, if anything has.
    pub fn sandbox_chosen_by(&self) -> Option<&'static str> {
        let policy = self.route.sandbox_policy();
        let is_billed_by_choice = self.gate.consent() == Some(ConsentBy::Person)
            || self
                .process
                .is_running_and(|process| matches!(process.setup().checks(), gate::Checks::TurnedOff(_)));
        let is_unavailable = matches!(self.reported.sandbox, Some(SandboxOffer::Unavailable { .. }));
        let has_other_flag = self.operator.never_bills() || self.operator.chooses_built_in();
        if self.operator.chooses_sandbox() {
            Some("flag")
        } else if policy == SandboxPolicy::Never || is_billed_by_choice || is_unavailable || has_other_flag {
            None
        } else if self.route.always_uses_sandbox() {
            Some("standing_answer")
        } else {
            // A user who has left the admin's default is shown the notice, with its other answers.
            let has_chosen_otherwise = self.gate.has_left_sandbox()
                || self.route.standing_consent() == Some(ConsentBy::Acknowledged);
            (policy == SandboxPolicy::Default && !has_chosen_otherwise).then_some("admin")
        }
    }

    pub fn uses_built_in(&self, resolved: &Resolved) -> bool {
        let is_chosen = self.route.chooses_built_in() || self.operator.chooses_built_in();
        is_chosen && self.route.check_built_in_is_allowed(resolved).is_ok()
    }

    pub fn lifecycle_facts(&self) -> lifecycle::Facts {
        let process = self.process.running();
        let background_wait = |process: &Process| agent::background_wait(&process.route().effective);
        lifecycle::Facts {
            now: now(),
            last_output_at: process.map_or_else(now, Process::last_output_at),
            // What the window has queued is not a script's to send.
            has_message: self.operator.caller().map_or(self.outbox.has_message(), Caller::has_message),
            has_unstarted: self.operator.caller().is_some_and(Caller::has_unstarted),
            has_tasks: self.process.has_background_tasks(),
            has_schedules: process.is_some_and(|process| process.background().schedules().count() > 0),
            has_asks: !self.asks.is_empty(),
            is_outdated: self.gate.is_outdated(),
            expects_more: self.operator.expects_more(),
            unattended: self.operator.is_script().then(|| process.map_or(Duration::ZERO, background_wait)),
        }
    }

    /// Returns whether a queued message is about to go out.
    pub fn is_sending(&self) -> bool {
        self.lifecycle.is_sending(self.lifecycle_facts())
    }

    /// Returns what the clients show of the session besides its stored record.
    pub fn live(&self) -> Live {
        let process = self.process.running();
        let background = process.map(Process::background);
        let activity = match self.lifecycle.phase() {
            _ if self.lifecycle.is_in_turn() => self.reported.activity.clone(),
            lifecycle::Phase::Confirming { .. } if self.is_sending() => Activity::Working,
            _ if self.is_sending() && self.asks.is_empty() => Activity::Starting,
            _ => Activity::Idle,
        };
        Live {
            activity,
            running_call: self.transcript.running_call(),
            working_since: self.turn.started_at(),
            asks: self.asks.list(),
            tasks: background.map(|work| work.tasks().to_vec()).unwrap_or_default(),
            schedules: background.map_or(0, |work| work.schedules().count()),
            scheduled: background.map(|work| work.schedules().listed.clone()).unwrap_or_default(),
            own_command: self.shell_command.call().map(str::to_owned),
            todos: self.record.session.todos.clone(),
            unstored_problem: self.unstored_failure.as_ref().map(|failure| failure.problem.clone()),
            has_process: process.is_some(),
            stale_settings: process.is_some_and(|process| process.setup().is_stale()),
            ..self.reported.clone()
        }
    }

    pub fn book_estimates(&mut self) -> Result<()> {
        if let Some(process) = self.process.running_mut()
            && process.meter_mut().book_estimates()?
        {
            self.record.usage_changed();
        }
        Ok(())
    }

    /// Closes the user's `!` command. If there is no `ending`, the command is stopped.
    pub fn close_shell_command(&mut self, ending: Option<io::Result<ExitStatus>>) -> Result<()> {
        self.shell_command.close(ending, &mut self.record, &self.transcript)
    }

    /// Shows a problem that ends the turn. It ends a script's run too.
    pub fn report_failure(&mut self, problem: Problem) -> Result<()> {
        tracing::warn!(session = self.record.session.id.as_str(), code = %problem.code, "a turn failed");
        self.operator.report(Report::Problem(problem.clone()));
        self.operator.with_caller(Caller::hang_up);
        self.transcript.add(None, Body::Problem(problem)).map(drop)
    }
}

pub fn gate_for(session: &Session, route: &Route, operator: &Operator) -> Gate {
    let mut gate = Gate::new(session.mode, route.has_consent_of(session), &session.server.state);
    if operator.never_bills() {
        gate.never_bill();
    }
    gate
}
