//! What is stored of sessions: transcripts, drafts, names and search.

use holdpoint_agent::terminal::Shell;
use holdpoint_protocol::history::{Anchor, Page, SearchResults};
use holdpoint_protocol::{Event, Image, Message, Result, Session, SessionId, problem, title_from};
use holdpoint_store::Store;

use super::Hub;
use crate::session::Lock;

super::calls::calls! {
    entries(session: SessionId, parent: Option<String>, anchor: Anchor, limit: u32) -> Page;
    rename_session(session: SessionId, title: String) -> ();
    pin_session(session: SessionId, pinned: bool) -> ();
    archive_session(session: SessionId, archived: bool) -> ();
    draft(session: SessionId) -> Message;
    set_draft(session: SessionId, text: String, images: Option<Vec<Image>>) -> ();
    queue(session: SessionId) -> Vec<Message>;
    prompt_history(session: SessionId) -> Vec<String>;
    export_markdown(session: SessionId) -> String;
    terminal_command(session: SessionId) -> String;
    find_in_session(session: SessionId, text: String) -> Vec<u32>;
    search(words: String, limit: u32) -> SearchResults;
}

impl Hub {
    pub async fn entries(
        &self,
        session: impl Into<SessionId>,
        parent: Option<String>,
        anchor: Anchor,
        limit: u32,
    ) -> Result<Page> {
        let session = session.into();
        self.store.entries(&session, parent.as_deref(), anchor, limit)
    }

    pub async fn rename_session(&self, session: impl Into<SessionId>, title: String) -> Result<()> {
        let session = session.into();
        let title = title_from(&title);
        if title.is_empty() {
            return Err(problem!(EmptyTitle, "empty-title"));
        }
        self.change_session(&session, |session| session.title = title).map(drop)
    }

    pub async fn pin_session(&self, session: impl Into<SessionId>, pinned: bool) -> Result<()> {
        let session = session.into();
        self.change_session(&session, |session| session.pinned = pinned).map(drop)
    }

    pub async fn archive_session(&self, session: impl Into<SessionId>, archived: bool) -> Result<()> {
        let session = session.into();
        self.change_session(&session, |session| session.archived = archived).map(drop)
    }

    pub async fn draft(&self, session: impl Into<SessionId>) -> Result<Message> {
        let session = session.into();
        self.store.draft(&session)
    }

    /// `None` leaves the images as they are.
    pub async fn set_draft(
        &self,
        session: impl Into<SessionId>,
        text: String,
        images: Option<Vec<Image>>,
    ) -> Result<()> {
        let session = session.into();
        self.store.set_draft(&session, &text, images.as_deref())
    }

    pub async fn queue(&self, session: impl Into<SessionId>) -> Result<Vec<Message>> {
        let session = session.into();
        self.store.queue(&session)
    }

    /// Newest first.
    pub async fn prompt_history(&self, session: impl Into<SessionId>) -> Result<Vec<String>> {
        let session = session.into();
        self.store.prompts(&session)
    }

    pub async fn export_markdown(&self, session: impl Into<SessionId>) -> Result<String> {
        let session = session.into();
        self.in_background(move |store| store.markdown(&session)).await
    }

    pub async fn terminal_command(&self, session: impl Into<SessionId>) -> Result<String> {
        let session = session.into();
        let config = self.settings.config()?;
        let config_dir =
            config.env.contains_key("CLAUDE_CONFIG_DIR").then(|| self.settings.claude_config_dir());
        let session = self.store.session(&session)?;
        let command = Shell::NATIVE.resume(&session, config.claude_path.as_deref(), config_dir.as_deref())?;
        self.leave_to_terminal(&session.id).await?;
        Ok(command)
    }

    /// The newest 1,000 entries that hold this text.
    pub async fn find_in_session(&self, session: SessionId, text: String) -> Result<Vec<u32>> {
        self.in_background(move |store| store.find_in(&session, &text, 1000)).await
    }

    pub async fn search(&self, words: String, limit: u32) -> Result<SearchResults> {
        self.in_background(move |store| store.search(&words, limit as usize)).await
    }

    /// A process knows nothing of turns taken elsewhere, so an idle one makes way for a later one that does.
    pub(super) async fn leave_to_terminal(&self, session: &str) -> Result<()> {
        let live = self.running_task(session).map(|task| task.live()).unwrap_or_default();
        if live.has_process && live.asks.is_empty() && !live.is_at_work() {
            self.release_process(session).await?;
        }
        Ok(())
    }

    /// Makes text that was streaming at a crash searchable, for a face that takes no snapshot.
    pub fn settle_abandoned(&self) -> Result<()> {
        for session in self.store.unsettled_sessions()? {
            if let Some(_lock) = Lock::try_take(self.settings.home(), &session)? {
                self.store.settle(&session)?;
            }
        }
        Ok(())
    }

    /// Stores a change and announces it.
    pub(super) fn change_session(
        &self,
        session: &str,
        change: impl FnOnce(&mut Session) + Send,
    ) -> Result<Session> {
        let session = self.store.update_session(session, change)?;
        self.emit(Event::Session { session: Box::new(session.clone()) });
        Ok(session)
    }

    /// For work that can take longer than a frame.
    pub(super) async fn in_background<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let store = self.store.clone();
        tokio::task::spawn_blocking(move || work(&store)).await.map_err(super::calls::bad_call)?
    }
}
