//! The table's rows for subagents, whose replies cannot be seen.

use holdpoint_protocol::Decider;

use super::fallback::Fallback;
use super::status::SeenResults;
use super::table::Step;
use super::*;

impl Gate {
    /// Whether a subagent's reply can be taken to have verdicts.
    pub(super) fn trusts_subagents(&self) -> bool {
        self.seen == SeenResults::Verdicts && !self.stopped_asking
    }

    pub(super) fn next_subagent_step(&self, call: &Call, facts: Facts) -> Step {
        // A skill can be the first message. With nobody to ask, it gets the chance that plain Claude Code gives it.
        let gets_a_chance =
            facts.unattended && self.seen == SeenResults::Nothing && self.consent.is_none() && !self.at_limit;
        let lacks_results = matches!(self.seen, SeenResults::Absent { .. });
        if facts.sandbox && !self.trusts_subagents() && (lacks_results || facts.unattended) {
            return Step::EnterSandbox;
        }
        if self.never_bills && !self.trusts_subagents() {
            return Step::Bill { built_in: false };
        }
        if self.trusts_subagents() || gets_a_chance {
            self.on_verdict(call, facts)
        } else if facts.built_in && self.fallback(facts) == Fallback::Billed {
            // Claude Code's own classifier needs a restart, and a subagent's call cannot be deferred.
            self.fall_back(facts)
        } else {
            Step::Rule(Ruling::AskPerson(Doubt::Subagent))
        }
    }

    /// Without a verdict, Claude Code's own classifier checks a report in any process, whoever has allowed it.
    /// Only waiting keeps that from being billed.
    pub(super) fn next_report_step(&self, waiting: &Waiting, facts: Facts) -> Step {
        let (call, bill) = (&waiting.call, Step::Bill { built_in: false });
        // Verdicts that return later do not speak for this reply.
        if call.kind == CallKind::Report && waiting.server_result.is_none() && self.trusts_subagents() {
            // Trust can be mistaken, and a limit must hold all the same.
            let is_held = self.at_limit && !waiting.past_limit;
            return if is_held && !facts.forbidden {
                bill
            } else {
                Step::Rule(Ruling::Release(Some(Decider::Server)))
            };
        }
        if self.has_lost_its_classifier(facts) {
            // Claude Code then passes the report on under a warning, and bills nothing.
            return Step::Rule(Ruling::Release(Some(Decider::NoCheck)));
        }
        let lacks_results = call.kind == CallKind::Report && matches!(self.seen, SeenResults::Absent { .. });
        if facts.forbidden {
            return Step::Hold(if lacks_results { NoticeCause::Fallback } else { NoticeCause::Review });
        }
        if self.skips_server_checks(facts)
            || self.consent.is_some()
            || self.reviews_allowed.contains(&call.id)
        {
            return bill;
        }
        match (lacks_results, self.standing) {
            (true, Some(consent)) => Step::Continue(consent),
            (true, None) => Step::Hold(NoticeCause::Fallback),
            (false, Some(_)) => bill,
            (false, None) => Step::Hold(NoticeCause::Review),
        }
    }
}
