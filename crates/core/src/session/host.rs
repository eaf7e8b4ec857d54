//! What a session needs from the program around it. The hub provides it, and so does a stub in tests.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use holdpoint_agent::model_client::ClientRoute;
use holdpoint_agent::{Launch, Link};
use holdpoint_classifier::{Checked, Clients};
use holdpoint_protocol::review::TurnSummary;
use holdpoint_protocol::{Abilities, Budget, Event, GatewayKey, Result, Session, SessionId, ToolCall};
use holdpoint_settings::locate::Claude;
use holdpoint_settings::{ConfirmedRoute, Resolved, Settings, TrustQuestion};
use holdpoint_store::Store;
use holdpoint_telemetry::{Fact, Origin};
use jiff::Timestamp;

use super::lock::Lock;

pub(crate) trait Host: Send + Sync {
    fn store(&self) -> &Store;
    fn emit(&self, event: Event);
    fn is_in_view(&self, session: &SessionId) -> bool;
    /// Tells every session and client that the settings have changed.
    fn settings_changed(&self);
    /// Sends these facts to the collector, if telemetry is on.
    fn send_telemetry(&self, origin: &Origin, facts: &[Fact]);
    fn store_abilities(&self, session: &Session, abilities: &Abilities) -> Result<()>;

    /// The session reads no output from Claude Code until the future is done, so no action comes before it.
    fn begin_turn(&self, session: &SessionId, is_steer: bool) -> BoxFuture<'static, ()>;
    /// Lets the turn's checkpoint copy a file that the call is about to edit.
    fn before_call(&self, _session: &SessionId, _call: &ToolCall, _folder: &std::path::Path) {}
    /// Fills in the summary's changed files, and stores the summary.
    fn end_turn(&self, session: &SessionId, summary: Option<TurnSummary>);

    /// What the user has to accept before the set-up of the session's new worktree can run.
    fn setup_question(&self, _session: &Session) -> Option<TrustQuestion> {
        None
    }
    /// No process starts while the set-up of its worktree is due or runs.
    fn has_setup_ended(&self, _session: &Session) -> Result<bool> {
        Ok(true)
    }
    fn prepare(&self, session: Session, settings: Settings) -> BoxFuture<'static, Result<Prepared>>;
    fn start<'a>(&self, launch: &'a Launch<'a>) -> BoxFuture<'a, io::Result<Box<dyn Link>>>;
    fn budget(
        &self,
        budget_source: BudgetSource,
        resolved: Arc<ConfirmedRoute>,
        folder: PathBuf,
    ) -> BoxFuture<'static, (BudgetSource, Result<Option<Budget>>)>;
    fn is_classifier_gone(&self, claude: PathBuf, route: Arc<Resolved>) -> BoxFuture<'static, bool>;
    /// Tells the other sessions that server checks fail behind this gateway.
    fn gateway_failed(&self, gateway: &GatewayKey);
    fn classify(&self, request: CheckRequest) -> BoxFuture<'static, Checked>;
}

/// One call for the built-in classifier.
pub(crate) struct CheckRequest {
    pub session: Session,
    pub route: ClientRoute,
    pub clients: Clients,
    pub call: ToolCall,
    /// The folder in which the call starts.
    pub cwd: PathBuf,
}

/// Where a route's budget can be read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BudgetSource {
    Unknown,
    None,
    LiteLlm,
    OwnGateway { resets_at: Timestamp },
}

/// All that a process needs before it can start.
pub(crate) struct Prepared {
    pub lock: Lock,
    pub claude: Claude,
    pub resolved: Resolved,
    /// This stores what the model must not be able to change. It runs while the process starts, and before any action.
    pub measuring: BoxFuture<'static, Result<()>>,
}
