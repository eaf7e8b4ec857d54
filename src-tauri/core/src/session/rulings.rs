//! Feeds the gate, and carries out what it decides.

use std::collections::VecDeque;
use std::sync::Arc;

use jiff::Timestamp;

use super::actor::{Actor, Job};
use super::process::Awaited;
use super::{Report, words};
use crate::Result;
use crate::agent::{Control, Ending, Hook, HookAnswer, Permission};
use crate::classifier::{self, Outcome};
use crate::gate::unchecked::is_unchecked;
use crate::gate::{Call, CallKind, Classification, Denial, Effect, Facts, Input, Ruling, Ticket};
use crate::protocol::{Consent, Decider, Mode, ToolCall, ToolState};

use crate::settings::{FallbackClassifier, Resolved};

/// A request of Claude Code's that the gate has yet to rule on.
pub(super) struct Pending {
    pub call: ToolCall,
    /// Set if it came as an approval and not through the hook.
    permission: Option<Permission>,
    /// The built-in classifier's words.
    reason: Option<String>,
}

impl Actor {
    pub fn on_hook(&mut self, Hook { ticket, call, mode, cwd, subagent, parent }: Hook) -> Result<()> {
        self.transcript.open_card(parent.as_deref(), &call)?;
        let unchecked = is_unchecked(&call, &self.session.folder, &cwd);
        let kind = if unchecked { CallKind::Unchecked } else { CallKind::Checked };
        let input = Input::Call(Call { ticket: ticket.clone(), id: call.id.clone(), mode, kind, subagent });
        self.pending.insert(ticket, Pending { call, permission: None, reason: None });
        self.feed(input)
    }

    pub fn on_permission(&mut self, permission: Permission) -> Result<()> {
        // With server checks off, a call that nothing can check shows that the classifier is gone.
        let relies_on_it = !self.facts().built_in && !self.gate.continue_restarts(false);
        if !(permission.uncheckable && relies_on_it) {
            return self.ask_for_approval(permission);
        }
        let (ticket, call) = (permission.ticket.clone(), permission.call.clone());
        let (id, subagent) = (call.id.clone(), permission.subagent);
        self.pending.insert(ticket.clone(), Pending { call, permission: Some(permission), reason: None });
        self.feed(Input::Call(Call { ticket, id, mode: Mode::Auto, kind: CallKind::Returned, subagent }))
    }

    pub fn feed(&mut self, input: Input) -> Result<()> {
        let facts = self.facts();
        let mut inputs = VecDeque::from([input]);
        while let Some(input) = inputs.pop_front() {
            for effect in self.gate.step(input, facts) {
                inputs.extend(self.carry_out(effect)?);
            }
        }
        self.show_notice(facts)
    }

    pub fn facts(&mut self) -> Facts {
        let is_current = self.settings.config().map(|config| self.config = config).is_ok();
        let running = self.process.running();
        let unattended = self.unattended.is_some();
        let is_acknowledged = |gateway| is_current && self.config.acknowledges(gateway, Timestamp::now());
        let standing = if running.is_some_and(|running| running.plan_consents) {
            Some(Consent::Plan)
        } else if self.gateway.as_deref().is_some_and(is_acknowledged) {
            Some(Consent::Acknowledged)
        } else {
            unattended.then_some(Consent::Unattended)
        };
        Facts {
            standing,
            unattended,
            built_in: running.is_some_and(|running| self.uses_built_in(&running.resolved)),
        }
    }

    pub fn uses_built_in(&self, resolved: &Resolved) -> bool {
        self.config.fallback_classifier == FallbackClassifier::BuiltIn
            && classifier::availability(resolved, self.subscription).is_ok()
    }

    fn carry_out(&mut self, effect: Effect) -> Result<Option<Input>> {
        match effect {
            Effect::Rule(ticket, ruling) => self.answer_ticket(&ticket, ruling)?,
            Effect::Reserve { ticket, built_in, past_limit } => {
                return self.reserve(ticket, built_in, past_limit);
            }
            Effect::Classify(ticket) => self.classify(ticket),
            Effect::Continued(consent) => self.continued(consent)?,
            Effect::Restart => {
                if !self.live.tasks.is_empty() {
                    let tasks: Vec<_> =
                        self.live.tasks.iter().map(|task| task.description.as_str()).collect();
                    self.note(words::tasks_ended(&tasks.join(", ")), true)?;
                }
                self.end_process(Ending::Idle)?;
            }
            Effect::LeaveAuto => {
                self.process.request(Control::SetMode(Mode::Default), Awaited::Mode(Mode::Default))
            }
            Effect::Interrupt(halt) => self.interrupt(halt)?,
        }
        Ok(None)
    }

    fn continued(&mut self, consent: Consent) -> Result<()> {
        match consent {
            Consent::Person => self.update(|session| session.continued = true)?,
            Consent::Unattended => self.report(Report::Fallback { gateway: self.gateway.clone() }),
            Consent::Acknowledged | Consent::Plan => {}
        }
        self.note(words::continued(consent), false)?;
        let chosen = self.config.fallback_classifier == FallbackClassifier::BuiltIn;
        let unavailable = self
            .process
            .running()
            .filter(|_| chosen)
            .and_then(|running| classifier::availability(&running.resolved, self.subscription).err());
        unavailable.map_or(Ok(()), |problem| self.note(problem.message, true))
    }

    fn reserve(&mut self, ticket: Ticket, built_in: bool, past_limit: bool) -> Result<Option<Input>> {
        let (Some(running), Some(pending)) = (self.process.running_mut(), self.pending.get(&ticket)) else {
            return Ok(None);
        };
        let limit =
            self.gateway.as_ref().and_then(|gateway| self.config.daily_check_limits.get(gateway).copied());
        let limit = limit.filter(|_| !past_limit);
        let meter = &mut running.meter;
        let granted = if built_in {
            meter.built_in_check(limit)?
        } else {
            meter.fallback_check(&pending.call.id, limit)?
        };
        self.usage_changed();
        Ok(Some(if granted {
            Input::Reserved(ticket)
        } else {
            Input::OverLimit(ticket, limit.unwrap_or_default())
        }))
    }

    fn classify(&mut self, ticket: Ticket) {
        let (Some(running), Some(pending)) = (self.process.running(), self.pending.get(&ticket)) else {
            return;
        };
        let (hub, session) = (self.hub.clone(), self.session.clone());
        let (resolved, call) = (Arc::clone(&running.resolved), pending.call.clone());
        self.jobs.spawn(async move {
            Job::Classified(ticket, hub.classify(&session, &resolved, &call).await.outcome)
        });
    }

    pub fn classified(&mut self, ticket: Ticket, outcome: Outcome) -> Result<()> {
        self.usage_changed();
        let (classification, reason) = match outcome {
            Outcome::Allow { reason } => (Classification::Allow, Some(reason)),
            Outcome::Block { reason } => (Classification::Block, Some(reason)),
            Outcome::Failed(problem) => (Classification::Block, Some(problem.message.en)),
            Outcome::TooLarge => (Classification::TooLarge, None),
        };
        if let Some(pending) = self.pending.get_mut(&ticket) {
            pending.reason = reason;
        }
        self.feed(Input::Classified(ticket, classification))
    }

    fn answer_ticket(&mut self, ticket: &Ticket, ruling: Ruling) -> Result<()> {
        let Some(Pending { call, permission, reason }) = self.pending.remove(ticket) else { return Ok(()) };
        tracing::info!(session = self.session.id, tool = call.name, ?ruling, "gate");
        let (state, decided_by) = match ruling {
            Ruling::Release(decider) => (ToolState::Running, decider),
            Ruling::Allow => (ToolState::Running, Some(Decider::BuiltIn)),
            Ruling::AskPerson(_) | Ruling::Defer => (ToolState::Checking, None),
            Ruling::Deny(Denial::NoVerdict(cause)) => (ToolState::NoVerdict { cause }, None),
            Ruling::Deny(Denial::Blocked) => (ToolState::Denied, Some(Decider::BuiltIn)),
            Ruling::Deny(Denial::Cancelled | Denial::Leftover) => (ToolState::Cancelled, None),
            Ruling::Deny(Denial::SendBack) => (ToolState::SentBack, None),
        };
        // Stored first: after a crash, a call that may have run must not read as one that did not.
        self.transcript.change_card(&call.id, |card| {
            (card.state, card.decided_by, card.reason) = (state, decided_by, reason.clone());
        })?;
        if matches!(ruling, Ruling::Release(_) | Ruling::Allow | Ruling::AskPerson(_)) {
            self.transcript.passed_gate(&call.id);
        }

        if let Ruling::AskPerson(doubt) = ruling {
            self.doubts.insert(call.id, doubt);
        }

        let reason = reason.unwrap_or_default();
        let denial =
            if let Ruling::Deny(denial) = ruling { words::denial(denial, &reason) } else { String::new() };
        let answer = match (permission, ruling) {
            (Some(permission), Ruling::Deny(_)) => permission.deny(&denial),
            (Some(permission), _) => return self.ask_for_approval(permission),
            (None, Ruling::Release(_)) => HookAnswer::Release.message(ticket),
            (None, Ruling::Allow) => HookAnswer::Allow(&reason).message(ticket),
            (None, Ruling::AskPerson(doubt)) => HookAnswer::Ask(&words::doubt(doubt).en).message(ticket),
            (None, Ruling::Defer) => HookAnswer::Defer.message(ticket),

            (None, Ruling::Deny(_)) => HookAnswer::Deny(&denial).message(ticket),
        };
        if ruling == Ruling::Deny(Denial::Leftover) {
            self.stop_leftover_turn();
        }
        self.process.send(answer);
        if let (Some(Decider::Server), Some(running)) = (decided_by, self.process.running_mut()) {
            running.meter.server_check()?;
            self.usage_changed();
        }
        Ok(())
    }
}
