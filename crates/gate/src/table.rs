//! The ruling on one waiting call. The first row that fits decides.

use holdpoint_protocol::Decider;

use super::reply::Fate;
use super::status::Seen;
use super::*;

pub(super) enum Step {
    Wait,
    ConfirmRoute,
    Rule(Ruling),
    Hold(NoticeCause),
    /// Note the consent, then rule again.
    Continue(Consent),
    Bill {
        built_in: bool,
    },
}

impl Step {
    fn rests_on_route(&self) -> bool {
        matches!(self, Self::Hold(_) | Self::Continue(_) | Self::Bill { .. } | Self::Rule(Ruling::Defer))
    }
}

impl Gate {
    fn next_step(&self, waiting: &Waiting, facts: Facts) -> Step {
        let call = &waiting.call;
        if self.turn == Turn::Stopping {
            // A subagent in the foreground ends with the turn, and one in the background outlasts it.
            let waits = call.kind.ends_subagent();
            return if waits { Step::Wait } else { Step::Rule(Ruling::Deny(Denial::Cancelled)) };
        }
        if waiting.fate == Some(Fate::Leftover) {
            return Step::Rule(Ruling::Deny(Denial::Leftover));
        }
        // Claude Code can defer only one call, and the later ones may depend on it.
        if (self.handover.is_some() && !call.subagent) || waiting.fate == Some(Fate::Outdated) {
            return Step::Rule(Ruling::Deny(Denial::SendBack));
        }
        if call.kind == CallKind::Unchecked {
            return Step::Rule(Ruling::Release(Some(Decider::NoCheck)));
        }
        if self.switches > 0 {
            return Step::Wait;
        }
        if !self.is_auto(call) {
            let is_report = call.kind == CallKind::Report;
            return Step::Rule(if is_report {
                Ruling::Deny(Denial::Undeliverable)
            } else {
                Ruling::Release(None)
            });
        }
        let step = match waiting.stage {
            Stage::Open
            | Stage::Held(NoticeCause::Fallback | NoticeCause::RestartNeeded | NoticeCause::Review) => {
                self.next_checked_step(waiting, facts)
            }
            _ => Step::Wait,
        };
        let step = match step {
            Step::Bill { .. } if facts.forbidden && call.kind == CallKind::Review => {
                Step::Hold(NoticeCause::Review)
            }
            Step::Bill { .. } if facts.forbidden => Step::Hold(NoticeCause::Fallback),
            step => step,
        };
        match self.route {
            Route::Unsure if step.rests_on_route() => Step::ConfirmRoute,
            Route::Asked if step.rests_on_route() => Step::Wait,
            _ => step,
        }
    }

    fn next_checked_step(&self, waiting: &Waiting, facts: Facts) -> Step {
        let call = &waiting.call;
        let enabled = self.seen == Seen::Verdicts;
        let never_asks = match self.checks {
            Checks::Server => false,
            Checks::TurnedOff(_) => !self.is_outdated,
            // Consent can end before the process is replaced.
            Checks::Fallback => self.consent.is_some(),
        };
        if call.kind.ends_subagent() {
            return self.next_report_step(waiting, never_asks);
        }
        if call.kind == CallKind::Returned || (never_asks && !enabled) {
            return self.fall_back(call, facts);
        }
        if call.subagent {
            return self.next_subagent_step(call, facts);
        }
        // Once it has fallen back by itself, Claude Code also ignores a verdict that was on its way.
        let fate = match waiting.fate {
            Some(Fate::Verdict) if self.stopped_asking => Some(Fate::Absent),
            fate => fate,
        };
        match (fate, self.consent, self.consent_to_missing_results()) {
            (None, ..) => Step::Wait,
            (Some(Fate::Verdict), ..) => self.on_verdict(call, facts),
            (Some(Fate::Absent), ..) if self.is_outdated => {
                if self.has_background_work && !waiting.may_restart {
                    Step::Hold(NoticeCause::RestartNeeded)
                } else {
                    Step::Rule(Ruling::Defer)
                }
            }
            (Some(Fate::Absent), Some(_), _) | (_, Some(Consent::Person), _) => self.fall_back(call, facts),
            (Some(Fate::Absent), None, Some(consent)) => Step::Continue(consent),
            (Some(Fate::Absent), None, None) => Step::Hold(NoticeCause::Fallback),
            (Some(Fate::NoVerdict(cause)), ..) => Step::Rule(Ruling::Deny(Denial::NoVerdict(cause))),
            (Some(Fate::NotAsked | Fate::Leftover | Fate::Outdated), ..) => {
                Step::Rule(Ruling::AskPerson(Doubt::NotAsked))
            }
        }
    }

    pub(super) fn on_verdict(&self, call: &Call, facts: Facts) -> Step {
        match (call.kind, self.consent_to_missing_results()) {
            (CallKind::Rewritten, Some(_)) => Step::Bill { built_in: facts.built_in },
            (CallKind::Rewritten, None) => Step::Rule(Ruling::AskPerson(Doubt::Rewritten)),
            _ => Step::Rule(Ruling::Release(Some(Decider::Server))),
        }
    }

    /// What lets a call with no results go on unasked. The status foretells by the same rule.
    pub(super) fn consent_to_missing_results(&self) -> Option<Consent> {
        self.consent.or(self.standing)
    }

    /// For a call that may be billed.
    pub(super) fn fall_back(&self, call: &Call, facts: Facts) -> Step {
        if call.kind == CallKind::Returned || (self.classifier_gone && !facts.built_in) {
            Step::Hold(NoticeCause::ClassifierGone)
        } else if !facts.built_in && self.checks == Checks::Server {
            Step::Rule(Ruling::Defer)
        } else if facts.built_in
            && (self.blocks_in_a_row >= BLOCKS_IN_A_ROW || self.blocks >= BLOCKS_IN_A_SESSION)
        {
            Step::Rule(Ruling::AskPerson(Doubt::TooManyBlocks))
        } else if facts.built_in && self.failed_checks_in_a_row >= crate::FAILED_CHECKS_IN_A_ROW {
            Step::Rule(Ruling::AskPerson(Doubt::ChecksFailing))
        } else {
            Step::Bill { built_in: facts.built_in }
        }
    }

    /// When Claude Code and the gate disagree about the mode, the call is treated as in auto mode.
    fn is_auto(&self, call: &Call) -> bool {
        call.mode == Mode::Auto || self.mode == Mode::Auto
    }

    /// Moves every waiting call as far as it can go.
    pub(super) fn settle(&mut self, facts: Facts, effects: &mut Vec<Effect>) {
        let mut index = 0;
        while let Some(waiting) = self.waiting.get(index) {
            let (ticket, past_limit) = (waiting.call.ticket.clone(), waiting.past_limit);
            match self.next_step(waiting, facts) {
                Step::Wait => index += 1,
                Step::ConfirmRoute => {
                    self.route = Route::Asked;
                    effects.push(Effect::ConfirmRoute);
                }
                step if self.never_bills && step.rests_on_route() => {
                    effects.push(Effect::Interrupt(Halt::WouldBill(waiting.call.kind)));
                    (self.turn, self.handover) = (Turn::Stopping, None);
                    index = 0;
                }
                Step::Hold(NoticeCause::ClassifierGone) if facts.unattended => {
                    self.halt(Halt::ClassifierGone, effects);
                    self.rule(&ticket, Ruling::Deny(Denial::Cancelled), effects);
                    index = 0;
                }
                Step::Hold(cause) => {
                    self.waiting[index].stage = Stage::Held(cause);
                    index += 1;
                }
                Step::Continue(consent) => self.go_on(consent, effects),
                Step::Bill { built_in } => {
                    self.waiting[index].stage = Stage::Reserving { built_in };
                    effects.push(Effect::Reserve { ticket, built_in, past_limit });
                    index += 1;
                }
                Step::Rule(Ruling::Defer) if self.reply.as_ref().is_some_and(Reply::bars_deferring) => {
                    self.rule(&ticket, Ruling::Deny(Denial::SendBackAlone), effects);
                }
                Step::Rule(ruling) => {
                    self.rule(&ticket, ruling, effects);
                    // A ruling can stop the turn or begin a handover, which earlier calls share.
                    index = 0;
                }
            }
        }
    }

    /// The only way out for a ticket: it is taken off the list, so it cannot be answered twice.
    pub(super) fn rule(&mut self, ticket: &Ticket, ruling: Ruling, effects: &mut Vec<Effect>) {
        let Some(index) = self.waiting.iter().position(|waiting| waiting.call.ticket == *ticket) else {
            return;
        };
        let Waiting { call, .. } = self.waiting.remove(index);
        match ruling {
            Ruling::Defer => self.handover = Some(Handover { call: call.id, restarted: false }),
            Ruling::Deny(Denial::NoVerdict(cause)) => {
                self.seen = Seen::Unusable(cause);
                self.no_verdicts += 1;
                if self.no_verdicts >= NO_VERDICTS_IN_A_ROW {
                    self.halt(Halt::NoVerdicts, effects);
                }
            }
            Ruling::Deny(Denial::CheckFailed) => self.failed_checks_in_a_row += 1,
            Ruling::AskPerson(Doubt::ChecksFailing) => self.failed_checks_in_a_row = 0,
            Ruling::Deny(Denial::Blocked) => {
                self.failed_checks_in_a_row = 0;
                self.blocks_in_a_row += 1;
                self.blocks += 1;
            }
            Ruling::AskPerson(Doubt::TooManyBlocks) => {
                self.blocks_in_a_row = 0;
                if self.blocks >= BLOCKS_IN_A_SESSION {
                    self.blocks = 0;
                }
            }
            Ruling::Allow | Ruling::Release(Some(Decider::Server | Decider::Fallback)) => {
                self.no_verdicts = 0;
                self.blocks_in_a_row = 0;
                self.failed_checks_in_a_row = 0;
            }
            _ => {}
        }
        effects.push(Effect::Rule(call.ticket, ruling));
    }

    pub(super) fn go_on(&mut self, consent: Consent, effects: &mut Vec<Effect>) {
        (self.consent, self.seen, self.is_outdated) = (Some(consent), Seen::Nothing, false);
        self.reopen(|cause| matches!(cause, NoticeCause::Fallback | NoticeCause::RestartNeeded));
        effects.push(Effect::Continued(consent));
    }

    pub(super) fn halt(&mut self, halt: Halt, effects: &mut Vec<Effect>) {
        self.handover = None;
        if self.turn == Turn::Running {
            self.turn = Turn::Stopping;
            effects.push(Effect::Interrupt(halt));
        }
    }
}
