//! Takes files back to how they were before a message: from the checkpoints, or else through Claude Code.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use holdpoint_agent::query::{Query, rewound_files};
use holdpoint_checkpoints::{Plan, PlannedChange, Reason, State};
use holdpoint_protocol::history::SentMessage;
use holdpoint_protocol::rewind::{
    RewindChoice, RewindEffect, RewindFile, RewindPlan, UnrestorableFile, UnrestorableReason,
};
use holdpoint_protocol::{MessageId, Problem, Result, SessionId, problem};
use holdpoint_store::Store;

use super::{Undone, offer_undo, withdraw_undo};
use crate::events::SessionWriter;
use crate::hosting::SessionTasks;
use crate::review::undo::{shown, undo_incomplete};
use crate::review::{TurnCheckpoints, UndoCopies, checkpoint_failed};
use crate::session::texts;

#[derive(Clone)]
pub struct FileRewind {
    pub(crate) store: Store,
    pub(crate) writer: SessionWriter,
    pub(crate) tasks: SessionTasks,
    pub(crate) turns: TurnCheckpoints,
    pub(crate) undo: UndoCopies,
}

impl FileRewind {
    pub async fn plan(&self, session: &SessionId, message: &MessageId) -> Result<RewindPlan> {
        let (seq, later) = self.messages_from(session, message)?;
        let plan = self.turns.queue(session, move |checkpoints, checkout| {
            checkpoints.plan(checkout, seq).map_err(checkpoint_failed)
        });
        if let Some(plan) = plan.await? {
            return Ok(describe(&plan, &later));
        }
        let files = self.ask_claude(session, message, true).await?;
        let file = |path| RewindFile { path, effect: RewindEffect::Revert, is_conflict: false };
        Ok(RewindPlan {
            files: shown(&files).into_iter().map(file).collect(),
            is_by_claude: true,
            version: version_of(&files),
            ..RewindPlan::default()
        })
    }

    /// Returns the files that were to go back and did not.
    pub(super) async fn rewind(
        &self,
        session: &SessionId,
        message: &MessageId,
        choice: RewindChoice,
        id: &str,
    ) -> Result<Vec<String>> {
        let (seq, later) = self.messages_from(session, message)?;
        let (this, owner, rewind, chosen) = (self.clone(), session.clone(), id.to_owned(), choice.clone());
        let skipped = self.turns.queue(session, move |checkpoints, checkout| {
            let Some(plan) = checkpoints.plan(checkout, seq).map_err(checkpoint_failed)? else {
                return Ok(None);
            };
            if version_of(&plan.changes) != chosen.version {
                return Err(changed_since());
            }
            let changes = plan.without(&BTreeSet::from_iter(chosen.kept));
            if changes.is_empty() {
                return Ok(Some(Vec::new()));
            }
            checkpoints.prepare_rewind(checkout, &rewind, changes).map_err(checkpoint_failed)?;
            offer_undo(&this.writer, &owner, &rewind)?;
            let skipped = checkpoints.finish_rewind(&rewind).map_err(checkpoint_failed)?;
            this.turns.follow_background_tasks(&owner, checkpoints, checkout, later[0].seq);
            Ok(Some(skipped))
        });
        match skipped.await? {
            Some(skipped) => Ok(shown(&skipped)),
            None => self.rewind_by_claude(session, message, choice, id).await,
        }
    }

    async fn rewind_by_claude(
        &self,
        session: &SessionId,
        message: &MessageId,
        choice: RewindChoice,
        id: &str,
    ) -> Result<Vec<String>> {
        let files = self.ask_claude(session, message, true).await?;
        if version_of(&files) != choice.version || !choice.kept.is_empty() {
            return Err(changed_since());
        }
        if files.is_empty() {
            return Ok(Vec::new());
        }
        let (count, rewind) = (files.len(), id.to_owned());
        let prepared = self.turns.queue(session, move |checkpoints, checkout| {
            checkpoints.prepare_rewind_by_claude(checkout, &rewind, &files).map_err(checkpoint_failed)
        });
        prepared.await?;
        offer_undo(&self.writer, session, id)?;

        // A rewind that fails may have changed files all the same.
        let (outcome, rewind) = (self.ask_claude(session, message, false).await, id.to_owned());
        let finished = self.turns.queue(session, move |checkpoints, _| {
            checkpoints.finish_rewind(&rewind).map_err(checkpoint_failed)
        });
        let skipped = finished.await?;
        if skipped.len() == count {
            withdraw_undo(&self.writer, session, id)?;
            return outcome.and(Err(problem!(RewindFailed, "rewind-failed")));
        }
        outcome.map(|_| shown(&skipped))
    }

    pub(super) async fn undo(&self, session: &SessionId, id: &str) -> Result<Undone> {
        let (this, session, id) = (self.clone(), session.clone(), id.to_owned());
        let undone = self.turns.queue(&session.clone(), move |checkpoints, checkout| {
            let folder = this.undo.folder(&session, &id);
            let left = match checkpoints.undo_rewind(checkout, &id, &folder).map_err(checkpoint_failed)? {
                Some(left) => left,
                // Release 0.1 kept a rewind's copies as those of a discard are kept.
                None if folder.exists() => this.undo.put_back(&folder)?,
                None => return Ok(Undone::Nothing),
            };
            if left.is_empty() {
                let _ = std::fs::remove_dir_all(&folder);
            }
            this.turns.follow_background_tasks(
                &session,
                checkpoints,
                checkout,
                this.store.last_sent_seq(&session)?,
            );
            Ok(if left.is_empty() { Undone::Whole } else { Undone::InPart(undo_incomplete(&left, &folder)) })
        });
        undone.await
    }

    /// Returns a message's position, and all messages from the newest back to it.
    fn messages_from(&self, session: &SessionId, message: &MessageId) -> Result<(u32, Vec<SentMessage>)> {
        if let Some(moved_at) = self.store.session(session)?.moved_at
            && self.store.sent_at(session, message)?.is_some_and(|sent| sent < moved_at)
        {
            return Err(problem!(RewindMoved, "rewind-moved"));
        }
        let mut sent = self.store.sent_messages(session)?;
        let position = sent.iter().position(|sent| sent.id == *message);
        let position = position.ok_or_else(|| problem!(MessageGone, "message-gone"))?;
        sent.truncate(position + 1);
        Ok((sent[position].seq, sent))
    }

    async fn ask_claude(&self, session: &SessionId, message: &str, preview: bool) -> Result<Vec<PathBuf>> {
        let response =
            self.tasks.query(session, Query::RewindFiles { message: message.into(), preview }).await?;
        rewound_files(&response).map_err(|error| texts::refused(&error))
    }
}

fn describe(plan: &Plan, messages: &[SentMessage]) -> RewindPlan {
    let file = |PlannedChange { change, is_conflict }: &PlannedChange| RewindFile {
        path: change.path.display().to_string(),
        effect: match (&change.before, &change.after) {
            (State::Missing, _) => RewindEffect::Recreate,
            (_, State::Missing) => RewindEffect::Remove,
            _ => RewindEffect::Revert,
        },
        is_conflict: *is_conflict,
    };
    let unrestorable = |(path, reason): &(PathBuf, Reason)| UnrestorableFile {
        path: path.display().to_string(),
        reason: match reason {
            Reason::Ignored => UnrestorableReason::Ignored,
            Reason::TooLarge => UnrestorableReason::TooLarge,
            Reason::NoRoom => UnrestorableReason::NoRoom,
            Reason::Unreadable => UnrestorableReason::Unreadable,
            Reason::Repository => UnrestorableReason::Repository,
        },
    };
    RewindPlan {
        files: plan.changes.iter().map(file).collect(),
        unrestorable: plan.unrestorable.iter().map(unrestorable).collect(),
        is_by_claude: false,
        has_gaps: messages.iter().any(|message| !plan.covered_messages.contains(&message.seq)),
        has_head_moved: plan.has_head_moved,
        version: version_of(&plan.changes),
    }
}

fn version_of(list: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    list.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}

fn changed_since() -> Problem {
    problem!(ChangedSince, "rewind-changed-since")
}
