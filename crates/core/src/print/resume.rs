//! Which session a run of `holdpoint -p` works on.

use std::path::Path;

use holdpoint_agent as agent;
use holdpoint_agent::Flags;
use holdpoint_protocol::{Result, Session, SessionId, problem};
use jiff::Timestamp;

use super::PrintRuns;
use crate::session::folder::existing_folder;

pub(super) enum Choice {
    Stored(SessionId),
    /// This is a new session. For a fork it comes with the session whose entries it begins with.
    New(Box<Session>, Option<SessionId>),
}

/// A session whose folder is gone, as after a rename, goes on where the script runs.
pub(super) fn follow_moved_folder(session: &mut Session, here: &Path) {
    if !session.folder.is_dir() && here.is_absolute() && here.is_dir() {
        (session.folder, session.worktree) = (here.to_owned(), None);
        session.moved_at = Some(Timestamp::now());
    }
}

impl PrintRuns {
    /// Chooses the run's session, and takes out the flags that choose it.
    pub(super) async fn choose_session(
        &self,
        resume: Option<String>,
        profile: Option<&str>,
        flags: &mut Flags,
        here: &Path,
    ) -> Result<Choice> {
        let flags = flags.take(&["--continue", "--fork-session", "--no-session-persistence", "--session-id"]);
        let resume = match resume {
            None if flags.has("--continue") => self.latest_conversation(here, profile)?,
            named => named,
        };
        // A run that must not be kept must not be added to a kept conversation either.
        let forks = flags.has("--fork-session") || flags.has("--no-session-persistence");
        let (session, original) = match resume {
            None => (Session { mode_is_open: true, ..Session::new(here.to_owned()) }, None),
            Some(id) if forks => {
                let mut original = self.session_to_resume(&id, here).await?;
                follow_moved_folder(&mut original, here);
                let id = original.id.clone();
                (Session { fork_at: None, ..self.forks.fork_from(original).await? }, Some(id))
            }
            Some(_) if flags.has("--session-id") => return Err(problem!(BadFlag, "session-id-needs-fork")),
            Some(id) => return Ok(Choice::Stored(self.session_to_resume(&id, here).await?.id)),
        };
        let id = match flags.value("--session-id") {
            Some(id) if uuid::Uuid::try_parse(id).is_err() => {
                return Err(problem!(BadFlag, "session-id-invalid"));
            }
            Some(id)
                if self.store.session(id).is_ok()
                    || !agent::transcript::files_of(&self.transcripts.projects(), id).is_empty() =>
            {
                return Err(problem!(BadFlag, "session-id-in-use", id));
            }
            Some(id) => id.into(),
            None => session.id.clone(),
        };
        Ok(Choice::New(Box::new(Session { id, is_scripted: true, ..session }), original))
    }

    /// The conversation that `--continue` takes up. It never belongs to a session that works in another folder.
    fn latest_conversation(&self, here: &Path, profile: Option<&str>) -> Result<Option<String>> {
        let profile = self.settings.profile_for(here, profile)?;
        let projects =
            agent::transcript::projects_folder(&self.settings.claude_config_dir_with(profile.as_deref())?);
        for id in agent::conversations_in(&projects, here) {
            let session = self.store.session_by_conversation(&id)?;
            if session
                .is_none_or(|session| existing_folder(&session.folder).is_ok_and(|folder| folder == here))
            {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// `name` is Claude Code's id, Holdpoint's, or the title of one session `here`.
    async fn session_to_resume(&self, name: &str, here: &Path) -> Result<Session> {
        let id = name.strip_suffix(".jsonl").and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or(name);
        self.transcripts.import_conversation(id).await?;
        if let Some(session) = self.store.session_by_conversation(id)?.or_else(|| self.store.session(id).ok())
        {
            return Ok(session);
        }
        self.transcripts.import_all().await?;
        let mut named = self.store.sessions()?;
        named.retain(|session| session.folder == here && session.title.eq_ignore_ascii_case(name));
        match named.pop() {
            Some(session) if named.is_empty() => Ok(session),
            Some(_) => Err(problem!(NoSuchConversation, "several-conversations", name)),
            None => Err(problem!(NoSuchConversation, "no-such-conversation", id)),
        }
    }
}
