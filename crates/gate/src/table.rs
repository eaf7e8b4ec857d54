//! The ruling on one waiting call. The first row that fits decides.

use holdpoint_protocol::Decider;

use super::fallback::Fallback;
use super::reply::ServerResult;
use super::status::SeenResults;
use super::*;

pub(super) enum Step {
    Wait,
    ConfirmRoute,
    FindClassifier,
    Rule(Ruling),
    Hold(NoticeCause),
    EnterSandbox,
    CheckSandbox,
    /// Note the consent, then rule again.
    Continue(ConsentBy),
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
        if waiting.server_result == Some(ServerResult::Leftover) {
            return Step::Rule(Ruling::Deny(Denial::Leftover));
        }
        // Claude Code can defer only one call, and the later ones may depend on it.
        if (self.handover.is_some() && !call.subagent)
            || waiting.server_result == Some(ServerResult::Outdated)
        {
            return Step::Rule(Ruling::Deny(Denial::SendBack));
        }
        if self.mode == Mode::Sandbox && !self.is_auto(call) && !call.kind.ends_subagent() {
            return match waiting.sandbox {
                _ if self.switches > 0 => Step::Wait,
                SandboxCheck::Due => Step::CheckSandbox,
                SandboxCheck::Asked => Step::Wait,
                SandboxCheck::Passed => Step::Rule(Ruling::Sandbox),
            };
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
        if call.kind == CallKind::AllowedOnce && !call.overrules_hooks {
            return Step::Rule(Ruling::AllowOnce);
        }
        let step = match waiting.stage {
            Stage::Held(NoticeCause::DailyLimit { .. }) | Stage::Reserving { .. } | Stage::Classifying => {
                Step::Wait
            }
            Stage::Open | Stage::Held(_) if call.overrules_hooks => {
                self.in_place_of_hook(self.next_checked_step(waiting, facts), facts)
            }
            Stage::Open | Stage::Held(_) => self.next_checked_step(waiting, facts),
        };
        // Whether a call that is released on trust can be billed must be known before Claude Code falls back.
        let is_trusted = call.subagent && matches!(step, Step::Rule(Ruling::Release(Some(Decider::Server))));
        if is_trusted && facts.may_bill_by_itself && facts.own_classifier == OwnClassifier::Unknown {
            return Step::FindClassifier;
        }
        let enters_sandbox = matches!(step, Step::EnterSandbox);
        let depends_on_classifier =
            facts.own_classifier == OwnClassifier::Unknown && !facts.forbidden && !enters_sandbox;
        match self.route {
            _ if !step.rests_on_route() && !enters_sandbox => step,
            Route::Unsure => Step::ConfirmRoute,
            Route::Asked => Step::Wait,
            Route::Known if depends_on_classifier => Step::FindClassifier,
            Route::Known => step,
        }
    }

    fn next_checked_step(&self, waiting: &Waiting, facts: Facts) -> Step {
        let call = &waiting.call;
        if call.kind.ends_subagent() {
            return self.next_report_step(waiting, facts);
        }
        if call.kind == CallKind::Returned {
            return if facts.sandbox { Step::EnterSandbox } else { Step::Hold(NoticeCause::ClassifierGone) };
        }
        if self.skips_server_checks(facts) && self.seen != SeenResults::Verdicts {
            return self.fall_back(facts);
        }
        if call.subagent {
            return self.next_subagent_step(call, facts);
        }
        // Once it has fallen back by itself, Claude Code also ignores a verdict that was on its way.
        let server_result = match waiting.server_result {
            Some(ServerResult::Verdict) if self.stopped_asking => Some(ServerResult::Absent),
            server_result => server_result,
        };
        match server_result {
            None => Step::Wait,
            Some(ServerResult::Verdict) => self.on_verdict(call, facts),
            Some(ServerResult::Absent)
                if self.is_outdated && self.has_background_work && !waiting.may_restart =>
            {
                Step::Hold(NoticeCause::RestartNeeded)
            }
            Some(ServerResult::Absent) if self.is_outdated => Step::Rule(Ruling::Defer),
            Some(ServerResult::Absent) => self.fall_back(facts),
            Some(_) if self.consent == Some(ConsentBy::Person) => self.fall_back(facts),
            Some(ServerResult::NoVerdict(cause)) => Step::Rule(Ruling::Deny(Denial::NoVerdict(cause))),
            Some(ServerResult::NotAsked | ServerResult::Leftover | ServerResult::Outdated) => {
                Step::Rule(Ruling::AskPerson(Doubt::NotAsked))
            }
        }
    }

    /// Replaces a step that would end in a hook's `allow` or `ask`, for a call that overrules both.
    fn in_place_of_hook(&self, step: Step, facts: Facts) -> Step {
        let bills = facts.may_bill_by_itself && !self.has_lost_its_classifier(facts);
        match step {
            // Claude Code asks a person or refuses the call, whatever the built-in classifier would say.
            Step::Bill { built_in: true } if !bills => Step::Rule(Ruling::Release(Some(Decider::NoCheck))),
            Step::Bill { built_in: true } => Step::Bill { built_in: false },
            Step::Rule(Ruling::AskPerson(_)) if bills => match self.fallback(facts) {
                _ if facts.own_classifier == OwnClassifier::Unknown => Step::FindClassifier,
                Fallback::Billed => Step::Bill { built_in: false },
                _ if matches!(self.seen, SeenResults::Absent { .. }) => self.fall_back(facts),
                _ => Step::Rule(Ruling::Deny(Denial::MightBill)),
            },
            step => step,
        }
    }

    pub(super) fn on_verdict(&self, call: &Call, facts: Facts) -> Step {
        match (call.kind, self.fallback(facts)) {
            (CallKind::Rewritten, Fallback::Held(_) | Fallback::Sandbox) => {
                Step::Rule(Ruling::AskPerson(Doubt::Rewritten))
            }
            (CallKind::Rewritten, _) => Step::Bill { built_in: facts.built_in },
            _ => Step::Rule(Ruling::Release(Some(Decider::Server))),
        }
    }

    /// Returns the next step for a call that the server has not checked.
    pub(super) fn fall_back(&self, facts: Facts) -> Step {
        match self.fallback(facts) {
            Fallback::Held(cause) => Step::Hold(cause),
            Fallback::Sandbox => Step::EnterSandbox,
            Fallback::FirstBilled(consent) => Step::Continue(consent),
            Fallback::Billed => self.billed_step(facts),
        }
    }

    fn billed_step(&self, facts: Facts) -> Step {
        if !facts.built_in && self.checks == Checks::Server {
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
                Step::EnterSandbox => {
                    self.enter_sandbox(true, effects);
                    index = 0;
                }
                Step::CheckSandbox => {
                    self.waiting[index].sandbox = SandboxCheck::Asked;
                    effects.push(Effect::CheckSandbox(ticket));
                    index += 1;
                }
                Step::FindClassifier => {
                    effects.push(Effect::FindClassifier);
                    index += 1;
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
                    if let Some(ServerResult::NoVerdict(cause)) = waiting.server_result {
                        self.seen = SeenResults::Unusable(cause);
                    }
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

    /// Every ruling goes through here. The ticket is taken off the list, so it cannot be answered twice.
    pub(super) fn rule(&mut self, ticket: &Ticket, ruling: Ruling, effects: &mut Vec<Effect>) {
        let Some(index) = self.waiting.iter().position(|waiting| waiting.call.ticket == *ticket) else {
            return;
        };
        let Waiting { call, server_result, .. } = self.waiting.remove(index);
        match ruling {
            Ruling::Defer => {
                self.handover = Some(Handover { call: call.id, restarted: false });
                if let Some(ServerResult::NoVerdict(cause)) = server_result {
                    self.seen = SeenResults::Unusable(cause);
                }
            }
            Ruling::Deny(Denial::NoVerdict(cause)) => {
                self.seen = SeenResults::Unusable(cause);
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
            Ruling::Allow
            | Ruling::AllowOnce
            | Ruling::Release(Some(Decider::Server | Decider::Fallback)) => {
                self.no_verdicts = 0;
                self.blocks_in_a_row = 0;
                self.failed_checks_in_a_row = 0;
            }
            _ => {}
        }
        effects.push(Effect::Rule(call.ticket, ruling));
    }

    pub(super) fn go_on(&mut self, consent: ConsentBy, effects: &mut Vec<Effect>) {
        (self.consent, self.seen, self.is_outdated) = (Some(consent), SeenResults::Nothing, false);
        self.consent_has_lapsed = false;
        self.reopen(|cause| !matches!(cause, NoticeCause::DailyLimit { .. } | NoticeCause::Review));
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
