//! What each turn has changed, from snapshots of the folder before and after it.

use std::path::PathBuf;
use std::time::Duration;

use holdpoint_protocol::review::{TurnSummary, TurnTrees};
use holdpoint_protocol::{Event, Result, SessionId, new_id};
use holdpoint_settings::Home;
use holdpoint_store::Store;
use holdpoint_workspace::{Repository, Sides};
use tokio::time::timeout;

use super::repositories::may_be_in_repository;
use super::{Repositories, Worktrees};
use crate::data_folders;
use crate::events::Events;
use crate::running::RunningSessions;

/// The turn waits for it, while the model takes its time anyway.
const FIRST_SNAPSHOT: Duration = Duration::from_secs(4);
/// The last turn that asked the model, and the one under way, which may turn out to be a local command.
const LAST: &str = "trees";
const CURRENT: &str = "trees-now";

#[derive(Clone)]
pub struct TurnSnapshots {
    pub(crate) home: Home,
    pub(crate) store: Store,
    pub(crate) events: Events,
    pub(crate) running: RunningSessions,
    pub(crate) repositories: Repositories,
    pub(crate) worktrees: Worktrees,
}

impl TurnSnapshots {
    fn snapshots_folder(&self, session: &str) -> PathBuf {
        data_folders::snapshots(&self.home, session)
    }

    fn trees(&self, session: &str, which: &str) -> Option<TurnTrees> {
        self.store.kept_beside(session, which).ok()?
    }

    /// Where git cannot tell in time, the turn's files are unknown, and nothing else suffers.
    pub async fn begin_turn(self, session: SessionId) {
        let take = async {
            let stored = self.store.session(&session).ok()?;
            if !may_be_in_repository(&stored.folder) {
                return None;
            }
            let _ = self.worktrees.name_branch(&stored).await;
            let (id, repository): (String, _) = (new_id(), self.repositories.of(&session).await.ok()?);
            let before = repository.snapshot(&self.snapshots_folder(&session).join(&id)).await.ok()?;
            Some(TurnTrees { id, before, after: None })
        };
        let kept = [LAST, CURRENT].map(|which| self.trees(&session, which));
        for old in std::fs::read_dir(self.snapshots_folder(&session)).into_iter().flatten().flatten() {
            if kept.iter().flatten().all(|trees| old.file_name() != *trees.id) {
                tokio::task::spawn_blocking(move || std::fs::remove_dir_all(old.path()));
            }
        }
        let trees = timeout(FIRST_SNAPSHOT, take).await.ok().flatten();
        if trees.is_some() || kept[1].is_some() {
            let _ = self.store.keep_beside(&session, CURRENT, &trees);
        }
    }

    pub fn end_turn(self, session: SessionId, mut summary: TurnSummary) -> impl Future<Output = ()> {
        // Read at once: the next turn may begin in a moment.
        let mut trees = self.trees(&session, CURRENT);
        async move {
            // The turn may have switched branches.
            let _ = self.worktrees.refresh(&session).await;
            if let Some(trees) = &mut trees {
                summary.files = self.close(&session, trees).await.ok();
            }
            let stored = self
                .store
                .keep_beside(&session, LAST, &trees)
                .and(self.store.keep_summary(&session, &summary));
            if stored.is_ok() {
                self.events.emit(Event::TurnEnded { session });
            }
        }
    }

    /// Gives the number of files that have changed.
    async fn close(&self, session: &SessionId, trees: &mut TurnTrees) -> Result<u32> {
        let (repository, scratch) =
            (self.repositories.of(session).await?, self.snapshots_folder(session).join(&trees.id));
        let after = trees.after.insert(repository.snapshot(&scratch).await?);
        Ok(repository.count_changed(&scratch, &trees.before, after).await? as u32)
    }

    /// For a turn under way, up to now.
    pub async fn sides_of_last_turn(
        &self,
        session: &SessionId,
        repository: &Repository,
    ) -> Result<Option<Sides>> {
        let which = if self.running.is_in_turn(session) { CURRENT } else { LAST };
        let Some(TurnTrees { id, before, after }) = self.trees(session, which) else { return Ok(None) };
        let scratch = self.snapshots_folder(session).join(id);
        let after = match after {
            Some(after) => after,
            None => repository.snapshot(&scratch).await?,
        };
        Ok(Some(Sides::Trees { scratch, before, after }))
    }
}
