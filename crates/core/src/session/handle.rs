//! The handle through which the other features send commands to a session's task.

use std::sync::Arc;
use std::time::Duration;

use holdpoint_protocol::{Activity, Intent, Live, Result, Session, problem};
use holdpoint_settings::Settings;
use tokio::sync::{mpsc, oneshot, watch};

use super::command::{Command, Reply, ScriptRun};
use super::host::Host;
use super::state::State;
use super::task::Task;

#[derive(Clone)]
pub(crate) struct Handle {
    commands: mpsc::UnboundedSender<Command>,
    live: watch::Receiver<Live>,
}

impl Handle {
    pub fn spawn(host: Arc<dyn Host>, settings: Settings, session: Session, run: Option<ScriptRun>) -> Self {
        let (commands, inbox) = mpsc::unbounded_channel();
        let (published, live) = watch::channel(Live { session: session.id.clone(), ..Live::default() });
        tokio::spawn(Task::new(State::new(host, settings, session, run), inbox, published).run());
        Self { commands, live }
    }

    pub fn live(&self) -> Live {
        self.live.borrow().clone()
    }

    pub fn post(&self, command: Command) {
        let _ = self.commands.send(command);
    }

    /// Stops the turn, and waits for its end for as long as `patience` allows.
    pub async fn stop_turn(&self, patience: Duration) -> Result<()> {
        self.ask(|reply| Command::Intent(Intent::Stop, reply)).await?;
        let mut live = self.live.clone();
        let _ = tokio::time::timeout(patience, live.wait_for(|live| live.activity == Activity::Idle)).await;
        Ok(())
    }

    pub async fn ask<T>(&self, command: impl FnOnce(Reply<T>) -> Command) -> Result<T> {
        let (reply, mut answer) = oneshot::channel();
        self.post(command(reply));
        let answer = tokio::select! {
            answer = &mut answer => answer.ok(),
            // A command that is sent just as the task ends can stay in the channel, neither answered nor dropped.
            () = self.commands.closed() => answer.try_recv().ok(),
        };
        answer.unwrap_or_else(|| Err(problem!(SessionNotRunning, "session-not-running")))
    }
}
