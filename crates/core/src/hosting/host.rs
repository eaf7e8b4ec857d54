//! What the other features do for a session's task.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use holdpoint_agent::{Agent, Launch, Link, own_classifier};
use holdpoint_classifier::{Checked, Outcome};
use holdpoint_protocol::review::TurnSummary;
use holdpoint_protocol::{Abilities, Budget, Event, GatewayKey, Result, Session, SessionId, ToolCall};
use holdpoint_settings::{ConfirmedRoute, Resolved, Settings, TrustQuestion};
use holdpoint_store::Store;
use holdpoint_telemetry::{Fact, Origin, Telemetry};

use super::abilities;
use crate::classifier::Classifier;
use crate::events::Events;
use crate::poll_schedule::Polls;
use crate::repository_commands::Setups;
use crate::review::{TurnCheckpoints, Worktrees};
use crate::running::{IdleStatus, Views};
use crate::session::{BudgetSource, CheckRequest, Host, Lock, Prepared, texts};
use crate::settings::SettingsChanges;
use crate::usage::ask_for_budget;

#[derive(Clone)]
pub struct SessionHost {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    pub(crate) events: Events,
    pub(crate) views: Views,
    pub(crate) idle_status: IdleStatus,
    pub(crate) changes: SettingsChanges,
    pub(crate) telemetry: Arc<Telemetry>,
    pub(crate) turns: TurnCheckpoints,
    pub(crate) worktrees: Worktrees,
    pub(crate) setups: Setups,
    pub(crate) classifier: Classifier,
    pub(crate) polls: Polls,
}

impl Host for SessionHost {
    fn store(&self) -> &Store {
        &self.store
    }

    fn emit(&self, event: Event) {
        self.events.emit(event);
    }

    fn is_in_view(&self, session: &SessionId) -> bool {
        self.views.is_in_view(session)
    }

    fn settings_changed(&self) {
        self.changes.announce();
    }

    fn send_telemetry(&self, origin: &Origin, facts: &[Fact]) {
        self.telemetry.record(origin, facts);
    }

    fn store_abilities(&self, session: &Session, abilities: &Abilities) -> Result<()> {
        abilities::remember(&self.store, session, abilities)
    }

    fn begin_turn(&self, session: &SessionId, is_steer: bool) -> BoxFuture<'static, ()> {
        self.turns.begin_turn(session, is_steer).boxed()
    }

    fn before_call(&self, session: &SessionId, call: &ToolCall, folder: &Path) {
        self.turns.before_call(session, call, folder);
    }

    fn end_turn(&self, session: &SessionId, summary: Option<TurnSummary>) {
        self.turns.end_turn(session, summary);
        self.polls.soon(session);
    }

    fn setup_question(&self, session: &Session) -> Option<TrustQuestion> {
        self.setups.question(session)
    }

    fn has_setup_ended(&self, session: &Session) -> Result<bool> {
        self.setups.has_ended(session)
    }

    fn prepare(&self, session: Session, settings: Settings) -> BoxFuture<'static, Result<Prepared>> {
        prepare(self.clone(), session, settings).boxed()
    }

    fn start<'a>(&self, launch: &'a Launch<'a>) -> BoxFuture<'a, io::Result<Box<dyn Link>>> {
        async { Ok(Box::new(Agent::start(launch).await?) as Box<dyn Link>) }.boxed()
    }

    fn budget(
        &self,
        budget_source: BudgetSource,
        resolved: Arc<ConfirmedRoute>,
        folder: PathBuf,
    ) -> BoxFuture<'static, (BudgetSource, Result<Option<Budget>>)> {
        let settings = self.settings.clone();
        async move { ask_for_budget(&settings, budget_source, &resolved, &folder).await }.boxed()
    }

    fn is_classifier_gone(&self, claude: PathBuf, route: Arc<Resolved>) -> BoxFuture<'static, bool> {
        async move { own_classifier::is_gone(&claude, &route).await }.boxed()
    }

    fn gateway_failed(&self, gateway: &GatewayKey) {
        self.idle_status.on_gateway_failed(gateway);
    }

    fn classify(&self, request: CheckRequest) -> BoxFuture<'static, Checked> {
        let classifier = self.classifier.clone();
        // The task books what the check has cost even if the session's process ends meanwhile.
        let check = tokio::spawn(async move { classifier.classify(request).await });
        check
            .map(|checked| checked.unwrap_or_else(|_| Checked::not_sent(Outcome::Failed(texts::panicked()))))
            .boxed()
    }
}

async fn prepare(host: SessionHost, mut session: Session, settings: Settings) -> Result<Prepared> {
    let lock = Lock::take(host.settings.home(), &host.store, &session.id).await?;
    if session.wants_worktree {
        let warnings = host.worktrees.add(&mut session).await?;
        host.worktrees.note_warnings(&session.id, warnings)?;
        let Session { folder, worktree, .. } = session.clone();
        host.events.session_changed(&host.store.update_session(&session.id, |stored| {
            (stored.folder, stored.worktree, stored.wants_worktree) = (folder, worktree, false);
        })?);
    }
    host.worktrees.refresh(&session.id).await?;
    host.setups.run_if_due(&host.store.session(&session.id)?).await?;
    let claude = settings.claude().await?;
    let resolved = settings.session_route(&session).await?;
    let route = resolved.clone();
    let measuring = async move { host.classifier.measure_session_start(&session, &route).await }.boxed();
    Ok(Prepared { lock, claude, resolved, measuring })
}
