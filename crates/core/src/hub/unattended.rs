//! One turn with nobody to ask.

use std::path::PathBuf;

use holdpoint_protocol::{Message, Mode, Result, Session, new_id, problem};
use tokio::sync::mpsc;

use super::Hub;
use super::folders::existing_folder;
use crate::session::{Lock, Report, Unattended, check_message, words};

#[derive(Default)]
pub struct Task {
    pub folder: PathBuf,
    pub prompt: String,
    pub mode: Option<Mode>,
    pub model: Option<String>,
    pub profile: Option<String>,
    /// Holdpoint's id of a session, or Claude Code's.
    pub resume: Option<String>,
    pub trust: bool,
}

impl Hub {
    /// The reports end when Claude Code has.
    pub async fn run_unattended(&self, task: Task) -> Result<mpsc::UnboundedReceiver<Report>> {
        let prompt = Message { id: new_id(), text: task.prompt, images: Vec::new() };
        check_message(&prompt)?;
        let mut session = match &task.resume {
            Some(id) => self.session_to_resume(id).await?,
            None => Session { mode_is_open: true, ..Session::new(existing_folder(&task.folder)?) },
        };
        let bypass = task.mode == Some(Mode::BypassPermissions);
        if let Some(mode) = task.mode.filter(|_| !bypass) {
            (session.mode, session.mode_is_open) = (mode, false);
        }
        session.chosen_model = task.model.or(session.chosen_model);
        if task.profile.is_some() && task.profile != session.profile {
            // A Continue was given for another gateway.
            (session.profile, session.continued) = (task.profile, false);
        }

        // What cannot start must leave no empty session behind.
        let settings = self.settings_for(&session).await?;
        settings.config()?;
        if task.trust {
            settings.trust(&session.folder)?;
        } else if !settings.is_trusted(&session.folder) {
            return Err(words::untrusted(&session.folder));
        }
        self.settings.claude().await?;
        self.resolve(&session).await?;

        if task.resume.is_some() {
            let _lock = Lock::try_take(self.settings.home(), &session.id)?.ok_or_else(words::in_use)?;
            session = self.store.update_session(&session.id.clone(), |stored| *stored = session)?;
        } else {
            self.store.insert_session(&session)?;
        }
        let (reports, receiver) = mpsc::unbounded_channel();
        self.start_task(session, Some(Unattended { prompt, bypass, reports })).await?;
        Ok(receiver)
    }

    async fn session_to_resume(&self, id: &str) -> Result<Session> {
        self.import_conversation(id).await?;
        self.store
            .session_by_conversation(id)?
            .or_else(|| self.store.session(id).ok())
            .ok_or_else(|| problem!(NoSuchConversation, "no-such-conversation", id))
    }
}
