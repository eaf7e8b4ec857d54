//! Starting, steering and ending sessions.

use std::path::PathBuf;

use holdpoint_protocol::{Abilities, Event, Intent, Message, Result, Session, SessionId, Snapshot};

use super::rehearsal::Rehearsal;
use super::{Hub, lock};
use crate::session::folder::existing_folder;
use crate::session::{Command, Lock, fork_copy, words};

/// The key of the last commands and models that any session reported.
const ANY_ABILITIES: &str = "abilities";

super::calls::calls! {
    snapshot() -> Snapshot;
    first_screen() -> Snapshot;
    new_session(folder: PathBuf, profile: Option<String>, worktree: bool) -> Session;
    open_folder(folder: PathBuf, profile: Option<String>) -> Session;
    delete_session(session: SessionId) -> ();
    send_message(session: SessionId, message: Message, steer: Option<bool>) -> ();
    tell(session: SessionId, intent: Intent) -> ();
    set_in_view(session: Option<SessionId>) -> ();
    abilities(session: SessionId) -> Abilities;
}

impl Hub {
    pub async fn snapshot(&self) -> Result<Snapshot> {
        self.snapshot_of(self.store.sessions()?)
    }

    /// A snapshot with no session but the one that a window opens with. It does not grow with the history.
    pub async fn first_screen(&self) -> Result<Snapshot> {
        self.snapshot_of(Vec::from_iter(self.store.latest_session()?))
    }

    fn snapshot_of(&self, mut sessions: Vec<Session>) -> Result<Snapshot> {
        let mut problems =
            Vec::from_iter(self.damaged_database.clone().into_iter().chain(self.settings.config().err()));
        problems.extend(self.settings.login_shell_problem());
        // On a full disk the sessions can still be read.
        problems.extend(
            self.bring_up_to_date(&mut sessions).and_then(|_| self.adopt_worktrees(&mut sessions)).err(),
        );
        Ok(Snapshot { sessions, live: self.live(), problems, show: lock(&self.running.to_show).take() })
    }

    pub async fn new_session(
        &self,
        folder: PathBuf,
        profile: Option<String>,
        worktree: bool,
    ) -> Result<Session> {
        if worktree {
            return self.new_worktree_session(folder, profile, Default::default()).await;
        }
        self.begin(self.fresh_session(folder, profile)?).await
    }

    pub(super) fn fresh_session(&self, folder: PathBuf, profile: Option<String>) -> Result<Session> {
        let session = Session { profile, mode_is_open: true, ..Session::new(self.typed_folder(&folder)?) };
        self.settings.remember_profile(&session.folder, session.profile.as_deref()).map(|()| session)
    }

    /// A new session, with the folder's own profile unless one is named.
    pub async fn open_folder(&self, folder: PathBuf, profile: Option<String>) -> Result<Session> {
        let folder = self.typed_folder(&folder)?;
        let profile = profile.or(self.settings.remembered_profile(&folder)?);
        self.new_session(folder, profile, false).await
    }

    /// Opens it and brings it into view. With a broken config the folder's profile is unknown, so it opens once that is mended.
    pub async fn show_folder(&self, folder: PathBuf, profile: Option<String>) -> Result<()> {
        let folder = existing_folder(&folder)?;
        if self.settings.config().is_ok() {
            return self.show_new_session(folder, profile).await;
        }
        let hub = self.clone();
        tokio::spawn(async move {
            let shown = async {
                hub.settings.mended().await?;
                hub.show_new_session(folder, profile).await
            };
            if let Err(problem) = shown.await {
                hub.emit(Event::Problem { problem });
            }
        });
        Ok(())
    }

    async fn show_new_session(&self, folder: PathBuf, profile: Option<String>) -> Result<()> {
        let session = self.open_folder(folder, profile).await?.id;
        *lock(&self.running.to_show) = Some(session.clone());
        self.emit(Event::Show { session });
        Ok(())
    }

    /// The process starts at once, so that the mode, the version and any problem show before the first message.
    pub(super) async fn begin(&self, session: Session) -> Result<Session> {
        self.store.insert_session(&session)?;
        self.emit(Event::Session { session: Box::new(session.clone()) });
        self.task(&session.id).await?.post(Command::Wake);
        Ok(session)
    }

    /// Claude Code's own transcript stays.
    pub async fn delete_session(&self, session: impl Into<SessionId>) -> Result<()> {
        let session = session.into();
        let (home, is_rehearsal) = (self.settings.home(), self.store.session(&session)?.rehearsal.is_some());
        self.end_task(&session).await;
        let _lock = Lock::try_take(home, &session)?.ok_or_else(words::in_use)?;
        self.store.delete_session(&session)?;
        // The session is gone either way, and what is left of these is harmless.
        let _ = std::fs::remove_file(Lock::path(home, &session));
        for folder in [Self::rewinds_folder, Self::attachments_folder, Self::snapshots_folder] {
            let _ = std::fs::remove_dir_all(folder(self, &session));
        }
        let _ = std::fs::remove_file(fork_copy(home, &session));
        self.terminals.close_all_of(&session);
        if is_rehearsal {
            let _ = std::fs::remove_dir_all(Rehearsal::root(home, &session));
        }
        self.emit(Event::Removed { session });
        self.adopt_worktrees(&mut self.store.sessions()?)
    }

    pub async fn tell(&self, session: impl Into<SessionId>, intent: Intent) -> Result<()> {
        let session = session.into();
        self.task(&session).await?.ask(|reply| Command::Tell(intent, reply)).await
    }

    /// Safe to repeat: the message's id, a UUID, counts once. With `steer`, a running turn gets it at its next step.
    pub async fn send_message(
        &self,
        session: SessionId,
        message: Message,
        steer: Option<bool>,
    ) -> Result<()> {
        uuid::Uuid::try_parse(&message.id).map_err(super::calls::bad_call)?;
        self.task(&session)
            .await?
            .ask(|reply| Command::Send { message, steers: steer == Some(true), reply })
            .await
    }

    pub async fn set_in_view(&self, session: Option<SessionId>) -> Result<()> {
        self.set_view_of(0, Vec::from_iter(session))
    }

    /// Each client has a view of its own.
    pub fn set_view_of(&self, client: u64, sessions: Vec<SessionId>) -> Result<()> {
        lock(&self.running.in_view).retain(|(other, _)| *other != client);
        for session in sessions {
            lock(&self.running.in_view).push((client, session.clone()));
            if self.store.session(&session)?.unread {
                self.change_session(&session, |session| session.unread = false)?;
            }
        }
        Ok(())
    }

    /// As a process last reported them. It starts none.
    pub async fn abilities(&self, session: impl Into<SessionId>) -> Result<Abilities> {
        let session = session.into();
        let of_folder = self.store.recall(&abilities_key(&self.store.session(&session)?))?;
        of_folder.map_or_else(|| Ok(self.store.recall(ANY_ABILITIES)?.unwrap_or_default()), Ok)
    }

    pub(crate) fn keep_abilities(&self, session: &Session, abilities: &Abilities) -> Result<()> {
        self.store.remember(&abilities_key(session), abilities)?;
        self.store.remember(ANY_ABILITIES, abilities)
    }
}

fn abilities_key(session: &Session) -> String {
    format!("{ANY_ABILITIES}:{}", session.folder.display())
}
