//! What clients are sent about a session.

use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::pull_request::PullRequest;
use crate::review::WorktreeOptions;
use crate::{
    Consent, ContextUse, Cut, Fault, MessageId, Mode, Origin, ServerStatus, Session, SessionId, Todo,
    Unfinished, Worktree,
};

/// The part of a stored [`Session`] that the page and the command line read. `Session` documents each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "Session")]
pub struct SessionView {
    pub id: SessionId,
    pub conversation: Option<String>,
    pub fork_of: Option<String>,
    pub is_fork: bool,
    pub is_scripted: bool,
    pub title: String,
    pub folder: PathBuf,
    pub moved_at: Option<Timestamp>,
    pub rewinds: Vec<String>,
    pub origin: Origin,
    pub rehearsal: Option<Fault>,
    pub profile: Option<String>,
    pub worktree: Option<Worktree>,
    pub wants_worktree: bool,
    pub worktree_wish: WorktreeOptions,
    pub discards: Vec<String>,
    pub mode: Mode,
    pub chosen_model: Option<String>,
    pub effort: Option<String>,
    pub model: Option<String>,
    pub claude_version: Option<String>,
    pub server: ServerStatus,
    pub consent: Option<Consent>,
    pub pinned: bool,
    pub archived: bool,
    pub unread: bool,
    pub in_turn: bool,
    pub unfinished: Option<Unfinished>,
    pub todos: Vec<Todo>,
    pub steering: Vec<MessageId>,
    pub cuts: Vec<Cut>,
    pub added_folders: Vec<PathBuf>,
    pub branch: Option<String>,
    pub pull_request: Option<PullRequest>,
    pub context: ContextUse,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
}

impl From<Session> for SessionView {
    fn from(stored: Session) -> Self {
        Self {
            id: stored.id,
            conversation: stored.conversation,
            fork_of: stored.fork_of,
            is_fork: stored.is_fork,
            is_scripted: stored.is_scripted,
            title: stored.title,
            folder: stored.folder,
            moved_at: stored.moved_at,
            rewinds: stored.rewinds,
            origin: stored.origin,
            rehearsal: stored.rehearsal,
            profile: stored.profile,
            worktree: stored.worktree,
            wants_worktree: stored.wants_worktree,
            worktree_wish: stored.worktree_wish,
            discards: stored.discards,
            mode: stored.mode,
            chosen_model: stored.chosen_model,
            effort: stored.effort,
            model: stored.model,
            claude_version: stored.claude_version,
            server: stored.server,
            consent: stored.consent,
            pinned: stored.pinned,
            archived: stored.archived,
            unread: stored.unread,
            in_turn: stored.in_turn,
            unfinished: stored.unfinished,
            todos: stored.todos,
            steering: stored.steering,
            cuts: stored.cuts,
            added_folders: stored.added_folders,
            branch: stored.branch,
            pull_request: stored.pull_request,
            context: stored.context,
            created_at: stored.created_at,
            updated_at: stored.updated_at,
        }
    }
}
