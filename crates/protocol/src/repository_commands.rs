//! The commands that a repository supplies: a worktree's set-up and teardown, and its servers.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Problem, Text};

/// A command as the user has to see it before it runs.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct RepositoryCommand {
    pub file: PathBuf,
    /// Its key in the file, or the server's name.
    pub name: String,
    /// The whole command. Only the values of secret variables are hidden.
    pub text: String,
    /// Changes whenever the command does.
    pub version: String,
    pub accepted: bool,
}

/// The commands for the checkout that a session works in.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RepositoryCommands {
    /// Only a worktree that Holdpoint has made has one.
    pub setup_state: Option<SetupState>,
    /// The card of the latest set-up, if it is in this session's transcript.
    pub setup_entry: Option<u32>,
    pub setup: Option<RepositoryCommand>,
    /// The offer to write a set-up file suggests this usual command for this kind of project.
    pub suggested_setup: Option<String>,
    pub teardown: Option<RepositoryCommand>,
    pub skips_teardown: bool,
    /// Why the file with the set-up and the teardown cannot be read.
    pub scripts_problem: Option<Problem>,
    pub servers: Vec<DevServer>,
    pub servers_problem: Option<Problem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum SetupState {
    /// It has not ended yet, and Claude Code does not start before it has.
    Due,
    Running,
    Done,
    Failed,
    /// The user stopped it, or chose to go on without it.
    Skipped,
    /// The repository has no set-up.
    Absent,
    /// The repository has no set-up, and the window offers to write one.
    Offered,
}

/// One run of the set-up, in the transcript.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SetupCard {
    /// This is empty if the file could not be read.
    pub command: String,
    /// The end of what it has printed.
    pub output: String,
    /// This is `None` while the set-up runs, and for good if Holdpoint was killed meanwhile.
    pub ending: Option<SetupEnding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum SetupEnding {
    Done,
    Failed { reason: Text },
    Stopped,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct DevServer {
    pub name: String,
    /// This is `None` if the file gives only an address, or no longer lists this server.
    pub command: Option<RepositoryCommand>,
    pub state: DevServerState,
    /// Where it answers, as seen from the service's machine.
    pub address: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum DevServerState {
    Stopped,
    /// Its process runs, and no port of its own answers yet.
    Starting,
    Running,
    /// It has ended by itself, with no error.
    Ended,
    Crashed {
        reason: Text,
    },
}
