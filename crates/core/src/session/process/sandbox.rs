//! What one process knows of its sandbox.

use std::collections::{HashMap, VecDeque};

use holdpoint_agent::sandbox::SandboxState;
use holdpoint_gate::Ticket;
use holdpoint_protocol::{Mode, Text};
use holdpoint_sandbox::{CommitRisk, Walls};
use serde_json::Value;

#[derive(Default)]
pub struct Sandbox {
    /// The user has chosen the sandbox, and no other mode since.
    pub is_wanted: bool,
    /// Claude Code's settings had a sandbox on, whoever had asked for it, when it last reported them.
    pub is_on: bool,
    pub was_on_at_start: bool,
    /// A sandbox has been turned on while the process ran. Its commands may still run after it is turned off.
    pub was_turned_on: bool,
    /// Claude Code is in plan mode, which the session shows as the sandbox if it was entered from there.
    pub is_planning: bool,
    /// The first one is under way, and the others wait for it.
    pub tasks: VecDeque<Task>,
    /// Claude Code was last given these settings. They are null while it has none of Holdpoint's.
    pub applied: Value,
    /// The last task found this and `state`.
    pub survey: Survey,
    pub state: SandboxState,
    /// By call id, this keeps what to do when Claude Code asks for a call's approval.
    pub approvals: HashMap<String, Approval>,
    /// By call id, this keeps what "always" would allow in an open approval.
    pub grants: HashMap<String, Grant>,
}

#[derive(Clone, PartialEq)]
pub enum Task {
    /// Finds out whether the sandbox could start, and changes nothing.
    Offer,
    /// A process has started for a session that works in the sandbox already.
    Resume,
    Enter {
        chosen_by: &'static str,
    },
    /// Makes sure that the sandbox holds for this call.
    Check(Ticket),
}

/// The requests that a task makes of Claude Code.
pub enum Step {
    Settings,
    Apply,
    State,
}

#[derive(Default)]
pub struct Survey {
    pub walls: Walls,
    /// This is set if the call is a plain commit.
    pub commit: Option<Commit>,
}

pub struct Commit {
    pub command: String,
    pub risk: CommitRisk,
}

pub enum Approval {
    /// A person has said yes already.
    Given,
    Needed {
        reason: Text,
        grant: Option<Grant>,
    },
}

pub enum Grant {
    Host(String),
    Commits,
}

impl Sandbox {
    pub fn is_resuming(&self) -> bool {
        self.tasks.contains(&Task::Resume)
    }

    /// Translates the mode that Claude Code reports, which knows the sandbox only as `acceptEdits`.
    ///
    /// `is_requested` says that Claude Code has yet to answer the switch. Until then it may report the earlier mode.
    pub fn follow(&mut self, reported: Mode, is_requested: bool) -> Mode {
        let is_entering =
            is_requested || self.tasks.iter().any(|task| matches!(task, Task::Resume | Task::Enter { .. }));
        self.is_planning = reported == Mode::Plan;
        match reported {
            // The model can enter plan mode by itself. Allow rules run commands there, so the walls must stay.
            Mode::AcceptEdits | Mode::Plan | Mode::Sandbox if self.is_wanted => return Mode::Sandbox,
            Mode::Default if self.is_wanted && self.is_resuming() => return Mode::Sandbox,
            _ => self.is_wanted &= is_entering,
        }
        reported
    }
}

#[test]
fn a_late_report_of_the_earlier_mode_does_not_leave_the_sandbox() {
    for earlier in [Mode::Auto, Mode::Default, Mode::DontAsk, Mode::BypassPermissions] {
        let mut sandbox = Sandbox { is_wanted: true, ..Sandbox::default() };
        assert_eq!(sandbox.follow(earlier, true), earlier);
        assert_eq!(sandbox.follow(Mode::AcceptEdits, false), Mode::Sandbox);
        // Once the switch is answered, another mode is a real change.
        assert_eq!(sandbox.follow(earlier, false), earlier);
        assert_eq!(sandbox.follow(Mode::AcceptEdits, false), Mode::AcceptEdits);
    }
}
