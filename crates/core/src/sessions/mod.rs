//! The user's sessions: listing, creating, deleting, forking, moving, importing and searching them.

mod attachments;
mod folders;
mod fork;
mod history;
mod import;
mod list;

use std::path::{Path, PathBuf};

pub use attachments::Attachments;
pub use folders::SessionFolders;
pub use fork::Forks;
pub use history::History;
use holdpoint_protocol::review::WorktreeWish;
use holdpoint_protocol::{Event, Fault, Result, Session, SessionId};
use holdpoint_settings::Settings;
use holdpoint_store::Store;
pub use import::TranscriptImport;
pub use list::SessionList;

use crate::data_folders;
use crate::events::{Events, SessionWriter};
use crate::hosting::SessionTasks;
use crate::rehearsal::Rehearsals;
use crate::review::Worktrees;
use crate::session::folder::typed_folder;
use crate::session::{Command, Lock, fork_copy};
use crate::terminals::Terminals;

/// Creates and deletes sessions.
#[derive(Clone)]
pub struct Sessions {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    pub(crate) events: Events,
    pub(crate) writer: SessionWriter,
    pub(crate) tasks: SessionTasks,
    pub(crate) rehearsals: Rehearsals,
    pub(crate) terminals: Terminals,
    pub(crate) worktrees: Worktrees,
}

impl Sessions {
    pub async fn create(&self, folder: &Path, profile: Option<String>, worktree: bool) -> Result<Session> {
        if worktree {
            return self.create_in_worktree(folder, profile, WorktreeWish::default()).await;
        }
        self.begin(self.fresh_session(folder, profile)?).await
    }

    /// Creates a session, with the folder's own profile unless one is named.
    pub async fn open_folder(&self, folder: &Path, profile: Option<String>) -> Result<Session> {
        let folder = typed_folder(&self.settings, Path::new(""), folder)?;
        let profile = profile.or(self.settings.remembered_profile(&folder)?);
        self.create(&folder, profile, false).await
    }

    pub async fn create_in_worktree(
        &self,
        folder: &Path,
        profile: Option<String>,
        wish: WorktreeWish,
    ) -> Result<Session> {
        let mut session = Session { worktree_wish: wish, ..self.fresh_session(folder, profile)? };
        // A checkout runs the repository's own programs, so in another folder it waits for trust.
        session.wants_worktree = !self.settings.is_trusted(&session.folder);
        let unfinished = if session.wants_worktree { None } else { self.worktrees.add(&mut session).await? };
        let session = self.begin(session).await?;
        self.worktrees.note_unfinished(&session.id, unfinished).map(|()| session)
    }

    pub async fn create_rehearsal(&self, fault: Fault) -> Result<Session> {
        let mut session = Session { rehearsal: Some(fault), ..Session::new(PathBuf::new()) };
        self.rehearsals.settings_of(&session, fault).await?;
        session.folder = self.rehearsals.folder_of(&session.id)?;
        self.begin(session).await
    }

    fn fresh_session(&self, folder: &Path, profile: Option<String>) -> Result<Session> {
        let folder = typed_folder(&self.settings, Path::new(""), folder)?;
        let session = Session { profile, mode_is_open: true, ..Session::new(folder) };
        self.settings.remember_profile(&session.folder, session.profile.as_deref()).map(|()| session)
    }

    /// The process starts at once, so that the mode, the version and any problem show before the first message.
    async fn begin(&self, session: Session) -> Result<Session> {
        self.writer.insert(&session)?;
        self.tasks.get_or_start(&session.id).await?.post(Command::Wake);
        Ok(session)
    }

    /// Claude Code's own transcript stays.
    pub async fn delete(&self, session: &SessionId) -> Result<()> {
        let home = self.settings.home();
        self.store.session(session)?;
        let _lock = self.tasks.end_and_lock(session).await?;
        self.store.delete_session(session)?;
        self.terminals.close_all_of(session);
        // The session is gone either way, and what is left of these is harmless.
        let _ = std::fs::remove_file(Lock::path(home, session));
        let _ = std::fs::remove_file(fork_copy(home, session));
        for folder in data_folders::all_of(home, session) {
            let _ = std::fs::remove_dir_all(folder);
        }
        self.events.emit(Event::Removed { session: session.clone() });
        self.worktrees.adopt(&mut self.store.sessions()?)
    }
}
