//! Takes a checkpoint before and after each turn, and tells the review what the last turn changed.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use holdpoint_checkpoints::{Beginning, Checkout, SessionCheckpoints};
use holdpoint_protocol::review::{ReviewFile, TurnSummary, TurnTrees};
use holdpoint_protocol::{Event, Problem, Result, Session, SessionId, ToolCall, problem};
use holdpoint_settings::Settings;
use holdpoint_store::Store;
use holdpoint_workspace::{Repository, Sides};
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::Worktrees;
use crate::data_folders;
use crate::events::{Events, SessionWriter};
use crate::running::RunningSessions;
use crate::threads::{in_background, lock};

/// A turn's first action waits this long for its checkpoint, while the model takes its time anyway.
const LONGEST_WAIT: Duration = Duration::from_secs(10);
/// Release 0.1 stored the last turn under this name, as two git trees.
const STORED_TREES: &str = "trees";
/// The id of a rewind of the conversation alone has this prefix. The next turn leaves nothing of it to undo.
pub const CONVERSATION_ONLY: &str = "conversation-";

#[derive(Clone)]
pub struct TurnCheckpoints {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    pub(crate) events: Events,
    pub(crate) writer: SessionWriter,
    pub(crate) running: RunningSessions,
    pub(crate) worktrees: Worktrees,
    pub(crate) checkpoint_work: CheckpointWork,
}

#[derive(Clone, Default)]
pub struct CheckpointWork {
    /// For each session, this closes when the work that was queued last has ended.
    queues: Arc<Mutex<HashMap<SessionId, oneshot::Receiver<()>>>>,
    turns: Arc<Mutex<HashMap<SessionId, RunningTurn>>>,
}

/// A turn that has a checkpoint.
struct RunningTurn {
    root: PathBuf,
    /// A turn of another session has run in the same checkout meanwhile.
    is_shared: bool,
}

impl TurnCheckpoints {
    /// Returns none outside git. A rehearsal's scratch folder gets checkpoints all the same.
    fn root_of(&self, session: &Session) -> Option<PathBuf> {
        if session.rehearsal.is_some() {
            return dunce::canonicalize(&session.folder).ok();
        }
        Checkout::root_around(&session.folder, self.settings.shell().home_dir().as_deref())
    }

    async fn checkout_of(&self, session: &SessionId) -> Result<Checkout> {
        let (session, shell) = (self.store.session(session)?, self.settings.complete_shell().await);
        let own_folders = [self.settings.home().data_dir.clone(), self.settings.claude_config_dir()];
        Ok(Checkout {
            root: self.root_of(&session).unwrap_or(session.folder),
            excluded: own_folders.iter().filter_map(|folder| dunce::canonicalize(folder).ok()).collect(),
            variables: shell.iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
        })
    }

    /// Runs work on a session's checkpoints after all that was queued before. It runs even if nobody waits for it.
    pub(crate) fn queue<T, Work>(
        &self,
        session: &SessionId,
        work: Work,
    ) -> impl Future<Output = Result<T>> + use<T, Work>
    where
        T: Send + 'static,
        Work: FnOnce(&SessionCheckpoints, &Checkout) -> Result<T> + Send + 'static,
    {
        let (done, next) = oneshot::channel();
        let earlier = lock(&self.checkpoint_work.queues).insert(session.clone(), next);
        let (this, session) = (self.clone(), session.clone());
        let task = tokio::spawn(async move {
            if let Some(earlier) = earlier {
                let _ = earlier.await;
            }
            let checkout = this.checkout_of(&session).await?;
            in_background(move || {
                let (_done, checkpoints) = (done, data_folders::checkpoints(this.settings.home(), &session));
                let outcome = work(&checkpoints, &checkout);
                // The session may have been deleted while the work was writing.
                if this.store.session(&session).is_err_and(|problem| problem.code == "no_session") {
                    checkpoints.delete().map_err(checkpoint_failed)?;
                }
                outcome
            })
            .await
        });
        async { task.await.map_err(|_| problem!(ServiceFailed, "call-panicked"))? }
    }

    /// Lets the checkpoints of the turns that have just ended be stored, before Holdpoint quits.
    pub async fn finish_queued_work(&self) {
        let queues = Vec::from_iter(lock(&self.checkpoint_work.queues).drain().map(|(_, last)| last));
        let _ = timeout(LONGEST_WAIT, join_all(queues)).await;
    }

    /// A steer is a message that reaches the model in the middle of a turn. Files can go back to there too.
    /// If no checkpoint can be taken, the turn's files are unknown, and nothing else suffers.
    pub fn begin_turn(&self, session: &SessionId, is_steer: bool) -> impl Future<Output = ()> + use<> {
        let stored = self.store.session(session).ok();
        let work = stored.and_then(|stored| {
            let is_outdated = |id: &String| id.starts_with(CONVERSATION_ONLY);
            if stored.rewinds.iter().any(is_outdated) {
                let _ = self.writer.change(session, |session| session.rewinds.retain(|id| !is_outdated(id)));
            }
            let root = self.root_of(&stored)?;
            let (checkpoint, this) = (self.queue_beginning(session, root, is_steer).ok()?, self.clone());
            Some(async move { tokio::join!(checkpoint, this.worktrees.name_branch(&stored)) })
        });
        async move {
            if let Some(work) = work
                && let Ok((Err(problem), _)) = timeout(LONGEST_WAIT, work).await
            {
                tracing::warn!(%problem, "A turn has no checkpoint");
            }
        }
    }

    fn queue_beginning(
        &self,
        session: &SessionId,
        root: PathBuf,
        is_steer: bool,
    ) -> Result<impl Future<Output = Result<()>> + use<>> {
        let (message, deadline) = (self.store.last_sent_seq(session)?, Instant::now() + LONGEST_WAIT);
        let mut turns = lock(&self.checkpoint_work.turns);
        let steered = turns.remove(session).filter(|_| is_steer);
        let mut is_shared = false;
        for other in turns.values_mut().filter(|other| other.root == root) {
            (other.is_shared, is_shared) = (true, true);
        }
        turns.insert(session.clone(), RunningTurn { root, is_shared });
        drop(turns);

        let old_snapshots = data_folders::snapshots(self.settings.home(), session);
        Ok(self.queue(session, move |checkpoints, checkout| {
            let _ = std::fs::remove_dir_all(old_snapshots);
            let beginning = if steered.is_some() { Beginning::Steer } else { Beginning::Turn };
            let ended = steered.map_or(Ok(()), |turn| checkpoints.end(checkout, true, turn.is_shared));
            ended.and(checkpoints.begin(checkout, beginning, message, deadline)).map_err(checkpoint_failed)
        }))
    }

    /// A turn that did not ask the model has no summary.
    pub fn end_turn(&self, session: &SessionId, mut summary: Option<TurnSummary>) {
        // The turn may have switched branches.
        let (worktrees, id) = (self.worktrees.clone(), session.clone());
        tokio::spawn(async move { worktrees.refresh(&id).await });

        let turn = lock(&self.checkpoint_work.turns).remove(session);
        let (this, id, message) = (self.clone(), session.clone(), self.store.last_sent_seq(session));
        drop(self.queue(session, move |checkpoints, checkout| {
            let mut files = None;
            if let Some(turn) = turn {
                let ended = checkpoints.end(checkout, summary.is_some(), turn.is_shared);
                files = ended.and_then(|()| checkpoints.last_turn(checkout)).ok().flatten();
                this.follow_background_tasks(&id, checkpoints, checkout, message?);
            }
            if let Some(summary) = &mut summary {
                // The count leads to the review, which a rehearsal's folder lacks.
                let has_review = this.store.session(&id)?.rehearsal.is_none();
                summary.files = files.filter(|_| has_review).map(|files| files.len() as u32);
                this.store.store_turn_summary(&id, summary)?;
            }
            this.events.emit(Event::TurnEnded { session: id });
            Ok(())
        }));
    }

    /// While background tasks run, what changes between turns is not surely the user's work.
    pub(crate) fn follow_background_tasks(
        &self,
        session: &SessionId,
        checkpoints: &SessionCheckpoints,
        checkout: &Checkout,
        message: u32,
    ) {
        if !self.running.live_of(session).tasks.is_empty() {
            let _ =
                checkpoints.begin(checkout, Beginning::Background, message, Instant::now() + LONGEST_WAIT);
        }
    }

    /// Copies the file that a call is about to edit, which the checkpoint may not cover.
    pub fn before_call(&self, session: &SessionId, call: &ToolCall, folder: &Path) {
        let field = match call.name.as_str() {
            "Edit" | "MultiEdit" | "Write" => "file_path",
            "NotebookEdit" => "notebook_path",
            _ => return,
        };
        let has_checkpoint = lock(&self.checkpoint_work.turns).contains_key(session);
        if let Some(file) = call.input[field].as_str().filter(|_| has_checkpoint) {
            let _ = data_folders::checkpoints(self.settings.home(), session).note_edit(&folder.join(file));
        }
    }

    /// For a turn under way, the sides reach up to now. With `only`, they hold no other file.
    pub async fn sides_of_last_turn(
        &self,
        session: &SessionId,
        repository: &Repository,
        only: Option<&ReviewFile>,
    ) -> Result<Option<Sides>> {
        let last_turn = |checkpoints: &SessionCheckpoints, checkout: &Checkout| {
            checkpoints.last_turn(checkout).map_err(checkpoint_failed)
        };
        let Some(changes) = self.queue(session, last_turn).await? else {
            return self.sides_stored_as_trees(session);
        };
        let store = data_folders::checkpoints(self.settings.home(), session).store;
        repository.sides_of_changes(&store, &changes, only).await.map(Some)
    }

    fn sides_stored_as_trees(&self, session: &SessionId) -> Result<Option<Sides>> {
        let trees = self.store.session_value::<Option<TurnTrees>>(session, STORED_TREES)?.flatten();
        let Some(TurnTrees { id, before, after: Some(after) }) = trees else { return Ok(None) };
        let scratch = data_folders::snapshots(self.settings.home(), session).join(id);
        Ok(scratch.exists().then(|| Sides::Trees { scratch: Box::new(scratch), before, after }))
    }
}

pub fn checkpoint_failed(cause: io::Error) -> Problem {
    problem!(CheckpointFailed, "checkpoint-failed", cause)
}
