//! Keeps a window connected.

use std::sync::Arc;
use std::time::Duration;

use holdpoint_protocol::calls::{Hello, Welcome, WindowKind};
use holdpoint_protocol::{Code, Event, Link, LinkState, Problem, new_id, problem};
use holdpoint_settings::Home;
use serde_json::value::{RawValue, to_raw_value};
use tokio::sync::{mpsc, watch};
use tokio::time::sleep;

use super::calls::Calls;
use crate::connection::{self, Connection};
use crate::local;
use crate::remote::{Failure, Questions, Ssh};
use crate::wire::{self, ANSWER_LIMIT_MIB, ServiceLine};

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(8);

pub enum Target {
    Local(Home),
    Remote(Ssh),
}

impl Target {
    pub fn host(&self) -> Option<&str> {
        match self {
            Self::Local(_) => None,
            Self::Remote(ssh) => Some(ssh.host()),
        }
    }
}

pub enum ReconnectCommand {
    TryAgain,
    Copy,
}

pub struct Reconnector {
    pub target: Target,
    pub calls: Arc<Calls>,
    pub questions: Questions,
    pub link: watch::Sender<Link>,
    pub events: mpsc::UnboundedSender<Box<RawValue>>,
    pub inbox: mpsc::Receiver<ReconnectCommand>,
}

impl Reconnector {
    pub async fn run(mut self) {
        let window = if self.target.host().is_some() { WindowKind::Remote } else { WindowKind::Local };
        let hello = Hello { window: Some(window), client: Some(new_id()) };
        let (mut run, mut pause) = (None, FIRST_PAUSE);
        loop {
            let state = match self.dial(&hello).await {
                Ok((connection, welcome, _ssh)) => {
                    pause = FIRST_PAUSE;
                    let before = run.replace(welcome.run);
                    self.calls.connected(before == run);
                    self.show(LinkState::Up);
                    if before.is_some() {
                        let _ = self.events.send(to_raw_value(&Event::Reconnected).unwrap_or_default());
                    }
                    match self.talk(connection).await {
                        Some(problem) => LinkState::Down { problem, can_copy: false },
                        None => LinkState::Lost { problem: None },
                    }
                }
                // Only a network fault goes away by itself. Trying a refused login again and again could lock the user
                // out.
                Err(Failure { problem, .. }) if run.is_some() && problem.code == Code::SshFailed => {
                    pause = LONGEST_PAUSE.min(pause * 2);
                    LinkState::Lost { problem: Some(problem) }
                }
                Err(Failure { problem, can_copy }) => LinkState::Down { problem, can_copy },
            };
            if self.wait(state, pause).await.is_none() {
                return;
            }
        }
    }

    /// Waits until the next try is due. Returns `None` if the window has gone.
    async fn wait(&mut self, mut state: LinkState, pause: Duration) -> Option<()> {
        loop {
            // A second click on the button that began the last try is not an order for the next.
            while self.inbox.try_recv().is_ok() {}
            self.show(state.clone());
            let order = tokio::select! {
                order = self.inbox.recv() => order?,
                () = sleep(pause), if matches!(state, LinkState::Lost { .. }) => return Some(()),
            };
            if let (ReconnectCommand::Copy, Target::Remote(ssh)) = (order, &self.target) {
                self.show(LinkState::Copying);
                if let Err(Failure { problem, can_copy }) = ssh.copy_program(&self.questions).await {
                    state = LinkState::Down { problem, can_copy };
                    continue;
                }
            }
            self.show(LinkState::Connecting);
            return Some(());
        }
    }

    /// Connects to the service. The last of the returned values keeps `ssh` running.
    async fn dial(&self, hello: &Hello) -> Result<(Connection, Welcome, Option<impl Send + use<>>), Failure> {
        match &self.target {
            Target::Local(home) => {
                let (connection, welcome) = local::greet_own_revision(home, hello).await?;
                Ok((connection, welcome, None))
            }
            Target::Remote(ssh) => {
                let (connection, welcome, process) = ssh.greet(hello, &self.questions).await?;
                Ok((connection, welcome, Some(process)))
            }
        }
    }

    /// Exchanges lines until the connection ends. A problem means that the service ended it for good.
    async fn talk(&self, Connection { mut reader, mut writer }: Connection) -> Option<Problem> {
        let write = async {
            while connection::write(&mut writer, &self.calls.next_line().await).await.is_ok() {}
            std::future::pending().await
        };
        let last_words = to_raw_value(&Event::ServiceStopped).unwrap_or_default();
        let read = async {
            loop {
                let line = match wire::read(&mut reader, ANSWER_LIMIT_MIB).await {
                    Ok(line) => line?,
                    Err(problem) => return Some(problem),
                };
                // A cut link leaves half a line.
                match wire::parse::<ServiceLine>(&line).ok()? {
                    ServiceLine { event: Some(event), .. } if event.get() == last_words.get() => {
                        return Some(problem!(ServiceStopped, "service-stopped"));
                    }
                    ServiceLine { event: Some(event), .. } => drop(self.events.send(event)),
                    answer => match answer.id.as_u64() {
                        Some(id) => self.calls.answered(id, answer.outcome()),
                        None => return answer.problem,
                    },
                }
            }
        };
        tokio::select! { never = write => never, problem = read => problem }
    }

    fn show(&self, state: LinkState) {
        self.link.send_modify(|link| link.state = state);
    }
}
