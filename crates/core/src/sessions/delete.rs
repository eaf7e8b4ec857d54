//! Deletes a session from every file that Holdpoint or Claude Code has kept it in.

use holdpoint_agent::{ClaudeFolders, NotRemoved, remove_path};
use holdpoint_protocol::{Event, Result, Session, SessionId, problem};
use holdpoint_settings::{Home, Settings};
use holdpoint_store::{Deletion, Store};

use super::copy_for_unstarted_forks;
use crate::data_folders;
use crate::events::Events;
use crate::hosting::SessionTasks;
use crate::repository_commands::Commands;
use crate::review::Worktrees;
use crate::session::{Lock, claude_files, fork_copy};
use crate::settings::SessionSettings;
use crate::terminals::Terminals;
use crate::threads::with_store;

#[derive(Clone)]
pub struct Deletions {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    pub(crate) events: Events,
    pub(crate) session_settings: SessionSettings,
    pub(crate) tasks: SessionTasks,
    pub(crate) terminals: Terminals,
    pub(crate) worktrees: Worktrees,
    pub(crate) commands: Commands,
}

impl Deletions {
    /// The session leaves the list at once. This returns when its text is in no file any more.
    pub async fn delete(&self, session: &SessionId) -> Result<()> {
        let folders = self.claude_folders(&self.store.session(session)?).await?;
        self.commands.stop_all_of(session).await;
        let lock = self.tasks.end_and_lock(session).await?;
        let (home, id) = (self.settings.home().clone(), session.clone());
        with_store(&self.store, move |store| {
            let sessions = store.sessions()?;
            for conversation in store.conversations(&id)? {
                if let Some(path) =
                    folders.iter().find_map(|place| claude_files::restore(&home, place, &conversation))
                {
                    copy_for_unstarted_forks(&home, &sessions, &conversation, &path)?;
                }
            }
            store.delete_session(&id, folders)
        })
        .await?;
        drop(lock);
        self.terminals.close_all_of(session);
        self.session_settings.forget_shell(session);
        self.events.emit(Event::Removed { session: session.clone() });
        let adopted = self.worktrees.adopt(&self.store.sessions()?).await;
        self.erase_deleted().await.and(adopted)
    }

    /// Finishes the deletions that a crash or a stop cut short.
    pub fn resume(&self) {
        let deletions = self.clone();
        tokio::spawn(async move {
            if let Err(problem) = deletions.erase_deleted().await {
                deletions.events.emit(Event::Problem { problem });
            }
        });
    }

    pub(crate) async fn erase_deleted(&self) -> Result<()> {
        let home = self.settings.home().clone();
        with_store(&self.store, move |store| {
            let mut failures = Vec::new();
            store.erase_deleted(|deletion| failures.extend(remove_files(&home, deletion)))?;
            let Some(NotRemoved { path, cause }) = failures.into_iter().next() else { return Ok(()) };
            Err(problem!(NotSaved, "transcript-not-removed", path = path.display(), cause))
        })
        .await
    }

    /// Every place in which Claude Code may have files of the session.
    async fn claude_folders(&self, session: &Session) -> Result<Vec<ClaudeFolders>> {
        let mut folders = claude_files::folders_used(&self.store, &session.id)?;
        if folders.is_empty()
            && session.profile.is_some()
            && let Ok(resolved) = self.session_settings.resolve(session).await
        {
            folders.extend(ClaudeFolders::of(&resolved.effective));
        }
        let usual = ClaudeFolders::of(&self.settings.complete_shell().await)
            .map(|usual| ClaudeFolders { config: self.settings.claude_config_dir(), ..usual });
        folders.extend(usual.filter(|usual| !folders.contains(usual)));
        Ok(folders)
    }
}

fn remove_files(
    home: &Home,
    Deletion { session, conversations, claude_folders }: &Deletion,
) -> Vec<NotRemoved> {
    let own = data_folders::all_of(home, session)
        .into_iter()
        .chain(Lock::paths(home, session))
        .chain([fork_copy(home, session)])
        .chain(conversations.iter().map(|conversation| claude_files::kept_folder(home, conversation)));
    let mut failures = Vec::from_iter(own.filter_map(|path| remove_path(path).err()));
    if let Err(cause) = data_folders::checkpoints(home, session).delete() {
        failures.push(NotRemoved { path: home.data_dir.join(data_folders::CHECKPOINTS), cause });
    }
    for folders in claude_folders {
        failures
            .extend(conversations.iter().flat_map(|conversation| folders.remove_conversation(conversation)));
    }
    failures
}
