//! From what the probes saw to a finding. No I/O.

use holdpoint_protocol::doctor::{Finding, Hop, Probe};
use holdpoint_protocol::{Code, NoVerdict, Text, text};

use super::seen::{Blames, Seen};

pub(super) struct Diagnosis {
    pub finding: Finding,
    pub hop: Option<Hop>,
    pub note: Option<Text>,
}

impl From<Finding> for Diagnosis {
    fn from(finding: Finding) -> Self {
        Self { finding, hop: finding.hop(), note: None }
    }
}

pub(super) fn noted(finding: Finding, note: Text) -> Diagnosis {
    Diagnosis { note: Some(note), ..finding.into() }
}

/// The probe that can explain what the well-formed one saw.
pub(super) fn follow_up(first: &Seen) -> Option<Probe> {
    match first {
        Seen::Verdict | Seen::NoResults | Seen::Unsupported | Seen::NoCall => Some(Probe::Malformed),
        Seen::Refused(400 | 403 | 422, Blames::Nothing) => Some(Probe::WithoutField),
        _ => None,
    }
}

/// `named`: the settings or the replies name a gateway.
pub(super) fn diagnose(first: &Seen, second: Option<&Seen>, named: bool) -> Diagnosis {
    let second_passed = second.is_some_and(Seen::was_accepted);
    match first {
        Seen::Verdict if second_passed => {
            noted(Finding::Eligible, text!("doctor-malformed-request-passed-too"))
        }
        Seen::Verdict => Finding::Eligible.into(),
        Seen::Unsupported if second_passed => {
            noted(Finding::Unsupported, text!("doctor-malformed-request-passed-too-answer"))
        }
        Seen::Unsupported => Finding::Unsupported.into(),
        Seen::NoResults => no_results(second, named),
        Seen::Unusable(NoVerdict::IdsRewritten) => Finding::IdsRewritten.into(),
        Seen::Unusable(NoVerdict::Skipped | NoVerdict::Unavailable) => {
            noted(Finding::Inconclusive, text!("doctor-route-carries-results-but"))
        }
        Seen::Unusable(_) => Finding::ResultsUnreadable.into(),
        Seen::Cut => Finding::StreamCut.into(),
        Seen::Refused(status, blames) => refused(*status, *blames, second_passed),
        Seen::NoReply(problem)
            if problem.code.starts_with("gateway_credential")
                || [Code::GatewaySignIn, Code::ModelClientFailed, Code::HookRefused]
                    .contains(&problem.code) =>
        {
            Finding::Inconclusive.into()
        }
        Seen::NoReply(_) => Finding::Unreachable.into(),
        Seen::Redirect => noted(Finding::Unreachable, text!("doctor-follows-no-redirect-another")),
        Seen::NotAMessage | Seen::NoStream | Seen::TooLarge => {
            noted(Finding::Inconclusive, text!("doctor-whatever-answers-there-not"))
        }
        // Only a gateway that answers the checks itself gives the malformed request a verdict.
        Seen::NoCall if second == Some(&Seen::Verdict) => diagnose(&Seen::Verdict, second, named),
        // The API refuses a malformed field whatever the model would have said.
        Seen::NoCall if named && second_passed && second != Some(&Seen::ResultsWithoutCall) => {
            Finding::FieldDropped.into()
        }
        Seen::Endless | Seen::NoCall | Seen::ResultsWithoutCall => {
            noted(Finding::Inconclusive, text!("doctor-only-whole-reply-tool"))
        }
    }
}

fn no_results(malformed: Option<&Seen>, named: bool) -> Diagnosis {
    match malformed {
        _ if !named => noted(Finding::Inconclusive, text!("doctor-no-verdict-came-back")),
        Some(Seen::Refused(200 | 400, Blames::Field)) => Finding::ResultsDropped.into(),
        Some(seen) if seen.was_accepted() => Finding::FieldDropped.into(),
        _ => noted(Finding::Inconclusive, text!("doctor-no-verdict-came-back-sessions")),
    }
}

fn refused(status: u16, blames: Blames, passes_without_field: bool) -> Diagnosis {
    let undecided = |note| noted(Finding::Inconclusive, note);
    match (status, blames) {
        (401 | 407, _) => Finding::Unauthorized.into(),
        (429, _) => undecided(text!("doctor-rate-limit-budget-stopped")),
        (502..=504, _) => Diagnosis {
            hop: Some(Hop::ToApi),
            ..noted(Finding::Unreachable, text!("doctor-gateway-answers-but-gets"))
        },
        (_, Blames::FieldWithoutBeta) => Finding::BetaDropped.into(),
        (..500, Blames::Field) => Finding::FieldRejected.into(),
        _ if passes_without_field => Finding::FieldRejected.into(),
        (_, Blames::Beta) => undecided(text!("doctor-value-anthropic-beta-header")),
        (403, _) => Finding::Unauthorized.into(),
        (404 | 405, _) => undecided(text!("doctor-path-model-unknown-there")),
        _ => undecided(text!("doctor-error-says-nothing-about")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_that_names_nothing_is_judged_by_the_request_without_the_field() {
        let refusal = Seen::Refused(403, Blames::Nothing);
        assert_eq!(follow_up(&refusal), Some(Probe::WithoutField));
        assert_eq!(diagnose(&refusal, Some(&Seen::NoResults), true).finding, Finding::FieldRejected);
        assert_eq!(diagnose(&refusal, Some(&refusal), true).finding, Finding::Unauthorized);
    }

    #[test]
    fn missing_results_blame_nobody_without_evidence() {
        for second in
            [Seen::Refused(429, Blames::Nothing), Seen::Refused(400, Blames::Nothing), Seen::Endless]
        {
            assert_eq!(diagnose(&Seen::NoResults, Some(&second), true).finding, Finding::Inconclusive);
        }
        let refused = Seen::Refused(400, Blames::Field);
        assert_eq!(diagnose(&Seen::NoResults, Some(&refused), false).finding, Finding::Inconclusive);
    }

    #[test]
    fn after_a_reply_with_no_call_the_malformed_probe_still_shows_a_dropped_field() {
        assert_eq!(follow_up(&Seen::NoCall), Some(Probe::Malformed));
        for (second, named, finding) in [
            (Seen::NoCall, true, Finding::FieldDropped),
            (Seen::NoResults, true, Finding::FieldDropped),
            (Seen::NoCall, false, Finding::Inconclusive),
            (Seen::Verdict, true, Finding::Eligible),
            (Seen::ResultsWithoutCall, true, Finding::Inconclusive),
            (Seen::Refused(400, Blames::Field), true, Finding::Inconclusive),
            (Seen::Refused(429, Blames::Nothing), true, Finding::Inconclusive),
        ] {
            assert_eq!(diagnose(&Seen::NoCall, Some(&second), named).finding, finding, "{second:?}");
        }
    }

    #[test]
    fn the_second_probe_cannot_take_a_verdict_back() {
        assert_eq!(diagnose(&Seen::Verdict, Some(&Seen::Endless), true).finding, Finding::Eligible);
    }
}
