//! A running command, and the list of them.

use std::collections::HashMap;
use std::hash::Hash;
use std::io;
use std::process::{ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard};

use futures_util::future::join_all;
use holdpoint_agent::Tail;
use holdpoint_platform::{NO_SESSION, OnCrash, spawn_supervised_for};
use holdpoint_protocol::{SessionId, Text, text};
use tokio::process::Command;
use tokio::sync::watch;

use crate::threads::lock;

/// The handle of a task that runs one command. The task has ended once it has dropped its [`StopSignal`].
#[derive(Clone)]
pub struct Job {
    /// The session that started it.
    pub session: SessionId,
    is_stopping: watch::Sender<bool>,
}

pub struct StopSignal(watch::Receiver<bool>);

impl StopSignal {
    pub async fn received(&mut self) {
        let _ = self.0.wait_for(|is_stopping| *is_stopping).await;
    }
}

impl Job {
    pub fn new(session: SessionId) -> (Self, StopSignal) {
        let (is_stopping, signal) = watch::channel(false);
        (Self { session, is_stopping }, StopSignal(signal))
    }

    pub fn is_running(&self) -> bool {
        !self.is_stopping.is_closed()
    }

    pub async fn ended(&self) {
        self.is_stopping.closed().await;
    }

    pub async fn stop(&self) {
        self.is_stopping.send_replace(true);
        self.ended().await;
    }
}

/// The latest job for each key, with what its feature keeps beside it.
#[derive(Clone)]
pub struct Jobs<Key, Extra>(Arc<Mutex<HashMap<Key, (Job, Extra)>>>);

impl<Key: Eq + Hash, Extra> Jobs<Key, Extra> {
    pub fn new() -> Self {
        Self(Arc::default())
    }

    pub fn lock(&self) -> MutexGuard<'_, HashMap<Key, (Job, Extra)>> {
        lock(&self.0)
    }

    pub fn running(&self, key: &Key) -> Option<Job> {
        self.lock().get(key).map(|(job, _)| job.clone()).filter(Job::is_running)
    }

    pub fn all_running(&self) -> Vec<Job> {
        self.lock().values().map(|(job, _)| job.clone()).filter(Job::is_running).collect()
    }

    pub fn busy(&self) -> Vec<SessionId> {
        self.all_running().into_iter().map(|job| job.session).collect()
    }

    /// Stops the jobs of these sessions, and forgets them.
    pub async fn stop_where(&self, is_meant: &(dyn Fn(&SessionId) -> bool + Sync)) {
        let mut meant = self.all_running();
        meant.retain(|job| is_meant(&job.session));
        join_all(meant.iter().map(Job::stop)).await;
        self.lock().retain(|_, (job, _)| job.is_running() || !is_meant(&job.session));
    }
}

pub enum Ending {
    Succeeded,
    Failed(Text),
    Stopped,
}

#[derive(Clone, Copy)]
pub enum Kind<'a> {
    /// This is a script of this session. What it leaves running, such as a database, ends when the session is stopped.
    ScriptOf(&'a SessionId),
    /// This is a server. Nothing that it has started outlasts it.
    Server,
}

/// Runs a command until it ends or `stop` does. After a stop, all that it has started is gone.
pub async fn run(
    mut command: Command,
    kind: Kind<'_>,
    output: &Tail,
    stop: impl Future<Output = ()>,
) -> Ending {
    let owner = match kind {
        Kind::Server => NO_SESSION,
        Kind::ScriptOf(session) => session,
    };
    // Some servers end when their input does, so theirs stays open.
    let input = if matches!(kind, Kind::Server) { Stdio::piped() } else { Stdio::null() };
    command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut group = match spawn_supervised_for(owner, command, OnCrash::Terminate).await {
        Ok(group) => group,
        Err(error) => return Ending::of(Err(error)),
    };
    let ending = tokio::select! {
        status = output.follow(&mut group, true) => Ending::of(status),
        () = stop => Ending::Stopped,
    };
    if matches!(kind, Kind::Server) || matches!(ending, Ending::Stopped) {
        group.end_family().await;
    }
    ending
}

impl Ending {
    fn of(status: io::Result<ExitStatus>) -> Self {
        match status.map(|status| (status.code(), status)) {
            Ok((Some(0), _)) => Self::Succeeded,
            Ok((Some(code), _)) => Self::Failed(text!("command-exited", code)),
            Ok((None, status)) => Self::Failed(text!("command-killed", status)),
            Err(error) => Self::Failed(text!("command-not-started", error)),
        }
    }
}
