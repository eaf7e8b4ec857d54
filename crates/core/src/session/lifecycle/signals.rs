//! The inputs and the effects of the lifecycle.

use std::time::{Duration, Instant};

use holdpoint_agent::Ending;
use holdpoint_protocol::Problem;

/// What is true outside the machine right now.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub now: Instant,
    /// When Claude Code last printed anything.
    pub last_output_at: Instant,
    /// A message is queued, and nobody is editing it.
    pub has_message: bool,
    /// Claude Code has a message of a script's that it has yet to start on.
    pub has_unstarted: bool,
    pub has_tasks: bool,
    pub has_schedules: bool,
    pub has_asks: bool,
    /// Server checks are to be tried, and this process may no longer ask for them.
    pub is_outdated: bool,
    /// A script's caller may yet send a message, or waits for an answer.
    pub expects_more: bool,
    /// This is set where nobody can be asked. It says how long background tasks may go on after the last turn.
    pub unattended: Option<Duration>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// Something other than a message needs a process.
    Wake,
    /// Queued messages go out, one a turn, until something stops that.
    Send,
    Replace(Urgency),
    Stop,
    /// Gives up the process and its turn.
    Release,
    /// This is like `Release`, and the session then ends for good.
    Close,
    Failed,
    SettingsChanged,
    /// A deadline may have passed, or a fact may have changed.
    Tick,

    /// `Untrusted` and `Spawned` answer [`Effect::Start`].
    Untrusted,
    Spawned,
    /// A sign-in command waits for the user. Claude Code may answer nothing until it ends.
    SigningIn,
    /// Claude Code has said where its requests go. A new process says so unasked.
    Confirmed,
    /// This answers [`Effect::SendNext`] if another Holdpoint has emptied the queue.
    NothingToSend,
    /// This answers [`Effect::End`] once the process is gone.
    Gone,

    TurnBegan,
    TurnEnded {
        failed: bool,
    },
    /// No turn is left to follow.
    Idle,
    /// The process has ended. The problem is shown unless the process had nothing to do.
    Exited(Problem),

    Interrupt {
        by_person: bool,
    },
    /// The turn goes on in a new process.
    HandOver,
    /// The process took up a call that was deferred in a turn long stopped, and has been interrupted.
    Leftover,
}

/// When a process is replaced, once no turn runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    AfterBackgroundWork,
    /// A new process starts even if nothing needs it.
    Now,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Start,
    Confirm,
    SendNext,
    Interrupt,
    /// Ends the process, and also drops a start that is under way.
    End(Ending),
    TurnOver(TurnEnd),
    Fail(Problem),
    Hung,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnEnd {
    Finished,
    Failed,
    /// A person stopped the turn, and needs no notification of it.
    Stopped,
    /// Holdpoint quits.
    CutOff,
}
