//! Keeps the sessions of plain Claude Code in the list.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use holdpoint_agent::transcript;
use holdpoint_agent::transcript::TranscriptFile;
use holdpoint_protocol::{Event, Result, problem};
use holdpoint_settings::Settings;
use holdpoint_store::Store;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::mpsc;

use crate::events::Events;
use crate::running::RunningSessions;
use crate::session::{Command, claude_files};
use crate::threads::with_store;

/// Changes are gathered for this long, and a long import shows its progress this often.
const PACE: Duration = Duration::from_millis(400);
const MOST_PROBLEMS: usize = 5;

#[derive(Clone)]
pub struct TranscriptImport {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    pub(crate) events: Events,
    pub(crate) running: RunningSessions,
}

impl TranscriptImport {
    /// Reads what is new in all transcripts. One that cannot be read is an [`Event::Problem`].
    pub async fn import_all(&self) -> Result<()> {
        self.import(|projects| transcript::files_under(projects, projects)).await
    }

    /// This is like [`Self::import_all`], for one conversation.
    pub async fn import_conversation(&self, id: &str) -> Result<()> {
        let id = id.to_owned();
        self.import(move |projects| transcript::files_of(projects, &id)).await
    }

    /// Imports now, and whenever a transcript changes, for as long as the runtime lives.
    pub fn watch(&self) {
        let import = self.clone();
        tokio::spawn(async move {
            import.settings.complete_shell().await;
            if let Some(problem) = import.settings.login_shell_problem() {
                import.events.emit(Event::Problem { problem });
            }
            let (home, projects) = (import.settings.home().clone(), import.projects());
            // A database that cannot be read is reported by the import.
            let _ = with_store(&import.store, move |store| {
                claude_files::keep_all_hosted(&home, store, &projects)
            })
            .await;
            import.follow().await;
        });
    }

    async fn follow(&self) {
        let (sender, mut changes) = mpsc::unbounded_channel();
        let mut watch = Watch { sender, folder: None, watcher: None };
        let mut version = self.store.foreign_version().ok();
        let mut paths = BTreeSet::new();
        let mut failure = None;
        loop {
            let projects = self.projects();
            // The watch comes first, so that no change falls between it and the import.
            match watch.aim_at(&projects) {
                Ok(false) => {}
                Ok(true) => paths = [projects].into(),
                Err(problem) => {
                    self.events.emit(Event::Problem { problem });
                    paths = [projects].into();
                }
            }
            let changed = std::mem::take(&mut paths);
            let find = move |projects: &Path| {
                changed.into_iter().flat_map(|path| transcript::files_under(projects, &path)).collect()
            };
            let problem = self.import(find).await.err();
            if let Some(problem) = problem.clone().filter(|problem| failure.as_ref() != Some(problem)) {
                self.events.emit(Event::Problem { problem });
            }
            if problem.is_some() {
                paths.insert(self.projects());
            }
            failure = problem;

            // `holdpoint -p` stores its own turns, and `holdpoint sessions` may have imported first.
            let now = self.store.foreign_version().ok();
            if std::mem::replace(&mut version, now) != now {
                self.events.emit(Event::SessionsChanged);
            }

            paths.extend(changes.recv().await);
            tokio::time::sleep(PACE).await;
            paths.extend(std::iter::from_fn(|| changes.try_recv().ok()));
        }
    }

    pub fn projects(&self) -> PathBuf {
        transcript::projects_folder(&self.settings.claude_config_dir())
    }

    async fn import(&self, find: impl FnOnce(&Path) -> Vec<TranscriptFile> + Send + 'static) -> Result<()> {
        let projects = self.projects();
        let mut files =
            with_store(&self.store, move |store| store.changed_transcripts(find(&projects))).await?;
        let (mut changed, mut announced, mut problems) = (false, Instant::now(), 0);
        // A subagent can be started by another, so those that wait are tried again.
        loop {
            let (count, mut waiting) = (files.len(), Vec::new());
            for file in files {
                let (imported, file) =
                    with_store(&self.store, move |store| Ok((store.import(&file)?, file))).await?;
                waiting.extend(imported.waits.then_some(file));
                if let Some(problem) = imported.problem.filter(|_| problems < MOST_PROBLEMS) {
                    problems += 1;
                    self.events.emit(Event::Problem { problem });
                }
                if let Some((session, at)) = imported.moved_on
                    && let Some(task) = self.running.get(&session)
                {
                    task.post(Command::ContinuedInTerminal(at));
                }
                changed |= imported.changed;
                if changed && announced.elapsed() > PACE {
                    (changed, announced) = (false, Instant::now());
                    self.events.emit(Event::SessionsChanged);
                }
            }
            if waiting.len() == count {
                break;
            }
            files = waiting;
        }
        if changed {
            self.events.emit(Event::SessionsChanged);
        }
        Ok(())
    }
}

struct Watch {
    sender: mpsc::UnboundedSender<PathBuf>,
    /// The watched folder comes with the time it was made, which tells it from an earlier folder of the same name.
    folder: Option<(PathBuf, Option<std::time::SystemTime>)>,
    watcher: Option<RecommendedWatcher>,
}

impl Watch {
    /// Watches `projects`, or until it exists the nearest folder above. Returns true if the watch has moved.
    fn aim_at(&mut self, projects: &Path) -> Result<bool> {
        let mut moved = false;
        // The next folder can appear before the watch on this one has begun.
        while let Some(folder) = projects.ancestors().find(|folder| folder.is_dir()) {
            let identity =
                Some((folder.to_owned(), folder.metadata().and_then(|found| found.created()).ok()));
            if self.folder == identity {
                break;
            }
            (self.folder, moved) = (identity, true);
            self.start(folder, projects).map_err(|cause| {
                let folder = folder.display();
                problem!(TranscriptsUnwatched, "transcripts-unwatched", folder, cause)
            })?;
        }
        Ok(moved)
    }

    fn start(&mut self, folder: &Path, projects: &Path) -> notify::Result<()> {
        let mode = if folder == projects { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        let (sender, projects) = (self.sender.clone(), projects.to_owned());
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let paths = match event {
                Ok(event) if event.kind.is_access() => Vec::new(),
                Ok(event) if !event.need_rescan() => event.paths,
                _ => vec![projects.clone()],
            };
            for path in
                paths.into_iter().filter(|path| path.starts_with(&projects) || projects.starts_with(path))
            {
                // Nobody listens once the runtime has ended.
                let _ = sender.send(path);
            }
        })?;
        self.watcher.insert(watcher).watch(folder, mode)
    }
}
