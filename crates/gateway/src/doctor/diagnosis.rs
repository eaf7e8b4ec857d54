//! Turns the results of the probes into a finding. It does no I/O.

use holdpoint_protocol::doctor::{Finding, Hop, Probe};
use holdpoint_protocol::{Code, NoVerdict, Text, text};

use super::probe_result::{ProbeResult, RefusalCause};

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
pub(super) fn follow_up(first: &ProbeResult) -> Option<Probe> {
    match first {
        ProbeResult::Verdict | ProbeResult::NoResults | ProbeResult::Unsupported | ProbeResult::NoCall => {
            Some(Probe::Malformed)
        }
        ProbeResult::Refused(400 | 403 | 422, RefusalCause::Nothing) => Some(Probe::WithoutField),
        _ => None,
    }
}

/// `named` says that the settings or the replies name a gateway.
pub(super) fn diagnose(first: &ProbeResult, second: Option<&ProbeResult>, named: bool) -> Diagnosis {
    let second_passed = second.is_some_and(ProbeResult::was_accepted);
    match first {
        ProbeResult::Verdict if second_passed => {
            noted(Finding::Eligible, text!("doctor-malformed-request-passed-too"))
        }
        ProbeResult::Verdict => Finding::Eligible.into(),
        ProbeResult::Unsupported if second_passed => {
            noted(Finding::Unsupported, text!("doctor-malformed-request-passed-too-answer"))
        }
        ProbeResult::Unsupported => Finding::Unsupported.into(),
        ProbeResult::NoResults => no_results(second, named),
        ProbeResult::Unusable(NoVerdict::IdsRewritten) => Finding::IdsRewritten.into(),
        ProbeResult::Unusable(NoVerdict::Skipped | NoVerdict::Unavailable) => {
            noted(Finding::Inconclusive, text!("doctor-route-carries-results-but"))
        }
        ProbeResult::Unusable(_) => Finding::ResultsUnreadable.into(),
        ProbeResult::Cut => Finding::StreamCut.into(),
        ProbeResult::Refused(status, refusal_cause) => refused(*status, *refusal_cause, second_passed),
        ProbeResult::NoReply(problem)
            if problem.code.starts_with("gateway_credential")
                || [Code::GatewaySignIn, Code::ModelClientFailed, Code::HookRefused]
                    .contains(&problem.code) =>
        {
            Finding::Inconclusive.into()
        }
        ProbeResult::NoReply(_) => Finding::Unreachable.into(),
        ProbeResult::Redirect => noted(Finding::Unreachable, text!("doctor-follows-no-redirect-another")),
        ProbeResult::NotAMessage | ProbeResult::NoStream | ProbeResult::TooLarge => {
            noted(Finding::Inconclusive, text!("doctor-whatever-answers-there-not"))
        }
        // Only a gateway that answers the checks itself gives the malformed request a verdict.
        ProbeResult::NoCall if second == Some(&ProbeResult::Verdict) => {
            diagnose(&ProbeResult::Verdict, second, named)
        }
        // The API refuses a malformed field whatever the model would have said.
        ProbeResult::NoCall if named && second_passed && second != Some(&ProbeResult::ResultsWithoutCall) => {
            Finding::FieldDropped.into()
        }
        ProbeResult::Endless | ProbeResult::NoCall | ProbeResult::ResultsWithoutCall => {
            noted(Finding::Inconclusive, text!("doctor-only-whole-reply-tool"))
        }
    }
}

fn no_results(malformed: Option<&ProbeResult>, named: bool) -> Diagnosis {
    match malformed {
        _ if !named => noted(Finding::Inconclusive, text!("doctor-no-verdict-came-back")),
        Some(ProbeResult::Refused(200 | 400, RefusalCause::Field)) => Finding::ResultsDropped.into(),
        Some(probe_result) if probe_result.was_accepted() => Finding::FieldDropped.into(),
        _ => noted(Finding::Inconclusive, text!("doctor-no-verdict-came-back-sessions")),
    }
}

fn refused(status: u16, refusal_cause: RefusalCause, passes_without_field: bool) -> Diagnosis {
    let undecided = |note| noted(Finding::Inconclusive, note);
    match (status, refusal_cause) {
        (401 | 407, _) => Finding::Unauthorized.into(),
        (429, _) => undecided(text!("doctor-rate-limit-budget-stopped")),
        (502..=504, _) => Diagnosis {
            hop: Some(Hop::ToApi),
            ..noted(Finding::Unreachable, text!("doctor-gateway-answers-but-gets"))
        },
        (_, RefusalCause::FieldWithoutBeta) => Finding::BetaDropped.into(),
        (..500, RefusalCause::Field) => Finding::FieldRejected.into(),
        _ if passes_without_field => Finding::FieldRejected.into(),
        (_, RefusalCause::Beta) => undecided(text!("doctor-value-anthropic-beta-header")),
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
        let refusal = ProbeResult::Refused(403, RefusalCause::Nothing);
        assert_eq!(follow_up(&refusal), Some(Probe::WithoutField));
        assert_eq!(diagnose(&refusal, Some(&ProbeResult::NoResults), true).finding, Finding::FieldRejected);
        assert_eq!(diagnose(&refusal, Some(&refusal), true).finding, Finding::Unauthorized);
    }

    #[test]
    fn missing_results_blame_nobody_without_evidence() {
        for second in [
            ProbeResult::Refused(429, RefusalCause::Nothing),
            ProbeResult::Refused(400, RefusalCause::Nothing),
            ProbeResult::Endless,
        ] {
            assert_eq!(diagnose(&ProbeResult::NoResults, Some(&second), true).finding, Finding::Inconclusive);
        }
        let refused = ProbeResult::Refused(400, RefusalCause::Field);
        assert_eq!(diagnose(&ProbeResult::NoResults, Some(&refused), false).finding, Finding::Inconclusive);
    }

    #[test]
    fn after_a_reply_with_no_call_the_malformed_probe_still_shows_a_dropped_field() {
        assert_eq!(follow_up(&ProbeResult::NoCall), Some(Probe::Malformed));
        for (second, named, finding) in [
            (ProbeResult::NoCall, true, Finding::FieldDropped),
            (ProbeResult::NoResults, true, Finding::FieldDropped),
            (ProbeResult::NoCall, false, Finding::Inconclusive),
            (ProbeResult::Verdict, true, Finding::Eligible),
            (ProbeResult::ResultsWithoutCall, true, Finding::Inconclusive),
            (ProbeResult::Refused(400, RefusalCause::Field), true, Finding::Inconclusive),
            (ProbeResult::Refused(429, RefusalCause::Nothing), true, Finding::Inconclusive),
        ] {
            assert_eq!(diagnose(&ProbeResult::NoCall, Some(&second), named).finding, finding, "{second:?}");
        }
    }

    #[test]
    fn the_second_probe_cannot_take_a_verdict_back() {
        assert_eq!(
            diagnose(&ProbeResult::Verdict, Some(&ProbeResult::Endless), true).finding,
            Finding::Eligible
        );
    }
}
