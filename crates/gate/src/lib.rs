//! Decides what becomes of each tool call in auto mode.
//!
//! One pure state machine a session: no I/O, and the time is passed in. `machine` records what
//! happened, `table` rules on each waiting call, `fallback` says what an action without server checks
//! meets, and `status` sums it up for the status panel.

mod fallback;
mod machine;
mod reply;
mod signals;
mod status;
mod subagents;
mod table;
pub mod unchecked;

#[cfg(test)]
mod properties;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use holdpoint_protocol::{ConsentBy, Mode, NoticeCause, OffSwitch};
pub use reply::Results;
use reply::{Reply, ServerResult};
pub use signals::*;
use status::SeenResults;

/// A reply that stays silent this long counts as cut.
const SILENCE: Duration = Duration::from_secs(10 * 60);
pub const NO_VERDICTS_IN_A_ROW: u32 = 10;
const BLOCKS_IN_A_ROW: u32 = 3;
const FAILED_CHECKS_IN_A_ROW: u32 = 3;
const BLOCKS_IN_A_SESSION: u32 = 20;

#[derive(Debug)]
pub struct Gate {
    mode: Mode,
    auto_refused: bool,
    /// The session has gone back from the sandbox to auto mode.
    has_left_sandbox: bool,
    /// Mode changes that Claude Code has yet to confirm. Until it has, no checked call is answered.
    switches: u32,
    consent: Option<ConsentBy>,
    /// This is [`Facts::standing`] as of the last step.
    standing: Option<ConsentBy>,
    route: Route,
    seen: SeenResults,
    checks: Checks,
    /// Server checks are to be tried, and the current process may no longer ask for them.
    is_outdated: bool,
    /// A restart would end background tasks or schedules.
    has_background_work: bool,
    /// The process is outdated because an acknowledgement has ended, and not because the user asked.
    consent_has_lapsed: bool,
    /// The current process has refused a call for want of a classifier.
    has_refused_a_call: bool,
    /// This is [`Facts::forbidden`] as of the last step.
    forbidden: bool,
    /// Claude Code has fallen back by itself, and asks for no more server checks.
    stopped_asking: bool,
    at_limit: bool,
    /// A script has chosen to stop rather than pay.
    never_bills: bool,
    /// The subagents and workflows whose billed reviews a person has allowed, by the call that started each.
    reviews_allowed: BTreeSet<String>,
    turn: Turn,
    /// This is `None` until the process makes its first model request.
    reply: Option<Reply>,
    waiting: Vec<Waiting>,
    handover: Option<Handover>,
    no_verdicts: u32,
    blocks_in_a_row: u32,
    failed_checks_in_a_row: u32,
    blocks: u32,
}

/// Whether the session's requests still go where the consent, the notice and the limit say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Route {
    Known,
    Unsure,
    Asked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Turn {
    None,
    Running,
    Stopping,
}

/// A call on its way to a process that checks in the other way.
#[derive(Debug)]
struct Handover {
    call: String,
    restarted: bool,
}

#[derive(Debug)]
struct Waiting {
    call: Call,
    /// What the server said about the call, once its reply has ended.
    server_result: Option<ServerResult>,
    stage: Stage,
    /// A person allowed this one check past the daily limit.
    past_limit: bool,
    /// A person chose the restart for server checks, whatever it ends.
    may_restart: bool,
    sandbox: SandboxCheck,
}

/// The sandbox can stop working at any time, so it is checked for each call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SandboxCheck {
    Due,
    Asked,
    Passed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Open,
    Held(NoticeCause),
    Reserving { built_in: bool },
    Classifying,
}

impl Gate {
    /// The call that the notice is about. Others that are held share its answer.
    pub fn notice(&self) -> Option<(&Ticket, NoticeCause)> {
        self.held().next()
    }

    pub fn held(&self) -> impl Iterator<Item = (&Ticket, NoticeCause)> {
        self.waiting.iter().filter_map(|waiting| match waiting.stage {
            Stage::Held(cause) => Some((&waiting.call.ticket, cause)),
            _ => None,
        })
    }

    /// From now on, whatever would be billed stops the turn, with any consent.
    pub fn never_bill(&mut self) {
        (self.never_bills, self.consent) = (true, None);
    }

    pub fn has_left_sandbox(&self) -> bool {
        self.has_left_sandbox
    }

    pub fn is_handing_over(&self) -> bool {
        self.handover.is_some()
    }

    pub fn consent(&self) -> Option<ConsentBy> {
        self.consent
    }

    /// Whether the next process should start with server checks turned off. A session that went on by itself
    /// takes such a process only for the call that it hands over, so that a mended gateway is noticed.
    pub fn wants_fallback_process(&self, built_in: bool) -> bool {
        let lasts = self.consent == Some(ConsentBy::Person) || self.handover.is_some();
        self.consent.is_some() && lasts && !built_in
    }

    /// Whether only a new process can try server checks.
    pub fn is_outdated(&self) -> bool {
        self.is_outdated
    }

    /// Returns false only if Claude Code surely runs in another mode.
    pub fn may_be_auto(&self) -> bool {
        self.mode == Mode::Auto || self.switches > 0
    }

    /// Whether Continue would restart Claude Code.
    pub fn continue_restarts(&self, built_in: bool) -> bool {
        !built_in && self.checks == Checks::Server
    }

    /// Returns when to send [`Input::Silence`], given the time of Claude Code's last output.
    pub fn deadline(&self, last_output: Instant) -> Option<Instant> {
        let awaits_reply =
            |waiting: &Waiting| waiting.stage == Stage::Open && waiting.server_result.is_none();
        self.waiting.iter().any(awaits_reply).then(|| last_output + SILENCE)
    }

    fn off_switch(&self) -> Option<&OffSwitch> {
        match &self.checks {
            Checks::TurnedOff(switch) => Some(switch),
            _ => None,
        }
    }
}
