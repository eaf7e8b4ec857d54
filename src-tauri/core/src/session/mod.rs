//! One task a session. It joins the agent, the gate and the store.
//!
//! [`actor::Actor`] is the task's state. The files beside it each add one kind of thing that it does.

mod actor;
mod asks;
mod intents;
mod lifecycle;
mod limits;
mod listening;
mod lock;
mod modes;
mod process;
mod rehearsal;
mod rulings;
mod starting;
mod todos;
mod transcript;
mod turns;
pub(crate) mod words;

use serde_json::Value;
use tokio::sync::{mpsc, oneshot, watch};

pub use limits::{PROMPT_LIMIT, check_message};
pub use lock::Lock;
pub(crate) use rehearsal::Rehearsal;
pub use words::{classifier_ends, fallback_warning};

use crate::hub::Hub;
use crate::protocol::{Intent, Live, Message, Session};
use crate::settings::Settings;
use crate::{Problem, Result, problem};

type Reply<T> = oneshot::Sender<Result<T>>;

pub(crate) enum Command {
    Tell(Intent, Reply<()>),
    /// Starts the process ahead of the first message. With `worktree`, in a worktree of its own.
    Wake {
        worktree: bool,
    },
    Query(Query, Reply<Value>),
    SettingsChanged,
    /// Ends the process, and answers once it is gone.
    Release(Reply<()>),
    /// The same, and then the task ends.
    Close(Reply<()>),
}

/// A question that only a running Claude Code can answer.
pub(crate) enum Query {
    Files(String),
    Rewind { message: String, preview: bool },
}

/// One turn with nobody to ask. The session's task ends with it, which closes `reports`.
pub(crate) struct Unattended {
    pub prompt: Option<Message>,
    pub reports: mpsc::UnboundedSender<Report>,
}

#[derive(Debug)]
pub enum Report {
    /// A message of Claude Code's, as it came.
    Line(Value),
    /// The session fell back to billed checks, and this is the notice that is due.
    Fallback {
        gateway: Option<String>,
    },
    ClassifierEnds {
        date: Option<String>,
    },
    /// The turn failed for a reason of Holdpoint's, or Claude Code could not say why.
    Problem(Problem),
}

#[derive(Clone)]
pub(crate) struct Handle {
    commands: mpsc::UnboundedSender<Command>,
    live: watch::Receiver<Live>,
}

impl Handle {
    pub fn spawn(hub: Hub, settings: Settings, session: Session, unattended: Option<Unattended>) -> Self {
        let (commands, inbox) = mpsc::unbounded_channel();
        let (published, live) = watch::channel(Live { session: session.id.clone(), ..Live::default() });
        tokio::spawn(actor::Actor::new(hub, settings, session, unattended, published).run(inbox));
        Self { commands, live }
    }

    pub fn live(&self) -> Live {
        self.live.borrow().clone()
    }

    pub fn post(&self, command: Command) {
        let _ = self.commands.send(command);
    }

    pub async fn ask<T>(&self, command: impl FnOnce(Reply<T>) -> Command) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        self.post(command(reply));
        answer.await.unwrap_or_else(|_| {
            Err(problem!(
                "session_not_running",
                "Claude Code is not running in this session. Its transcript says why.",
                "Claude Code läuft in dieser Sitzung nicht. Der Verlauf nennt den Grund."
            ))
        })
    }
}
