//! What waits for a person, and what their answer does.

use jiff::Timestamp;

use super::actor::Actor;
use super::words;
use crate::agent::Permission;
use crate::gate::{Choice, Facts, Input, Ticket};
use crate::protocol::{About, Answer, Ask, Body, Decider, Mode, Notice, NoticeCause, ToolState};
use crate::{Result, Text};

pub(super) struct OpenAsk {
    ask: Ask,
    subject: Subject,
}

enum Subject {
    Notice(Ticket, NoticeCause),
    Permission(Box<Permission>),
    Trust,
}

impl Actor {
    fn open(&mut self, about: About, subject: Subject) {
        self.asks.push(OpenAsk { ask: Ask { id: uuid::Uuid::new_v4().to_string(), about }, subject });
    }

    fn show_asks(&mut self) {
        self.live.asks = self.asks.iter().map(|open| open.ask.clone()).collect();
    }

    /// Makes the notice on screen match what the gate holds.
    pub fn show_notice(&mut self, facts: Facts) -> Result<()> {
        let held = self
            .gate
            .notice()
            .and_then(|(ticket, cause)| Some((ticket.clone(), cause, self.pending.get(ticket)?)));
        let held = held.map(|(ticket, cause, pending)| (ticket, cause, pending.call.clone()));
        self.asks.retain(|open| match (&open.subject, &held) {
            (Subject::Notice(shown, why), Some((ticket, cause, _))) => shown == ticket && why == cause,
            (Subject::Notice(..), None) => false,
            _ => true,
        });
        if let Some((ticket, cause, call)) = held {
            let restarts = self.gate.continue_restarts(facts.built_in);
            let background_tasks = if restarts { self.live.tasks.len() as u32 } else { 0 };
            self.transcript.change_card(&call.id, |card| card.state = ToolState::Waiting)?;
            let (gateway, built_in) = (self.gateway.clone(), facts.built_in);
            let about =
                About::Notice(Notice { call, gateway, cause, built_in, background_tasks, schedules: 0 });
            match self.asks.iter_mut().find(|open| matches!(open.subject, Subject::Notice(..))) {
                Some(open) => open.ask.about = about,
                None => {
                    self.open(about, Subject::Notice(ticket, cause));
                    self.call_user(
                        words::held(),
                        words::why_held(cause, &self.name(), self.gateway.as_deref()),
                        true,
                    );
                }
            }
        }
        self.show_asks();
        Ok(())
    }

    pub fn ask_for_approval(&mut self, mut permission: Permission) -> Result<()> {
        if let (Some(doubt), About::Approval { reason, .. }) =
            (self.doubts.remove(&permission.call.id), &mut permission.about)
        {
            *reason = Some(words::doubt(doubt));
        }
        self.transcript.change_card(&permission.call.id, |card| card.state = ToolState::Waiting)?;
        self.call_user(words::needs_you(&permission.about), Text::verbatim(self.name()), false);
        self.open(permission.about.clone(), Subject::Permission(Box::new(permission)));
        self.show_asks();
        Ok(())
    }

    pub fn close_approvals(&mut self, is_over: impl Fn(&Permission) -> bool) {
        self.asks
            .retain(|open| !matches!(&open.subject, Subject::Permission(permission) if is_over(permission)));
        self.show_asks();
    }

    pub fn ask_for_trust(&mut self, is_needed: bool) {
        let is_trust = |open: &OpenAsk| matches!(open.subject, Subject::Trust);
        if !is_needed {
            self.asks.retain(|open| !is_trust(open));
        } else if !self.asks.iter().any(is_trust) {
            self.open(About::Trust { folder: self.session.folder.clone() }, Subject::Trust);
        }
        self.show_asks();
    }

    /// Where the ask is, if this answer fits it.
    pub fn find_ask(&mut self, id: &str, answer: &Answer) -> Result<usize> {
        let built_in = self.facts().built_in;
        let index = self.asks.iter().position(|open| open.ask.id == id).ok_or_else(words::ask_gone)?;
        let fits = match (&self.asks[index].ask.about, answer) {
            (About::Notice(notice), Answer::Continue) => {
                notice.cause != NoticeCause::ClassifierGone || built_in
            }
            (About::Notice(notice), Answer::ContinueAndStopAsking) => {
                notice.cause == NoticeCause::Fallback && notice.gateway.is_some()
            }
            (About::Notice(_), Answer::ApproveEach | Answer::Cancel)
            | (About::Approval { .. }, Answer::Allow { .. } | Answer::Deny { .. })
            | (About::Questions { .. }, Answer::Choose { .. } | Answer::Deny { .. })
            | (About::Plan { .. }, Answer::AcceptPlan { .. } | Answer::Deny { .. })
            | (About::Trust { .. }, Answer::Allow { .. } | Answer::Cancel) => true,
            _ => false,
        };
        if fits { Ok(index) } else { Err(words::wrong_answer()) }
    }

    pub fn answer(&mut self, index: usize, answer: Answer) -> Result<()> {
        let OpenAsk { subject, .. } = self.asks.remove(index);
        self.show_asks();
        match subject {
            Subject::Notice(ticket, cause) => self.answer_notice(ticket, cause, &answer),
            Subject::Permission(permission) => self.answer_permission(*permission, answer),
            Subject::Trust if answer == Answer::Cancel => self.give_up(),
            Subject::Trust => {
                self.settings.trust(&self.session.folder)?;
                self.hub.settings_changed();
                Ok(())
            }
        }
    }

    fn answer_notice(&mut self, ticket: Ticket, cause: NoticeCause, answer: &Answer) -> Result<()> {
        tracing::info!(session = self.session.id, ?cause, ?answer, "notice answered");
        let choice = match answer {
            Answer::Continue | Answer::ContinueAndStopAsking => Choice::Continue,
            Answer::ApproveEach => Choice::ApproveEach,
            _ => Choice::Cancel,
        };
        self.feed(Input::Answered(ticket, choice))?;
        let acknowledges = (choice, cause) == (Choice::Continue, NoticeCause::Fallback);
        let Some(gateway) = self.gateway.as_deref().filter(|_| acknowledges) else { return Ok(()) };
        let mut stored = self.settings.acknowledge(gateway, Timestamp::now());
        if *answer == Answer::ContinueAndStopAsking {
            stored = stored.and_then(|()| self.settings.stop_asking(gateway));
        }
        self.hub.settings_changed();
        // The person has said yes for this session, whether or not the config can be written.
        stored.or_else(|problem| self.transcript.add(None, Body::Problem(problem)).map(drop))
    }

    fn answer_permission(&mut self, permission: Permission, answer: Answer) -> Result<()> {
        let call = permission.call.id.clone();
        let (state, reason, message) = match answer {
            Answer::Allow { always } => (ToolState::Running, None, permission.allow(always)),
            Answer::Choose { answers } => (ToolState::Running, None, permission.choose(&answers)),
            Answer::AcceptPlan { mode } => {
                let mode = if self.puts_off(mode) { Mode::Default } else { mode };
                (ToolState::Running, None, permission.accept_plan(mode))
            }
            Answer::Deny { reason } if !reason.trim().is_empty() => {
                (ToolState::Denied, Some(reason.clone()), permission.deny(&reason))
            }
            _ => (ToolState::Denied, None, permission.deny(words::DENIED_BY_USER)),
        };
        self.transcript.change_card(&call, |card| {
            (card.state, card.decided_by, card.reason) = (state, Some(Decider::User), reason);
        })?;
        self.process.send(message);
        Ok(())
    }
}
