//! Holdpoint's control requests that Claude Code has not answered yet.

use std::collections::BTreeMap;

use holdpoint_agent::OWN_REQUEST;
use holdpoint_gate::Ticket;
use holdpoint_protocol::Mode;
use serde_json::Value;

use crate::session::command::Reply;

/// What the response to a request is needed for.
pub enum Awaited {
    Greeting,
    Status,
    Settings,
    /// A process whose settings name no mode is being switched to auto mode. It runs in this mode until then.
    OpeningMode(Mode),
    Mode(Mode),
    /// The process is being put back on the admin's model. Until it answers, it may still use and report another.
    LockedModel,
    Setting,
    Title,
    /// This answer to a hook waits until the user's hooks are paused.
    PausedHooks(Value),
    ResumedHooks,
    /// This is one step of the sandbox's current task.
    Sandbox(super::sandbox::Step),
    McpServers(Option<Reply<Value>>),
    Query(Reply<Value>),
    SideQuestion(Reply<Value>),
    /// The permission rules are needed ahead of a check by the built-in classifier.
    Rules {
        ticket: Ticket,
        past_limit: bool,
    },
    /// So is the state of the user's own sandbox, which is asked for first.
    OwnSandbox {
        ticket: Ticket,
        past_limit: bool,
    },
    Nothing,
}

#[derive(Default)]
pub struct OpenRequests {
    by_number: BTreeMap<u64, Awaited>,
    last_number: u64,
}

impl OpenRequests {
    /// Returns the id for the new request.
    pub(super) fn open(&mut self, awaited: Awaited) -> String {
        self.last_number += 1;
        self.by_number.insert(self.last_number, awaited);
        format!("{OWN_REQUEST}{}", self.last_number)
    }

    pub(super) fn close(&mut self, id: &str) -> Option<Awaited> {
        self.by_number.remove(&id.strip_prefix(OWN_REQUEST)?.parse().ok()?)
    }

    /// Returns the last requested mode that Claude Code has not confirmed yet.
    pub fn requested_mode(&self) -> Option<Mode> {
        self.by_number.values().rev().find_map(|awaited| match awaited {
            Awaited::Mode(mode) => Some(*mode),
            Awaited::OpeningMode(_) => Some(Mode::Auto),
            _ => None,
        })
    }

    pub fn has_opening_mode_switch(&self) -> bool {
        self.by_number.values().any(|awaited| matches!(awaited, Awaited::OpeningMode(_)))
    }

    pub fn has_locked_model_switch(&self) -> bool {
        self.by_number.values().any(|awaited| matches!(awaited, Awaited::LockedModel))
    }

    pub(super) fn has_side_question(&self) -> bool {
        self.by_number.values().any(|awaited| matches!(awaited, Awaited::SideQuestion(_)))
    }
}
