//! A session's process, and all that ends with it.

use std::collections::BTreeMap;
use std::future::pending;
use std::mem;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use holdpoint_agent::{Control, Ending, Heard, Hook, Link, Reader, Schedules};
use holdpoint_classifier::{Checked, ClientPool};
use holdpoint_gate::{Checks, Ticket};
use holdpoint_ledger::Meter;
use holdpoint_protocol::usage::Figures;
use holdpoint_protocol::{Budget, Mode, Result, Task};
use holdpoint_settings::{Account, Claude, ConfirmedRoute, Resolved};
use jiff::Timestamp;
use serde_json::Value;

use super::calls::Calls;
use super::host::{BudgetSource, Prepared};
use super::lock::Lock;
use super::orders::Reply;
use super::own_classifier::ClassifierWatch;

/// The clock that tests can pause.
pub(super) fn now() -> Instant {
    tokio::time::Instant::now().into_std()
}

#[derive(Default)]
pub(super) enum Process {
    #[default]
    None,
    Preparing(BoxFuture<'static, Result<Prepared>>),
    Running(Box<Running>),
    /// Until it is gone and has let go of the session's lock.
    Ending(BoxFuture<'static, ()>),
}

pub(super) struct Running {
    link: Box<dyn Link>,
    lock: Lock,
    /// By request number.
    awaited: BTreeMap<u64, Awaited>,
    requests: u64,
    pub reader: Reader,
    /// Where a call has no verdict, it bills a check of its own accord.
    pub falls_back_by_itself: bool,
    pub own_classifier: ClassifierWatch,
    pub meter: Meter,
    /// The session's figures as far as telemetry has been told of them.
    pub counted: Figures,
    /// It has begun a turn.
    pub has_begun: bool,
    pub budget_source: BudgetSource,
    pub started_at: Timestamp,
    pub heard: Instant,
    pub setup: Setup,
    pub inquiry: Inquiry,
    pub calls: Calls,
    pub classifier: ClientPool,
    pub tasks: Vec<Task>,
    pub schedules: Schedules,
    /// It is not heard until this is done.
    pub pause: Option<BoxFuture<'static, ()>>,
    /// Work that runs beside the session's loop.
    pub jobs: FuturesUnordered<BoxFuture<'static, Job>>,
}

/// The settings that a process runs with.
pub(super) struct Setup {
    /// As Holdpoint resolved them for its start.
    pub launched: Arc<Resolved>,
    /// As Claude Code last confirmed them. None until its first answer.
    pub confirmed: Option<Arc<ConfirmedRoute>>,
    pub claude: Claude,
    /// The folder that it was started in. The model can move the session to a worktree later.
    pub folder: PathBuf,
    pub added_folders: Vec<PathBuf>,
    pub checks: Checks,
    /// None while it is left to Claude Code's settings.
    pub mode: Option<Mode>,
    /// Holdpoint's settings have changed since the start.
    pub is_stale: bool,
}

impl Setup {
    /// The best that is known of the route. Whatever sends a request or bills a check needs `confirmed`.
    pub fn route(&self) -> &Resolved {
        match &self.confirmed {
            Some(confirmed) => confirmed,
            None => &self.launched,
        }
    }
}

/// What Claude Code has answered about itself.
#[derive(Default)]
pub(super) struct Inquiry {
    pub is_open: bool,
    pub greeting: Option<Value>,
    pub status: Option<Value>,
    pub settings: Option<Value>,
    /// From the last whole set of answers.
    pub account: Option<Account>,
    /// A slash command that was sent since, and may have changed the model or the effort.
    pub command: Option<String>,
    /// The folder's allow rules, as they were last handed over.
    pub folder_rules: Vec<Value>,
}

/// What one of Holdpoint's requests was for.
pub(super) enum Awaited {
    Greeting,
    Status,
    Settings,
    /// The switch to auto mode of a process whose settings name no mode. It runs in this one until then.
    OpeningMode(Mode),
    Mode(Mode),
    Setting,
    McpServers(Option<Reply<Value>>),
    Query(Reply<Value>),
    Aside(Reply<Value>),
    Nothing,
}

pub(super) enum Job {
    Classified(Ticket, Checked),
    /// This call has waited long enough for the user's hooks.
    WaitedForHooks(Ticket),
    WaitedForHandover,
    FoundClassifier {
        is_gone: bool,
    },
    /// Whether Holdpoint's settings still are what the process was started with.
    Compared {
        is_stale: bool,
    },
    StatusLine(Option<String>),
    Budget(BudgetSource, Result<Option<Budget>>),
}

pub(super) enum Happened {
    Prepared(Box<Result<Prepared>>),
    Heard(Heard),
    Job(Job),
    Gone,
}

impl Running {
    pub fn new(link: Box<dyn Link>, lock: Lock, meter: Meter, counted: Figures, setup: Setup) -> Self {
        Self {
            link,
            lock,
            awaited: BTreeMap::new(),
            requests: 0,
            reader: Reader::default(),
            // Until the process has said which version it is.
            falls_back_by_itself: true,
            own_classifier: ClassifierWatch::default(),
            meter,
            counted,
            has_begun: false,
            budget_source: BudgetSource::Unknown,
            started_at: Timestamp::now(),
            heard: now(),
            setup,
            inquiry: Inquiry::default(),
            calls: Calls::default(),
            classifier: ClientPool::default(),
            tasks: Vec::new(),
            schedules: Schedules::default(),
            pause: None,
            jobs: FuturesUnordered::new(),
        }
    }

    pub fn request(&mut self, control: Control, awaited: Awaited) {
        self.requests += 1;
        self.link.send(control.message(&self.requests.to_string()));
        self.awaited.insert(self.requests, awaited);
    }

    pub fn take_awaited(&mut self, id: &str) -> Option<Awaited> {
        self.awaited.remove(&id.parse().ok()?)
    }

    /// The last change of mode that is not confirmed yet.
    pub fn mode_asked_for(&self) -> Option<Mode> {
        self.awaited.values().rev().find_map(|awaited| match awaited {
            Awaited::Mode(mode) => Some(*mode),
            Awaited::OpeningMode(_) => Some(Mode::Auto),
            _ => None,
        })
    }

    pub fn is_of_aside(&self, hook: &Hook) -> bool {
        hook.agent.as_deref().is_some_and(|agent| !self.reader.subagents.knows(agent))
            && self.awaited.values().any(|awaited| matches!(awaited, Awaited::Aside(_)))
    }

    pub fn is_opening(&self) -> bool {
        self.awaited.values().any(|awaited| matches!(awaited, Awaited::OpeningMode(_)))
    }

    /// Asks where requests go now, unless that is being asked already.
    pub fn inquire(&mut self) {
        if !mem::replace(&mut self.inquiry.is_open, true) {
            self.request(Control::GetStatus, Awaited::Status);
            self.request(Control::GetSettings, Awaited::Settings);
        }
    }

    /// Whether a call with no verdict would go to its classifier, and not be refused.
    pub fn may_bill_by_itself(&self) -> bool {
        self.falls_back_by_itself || self.setup.checks != Checks::Server
    }

    pub fn has_background_work(&self) -> bool {
        !self.tasks.is_empty() || self.schedules.count() > 0
    }
}

impl Process {
    pub fn running(&self) -> Option<&Running> {
        if let Self::Running(running) = self { Some(running) } else { None }
    }

    pub fn running_mut(&mut self) -> Option<&mut Running> {
        if let Self::Running(running) = self { Some(running) } else { None }
    }

    pub fn send(&self, message: Value) {
        if let Some(running) = self.running() {
            running.link.send(message);
        }
    }

    pub fn request(&mut self, control: Control, awaited: Awaited) {
        if let Some(running) = self.running_mut() {
            running.request(control, awaited);
        }
    }

    pub fn end(&mut self, how: Ending) {
        *self = Self::Ending(match mem::take(self) {
            Self::Running(running) => {
                let Running { link, lock, tasks, .. } = *running;
                link.end(if tasks.is_empty() { how } else { Ending::Busy }).map(|()| drop(lock)).boxed()
            }
            Self::Ending(gone) => gone,
            Self::None | Self::Preparing(_) => async {}.boxed(),
        });
    }

    pub async fn next(&mut self) -> Happened {
        let happened = match self {
            Self::None => return pending().await,
            Self::Preparing(preparing) => Happened::Prepared(Box::new(preparing.await)),
            Self::Ending(gone) => gone.map(|()| Happened::Gone).await,
            Self::Running(running) => {
                if let Some(pause) = &mut running.pause {
                    pause.await;
                    running.pause = None;
                }
                return tokio::select! {
                    biased;
                    Some(job) = running.jobs.next() => Happened::Job(job),
                    heard = running.link.hear() => {
                        running.heard = now();
                        Happened::Heard(heard)
                    }
                };
            }
        };
        *self = Self::None;
        happened
    }
}
