//! What is stored of sessions: names, exports and search.

use holdpoint_agent::terminal::{ResumeOptions, Shell};
use holdpoint_protocol::history::SearchResults;
use holdpoint_protocol::{Result, SessionId, TitleState, problem, title_from};
use holdpoint_store::Store;

use crate::events::SessionWriter;
use crate::repository_commands::Commands;
use crate::running::{RunningSessions, end_leftovers};
use crate::session::claude_files;
use crate::settings::SessionSettings;
use crate::threads::with_store;

const MOST_FOUND_ENTRIES: usize = 1000;

#[derive(Clone)]
pub struct History {
    pub(crate) session_settings: SessionSettings,
    pub(crate) store: Store,
    pub(crate) writer: SessionWriter,
    pub(crate) running: RunningSessions,
    pub(crate) commands: Commands,
}

impl History {
    pub fn rename(&self, session: &SessionId, title: &str) -> Result<()> {
        let title = title_from(title);
        if title.is_empty() {
            return Err(problem!(EmptyTitle, "empty-title"));
        }
        self.writer
            .change(session, |session| (session.title, session.title_state) = (title, TitleState::Settled))
            .map(drop)
    }

    pub fn pin(&self, session: &SessionId, pinned: bool) -> Result<()> {
        self.writer.change(session, |session| session.pinned = pinned).map(drop)
    }

    pub async fn archive(&self, session: &SessionId, archived: bool) -> Result<()> {
        self.writer.change(session, |session| session.archived = archived)?;
        if archived {
            self.commands.stop_all_of(session).await;
            // A session that is at work goes on, and may need what its set-up has left running.
            let live = self.running.live_of(session);
            if live.asks.is_empty() && !live.is_at_work() {
                self.running.release_process(session).await?;
                end_leftovers(session).await;
            }
        }
        Ok(())
    }

    pub async fn export_markdown(&self, session: SessionId) -> Result<String> {
        with_store(&self.store, move |store| store.markdown(&session)).await
    }

    pub async fn terminal_command(&self, session: &SessionId) -> Result<String> {
        let session = self.store.session(session)?;
        let settings = self.session_settings.of(&session).await?;
        // A profile brings its own route. Without one, the terminal's variables could lead elsewhere.
        let host = match settings.session_profile(&session)? {
            None if session.rehearsal.is_none() => settings.session_route(&session).await?.host(),
            _ => None,
        };
        let command = Shell::NATIVE.resume(&session, &ResumeOptions::of(&settings, host))?;
        let folders = claude_files::folders_used(&self.store, &session.id)?;
        if let Some((folders, conversation)) = folders.last().zip(session.conversation.as_ref()) {
            claude_files::restore(settings.home(), folders, conversation);
        }
        self.running.release_idle_process(&session.id).await?;
        Ok(command)
    }

    pub async fn prompts(&self, session: SessionId) -> Result<Vec<String>> {
        with_store(&self.store, move |store| store.prompts(&session)).await
    }

    pub async fn find_in_session(&self, session: SessionId, text: String) -> Result<Vec<u32>> {
        with_store(&self.store, move |store| store.find_in(&session, &text, MOST_FOUND_ENTRIES)).await
    }

    pub async fn search(&self, words: String, limit: u32) -> Result<SearchResults> {
        with_store(&self.store, move |store| store.search(&words, limit as usize)).await
    }
}
