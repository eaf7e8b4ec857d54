//! What is stored about a session.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Consent, Mode, NextCheck, ServerState, ServerStatus, Todo};
use crate::pull_request::PullRequest;
use crate::review::WorktreeOptions;
use crate::{GatewayKey, MessageId, SessionId, new_id};

/// The stored record of a session. Clients get a [`SessionView`](crate::SessionView) instead.
///
/// This type does not derive `TS`, so no call or event can carry it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Session {
    pub id: SessionId,
    /// Claude Code's id for the transcript to resume, once there is one. It starts out equal to `id`.
    pub conversation: Option<String>,
    /// The conversation that a fork copies when it first starts.
    pub fork_of: Option<String>,
    /// The last message of that conversation that the fork knows.
    pub fork_at: Option<String>,
    #[serde(default)]
    pub is_fork: bool,
    /// `holdpoint -p` began it, and nobody has written to it in the window.
    #[serde(default)]
    pub is_scripted: bool,
    /// The title is empty until the first message or a rename.
    pub title: String,
    #[serde(default)]
    pub title_state: TitleState,
    pub folder: PathBuf,
    /// When it last left a folder for good.
    #[serde(default)]
    pub moved_at: Option<Timestamp>,
    /// The ids of the rewinds that can be undone, oldest first.
    #[serde(default)]
    pub rewinds: Vec<String>,
    pub origin: Origin,
    /// The scripted gateway, if this is a rehearsal.
    pub rehearsal: Option<Fault>,
    pub profile: Option<String>,
    /// The user chose no profile for it, so its folder's does not apply.
    #[serde(default)]
    pub declines_profile: bool,
    /// If a shell began the session with its own variables, this is the host that those alone lead to.
    #[serde(default)]
    pub shell_host: Option<GatewayKey>,
    /// This is `None` until the service has started a process for the session.
    #[serde(default)]
    pub last_shell: Option<LastShell>,
    pub worktree: Option<Worktree>,
    /// It gets a worktree once its folder is trusted.
    #[serde(default)]
    pub wants_worktree: bool,
    #[serde(default)]
    pub worktree_wish: WorktreeOptions,
    /// The ids of the discards that can be undone, oldest first.
    #[serde(default)]
    pub discards: Vec<String>,
    /// The mode that really runs, or last ran.
    pub mode: Mode,
    /// Nobody has chosen a mode yet, so Claude Code's settings do. Where they name none, it is auto.
    #[serde(default)]
    pub mode_is_open: bool,
    /// The user's choice; none leaves it to the profile and Claude Code.
    pub chosen_model: Option<String>,
    pub effort: Option<String>,
    /// The model that Claude Code last reported.
    pub model: Option<String>,
    pub claude_version: Option<String>,
    pub server: ServerStatus,
    /// A person chose billed checks for this session.
    #[serde(default)]
    pub consent: Option<Consent>,
    pub pinned: bool,
    pub archived: bool,
    /// A turn finished while the session was out of view.
    pub unread: bool,
    /// A turn has begun and not ended. With no Holdpoint driving the session, it was cut off.
    #[serde(default)]
    pub in_turn: bool,
    /// Background tasks or schedules have begun and not ended. With no Holdpoint driving the session, they were cut
    /// off.
    #[serde(default)]
    pub in_background: bool,
    /// Why the last turn did not finish, until the next begins.
    #[serde(default)]
    pub unfinished: Option<Unfinished>,
    #[serde(default)]
    pub todos: Vec<Todo>,
    /// The queued messages that do not wait for the turn to end.
    #[serde(default)]
    pub steering: Vec<MessageId>,
    /// The entries of the user's own commands whose output goes out with the next message.
    #[serde(default)]
    pub unsent_commands: Vec<u32>,
    /// The ranges of entries that were rewound. They stay readable, and the model no longer knows them.
    #[serde(default)]
    pub cuts: Vec<Cut>,
    /// Further folders that Claude Code may work in.
    #[serde(default)]
    pub added_folders: Vec<PathBuf>,
    /// The branch as of the last turn.
    #[serde(default)]
    pub branch: Option<String>,
    #[serde(default)]
    pub pull_request: Option<PullRequest>,
    #[serde(default)]
    pub context: ContextUse,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
}

/// What the shell's variables meant for a session's last process. The variables themselves are never stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LastShell {
    /// Where the requests went. None once the user has chosen another route.
    pub route_host: Option<GatewayKey>,
    /// Where the variables alone lead.
    pub own_host: Option<GatewayKey>,
    /// `CLAUDE_CONFIG_DIR`, whose settings can name a host too.
    pub config_dir: Option<String>,
    pub turns_checks_off: bool,
}

impl Session {
    pub fn new(folder: PathBuf) -> Self {
        let now = Timestamp::now();
        Self {
            id: new_id(),
            conversation: None,
            fork_of: None,
            fork_at: None,
            is_fork: false,
            is_scripted: false,
            title: String::new(),
            title_state: TitleState::Settled,
            folder,
            moved_at: None,
            rewinds: Vec::new(),
            origin: Origin::Holdpoint,
            rehearsal: None,
            profile: None,
            declines_profile: false,
            shell_host: None,
            last_shell: None,
            worktree: None,
            wants_worktree: false,
            worktree_wish: WorktreeOptions::default(),
            discards: Vec::new(),
            mode: Mode::Auto,
            mode_is_open: false,
            chosen_model: None,
            effort: None,
            model: None,
            claude_version: None,
            server: ServerStatus {
                state: ServerState::NotChecked,
                next: NextCheck::NotYet,
                gateway: None,
                changed_at: now,
            },
            consent: None,
            pinned: false,
            archived: false,
            unread: false,
            in_turn: false,
            in_background: false,
            unfinished: None,
            todos: Vec::new(),
            steering: Vec::new(),
            unsent_commands: Vec::new(),
            cuts: Vec::new(),
            added_folders: Vec::new(),
            branch: None,
            pull_request: None,
            context: ContextUse::default(),
            created_at: now,
            updated_at: now,
        }
    }

    /// Everything that runs for a session in a worktree gets these.
    pub fn worktree_variables(&self) -> Vec<(&'static str, String)> {
        let worktree = self.worktree.as_ref();
        worktree.map(|worktree| Worktree::variables(&worktree.repository, worktree.port)).unwrap_or_default()
    }

    pub fn is_cut(&self, seq: u32) -> bool {
        self.cuts.iter().any(|cut| (cut.from..=cut.to).contains(&seq))
    }
}

/// The entries from one `seq` to another, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Cut {
    pub from: u32,
    pub to: u32,
}

/// Both figures are in tokens. Each is 0 until a reply has reported it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ContextUse {
    pub used: u64,
    pub window: u64,
}

/// Says whether a title from Claude Code may still replace the session's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TitleState {
    #[default]
    Settled,
    /// The title is the first message, and no message has named a task yet, as a slash command does not.
    AwaitsTask,
    /// Claude Code has been asked for a title. It is never asked again, even if it does not answer.
    Requested,
}

/// A session's title, made from its first message.
pub fn title_from(message: &str) -> String {
    let line = message.lines().map(str::trim).find(|line| !line.is_empty());
    line.unwrap_or_default().chars().take(80).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Holdpoint,
    /// Plain Claude Code made the session, and Holdpoint read it from its transcript.
    Terminal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Unfinished {
    Failed,
    /// Holdpoint quit or was killed meanwhile.
    Interrupted,
    /// The turn's last action was blocked by a classifier.
    Blocked,
}

/// A session's own git worktree. The session's folder lies inside it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Worktree {
    pub path: PathBuf,
    pub repository: PathBuf,
    pub branch: String,
    /// The first of its ten ports.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub port: Option<u16>,
}

impl Worktree {
    /// The variables that tell a command where the main checkout is, and which ports are its own.
    pub fn variables(main_checkout: &Path, port: Option<u16>) -> Vec<(&'static str, String)> {
        let root = ("HOLDPOINT_ROOT", main_checkout.to_string_lossy().into_owned());
        [root].into_iter().chain(port.map(|port| ("HOLDPOINT_PORT", port.to_string()))).collect()
    }

    /// The session's folder as it lies in the repository's own checkout.
    pub fn original(&self, session: &Session) -> PathBuf {
        let inside = session.folder.strip_prefix(&self.path).map(|inside| self.repository.join(inside));
        inside
            .ok()
            .filter(|folder| folder.is_dir())
            .map_or_else(|| self.repository.clone(), |folder| folder.components().collect())
    }
}

/// What the gateway in front of the scripted API does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    Healthy,
    DropsField,
    DropsBeta,
    DropsResults,
    RewritesIds,
    CutsStream,
    NotRolledOut,
    /// It drops the results, and Claude Code is taken to have no classifier of its own any more.
    ClassifierEnded,
}
