//! What the next checked action would meet. The table, and so the notice and the ledger, and the status all ask here.

use holdpoint_protocol::{ConsentBy, Mode, NextCheck, NoticeCause};

use super::status::SeenResults;
use super::{Checks, Facts, Gate, OwnClassifier, ServerResult, Ticket, Waiting};

/// What becomes of a checked action for which the server gives no results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fallback {
    Billed,
    /// The check is billed too, on consent that the session has not used yet.
    FirstBilled(ConsentBy),
    Held(NoticeCause),
    Sandbox,
}

impl Gate {
    pub(super) fn fallback(&self, facts: Facts) -> Fallback {
        if facts.sandbox {
            Fallback::Sandbox
        } else if facts.forbidden {
            Fallback::Held(NoticeCause::Fallback)
        } else if self.has_lost_its_classifier(facts) && !facts.built_in {
            // Every earlier consent was to Claude Code's classifier.
            Fallback::Held(NoticeCause::ClassifierGone)
        } else if self.consent.is_some() || self.is_turned_off() {
            Fallback::Billed
        } else {
            facts.standing.map_or(Fallback::Held(NoticeCause::Fallback), Fallback::FirstBilled)
        }
    }

    /// `at_limit` says that today's billed checks have reached their limit.
    pub fn next_check(&self, facts: Facts, at_limit: bool) -> NextCheck {
        if self.mode == Mode::Sandbox {
            return NextCheck::Sandbox;
        }
        if self.mode != Mode::Auto {
            return NextCheck::NotUsed;
        }
        if self.notice().is_some() {
            return NextCheck::Held;
        }
        let is_billed_anyway = self.consent == Some(ConsentBy::Person) || self.skips_server_checks(facts);
        match self.seen {
            SeenResults::Verdicts => NextCheck::Free,
            _ if self.is_trying_again() => NextCheck::NotYet,
            SeenResults::Unusable(_) if !is_billed_anyway => NextCheck::NoVerdicts,
            SeenResults::Nothing if !is_billed_anyway && self.consent.is_none() => NextCheck::NotYet,
            _ => match self.fallback(facts) {
                Fallback::Billed | Fallback::FirstBilled(_) if !at_limit => NextCheck::Billed,
                Fallback::Sandbox => NextCheck::Sandbox,
                _ => NextCheck::WillHold,
            },
        }
    }

    /// Whether Claude Code would let this call change files in the folder with no check. It does so only on the
    /// way to its own classifier, which a reply with unusable results does not take.
    pub fn passes_file_commands(&self, ticket: &Ticket, facts: Facts) -> bool {
        let is_unusable = |waiting: &Waiting| {
            waiting.call.ticket == *ticket
                && matches!(waiting.server_result, Some(ServerResult::NoVerdict(_)))
        };
        !self.has_lost_its_classifier(facts) && !self.waiting.iter().any(is_unusable)
    }

    /// Whether the process sends its requests without asking for server checks. Once Claude Code has lost its
    /// own classifier, it asks for them whatever its settings say.
    pub(super) fn skips_server_checks(&self, facts: Facts) -> bool {
        // Consent can end before the process that was started for it is replaced.
        let is_off = self.is_turned_off() || (self.checks == Checks::Fallback && self.consent.is_some());
        is_off && !self.has_lost_its_classifier(facts)
    }

    pub(super) fn has_lost_its_classifier(&self, facts: Facts) -> bool {
        self.has_refused_a_call || facts.own_classifier == OwnClassifier::Gone
    }

    fn is_turned_off(&self) -> bool {
        self.off_switch().is_some() && !self.is_outdated
    }

    /// The user has asked for server checks again, and no new process has tried them yet.
    pub(super) fn is_trying_again(&self) -> bool {
        self.is_outdated && !self.consent_has_lapsed
    }
}
