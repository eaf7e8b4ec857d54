//! Starts and stops a checkout's servers, each on a port of its own.

use std::future::pending;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use holdpoint_agent::Tail;
use holdpoint_protocol::repository_commands::{DevServer, DevServerState};
use holdpoint_protocol::{Event, Problem, Result, SessionId, problem};
use holdpoint_settings::{Checkout, Program, ServerConfig, Settings};
use holdpoint_store::Store;
use tokio::process::Command;

use super::address::Expected;
use super::job::{self, Ending, Job, Jobs, Kind, StopSignal};
use super::{invocation, ports, records};
use crate::events::Events;
use crate::settings::SessionSettings;
use crate::threads::lock;

/// This much of the end of a log is shown.
const LOG_BYTES: usize = 64 << 10;

/// The top folder of a checkout, and a server's name. Sessions that share a checkout share its servers.
type Key = (PathBuf, String);

#[derive(Clone)]
pub(super) struct Started {
    port: u16,
    log: Tail,
    status: Arc<Mutex<(DevServerState, Option<String>)>>,
}

#[derive(Clone)]
pub struct Servers {
    settings: Settings,
    store: Store,
    events: Events,
    shells: SessionSettings,
    pub(super) jobs: Jobs<Key, Started>,
    /// This is held while a port is chosen, so that two starts neither get the same one nor start one server twice.
    starting: Arc<tokio::sync::Mutex<()>>,
}

impl Servers {
    pub(super) fn new(settings: &Settings, store: &Store, events: &Events, shells: &SessionSettings) -> Self {
        Self {
            settings: settings.clone(),
            store: store.clone(),
            events: events.clone(),
            shells: shells.clone(),
            jobs: Jobs::new(),
            starting: Arc::default(),
        }
    }

    /// A running server is listed even if its file is broken or gone, so that it can be stopped.
    pub(super) fn list(&self, checkout: &Checkout) -> (Vec<DevServer>, Option<Problem>) {
        let (configs, problem) = match checkout.servers() {
            Ok(configs) => (configs, None),
            Err(problem) => (Vec::new(), Some(problem)),
        };
        let mut servers = Vec::from_iter(configs.into_iter().map(|config| DevServer {
            address: config.url.filter(|_| config.command.is_none()).map(String::from),
            command: config.command.map(|(_, declared)| self.settings.describe_command(checkout, &declared)),
            name: config.name,
            state: DevServerState::Stopped,
        }));
        for ((_, name), (job, started)) in
            self.jobs.lock().iter().filter(|((top, _), _)| *top == checkout.top)
        {
            let (state, address) = lock(&started.status).clone();
            match servers.iter_mut().find(|server| server.name == *name) {
                Some(server) => (server.state, server.address) = (state, address),
                None if job.is_running() => {
                    servers.push(DevServer { name: name.clone(), command: None, state, address })
                }
                None => {}
            }
        }
        (servers, problem)
    }

    /// Starting a server that already runs changes nothing.
    pub async fn start(&self, session: &SessionId, name: String) -> Result<()> {
        let outcome = self.try_start(session, name).await;
        // A refusal can mean that the window shows an old command.
        self.events.emit(Event::CommandsChanged);
        outcome
    }

    async fn try_start(&self, session: &SessionId, name: String) -> Result<()> {
        let session = self.store.session(session)?;
        let checkout = Checkout::of(&session);
        let configs = checkout.servers()?;
        let unknown = || problem!(ChangedSince, "server-unknown", name);
        let index = configs.iter().position(|config| config.name == name).ok_or_else(unknown)?;
        let config = &configs[index];
        let (program, declared) = config.command.as_ref().ok_or_else(unknown)?;
        self.settings.check_accepted(&checkout, declared)?;
        let env = invocation::variables(&self.store, &self.shells, &session, declared).await?;

        let _starting = self.starting.lock().await;
        let key = (checkout.top.clone(), name);
        if self.jobs.running(&key).is_some() {
            return Ok(());
        }
        let expected = self.choose_port(&checkout, config, index).await?;
        let command = invocation::of_server(&checkout, config, program, expected.port, env)?;
        let status = Arc::new(Mutex::new((DevServerState::Starting, None)));
        let started = Started { port: expected.port, log: Tail::default(), status };
        let (job, stop) = Job::new(session.id);
        self.jobs.lock().insert(key, (job, started.clone()));
        tokio::spawn(supervise(command, expected, started, stop, self.events.clone()));
        Ok(())
    }

    /// The main checkout's server keeps its usual port if that is free. A worktree's leaves it alone.
    async fn choose_port(
        &self,
        checkout: &Checkout,
        config: &ServerConfig,
        index: usize,
    ) -> Result<Expected> {
        let mut taken = self.ports_in_use();
        let is_shell_line = matches!(config.command, Some((Program::ShellLine(_), _)));
        let usual = config.usual_port();
        let usual_port = (!taken.contains(&usual) && ports::is_free(usual).await).then_some(usual);
        taken.extend(usual_port.is_none().then_some(usual));
        let port = match usual_port {
            None if config.keeps_port => return Err(problem!(PortTaken, "server-port-taken", port = usual)),
            Some(port) if config.keeps_port || (checkout.top == checkout.main && !is_shell_line) => port,
            _ => self.own_port(&checkout.top, index, &taken).await?,
        };
        Ok(Expected { port, taken, url: config.url.clone() })
    }

    /// Each server has the port at its place in the file, or else the last free one of the checkout's.
    async fn own_port(&self, top: &Path, index: usize, taken: &[u16]) -> Result<u16> {
        let none_free = || problem!(PortTaken, "server-ports-full", count = ports::BLOCK);
        let first = records::first_port(&self.store, top)?.ok_or_else(none_free)?;
        let block = first..first + ports::BLOCK;
        for port in block.clone().nth(index).into_iter().chain(block.rev()) {
            if !taken.contains(&port) && ports::is_free(port).await {
                return Ok(port);
            }
        }
        Err(none_free())
    }

    /// A server that is still starting does not listen on its port yet.
    fn ports_in_use(&self) -> Vec<u16> {
        self.jobs
            .lock()
            .values()
            .filter(|(job, _)| job.is_running())
            .map(|(_, started)| started.port)
            .collect()
    }

    /// Stops a server. One that has ended by itself counts as stopped afterwards.
    pub async fn stop(&self, session: &SessionId, name: String) -> Result<()> {
        let key = self.key(session, name)?;
        let Some((job, started)) = self.jobs.lock().get(&key).cloned() else { return Ok(()) };
        job.stop().await;
        *lock(&started.status) = (DevServerState::Stopped, None);
        self.events.emit(Event::CommandsChanged);
        Ok(())
    }

    pub fn log(&self, session: &SessionId, name: String) -> Result<String> {
        let key = self.key(session, name)?;
        Ok(self.jobs.lock().get(&key).map(|(_, started)| started.log.text(LOG_BYTES)).unwrap_or_default())
    }

    fn key(&self, session: &SessionId, name: String) -> Result<Key> {
        Ok((Checkout::of(&self.store.session(session)?).top, name))
    }
}

async fn supervise(
    command: Command,
    expected: Expected,
    started: Started,
    mut stop: StopSignal,
    events: Events,
) {
    let watch_until_stopped = async {
        let found = |address| {
            *lock(&started.status) = (DevServerState::Running, Some(address));
            events.emit(Event::CommandsChanged);
        };
        let watch = async {
            expected.watch(&started.log, found).await;
            pending::<()>().await;
        };
        tokio::select! { () = watch => {}, () = stop.received() => {} }
    };
    let state = match job::run(command, Kind::Server, &started.log, watch_until_stopped).await {
        Ending::Failed(reason) => DevServerState::Crashed { reason },
        Ending::Succeeded => DevServerState::Ended,
        Ending::Stopped => DevServerState::Stopped,
    };
    *lock(&started.status) = (state, None);
    drop(stop);
    events.emit(Event::CommandsChanged);
}
