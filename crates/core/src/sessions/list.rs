//! The list of sessions, and one session at a glance.

use holdpoint_protocol::history::Anchor;
use holdpoint_protocol::repository_commands::{SetupCard, SetupEnding, SetupState};
use holdpoint_protocol::{
    Activity, Body, Problem, Result, Session, SessionId, SessionView, Snapshot, Summary, SummaryState,
    Unfinished,
};
use holdpoint_settings::Settings;
use holdpoint_store::Store;

use crate::repository_commands::Commands;
use crate::running::{IdleStatus, RunningSessions};

/// The last reply is looked for among this many entries.
const RECENT: u32 = 200;

pub struct SessionList {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    pub(crate) running: RunningSessions,
    pub(crate) idle_status: IdleStatus,
    pub(crate) commands: Commands,
    /// It names the database that was set aside when the hub opened.
    pub(crate) damaged_database: Option<Problem>,
}

impl SessionList {
    pub fn damaged_database(&self) -> Option<&Problem> {
        self.damaged_database.as_ref()
    }

    pub fn snapshot(&self) -> Result<Snapshot> {
        Ok(self.snapshot_of(self.store.sessions()?))
    }

    pub fn first_screen(&self) -> Result<Snapshot> {
        Ok(self.snapshot_of(Vec::from_iter(self.store.latest_session()?)))
    }

    fn snapshot_of(&self, mut sessions: Vec<Session>) -> Snapshot {
        let updated = self.idle_status.bring_up_to_date(&mut sessions);
        // On a full disk the sessions can still be read, so a failed update is only one more problem.
        let problems = [
            self.damaged_database.clone(),
            self.settings.config().err(),
            self.settings.login_shell_problem(),
            updated.err(),
        ];
        let sessions = sessions.into_iter().map(SessionView::from).collect();
        Snapshot { sessions, live: self.running.live(), problems: problems.into_iter().flatten().collect() }
    }

    pub fn summary(&self, session: &SessionId) -> Result<Summary> {
        let live = self.running.live_of(session);
        let mut stored = [self.store.session(session)?];
        self.idle_status.bring_up_to_date(&mut stored)?;
        let [session] = stored;
        let state = match session.unfinished {
            _ if !live.asks.is_empty() => SummaryState::Waiting,
            _ if live.activity == Activity::Idle && live.unstored_problem.is_some() => SummaryState::Failed,
            // Another Holdpoint may be driving it.
            _ if live.activity != Activity::Idle || session.in_turn => SummaryState::Working,
            Some(Unfinished::Failed) => SummaryState::Failed,
            Some(Unfinished::Interrupted) => SummaryState::Interrupted,
            Some(Unfinished::Blocked) | None => SummaryState::Idle,
        };
        let (mut last_reply, mut problem, mut setup_problem) = (None, None, None);
        for entry in self.store.entries(&session.id, None, Anchor::Latest, RECENT)?.entries {
            match entry.body {
                _ if session.is_cut(entry.seq) => {}
                Body::User(_) => (last_reply, problem) = (None, None),
                Body::Assistant { text } => last_reply = Some(text),
                Body::Problem(cause) => problem = Some(cause.to_string()),
                Body::Setup(SetupCard { ending: Some(SetupEnding::Failed { reason }), .. }) => {
                    setup_problem = Some(reason.en)
                }
                _ => {}
            }
        }
        let problem = live.unstored_problem.map(|cause| cause.to_string()).or(problem);
        let setup = self.commands.setups.state(&session)?;
        Ok(Summary {
            queued: self.store.queue_previews(&session.id)?.len() as u32,
            port: session.worktree.as_ref().and_then(|worktree| worktree.port),
            setup,
            setup_problem: setup_problem.filter(|_| setup == Some(SetupState::Failed)),
            id: session.id,
            title: session.title,
            folder: session.folder,
            state,
            waits_for: live.asks.into_iter().next().map(|ask| ask.about),
            server: session.server,
            background_tasks: live.tasks.len() as u32,
            schedules: live.schedules,
            last_reply,
            pull_request: session.pull_request,
            problem: problem.filter(|_| state == SummaryState::Failed),
        })
    }
}
