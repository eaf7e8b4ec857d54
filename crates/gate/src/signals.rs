//! The inputs and the effects of the gate.

use holdpoint_protocol::{ConsentBy, Decider, Mode, NoVerdict, OffSwitch};

use super::Results;

/// Names one request of Claude Code's that waits for a ruling. Each ticket gets exactly one ruling.
pub type Ticket = String;

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub ticket: Ticket,
    /// For a report or a review, the id of the call that started its subagent.
    pub id: String,
    /// The mode that Claude Code says it is in.
    pub mode: Mode,
    pub kind: CallKind,
    pub subagent: bool,
    /// Claude Code takes it to a classifier even after a hook's `allow` or `ask`.
    pub overrules_hooks: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallKind {
    Unchecked,
    Checked,
    /// A classifier blocked this very call, and a person has allowed it once.
    AllowedOnce,
    /// The call was let through, and Claude Code came back to say that nothing can check it.
    Returned,
    /// A hook of the user's has changed the call, so the server's verdict is about another action.
    Rewritten,
    /// A subagent hands back its report.
    Report,
    /// A subagent ends without a report, and Claude Code's classifier then reviews its work.
    Review,
}

impl CallKind {
    pub fn ends_subagent(self) -> bool {
        matches!(self, Self::Report | Self::Review)
    }
}

/// How a process was started.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Checks {
    Server,
    TurnedOff(OffSwitch),
    /// The process runs without server checks, because the session has continued.
    Fallback,
}

/// What is true outside the session right now.
#[derive(Clone, Copy, Debug, Default)]
pub struct Facts {
    /// Consent that needs no answer: an acknowledgement, the plan, or nobody to ask.
    pub standing: Option<ConsentBy>,
    pub unattended: bool,
    /// The built-in classifier is chosen and available.
    pub built_in: bool,
    /// The managed config allows no billed checks, so no consent counts.
    pub forbidden: bool,
    pub own_classifier: OwnClassifier,
    /// The process sends a call with no verdict to its own classifier, while it has one.
    pub may_bill_by_itself: bool,
    /// The sandbox is the standing answer to whatever would be held or billed.
    pub sandbox: bool,
}

/// Whether Claude Code has a classifier of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OwnClassifier {
    #[default]
    Present,
    Gone,
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    ProcessStarted(Checks),
    ProcessEnded,
    TurnBegan,
    /// `deferred` says that the turn ended only so that a call can be handed to another process.
    TurnEnded {
        deferred: bool,
    },
    /// A change of mode was sent to Claude Code.
    Switching,
    /// Claude Code has answered the change of mode with the mode that runs now.
    Switched(Mode),
    Mode {
        mode: Mode,
        auto_refused: bool,
    },
    /// A model request of the main conversation goes out.
    Requesting,
    ReplyBegan(String),
    NotStreamed,
    /// The current reply contains this call.
    Announced(String),
    ReplyEnded(Results),
    Silence,
    Call(Call),
    Withdrawn(Ticket),
    /// Claude Code refused a call because nothing could check it.
    Refused,
    Answered(Ticket, Choice),
    /// This answers [`Effect::Reserve`]: the check is counted.
    Reserved(Ticket),
    /// This also answers [`Effect::Reserve`]: Claude Code would send this call to no classifier, so the built-in one is
    /// not asked.
    Spared(Ticket),
    OverLimit(Ticket, u32),
    Classified(Ticket, Classification),
    /// This answers [`Effect::CheckSandbox`].
    SandboxHolds(Ticket),
    FactsChanged,
    /// Settings may have moved the session. Nothing is held or billed before [`Effect::ConfirmRoute`] is answered.
    RouteUnsure,
    RouteKnown,
    /// The session has another route, or has lost the setting that turned its server checks off.
    Afresh,
    /// What a daily limit holds may go on now, or be held by another figure.
    LimitChanged,
    /// Whether today's billed checks have reached the limit. The gate is told this ahead of a subagent's call.
    AtLimit(bool),
    /// Claude Code has fallen back by itself. `billed` says that calls which were released on trust have been billed
    /// for it.
    StoppedAsking {
        billed: bool,
    },
    /// Whether a restart would end background tasks or schedules.
    BackgroundWork(bool),
    /// A person's Continue was for another classifier than the one that is chosen now.
    ConsentEnded,
    /// Another session has found that server checks fail on this route.
    GatewayFailed,
    Stop,
    UseBilledChecks,
    TryServerChecks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Continue,
    Cancel,
    ApproveEach,
    TryServerChecks,
    Sandbox,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Classification {
    Allow,
    Block,
    Failed,
    TooLarge,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Rule(Ticket, Ruling),
    /// Count a billed check against the daily limit, and answer with `Reserved` or `OverLimit`.
    Reserve {
        ticket: Ticket,
        built_in: bool,
        past_limit: bool,
    },
    /// Ask the built-in classifier, and answer with `Classified`.
    Classify(Ticket),
    /// The session uses billed checks from now on.
    Continued(ConsentBy),
    /// Ask Claude Code where its requests go, and answer with `RouteKnown`: after `Afresh`, if that has changed.
    ConfirmRoute,
    /// Find out [`Facts::own_classifier`], and answer with `FactsChanged`. It is repeated until then.
    FindClassifier,
    /// Take a new process. The deferred call comes again there.
    Restart,
    /// Change to the default mode. The gate already counts that as `Switching`.
    LeaveAuto,
    /// Start the sandbox, and change to its mode. That counts as `Switching` too.
    EnterSandbox {
        is_standing_answer: bool,
    },
    /// Make sure that the sandbox still holds, and answer with `SandboxHolds`.
    CheckSandbox(Ticket),
    Interrupt(Halt),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// Claude Code goes on as it would without Holdpoint. With no decider, a mode other than auto mode decides.
    Release(Option<Decider>),
    /// The built-in classifier has allowed the call.
    Allow,
    /// A person has allowed the call, which no classifier may overrule.
    AllowOnce,
    /// The sandbox has just been found to hold, and its rules decide.
    Sandbox,
    AskPerson(Doubt),
    Defer,
    Deny(Denial),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// A subagent's replies cannot be seen, and the session is not known to get verdicts.
    Subagent,
    /// The reply was asked for before auto mode was on.
    NotAsked,
    Rewritten,
    TooManyBlocks,
    /// The built-in classifier gave no verdict several times in a row.
    ChecksFailing,
    TooLarge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Denial {
    NoVerdict(NoVerdict),
    Blocked,
    /// The built-in classifier gave no answer.
    CheckFailed,
    Cancelled,
    /// The model should make the call again.
    SendBack,
    /// The model should make the call again with no other call beside it, so that it can be deferred.
    SendBackAlone,
    /// The call was deferred by a process that ended before the handover did. It may even have run.
    Leftover,
    /// The report of a subagent that began in auto mode, which no other mode delivers.
    Undeliverable,
    /// Claude Code might bill a check before it asks a person, and nobody has agreed to that.
    MightBill,
}

/// Why the turn stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Person,
    Cancelled,
    NoVerdicts,
    DailyLimit(u32),
    ClassifierGone,
    /// See [`Gate::never_bill`](super::Gate::never_bill). This can also come while no turn runs.
    WouldBill(CallKind),
}
