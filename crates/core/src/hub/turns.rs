//! What each turn has changed, from snapshots of the folder before and after it.

use std::path::PathBuf;
use std::time::Duration;

use holdpoint_protocol::review::{TurnSummary, TurnTrees};
use holdpoint_protocol::{Event, Result, SessionId, new_id};
use holdpoint_workspace::{Repository, Sides};
use tokio::time::timeout;

use super::Hub;

/// The turn waits for it, while the model takes its time anyway.
const FIRST_SNAPSHOT: Duration = Duration::from_secs(4);
/// The last turn that asked the model, and the one under way, which may turn out to be a local command.
const LAST: &str = "trees";
const CURRENT: &str = "trees-now";

super::calls::calls! {
    turn_summaries(session: SessionId, from: u32) -> Vec<TurnSummary>;
}

impl Hub {
    /// Of the turns that end at or after this entry.
    pub async fn turn_summaries(&self, session: SessionId, from: u32) -> Result<Vec<TurnSummary>> {
        self.store.summaries(&session, from)
    }

    pub(super) fn snapshots_folder(&self, session: &str) -> PathBuf {
        self.settings.home().data_dir.join("snapshots").join(session)
    }

    fn trees(&self, session: &str, which: &str) -> Option<TurnTrees> {
        self.store.kept_beside(session, which).ok()?
    }

    /// Where git cannot tell in time, the turn's files are unknown, and nothing else suffers.
    pub(super) async fn begin_turn(self, session: SessionId) {
        let take = async {
            let stored = self.store.session(&session).ok()?;
            // Outside a repository no git is started at all.
            stored.folder.ancestors().find(|folder| folder.join(".git").exists())?;
            let _ = self.name_branch(&stored).await;
            let (id, repository): (String, _) = (new_id(), self.repository(&session).await.ok()?);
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

    pub(super) fn end_turn(self, session: SessionId, mut summary: TurnSummary) -> impl Future<Output = ()> {
        // Read at once: the next turn may begin in a moment.
        let mut trees = self.trees(&session, CURRENT);
        async move {
            if let Some(trees) = &mut trees {
                summary.files = self.close(&session, trees).await.ok();
            }
            let stored = self
                .store
                .keep_beside(&session, LAST, &trees)
                .and(self.store.keep_summary(&session, &summary));
            if stored.is_ok() {
                self.emit(Event::TurnEnded { session });
            }
        }
    }

    /// Gives the number of files that have changed.
    async fn close(&self, session: &SessionId, trees: &mut TurnTrees) -> Result<u32> {
        let (repository, scratch) =
            (self.repository(session).await?, self.snapshots_folder(session).join(&trees.id));
        let after = trees.after.insert(repository.snapshot(&scratch).await?);
        Ok(repository.count_changed(&scratch, &trees.before, after).await? as u32)
    }

    /// For a turn under way, up to now.
    pub(super) async fn sides_of_turn(
        &self,
        session: &SessionId,
        repository: &Repository,
    ) -> Result<Option<Sides>> {
        let which = if self.is_in_turn(session) { CURRENT } else { LAST };
        let Some(TurnTrees { id, before, after }) = self.trees(session, which) else { return Ok(None) };
        let scratch = self.snapshots_folder(session).join(id);
        let after = match after {
            Some(after) => after,
            None => repository.snapshot(&scratch).await?,
        };
        Ok(Some(Sides::Trees { scratch, before, after }))
    }
}
