//! A run of `holdpoint -p`, which has nobody to ask.

mod resume;
pub mod temporary_sessions;

use std::path::PathBuf;
use std::time::Duration;

use holdpoint_agent::{Caller, Flags};
use holdpoint_protocol::{Message, Mode, Result, Session, SessionId, new_id, title_from};
use holdpoint_settings::{RunFlags, Settings};
use holdpoint_store::Store;
use serde_json::Value;
use tokio::sync::mpsc;

use self::resume::Choice;
use crate::hosting::SessionTasks;
use crate::session::folder::existing_folder;
use crate::session::{
    Command, Lock, Report, ScriptLock, ScriptOptions, ScriptRun, check_message, status_at_rest,
};
use crate::sessions::{Deletions, Forks, TranscriptImport};
use crate::settings::SessionSettings;

const TIME_TO_STOP: Duration = Duration::from_secs(5);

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

#[derive(Default)]
pub struct Script {
    pub task: Task,
    /// The flags of `claude -p` that the task has no field for.
    pub flags: Flags,
    /// The run stops where a check would be billed.
    pub never_bills: bool,
    /// Billed checks are the built-in classifier's, whatever the config says.
    pub chooses_built_in: bool,
    /// The run goes on in the sandbox where a check would be billed.
    pub chooses_sandbox: bool,
    /// The lines of `--input-format stream-json`, in place of the prompt.
    pub input: Option<mpsc::Receiver<Value>>,
}

pub struct Run {
    /// The reports end when Claude Code has ended.
    pub reports: mpsc::UnboundedReceiver<Report>,
    pub session: RunSession,
}

/// The session of a run, which has to be passed to [`PrintRuns::end`].
pub struct RunSession {
    id: SessionId,
    lock: ScriptLock,
    is_new: bool,
    is_kept: bool,
}

pub struct PrintRuns {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    pub(crate) session_settings: SessionSettings,
    pub(crate) tasks: SessionTasks,
    pub(crate) deletions: Deletions,
    pub(crate) forks: Forks,
    pub(crate) transcripts: TranscriptImport,
}

impl PrintRuns {
    pub async fn start(
        &self,
        Script { task, mut flags, never_bills, chooses_built_in, chooses_sandbox, mut input }: Script,
    ) -> Result<Run> {
        flags.check()?;
        let prompt = (input.is_none() && !flags.needs_no_prompt()).then(|| Message {
            id: new_id(),
            text: task.prompt,
            images: Vec::new(),
        });
        prompt.iter().try_for_each(check_message)?;
        let mut caller = match &mut input {
            Some(input) => Caller::new(input.recv().await),
            None => Caller::of_prompt(prompt.as_ref()),
        };
        let is_host = input.is_some() || flags.has("--permission-prompt-tool");
        // A session that is resumed has a folder of its own.
        let here = existing_folder(&task.folder)
            .or_else(|missing| task.resume.as_ref().map(|_| task.folder.clone()).ok_or(missing))?;
        flags.pin_paths(&here)?;
        let run_flags = flags.take_settings(&here, caller.take_settings())?;
        let run_flags = RunFlags { is_of_sdk: input.is_some(), shell_counts: true, ..run_flags };
        let is_kept = !flags.has("--no-session-persistence");

        let home = self.settings.home();
        let (mut session, original, locks) =
            match self.choose_session(task.resume, task.profile.as_deref(), &mut flags, &here).await? {
                Choice::Stored(id) => {
                    let script_lock = ScriptLock::take(home, &self.store, &id).await?;
                    let lock = Lock::take(home, &self.store, &id).await?;
                    // Whoever held the locks may have changed the session.
                    (self.store.session(&id)?, None, Some((script_lock, lock)))
                }
                Choice::New(session, original) => (*session, original, None),
            };
        let is_new = locks.is_none();
        resume::follow_moved_folder(&mut session, &here);
        // A host knows the sandbox only as `acceptEdits`, so neither that mode nor a default may take it away.
        let stays_in_sandbox =
            session.mode == Mode::Sandbox && task.mode.is_none_or(|mode| mode == Mode::AcceptEdits);
        session.mode_is_open |= is_host && !stays_in_sandbox;
        let bypass = flags.take_bypass() || task.mode == Some(Mode::BypassPermissions);
        if let Some(mode) = task.mode.filter(|_| !bypass && !stays_in_sandbox) {
            (session.mode, session.mode_is_open) = (mode, false);
        }
        session.chosen_model = task.model.or(session.chosen_model);
        session.title = flags.value("--name").map_or(session.title, title_from);
        let settings = self.session_settings.of(&session).await?.with(run_flags);
        let profile = match task.profile.as_deref() {
            None => settings.session_profile(&session)?,
            named => settings.profile_for(&session.folder, named)?,
        };
        session.profile = profile;
        session.declines_profile |= task.profile.as_deref() == Some("");
        // As with plain Claude Code, this shell's variables count for this run.
        if is_new || session.shell_host.is_some() {
            session.shell_host = settings.shell_host();
        }
        check_start(&session, &settings, task.trust).await?;
        let id = session.id.clone();
        let lock = if let Some((script_lock, _lock)) = locks {
            self.store.update_session(&id, |stored| *stored = session)?;
            script_lock
        } else {
            let script_lock = ScriptLock::take(home, &self.store, &id).await?;
            if !is_kept {
                temporary_sessions::mark(home, &id)?;
            }
            self.store.insert_session(&session)?;
            if !is_kept {
                self.store.leave_unindexed(&id)?;
            }
            original.iter().try_for_each(|original| self.store.copy_entries(original, &id))?;
            script_lock
        };

        let (reports, receiver) = mpsc::unbounded_channel();
        let options = ScriptOptions {
            flags,
            caller,
            lock: lock.clone(),
            is_host,
            is_kept,
            never_bills: never_bills || chooses_sandbox,
            chooses_sandbox,
            chooses_built_in,
            bypass,
        };
        let task = self.tasks.start(&id, settings, Some(ScriptRun { options, reports }))?;
        if let Some(mut input) = input {
            tokio::spawn(async move {
                while let Some(line) = input.recv().await {
                    task.post(Command::FromCaller(Some(line)));
                }
                task.post(Command::FromCaller(None));
            });
        }
        Ok(Run { reports: receiver, session: RunSession { id, lock, is_new, is_kept } })
    }

    /// Stops the run's turn, so that Claude Code reports its result as it does after its own Ctrl+C.
    pub async fn interrupt(&self, session: &RunSession) {
        if let Some(task) = self.tasks.running.get(&session.id) {
            task.post(Command::FromCaller(None));
            // A run that cannot be stopped in order is ended all the same.
            let _ = task.stop_turn(TIME_TO_STOP).await;
        }
    }

    /// Ends the run's process. A session that is not to be kept, or that never began, leaves only its costs.
    pub async fn end(&self, RunSession { id, lock, is_new, is_kept }: RunSession) -> Result<()> {
        self.tasks.end(&id).await;
        let session = self.store.session(&id)?;
        if !is_new || (is_kept && session.conversation.is_some()) {
            // What held only for this run, such as a script's consent, says nothing about the next action.
            let status = status_at_rest(&session, &self.settings, &self.store)?;
            if status != session.server {
                self.store.update_session(&id, |session| session.server = status)?;
            }
            lock.release();
            return Ok(());
        }
        self.store.leave_unindexed(&id)?;
        lock.release();
        self.delete_if_temporary(&id).await
    }
}

/// Checks that the session can start, because one that cannot must leave no empty session behind.
async fn check_start(session: &Session, settings: &Settings, trusts: bool) -> Result<()> {
    settings.config()?;
    if trusts {
        settings.trust(&session.folder)?;
    }
    settings.check_trust(&session.folder)?;
    settings.claude().await?;
    settings.session_route(session).await.map(drop)
}
