//! What the hub does for a session's task.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use holdpoint_agent::{Agent, Launch, Link};
use holdpoint_classifier::Outcome;
use holdpoint_protocol::review::TurnSummary;
use holdpoint_protocol::{Abilities, Budget, Event, Result, Session, SessionId, ToolCall};
use holdpoint_settings::{Resolved, Settings};
use holdpoint_store::Store;
use holdpoint_telemetry::{Fact, Origin};

use super::Hub;
use crate::session::{Host, Lock, Prepared, Teller, words};

pub(super) struct Hosting(pub Hub);

impl Host for Hosting {
    fn store(&self) -> &Store {
        &self.0.store
    }

    fn emit(&self, event: Event) {
        self.0.emit(event);
    }

    fn is_in_view(&self, session: &SessionId) -> bool {
        self.0.is_in_view(session)
    }

    fn settings_changed(&self) {
        self.0.settings_changed();
    }

    fn observe(&self, origin: &Origin, facts: &[Fact]) {
        self.0.telemetry.record(origin, facts);
    }

    fn keep_abilities(&self, session: &Session, abilities: &Abilities) -> Result<()> {
        self.0.keep_abilities(session, abilities)
    }

    fn begin_turn(&self, session: &SessionId) -> BoxFuture<'static, ()> {
        self.0.clone().begin_turn(session.clone()).boxed()
    }

    fn end_turn(&self, session: &SessionId, summary: TurnSummary) {
        tokio::spawn(self.0.clone().end_turn(session.clone(), summary));
    }

    fn prepare(&self, session: Session, settings: Settings) -> BoxFuture<'static, Result<Prepared>> {
        prepare(self.0.clone(), session, settings).boxed()
    }

    fn start<'a>(&self, launch: &'a Launch<'a>) -> BoxFuture<'a, io::Result<Box<dyn Link>>> {
        async { Ok(Box::new(Agent::start(launch).await?) as Box<dyn Link>) }.boxed()
    }

    fn budget(
        &self,
        teller: Teller,
        resolved: Arc<Resolved>,
        folder: PathBuf,
    ) -> BoxFuture<'static, (Teller, Option<Budget>)> {
        let hub = self.0.clone();
        async move { hub.budget(teller, &resolved, &folder).await }.boxed()
    }

    fn classify(
        &self,
        session: Session,
        resolved: Arc<Resolved>,
        call: ToolCall,
    ) -> BoxFuture<'static, Outcome> {
        let hub = self.0.clone();
        // It books its tokens even if the process ends meanwhile.
        let check = tokio::spawn(async move { hub.classify(&session, &resolved, &call).await.outcome });
        check.map(|outcome| outcome.unwrap_or_else(|_| Outcome::Failed(words::panicked()))).boxed()
    }
}

async fn prepare(hub: Hub, mut session: Session, settings: Settings) -> Result<Prepared> {
    let lock = Lock::try_take(hub.settings.home(), &session.id)?.ok_or_else(words::in_use)?;
    if session.wants_worktree {
        let unfinished = hub.give_worktree(&mut session).await?;
        hub.note_unfinished(&session.id, unfinished)?;
        let Session { folder, worktree, .. } = session.clone();
        hub.store.update_session(&session.id, |stored| {
            (stored.folder, stored.worktree, stored.wants_worktree) = (folder, worktree, false);
        })?;
    }
    let claude = hub.settings.claude().await?;
    let resolved = settings.resolve(&session.folder, session.profile.as_deref()).await?;
    Ok(Prepared { lock, claude, resolved })
}
