//! The gate's state, as the status panel's "Auto mode server" row.

use holdpoint_protocol::{ConsentBy, DisabledReason, Mode, NoVerdict, NoticeCause, ServerState};

use super::reply::{Reply, ServerResult};
use super::{Checks, Facts, Gate, Input, Results, Route, Turn};

/// What replies have shown so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SeenResults {
    Nothing,
    Verdicts,
    Absent { cancelled: bool },
    Unusable(NoVerdict),
}

impl SeenResults {
    /// Unusable results count only once they cost a call its verdict: see `table`.
    pub fn after(self, reply: &Reply, is_billed: bool) -> Self {
        let has_verdict =
            reply.calls.iter().any(|call| reply.server_result(call) == Some(ServerResult::Verdict));
        match (&reply.results, self) {
            _ if has_verdict => Self::Verdicts,
            (Some(Results::Absent), Self::Absent { .. }) => self,
            (Some(Results::Absent), _) if reply.in_auto_mode => Self::Absent { cancelled: false },
            // A reply without calls has no ids to rewrite, so it cannot clear that fault. A session whose
            // checks are billed may have that fault, so only a real verdict shows that they are free again.
            (Some(Results::Available(_)), Self::Nothing | Self::Absent { .. })
                if reply.calls.is_empty() && !is_billed =>
            {
                Self::Verdicts
            }
            _ => self,
        }
    }
}

impl Gate {
    /// Takes up a stored session. Only a person's Continue is carried over.
    pub fn new(mode: Mode, continued: bool, stored: &ServerState) -> Self {
        let stored = stored.at_rest();
        let seen = match &stored {
            ServerState::Enabled => SeenResults::Verdicts,
            ServerState::NoVerdicts { cause } => SeenResults::Unusable(*cause),
            ServerState::Disabled { reason: DisabledReason::Cancelled } => {
                SeenResults::Absent { cancelled: true }
            }
            ServerState::Disabled { reason: DisabledReason::ResultsMissing } => {
                SeenResults::Absent { cancelled: false }
            }
            _ => SeenResults::Nothing,
        };
        Self {
            mode,
            auto_refused: stored == ServerState::NotInAutoMode { refused: true },
            has_left_sandbox: false,
            switches: 0,
            consent: continued.then_some(ConsentBy::Person),
            standing: None,
            route: Route::Known,
            seen,
            checks: match stored {
                ServerState::Disabled { reason: DisabledReason::Setting(switch) } => {
                    Checks::TurnedOff(switch)
                }
                _ => Checks::Server,
            },
            is_outdated: false,
            has_background_work: false,
            consent_has_lapsed: false,
            has_refused_a_call: false,
            forbidden: false,
            stopped_asking: false,
            at_limit: false,
            never_bills: false,
            reviews_allowed: Default::default(),
            turn: Turn::None,
            reply: None,
            waiting: Vec::new(),
            handover: None,
            no_verdicts: 0,
            blocks_in_a_row: 0,
            failed_checks_in_a_row: 0,
            blocks: 0,
        }
    }

    /// The gate of a session that has no process, for its status alone.
    pub fn at_rest(mode: Mode, continued: bool, stored: &ServerState, facts: Facts) -> Self {
        let mut gate = Self::new(mode, continued, stored);
        gate.step(Input::FactsChanged, facts);
        gate
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn state(&self) -> ServerState {
        let disabled = |reason| ServerState::Disabled { reason };
        if self.mode != Mode::Auto {
            return ServerState::NotInAutoMode { refused: self.auto_refused };
        }
        if self.held().any(|(_, cause)| {
            matches!(cause, NoticeCause::Fallback | NoticeCause::RestartNeeded | NoticeCause::ClassifierGone)
        }) {
            return disabled(DisabledReason::Holding);
        }
        let is_absent = matches!(self.seen, SeenResults::Absent { .. });
        match (
            self.seen,
            self.off_switch(),
            self.consent.or(self.standing).filter(|_| is_absent).or(self.consent),
        ) {
            (SeenResults::Verdicts, ..) => ServerState::Enabled,
            _ if self.is_trying_again() => ServerState::NotChecked,
            (_, Some(switch), _) => disabled(DisabledReason::Setting(switch.clone())),
            (.., Some(consent)) => disabled(DisabledReason::Continued { consent }),
            (SeenResults::Absent { cancelled: true }, ..) => disabled(DisabledReason::Cancelled),
            (SeenResults::Absent { cancelled: false }, ..) => disabled(DisabledReason::ResultsMissing),
            (SeenResults::Unusable(cause), ..) => ServerState::NoVerdicts { cause },
            (SeenResults::Nothing, ..) => ServerState::NotChecked,
        }
    }
}
