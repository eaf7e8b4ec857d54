//! A session's process, and the requests that it has yet to answer.

use std::collections::BTreeMap;
use std::future::pending;
use std::sync::Arc;
use std::time::Instant;

use futures_util::future::BoxFuture;
use serde_json::Value;

use super::{Lock, Reply};
use crate::Result;
use crate::agent::locate::Claude;
use crate::agent::{Agent, Control, Heard, Reader};
use crate::ledger::Meter;
use crate::protocol::Mode;
use crate::settings::Resolved;

pub(super) enum Process {
    None,
    /// This can wait for a locked keyring, so it must not hold up the loop.
    Preparing(BoxFuture<'static, Result<Prepared>>),
    Running(Box<Running>),
}

pub(super) struct Prepared {
    pub lock: Lock,
    pub claude: Claude,
    pub resolved: Resolved,
}

pub(super) struct Running {
    pub agent: Agent,
    pub reader: Reader,
    pub meter: Meter,
    pub resolved: Arc<Resolved>,
    /// Until `initialize` is answered.
    pub starting_since: Option<Instant>,
    pub plan_consents: bool,
    /// It has scheduled work for later, which would end with it.
    pub has_schedule: bool,
    /// By request number.
    pub awaited: BTreeMap<u64, Awaited>,
    pub requests: u64,
    pub lock: Lock,
}

/// What one of Holdpoint's requests was for.
pub(super) enum Awaited {
    Greeting { asked_for: Mode },
    Mode(Mode),
    Setting,
    McpStatus,
    Query(Reply<Value>),
    Nothing,
}

pub(super) enum Happened {
    Prepared(Box<Result<Prepared>>),
    Heard(Heard),
}

impl Process {
    pub fn running(&self) -> Option<&Running> {
        if let Self::Running(running) = self { Some(running) } else { None }
    }

    pub fn running_mut(&mut self) -> Option<&mut Running> {
        if let Self::Running(running) = self { Some(running) } else { None }
    }

    pub fn is_ready(&self) -> bool {
        self.running().is_some_and(|running| running.starting_since.is_none())
    }

    pub fn send(&self, message: Value) {
        if let Some(running) = self.running() {
            running.agent.send(message);
        }
    }

    pub fn request(&mut self, control: Control, awaited: Awaited) {
        let Some(running) = self.running_mut() else { return };
        running.requests += 1;
        running.agent.send(control.message(&running.requests.to_string()));
        running.awaited.insert(running.requests, awaited);
    }

    /// The last change of mode that is not confirmed yet.
    pub fn mode_asked_for(&self) -> Option<Mode> {
        let mode = |awaited: &Awaited| if let Awaited::Mode(mode) = awaited { Some(*mode) } else { None };
        self.running()?.awaited.values().rev().find_map(mode)
    }

    pub async fn next(&mut self) -> Happened {
        match self {
            Self::None => pending().await,
            Self::Preparing(preparing) => Happened::Prepared(Box::new(preparing.await)),
            Self::Running(running) => Happened::Heard(running.agent.hear().await),
        }
    }
}
