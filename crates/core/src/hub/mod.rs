//! Builds the features, and passes each call to the one that answers it.

mod dispatch;

use std::collections::HashSet;
use std::sync::Arc;

use holdpoint_protocol::calls::{Call, Handle};
use holdpoint_protocol::{Event, Live, Result, SessionId};
use holdpoint_settings::{Env, Home, Settings};
use holdpoint_store::Store;
use holdpoint_telemetry::Telemetry;
use holdpoint_workspace::RunningSteps;
use tokio::sync::mpsc;

use crate::classifier::Classifier;
use crate::controls::{Controls, PermissionRules};
use crate::doctor::Doctor;
use crate::events::{Events, SessionWriter};
use crate::hosting::{SessionHost, SessionTasks};
use crate::poll_schedule::Polls;
use crate::print::PrintRuns;
use crate::pull_requests::{Drafts, PullRequestLocks, PullRequestMerges, PullRequests};
use crate::rehearsal::Rehearsals;
use crate::repository_commands::Commands;
use crate::review::{CheckpointWork, Repositories, Reviews, TurnCheckpoints, UndoCopies, Worktrees};
use crate::rewind::{ConversationRewind, FileRewind, Rewinds};
use crate::running::{IdleStatus, RunningSessions, ScriptWatch, Views};
use crate::sessions::{
    Attachments, Deletions, Forks, History, SessionFolders, SessionList, Sessions, TranscriptImport,
};
use crate::settings::{SessionSettings, SessionShells, SettingsChanges, SettingsPage};
use crate::terminals::{Panes, Terminals};
use crate::usage::{CheckCosts, Usage};

/// The one object that the service and the command line hold.
#[derive(Clone)]
pub struct Hub(Arc<Features>);

/// No feature knows the hub. Each holds copies of the handles that it needs.
pub struct Features {
    pub settings: Settings,
    pub store: Store,
    pub events: Events,
    pub telemetry: Arc<Telemetry>,
    pub running: RunningSessions,
    pub views: Views,
    pub idle_status: IdleStatus,
    pub session_settings: SessionSettings,
    pub settings_changes: SettingsChanges,
    pub settings_page: SettingsPage,
    pub classifier: Classifier,
    pub review: Reviews,
    pub worktrees: Worktrees,
    pub commands: Commands,
    git_steps: RunningSteps,
    pub terminals: Terminals,
    pub usage: Usage,
    pub check_costs: CheckCosts,
    pub tasks: SessionTasks,
    pub controls: Controls,
    pub permissions: PermissionRules,
    pub doctor: Doctor,
    pub sessions: Sessions,
    pub deletions: Deletions,
    pub list: SessionList,
    pub history: History,
    pub folders: SessionFolders,
    pub forks: Forks,
    pub attachments: Attachments,
    pub transcripts: TranscriptImport,
    pub print: PrintRuns,
    pub drafts: Drafts,
    pub pull_requests: PullRequests,
    pub merges: PullRequestMerges,
    pub turns: TurnCheckpoints,
    pub rewinds: Rewinds,
    pub file_rewind: FileRewind,
    pub conversation_rewind: ConversationRewind,
}

impl std::ops::Deref for Hub {
    type Target = Features;

    fn deref(&self) -> &Features {
        &self.0
    }
}

/// Builds a struct from clones of the variables that have its fields' names.
macro_rules! build {
    ($feature:ident($($handle:ident),*)) => {
        $feature { $($handle: $handle.clone()),* }
    };
}

impl Hub {
    /// `shell` is all that the core knows of the process's environment.
    pub fn open(home: Home, shell: Env) -> Result<(Self, mpsc::UnboundedReceiver<Event>)> {
        let (store, damaged_database) = Store::open(&home.data_dir)?;
        let settings = Settings::open(home.clone(), shell);
        let telemetry = Telemetry::new(settings.clone());
        let (events, receiver) = Events::new();
        let writer = build!(SessionWriter(store, events));

        let running = RunningSessions::default();
        let views = Views::new(store.clone(), writer.clone());
        let scripts = ScriptWatch::new(home.clone(), events.clone());
        let idle_status = build!(IdleStatus(settings, store, events, running, scripts));
        let rehearsals = Rehearsals::new(settings.clone(), store.clone());
        let shells = SessionShells::default();
        let session_settings = build!(SessionSettings(settings, rehearsals, shells));
        let changes = build!(SettingsChanges(settings, events, running, idle_status));

        let commands = Commands::new(&settings, &store, &events, &running, &session_settings);
        let setups = commands.setups.clone();
        let classifier = build!(Classifier(settings, store, session_settings));
        let git_steps = RunningSteps::default();
        let repositories = build!(Repositories(settings, store, git_steps));
        let worktrees = build!(Worktrees(settings, store, events, writer, repositories));
        let checkpoint_work = CheckpointWork::default();
        let turns =
            build!(TurnCheckpoints(settings, store, events, writer, running, worktrees, checkpoint_work));
        let undo = build!(UndoCopies(home, store, writer));
        let polls = Polls::default();
        let panes = Panes::default();
        let terminals = build!(Terminals(store, running, session_settings, panes));

        let host = build!(SessionHost(
            settings,
            store,
            events,
            views,
            idle_status,
            changes,
            telemetry,
            turns,
            worktrees,
            setups,
            classifier,
            polls
        ));
        let host = Arc::new(host);
        let tasks = build!(SessionTasks(home, store, running, rehearsals, session_settings, host));
        let sessions =
            build!(Sessions(settings, store, writer, tasks, rehearsals, worktrees, session_settings));
        let deletions = build!(Deletions(
            settings,
            store,
            events,
            session_settings,
            tasks,
            terminals,
            worktrees,
            commands
        ));
        let forks = build!(Forks(home, store, events, running, session_settings, tasks));
        let transcripts = build!(TranscriptImport(settings, store, events, running));
        let file_rewind = build!(FileRewind(store, writer, tasks, turns, undo));
        let conversation_rewind =
            build!(ConversationRewind(home, store, writer, running, session_settings, tasks, forks));
        let history = build!(History(commands, session_settings, store, writer, running));
        let folders = build!(SessionFolders(
            commands,
            terminals,
            settings,
            store,
            writer,
            running,
            tasks,
            repositories,
            worktrees
        ));
        let pull_request_locks = PullRequestLocks::default();
        let pull_requests = build!(PullRequests(
            store,
            events,
            writer,
            views,
            repositories,
            tasks,
            polls,
            pull_request_locks
        ));

        let features = Features {
            settings_page: build!(SettingsPage(settings, store, writer, changes, telemetry)),
            review: build!(Reviews(
                settings,
                store,
                events,
                writer,
                repositories,
                worktrees,
                turns,
                undo,
                polls
            )),
            usage: build!(Usage(settings, store)),
            check_costs: build!(CheckCosts(store, session_settings)),
            controls: build!(Controls(tasks)),
            permissions: build!(PermissionRules(store, running, session_settings, tasks)),
            doctor: build!(Doctor(
                settings,
                store,
                events,
                running,
                session_settings,
                changes,
                tasks,
                telemetry
            )),
            list: build!(SessionList(settings, store, running, idle_status, commands, damaged_database)),
            attachments: build!(Attachments(home, store)),
            print: build!(PrintRuns(settings, store, session_settings, tasks, deletions, forks, transcripts)),
            rewinds: build!(Rewinds(store, events, writer, running, file_rewind, conversation_rewind)),
            drafts: build!(Drafts(store, events, running, session_settings, repositories)),
            merges: build!(PullRequestMerges(pull_requests, folders, history)),
            pull_requests,
            history,
            folders,
            file_rewind,
            conversation_rewind,
            turns,
            settings_changes: changes,
            settings,
            store,
            events,
            telemetry,
            running,
            views,
            idle_status,
            session_settings,
            classifier,
            worktrees,
            commands,
            git_steps,
            terminals,
            tasks,
            sessions,
            deletions,
            forks,
            transcripts,
        };
        Ok((Self(Arc::new(features)), receiver))
    }

    /// Makes a call as a client of the service would.
    pub async fn call<C: Call>(&self, call: C) -> Result<C::Output>
    where
        Self: Handle<C>,
    {
        self.clone().handle(call).await
    }

    /// Follows what other programs do to the config, to Claude Code's transcripts and to pull requests.
    pub fn start_watching(&self) {
        self.settings_changes.watch();
        self.transcripts.watch();
        self.pull_requests.watch();
        self.deletions.resume();
        self.telemetry.wake();
    }

    /// How many sessions would lose work if Holdpoint ended now.
    pub fn working(&self) -> u32 {
        self.working_except(&HashSet::new())
    }

    /// How many sessions would lose work to [`Self::stop_all_except`].
    pub fn working_except(&self, spared: &HashSet<SessionId>) -> u32 {
        let at_work = self.running.live().into_iter().filter(Live::is_at_work).map(|live| live.session);
        let at_work = at_work.chain(self.commands.busy()).filter(|session| !spared.contains(session));
        at_work.chain(self.terminals.busy()).collect::<HashSet<_>>().len() as u32
    }

    /// Ends every process. A held action is cancelled, and a git step is finished or undone.
    pub async fn shutdown(&self) {
        let none = HashSet::new();
        tokio::join!(self.stop_all_except(&none), self.git_steps.stop());
    }

    /// Ends every terminal, and all that the other sessions have started.
    pub async fn stop_all_except(&self, spared: &HashSet<SessionId>) {
        self.terminals.close_all();
        self.commands.stop_all_except(spared).await;
        self.running.close_all_except(spared).await;
        self.turns.finish_queued_work().await;
    }
}
