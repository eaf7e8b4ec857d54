//! One session at a glance, for a client that follows no events.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::pull_request::PullRequest;
use crate::repository_commands::SetupState;
use crate::{About, ServerStatus, SessionId};

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub id: SessionId,
    pub title: String,
    pub folder: PathBuf,
    /// The first of its worktree's ten ports.
    pub port: Option<u16>,
    /// How far its worktree's set-up has come.
    pub setup: Option<SetupState>,
    /// Why the set-up failed.
    pub setup_problem: Option<String>,
    pub state: SummaryState,
    pub waits_for: Option<About>,
    pub server: ServerStatus,
    pub queued: u32,
    pub background_tasks: u32,
    pub schedules: u32,
    /// The model's last words since the user's, as far as they have come.
    pub last_reply: Option<String>,
    /// Why the last turn failed.
    pub problem: Option<String>,
    pub pull_request: Option<PullRequest>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum SummaryState {
    Idle,
    Working,
    Waiting,
    Failed,
    Interrupted,
}
