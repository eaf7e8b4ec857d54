//! The handle through which the other features send commands to a session's task.

use std::sync::Arc;

use holdpoint_protocol::{Live, Result, Session, problem};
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
