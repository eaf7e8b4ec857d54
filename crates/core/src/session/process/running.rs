//! A Claude Code process while it runs.

use std::mem;
use std::time::Instant;

use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use holdpoint_agent as agent;
use holdpoint_agent::{AgentEvent, AgentOutput, Control, Ending, Greeting, Hook, Link, Reader, Subagents};
use holdpoint_classifier::{Checked, ClientPool, Clients};
use holdpoint_gate::{Checks, Ticket};
use holdpoint_ledger::Meter;
use holdpoint_protocol::usage::Figures;
use holdpoint_protocol::{Budget, Mode, Result, TaskEnd};
use holdpoint_settings::{Resolved, Settings};
use jiff::Timestamp;
use serde_json::Value;

use super::background::BackgroundWork;
use super::calls::Calls;
use super::info::ProcessInfo;
use super::own_classifier::ClassifierWatch;
use super::requests::{Awaited, OpenRequests};
use super::sandbox::{Sandbox, Survey};
use super::setup::Setup;
use crate::session::host::{BudgetSource, Prepared};
use crate::session::lock::Lock;

/// Reads the clock that tests can pause.
pub fn now() -> Instant {
    tokio::time::Instant::now().into_std()
}

pub struct Process {
    link: Box<dyn Link>,
    lock: Lock,
    setup: Setup,
    info: ProcessInfo,
    requests: OpenRequests,
    reader: Reader,
    calls: Calls,
    sandbox: Sandbox,
    background: BackgroundWork,
    meter: Meter,
    own_classifier: ClassifierWatch,
    classifier_clients: ClientPool,
    budget_source: BudgetSource,
    falls_back_by_itself: bool,
    /// Telemetry has received the session's figures up to these.
    figures_in_telemetry: Figures,
    has_begun_turn: bool,
    /// While the user's hooks are paused, this is what `disableAllHooks` was before.
    hooks_setting: Option<Value>,
    started_at: Timestamp,
    last_output_at: Instant,
    /// While this is pending, the session reads no output from Claude Code.
    pause: Option<BoxFuture<'static, ()>>,
    /// These run beside the session's loop, and are dropped with the process.
    jobs: FuturesUnordered<BoxFuture<'static, JobResult>>,
}

pub enum JobResult {
    Classified(Ticket, Checked),
    /// This call has waited long enough for the user's hooks.
    WaitedForHooks(Ticket),
    WaitedForHandover,
    MeasuredStart(Result<()>),
    SurveyedSandbox(Result<Survey>),
    ReadTaskLog {
        call: String,
        end: TaskEnd,
    },
    FoundClassifier {
        is_gone: bool,
    },
    /// Holdpoint's settings were compared with those that the process was started with.
    ComparedSettings {
        is_stale: bool,
    },
    StatusLine(Option<String>),
    Budget(BudgetSource, Result<Option<Budget>>),
}

pub enum ProcessEvent {
    Prepared(Box<Result<Prepared>>),
    Output(AgentOutput),
    JobDone(JobResult),
    Gone,
}

impl Process {
    pub fn new(link: Box<dyn Link>, lock: Lock, meter: Meter, figures: Figures, setup: Setup) -> Self {
        Self {
            link,
            lock,
            setup,
            info: ProcessInfo::default(),
            requests: OpenRequests::default(),
            reader: Reader::default(),
            calls: Calls::default(),
            sandbox: Sandbox::default(),
            background: BackgroundWork::default(),
            meter,
            own_classifier: ClassifierWatch::default(),
            classifier_clients: ClientPool::default(),
            budget_source: BudgetSource::Unknown,
            // This is the safe assumption until the process has reported its version.
            falls_back_by_itself: true,
            figures_in_telemetry: figures,
            has_begun_turn: false,
            hooks_setting: None,
            started_at: Timestamp::now(),
            last_output_at: now(),
            pause: None,
            jobs: FuturesUnordered::new(),
        }
    }

    pub fn send(&self, message: Value) {
        self.link.send(message);
    }

    pub fn request(&mut self, control: Control, awaited: Awaited) {
        let id = self.requests.open(awaited);
        self.send(control.message(&id));
    }

    /// Closes the request that has this id, and returns what it was for.
    pub fn close_request(&mut self, id: &str) -> Option<Awaited> {
        self.requests.close(id)
    }

    pub fn open_requests(&self) -> &OpenRequests {
        &self.requests
    }

    /// Asks Claude Code where its requests go now, unless that question is open already.
    ///
    /// During a switch back to the admin's model the answer would name the other, so the question waits for its end.
    pub fn ask_for_route(&mut self) {
        if self.info.begin_asking() && !self.open_requests().has_locked_model_switch() {
            self.send_route_questions();
        }
    }

    pub fn send_route_questions(&mut self) {
        self.request(Control::GetStatus, Awaited::Status);
        self.request(Control::GetSettings, Awaited::Settings);
    }

    pub fn switch_mode(&mut self, mode: Mode) {
        self.setup.set_mode(mode);
        self.request(Control::SetMode(mode), Awaited::Mode(mode));
    }

    /// Sends the answer once the user's own hooks are paused.
    pub fn pause_user_hooks(&mut self, answer: Value) {
        let before = self.info.account().map(|account| account.settings["disableAllHooks"].clone());
        self.hooks_setting = Some(before.unwrap_or_default());
        self.request(Control::DisableUserHooks(&Value::Bool(true)), Awaited::PausedHooks(answer));
    }

    pub fn resume_user_hooks(&mut self) {
        if let Some(before) = self.hooks_setting.take() {
            self.request(Control::DisableUserHooks(&before), Awaited::ResumedHooks);
        }
    }

    pub fn has_paused_user_hooks(&self) -> bool {
        self.hooks_setting.is_some()
    }

    /// Adopts the version that the process reports. The one that was found before the start may be stale, as
    /// when a launcher script stands before the program.
    pub fn adopt_version(&mut self, greeting: &Greeting, settings: &Settings) -> Result<()> {
        if let Some(reported) = &greeting.version
            && *reported != self.setup.claude().version
        {
            self.setup.set_version(reported.clone());
            settings.correct_version(self.setup.claude())?;
            if let Some(request) = self.meter.correct_version(reported) {
                self.request(Control::Raw(&request), Awaited::Nothing);
            }
        }
        self.falls_back_by_itself =
            agent::usage::falls_back_by_itself(&self.setup.claude().version) || greeting.is_third_party;
        self.reader.user_hooks.are_ignored = !self.may_bill_by_itself();
        Ok(())
    }

    /// Returns whether this Claude Code bills a check of its own accord when a call has no verdict.
    pub fn falls_back_by_itself(&self) -> bool {
        self.falls_back_by_itself
    }

    /// Returns whether a call with no verdict would go to Claude Code's classifier instead of being refused.
    pub fn may_bill_by_itself(&self) -> bool {
        self.falls_back_by_itself || *self.setup.checks() != Checks::Server
    }

    /// Turns one line of Claude Code's output into events.
    pub fn read_line(&mut self, line: &Value) -> Vec<AgentEvent> {
        self.own_classifier.observe(line);
        self.reader.read(line)
    }

    pub fn reader_mut(&mut self) -> &mut Reader {
        &mut self.reader
    }

    pub fn subagents(&self) -> &Subagents {
        &self.reader.subagents
    }

    /// Returns whether the call comes from a side question, which may use no tools.
    pub fn is_side_question_call(&self, hook: &Hook) -> bool {
        hook.agent.as_deref().is_some_and(|agent| !self.subagents().knows(agent))
            && self.requests.has_side_question()
    }

    /// Runs a job beside the session's loop. Its result arrives as [`ProcessEvent::JobDone`].
    pub fn start_job(&self, job: impl Future<Output = JobResult> + Send + 'static) {
        self.jobs.push(job.boxed());
    }

    /// Reads no output from Claude Code until `work` is done, and any work that it waits for already.
    pub fn pause_until(&mut self, work: BoxFuture<'static, ()>) {
        self.pause = Some(match self.pause.take() {
            Some(earlier) => futures_util::future::join(earlier, work).map(drop).boxed(),
            None => work,
        });
    }

    pub fn mark_turn_begun(&mut self) {
        self.has_begun_turn = true;
    }

    pub fn has_begun_turn(&self) -> bool {
        self.has_begun_turn
    }

    pub fn started_at(&self) -> Timestamp {
        self.started_at
    }

    pub fn last_output_at(&self) -> Instant {
        self.last_output_at
    }

    /// Notes that telemetry has received these figures, and returns those that it had before.
    pub fn replace_figures_in_telemetry(&mut self, figures: Figures) -> Figures {
        mem::replace(&mut self.figures_in_telemetry, figures)
    }

    pub fn budget_source(&self) -> BudgetSource {
        self.budget_source
    }

    pub fn set_budget_source(&mut self, source: BudgetSource) {
        self.budget_source = source;
    }

    pub fn classifier_clients(&self) -> Clients {
        self.classifier_clients.clients()
    }

    pub fn route(&self) -> &Resolved {
        self.setup.route()
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn setup_mut(&mut self) -> &mut Setup {
        &mut self.setup
    }

    pub fn info(&self) -> &ProcessInfo {
        &self.info
    }

    pub fn info_mut(&mut self) -> &mut ProcessInfo {
        &mut self.info
    }

    pub fn calls(&self) -> &Calls {
        &self.calls
    }

    pub fn calls_mut(&mut self) -> &mut Calls {
        &mut self.calls
    }

    pub fn sandbox(&self) -> &Sandbox {
        &self.sandbox
    }

    pub fn sandbox_mut(&mut self) -> &mut Sandbox {
        &mut self.sandbox
    }

    pub fn background(&self) -> &BackgroundWork {
        &self.background
    }

    pub fn background_mut(&mut self) -> &mut BackgroundWork {
        &mut self.background
    }

    pub fn meter(&self) -> &Meter {
        &self.meter
    }

    pub fn meter_mut(&mut self) -> &mut Meter {
        &mut self.meter
    }

    pub fn own_classifier(&self) -> &ClassifierWatch {
        &self.own_classifier
    }

    pub fn own_classifier_mut(&mut self) -> &mut ClassifierWatch {
        &mut self.own_classifier
    }

    /// Waits for a job's result or for Claude Code's next output.
    pub(super) async fn next_event(&mut self) -> ProcessEvent {
        if let Some(pause) = &mut self.pause {
            pause.await;
            self.pause = None;
        }
        tokio::select! {
            biased;
            Some(result) = self.jobs.next() => ProcessEvent::JobDone(result),
            output = self.link.receive() => {
                self.last_output_at = now();
                ProcessEvent::Output(output)
            }
        }
    }

    /// Ends the process. The future keeps the session's lock until the process is gone.
    pub(super) fn end(self, how: Ending) -> BoxFuture<'static, ()> {
        let how = match self.background.has_tasks() || how != Ending::Idle {
            true if self.subagents().any_is_running() => Ending::WithSubagents,
            true => Ending::Busy,
            false => Ending::Idle,
        };
        let Self { link, lock, .. } = self;
        link.end(how).map(|()| drop(lock)).boxed()
    }
}
