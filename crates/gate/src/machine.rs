//! How each input changes what the gate knows.

use holdpoint_protocol::{Decider, NoVerdict};

use super::reply::{Reply, ServerResult};
use super::status::SeenResults;
use super::*;

impl Gate {
    /// The effects are to be carried out in order.
    pub fn step(&mut self, input: Input, facts: Facts) -> Vec<Effect> {
        let mut effects = Vec::new();
        self.follow(facts);
        if facts.forbidden {
            self.forbid(facts.unattended);
        }
        self.forbidden = facts.forbidden;
        self.record(input, facts, &mut effects);
        self.settle(facts, &mut effects);
        effects
    }

    fn end_consent(&mut self, facts: Facts) {
        self.consent = None;
        if self.seen == SeenResults::Nothing {
            self.seen = SeenResults::Absent { cancelled: false };
        }
        // The gateway may be mended by now, so it is asked before a notice blames it.
        if (self.checks == Checks::Fallback || self.stopped_asking) && !self.has_lost_its_classifier(facts) {
            (self.is_outdated, self.consent_has_lapsed) = (true, true);
        }
    }

    /// Consent that no person gave lasts only as long as what it rests on.
    fn follow(&mut self, facts: Facts) {
        let standing = facts.standing.filter(|_| !facts.forbidden);
        self.standing = standing;
        if self.consent.is_some_and(|consent| consent != ConsentBy::Person && Some(consent) != standing) {
            self.end_consent(facts);
        }
    }

    fn forbid(&mut self, unattended: bool) {
        // The next process asks for server checks, whatever the user's settings say.
        if self.consent.is_some() || (self.off_switch().is_some() && !self.forbidden) {
            self.start_afresh();
        }
        self.never_bills |= unattended;
    }

    fn record(&mut self, input: Input, facts: Facts, effects: &mut Vec<Effect>) {
        match input {
            Input::ProcessStarted(checks) => {
                if checks != self.checks {
                    self.seen = SeenResults::Nothing;
                }
                if checks != Checks::Fallback {
                    self.consent.take_if(|consent| *consent != ConsentBy::Person);
                }
                self.checks = checks;
                (self.has_refused_a_call, self.stopped_asking) = (false, false);
                (self.is_outdated, self.consent_has_lapsed) = (false, false);
            }
            Input::ProcessEnded => self.process_ended(),
            Input::TurnBegan if self.turn == Turn::None => self.turn = Turn::Running,
            Input::TurnEnded { deferred } => self.turn_ended(deferred, effects),
            Input::Switching => self.switches += 1,
            Input::Switched(mode) => {
                self.switches = self.switches.saturating_sub(1);
                self.set_mode(mode, false);
            }
            Input::Mode { mode, auto_refused } if mode != self.mode || auto_refused => {
                self.set_mode(mode, auto_refused);
            }
            Input::Requesting => self.begin_reply(None, self.mode == Mode::Auto),
            Input::ReplyBegan(id) => match &mut self.reply {
                Some(reply) if reply.id.is_none() => reply.id = Some(id),
                Some(reply) if reply.id.as_ref() == Some(&id) => {}
                // This is a retry of the same request.
                reply => {
                    let in_auto_mode =
                        reply.as_ref().map_or(self.mode == Mode::Auto, |reply| reply.in_auto_mode);
                    self.begin_reply(Some(id), in_auto_mode);
                }
            },
            Input::NotStreamed => self.reply.get_or_insert_default().is_one_piece = true,
            Input::Announced(call) => {
                self.reply.get_or_insert_default().calls.insert(call);
                self.read_reply();
            }
            Input::ReplyEnded(results) => {
                self.reply.get_or_insert_default().results.get_or_insert(results);
                self.read_reply();
            }
            Input::Silence => self.cut(|_| true),
            Input::Call(call) => self.admit(call),
            Input::Withdrawn(ticket) => self.waiting.retain(|waiting| waiting.call.ticket != ticket),
            Input::Refused if self.checks != Checks::Server => {
                self.has_refused_a_call = true;
                if facts.unattended && !facts.built_in {
                    self.halt(Halt::ClassifierGone, effects);
                }
            }
            Input::Answered(_, Choice::Continue) | Input::UseBilledChecks if facts.forbidden => {}
            Input::Answered(ticket, choice) => self.answered(&ticket, choice, facts, effects),
            Input::Reserved(ticket) => match self.stage(&ticket) {
                Some(Stage::Reserving { built_in: false }) => {
                    self.rule(&ticket, Ruling::Release(Some(Decider::Fallback)), effects);
                }
                Some(Stage::Reserving { built_in: true }) => {
                    self.set_stage(&ticket, Stage::Classifying);
                    effects.push(Effect::Classify(ticket));
                }
                _ => {}
            },
            Input::Spared(ticket) if self.stage(&ticket) == Some(Stage::Reserving { built_in: true }) => {
                self.rule(&ticket, Ruling::Release(Some(Decider::NoCheck)), effects);
            }
            Input::OverLimit(ticket, limit) if facts.unattended => {
                self.halt(Halt::DailyLimit(limit), effects);
                self.rule(&ticket, Ruling::Deny(Denial::Cancelled), effects);
            }
            Input::OverLimit(ticket, limit) => {
                self.set_stage(&ticket, Stage::Held(NoticeCause::DailyLimit { limit }))
            }
            Input::Classified(ticket, classification) if self.stage(&ticket) == Some(Stage::Classifying) => {
                let ruling = match classification {
                    // `allow` skips the approval that another mode would ask for.
                    Classification::Allow if self.mode != Mode::Auto || self.switches > 0 => {
                        Ruling::AskPerson(Doubt::NotAsked)
                    }
                    Classification::Allow => Ruling::Allow,
                    Classification::Block => Ruling::Deny(Denial::Blocked),
                    Classification::Failed => Ruling::Deny(Denial::CheckFailed),
                    Classification::TooLarge => Ruling::AskPerson(Doubt::TooLarge),
                };
                self.rule(&ticket, ruling, effects);
            }
            Input::SandboxHolds(ticket) => {
                let asked = self.waiting.iter_mut().filter(|waiting| waiting.sandbox == SandboxCheck::Asked);
                for waiting in asked.filter(|waiting| waiting.call.ticket == ticket) {
                    waiting.sandbox = SandboxCheck::Passed;
                }
            }
            Input::ConsentEnded => self.end_consent(facts),
            Input::Stop => self.cancel(Halt::Person, effects),
            // The card that offered billed checks may be from before the gateway was mended.
            Input::UseBilledChecks if self.seen == SeenResults::Verdicts => {}
            Input::UseBilledChecks => self.go_on(ConsentBy::Person, effects),
            // A new process would be turned off by the same setting.
            Input::TryServerChecks if self.off_switch().is_some() => self.consent = None,
            Input::TryServerChecks | Input::Afresh => self.start_afresh(),
            Input::RouteUnsure if self.route == Route::Known => self.route = Route::Unsure,
            Input::RouteKnown => self.route = Route::Known,
            Input::LimitChanged => self.reopen(|cause| matches!(cause, NoticeCause::DailyLimit { .. })),
            Input::AtLimit(at_limit) => self.at_limit = at_limit,
            Input::StoppedAsking { billed } => {
                self.stopped_asking = true;
                if billed {
                    self.seen = SeenResults::Absent { cancelled: false };
                }
            }
            Input::BackgroundWork(has_any) => self.has_background_work = has_any,
            Input::GatewayFailed
                if self.seen == SeenResults::Verdicts
                    && self.turn == Turn::None
                    && !self.has_background_work =>
            {
                self.seen = SeenResults::Nothing;
            }
            Input::GatewayFailed
            | Input::TurnBegan
            | Input::Mode { .. }
            | Input::Refused
            | Input::Classified(..)
            | Input::Spared(_)
            | Input::RouteUnsure
            | Input::FactsChanged => {}
        }
    }

    fn start_afresh(&mut self) {
        (self.consent, self.seen) = (None, SeenResults::Nothing);
        self.consent_has_lapsed = false;
        self.reviews_allowed.clear();
        // Claude Code 2.1.303 stops asking after a reply without results.
        self.is_outdated = self.checks != Checks::Server || self.reply.is_some();
        for waiting in &mut self.waiting {
            waiting.past_limit = false;
        }
        self.reopen(|_| true);
    }

    fn process_ended(&mut self) {
        self.mark_cancelled();
        self.waiting.clear();
        self.reviews_allowed.clear();
        self.reply = None;
        self.switches = 0;
        (self.route, self.has_background_work) = (Route::Known, false);
        match &mut self.handover {
            Some(handover) if !handover.restarted => handover.restarted = true,
            _ => self.handover = None,
        }
    }

    fn turn_ended(&mut self, deferred: bool, effects: &mut Vec<Effect>) {
        if deferred && self.handover.as_ref().is_some_and(|handover| !handover.restarted) {
            effects.push(Effect::Restart);
            return;
        }
        self.handover = None;
        self.turn = Turn::None;
        self.no_verdicts = 0;
        let ended = self.tickets(|waiting| !waiting.call.subagent);
        self.rule_all(ended, Ruling::Deny(Denial::Cancelled), effects);
    }

    fn set_mode(&mut self, mode: Mode, auto_refused: bool) {
        // The gateway may have been mended meanwhile.
        if (self.mode, mode) == (Mode::Sandbox, Mode::Auto) {
            self.has_left_sandbox = true;
            self.start_afresh();
        }
        self.auto_refused = auto_refused;
        self.mode = mode;
        for waiting in &mut self.waiting {
            waiting.call.mode = mode;
            waiting.sandbox = SandboxCheck::Due;
        }
    }

    fn begin_reply(&mut self, id: Option<String>, in_auto_mode: bool) {
        if let Some(abandoned) = self.reply.replace(Reply { id, in_auto_mode, ..Reply::default() }) {
            self.cut(|call| abandoned.calls.contains(&call.id));
        }
    }

    fn cut(&mut self, is_affected: impl Fn(&Call) -> bool) {
        for waiting in self.waiting.iter_mut().filter(|waiting| is_affected(&waiting.call)) {
            waiting.server_result.get_or_insert(ServerResult::NoVerdict(NoVerdict::ReplyCut));
        }
    }

    fn read_reply(&mut self) {
        let Some(reply) = &self.reply else { return };
        let is_billed = self.consent == Some(ConsentBy::Person) || self.off_switch().is_some();
        self.seen = self.seen.after(reply, is_billed);
        for waiting in self.waiting.iter_mut().filter(|waiting| !waiting.call.subagent) {
            waiting.server_result = waiting.server_result.or(reply.server_result(&waiting.call.id));
        }
    }

    fn admit(&mut self, call: Call) {
        if call.kind == CallKind::Returned {
            self.has_refused_a_call = true;
        }
        let handed_over = self.handover.take_if(|handover| handover.restarted && handover.call == call.id);
        let server_result = match &self.reply {
            _ if call.kind == CallKind::Report && !self.trusts_subagents() => Some(ServerResult::Absent),
            _ if call.subagent || call.kind == CallKind::Returned => None,
            _ if handed_over.is_some() && self.checks == Checks::Server => Some(ServerResult::Outdated),
            _ if handed_over.is_some() => Some(ServerResult::Absent),
            Some(reply) => reply.server_result(&call.id),
            None => Some(ServerResult::Leftover),
        };
        self.waiting.push(Waiting {
            call,
            server_result,
            stage: Stage::Open,
            past_limit: false,
            may_restart: false,
            sandbox: SandboxCheck::Due,
        });
    }

    fn answered(&mut self, ticket: &Ticket, choice: Choice, facts: Facts, effects: &mut Vec<Effect>) {
        let Some(Stage::Held(cause)) = self.stage(ticket) else { return };
        match (choice, cause) {
            (Choice::Cancel, _) => self.cancel(Halt::Cancelled, effects),
            (Choice::ApproveEach, _) => {
                self.switches += 1;
                self.reopen(|_| true);
                effects.push(Effect::LeaveAuto);
            }
            (Choice::Sandbox, _) => self.enter_sandbox(false, effects),
            (Choice::Continue, NoticeCause::Fallback | NoticeCause::RestartNeeded) => {
                self.go_on(ConsentBy::Person, effects)
            }
            (Choice::Continue, NoticeCause::Review) => {
                let answered = self.waiting.iter().filter(|waiting| waiting.call.ticket == *ticket);
                self.reviews_allowed.extend(answered.map(|waiting| waiting.call.id.clone()));
            }
            (Choice::Continue, NoticeCause::DailyLimit { .. }) => {
                for waiting in self.waiting.iter_mut().filter(|waiting| waiting.call.ticket == *ticket) {
                    (waiting.stage, waiting.past_limit) = (Stage::Open, true);
                }
            }
            (Choice::Continue, NoticeCause::ClassifierGone) if facts.built_in => {
                self.send_back_returned_calls(effects);
                self.go_on(ConsentBy::Person, effects);
            }
            (Choice::TryServerChecks, _) => {
                self.send_back_returned_calls(effects);
                self.start_afresh();
                self.waiting.iter_mut().for_each(|waiting| waiting.may_restart = true);
            }
            (Choice::Continue, NoticeCause::ClassifierGone) => {}
        }
    }

    pub(super) fn enter_sandbox(&mut self, is_standing_answer: bool, effects: &mut Vec<Effect>) {
        self.send_back_returned_calls(effects);
        self.switches += 1;
        self.reopen(|_| true);
        effects.push(Effect::EnterSandbox { is_standing_answer });
    }

    /// Only a person may allow a call that Claude Code returned, so for any check it must come afresh.
    fn send_back_returned_calls(&mut self, effects: &mut Vec<Effect>) {
        let returned = self.tickets(|waiting| waiting.call.kind == CallKind::Returned);
        self.rule_all(returned, Ruling::Deny(Denial::SendBack), effects);
    }

    fn cancel(&mut self, halt: Halt, effects: &mut Vec<Effect>) {
        self.mark_cancelled();
        self.halt(halt, effects);
        // A subagent in the background can be held while no turn runs.
        let all = self.tickets(|_| true);
        self.rule_all(all, Ruling::Deny(Denial::Cancelled), effects);
    }

    fn mark_cancelled(&mut self) {
        if self.held().any(|(_, cause)| matches!(cause, NoticeCause::Fallback | NoticeCause::ClassifierGone))
        {
            self.seen = SeenResults::Absent { cancelled: true };
        }
    }

    pub(super) fn reopen(&mut self, is_affected: impl Fn(NoticeCause) -> bool) {
        for waiting in &mut self.waiting {
            if matches!(waiting.stage, Stage::Held(cause) if is_affected(cause)) {
                waiting.stage = Stage::Open;
            }
        }
    }

    fn tickets(&self, is_wanted: impl Fn(&Waiting) -> bool) -> Vec<Ticket> {
        self.waiting
            .iter()
            .filter(|waiting| is_wanted(waiting))
            .map(|waiting| waiting.call.ticket.clone())
            .collect()
    }

    fn rule_all(&mut self, tickets: Vec<Ticket>, ruling: Ruling, effects: &mut Vec<Effect>) {
        for ticket in tickets {
            self.rule(&ticket, ruling, effects);
        }
    }

    fn stage(&self, ticket: &Ticket) -> Option<Stage> {
        self.waiting.iter().find(|waiting| waiting.call.ticket == *ticket).map(|waiting| waiting.stage)
    }

    fn set_stage(&mut self, ticket: &Ticket, stage: Stage) {
        for waiting in self.waiting.iter_mut().filter(|waiting| waiting.call.ticket == *ticket) {
            waiting.stage = stage;
        }
    }
}
