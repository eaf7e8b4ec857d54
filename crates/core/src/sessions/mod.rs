//! The user's sessions: listing, creating, deleting, forking, moving, importing and searching them.

mod attachments;
mod delete;
mod folders;
mod fork;
mod history;
mod import;
mod list;

use std::path::{Path, PathBuf};

pub use attachments::Attachments;
pub use delete::Deletions;
pub use folders::SessionFolders;
pub use fork::Forks;
pub(crate) use fork::copy_for_unstarted_forks;
pub use history::History;
use holdpoint_protocol::review::WorktreeOptions;
use holdpoint_protocol::{Code, Fault, Result, Session, SessionId};
use holdpoint_settings::{Env, Settings};
use holdpoint_store::Store;
pub use import::TranscriptImport;
pub use list::SessionList;

use crate::events::SessionWriter;
use crate::hosting::SessionTasks;
use crate::rehearsal::Rehearsals;
use crate::review::Worktrees;
use crate::session::folder::typed_folder;
use crate::session::{Command, Lock};
use crate::settings::SessionSettings;

/// Creates sessions.
#[derive(Clone)]
pub struct Sessions {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    pub(crate) writer: SessionWriter,
    pub(crate) tasks: SessionTasks,
    pub(crate) rehearsals: Rehearsals,
    pub(crate) worktrees: Worktrees,
    pub(crate) session_settings: SessionSettings,
}

impl Sessions {
    pub async fn create(&self, folder: &Path, profile: Option<String>, worktree: bool) -> Result<Session> {
        if worktree {
            return self.create_in_worktree(folder, profile, WorktreeOptions::default()).await;
        }
        self.begin(self.fresh_session(folder, profile)?).await
    }

    /// Creates a session, with the folder's own profile unless one is named. The folder does not remember that one.
    pub async fn open_folder(&self, folder: &Path, profile: Option<String>) -> Result<Session> {
        self.begin(new_session(&self.settings, folder, profile.as_deref())?).await
    }

    /// Like [`Self::open_folder`], for a session that runs with the variables of the shell that asked.
    pub async fn open_from_shell(
        &self,
        folder: &Path,
        profile: Option<String>,
        shell: Env,
        adds_login_shell: bool,
        worktree: Option<WorktreeOptions>,
    ) -> Result<Session> {
        let settings = self.settings.with_shell(shell);
        let session = new_session(&settings, folder, profile.as_deref())?;
        // The login shell may yet name a gateway, but it cannot replace one that this shell names.
        let is_decided = !adds_login_shell || settings.shell_names_gateway();
        let session = Session { shell_host: settings.shell_host().filter(|_| is_decided), ..session };
        if adds_login_shell {
            settings.take_login_shell();
        }
        let id = session.id.clone();
        self.session_settings.set_shell(&id, settings);
        let begun = match worktree {
            Some(wish) => self.begin_in_worktree(session, wish).await,
            None => self.begin(session).await,
        };
        begun.inspect_err(|_| self.session_settings.forget_shell(&id))
    }

    /// Prepares a session for a message from a shell.
    ///
    /// One that has no shell yet takes this one. One that has keeps it, and refuses a sender who expects another route.
    pub async fn use_shell(&self, session: &SessionId, shell: Env) -> Result<()> {
        let session = self.store.session(session)?;
        let sender = self.settings.with_shell(shell);
        let last_host = session.last_shell.as_ref().and_then(|last| last.own_host.clone());
        let is_like_its_own = session.shell_host.clone().or(last_host) == sender.shell_host();
        if let Some(present) = self.session_settings.shell_of(&session.id) {
            // After a restart, a window may have opened the session before its own shell came back.
            let is_back = is_like_its_own
                && present
                    .session_route(&session)
                    .await
                    .is_err_and(|problem| problem.code == Code::OtherVariables);
            if !is_back {
                return present.check_variables(&sender.shell().routing()).await;
            }
            self.tasks.end(&session.id).await;
        }
        if session.shell_host.is_none() {
            // A window or a terminal began it, so the sender must not move it away from the service's host.
            self.settings.complete_shell().await;
            if !is_like_its_own && sender.shell_host() != self.settings.shell_host() {
                return self.settings.check_variables(&sender.shell().routing()).await;
            }
            sender.take_login_shell();
        }
        self.session_settings.set_shell(&session.id, sender);
        Ok(())
    }

    pub async fn create_in_worktree(
        &self,
        folder: &Path,
        profile: Option<String>,
        wish: WorktreeOptions,
    ) -> Result<Session> {
        self.begin_in_worktree(self.fresh_session(folder, profile)?, wish).await
    }

    async fn begin_in_worktree(&self, session: Session, wish: WorktreeOptions) -> Result<Session> {
        let mut session = Session { wants_worktree: true, worktree_wish: wish, ..session };
        // A checkout runs the repository's own programs, so in another folder it waits for trust.
        if !self.settings.is_trusted(&session.folder) {
            return self.begin(session).await;
        }
        // The session is stored first, so that after a kill it takes up its worktree at its next start.
        // The lock keeps another client from starting it meanwhile.
        let lock = Lock::try_take(self.settings.home(), &session.id)?;
        self.store.insert_session(&session)?;
        let warnings = match self.worktrees.add(&mut session).await {
            Ok(warnings) => warnings,
            Err(problem) => return self.writer.remove_unstarted(&session.id).and(Err(problem)),
        };
        let session = self.writer.change(&session.id, |stored| {
            (stored.folder, stored.worktree, stored.wants_worktree) =
                (session.folder, session.worktree, false);
        })?;
        drop(lock);
        self.worktrees.note_warnings(&session.id, warnings)?;
        self.wake(session).await
    }

    pub async fn create_rehearsal(&self, fault: Fault) -> Result<Session> {
        let mut session = Session { rehearsal: Some(fault), ..Session::new(PathBuf::new()) };
        self.rehearsals.settings_of(&session, fault).await?;
        session.folder = self.rehearsals.folder_of(&session.id)?;
        self.begin(session).await
    }

    /// A profile that the user picks for a new session in the window is also the folder's from now on.
    fn fresh_session(&self, folder: &Path, picked: Option<String>) -> Result<Session> {
        let session = new_session(&self.settings, folder, picked.as_deref())?;
        if picked.is_some() {
            self.settings.remember_profile(&session.folder, session.profile.as_deref())?;
        }
        Ok(session)
    }

    async fn begin(&self, session: Session) -> Result<Session> {
        self.writer.insert(&session)?;
        self.wake(session).await
    }

    /// The process starts at once, so that the mode, the version and any problem show before the first message.
    async fn wake(&self, session: Session) -> Result<Session> {
        self.tasks.get_or_start(&session.id).await?.post(Command::Wake);
        Ok(session)
    }
}

fn new_session(settings: &Settings, folder: &Path, profile: Option<&str>) -> Result<Session> {
    let folder = typed_folder(settings, Path::new(""), folder)?;
    Ok(Session {
        profile: settings.profile_for(&folder, profile)?,
        mode_is_open: true,
        ..Session::new(folder)
    })
}
