//! From what the probes saw to a finding. No I/O.

use super::seen::{Blames, Seen};
use super::{Finding, Hop, Probe};
use crate::protocol::NoVerdict;
use crate::{Text, text};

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

impl Finding {
    pub(super) fn with(self, note: Text) -> Diagnosis {
        Diagnosis { note: Some(note), ..self.into() }
    }
}

/// The probe that can explain what the well-formed one saw.
pub(super) fn follow_up(first: &Seen) -> Option<Probe> {
    match first {
        Seen::Verdict | Seen::NoResults | Seen::Unsupported => Some(Probe::Malformed),
        Seen::Refused(400 | 403 | 422, Blames::Nothing) => Some(Probe::WithoutField),
        _ => None,
    }
}

/// `named`: the settings or the replies name a gateway.
pub(super) fn diagnose(first: &Seen, second: Option<&Seen>, named: bool) -> Diagnosis {
    let second_passed = second.is_some_and(Seen::was_accepted);
    match first {
        Seen::Verdict if second_passed => Finding::Eligible.with(text!(
            "The malformed request passed too, so the gateway seems to answer the checks itself. Its verdicts are then its own, and it may bill for them.",
            "Auch die ungültige Anfrage kam durch, das Gateway scheint also selbst zu prüfen. Die Prüfergebnisse sind dann seine eigenen, und es kann sie berechnen."
        )),
        Seen::Verdict => Finding::Eligible.into(),
        Seen::Unsupported if second_passed => Finding::Unsupported.with(text!(
            "The malformed request passed too, so this answer may be the gateway's own, for a model or route that has no checks.",
            "Auch die ungültige Anfrage kam durch. Die Antwort kann also vom Gateway selbst stammen, für ein Modell oder einen Weg ohne Prüfungen."
        )),
        Seen::Unsupported => Finding::Unsupported.into(),
        Seen::NoResults => no_results(second, named),
        Seen::Unusable(NoVerdict::IdsRewritten) => Finding::IdsRewritten.into(),
        Seen::Unusable(NoVerdict::Skipped | NoVerdict::Unavailable) => Finding::Inconclusive.with(text!(
            "The route carries results, but only a verdict would prove that it works. Check again later.",
            "Der Weg überträgt Ergebnisse, aber erst ein Prüfergebnis würde belegen, dass er funktioniert. Prüfe später erneut."
        )),
        Seen::Unusable(_) => Finding::ResultsUnreadable.into(),
        Seen::Cut => Finding::StreamCut.into(),
        Seen::Refused(status, blames) => refused(*status, *blames, second_passed),
        Seen::NoReply(problem) if problem.code.starts_with("gateway_credential") || problem.code == "gateway_sign_in" => {
            Finding::Inconclusive.into()
        }
        Seen::NoReply(_) => Finding::Unreachable.into(),
        Seen::Redirect => Finding::Unreachable.with(text!(
            "Holdpoint follows no redirect to another host, which would get your credential. If the target is the API, make it the base URL. If it is a sign-in page, the gateway needs a route that takes a key.",
            "Holdpoint folgt keiner Weiterleitung zu einem anderen Host, denn er bekäme deine Zugangsdaten. Ist das Ziel die API, mach es zur Basis-URL. Ist es eine Anmeldeseite, braucht das Gateway einen Weg, der einen Schlüssel annimmt."
        )),
        Seen::NotAMessage | Seen::NoStream | Seen::TooLarge => Finding::Inconclusive.with(text!(
            "Whatever answers there does not speak the Messages API. Check the base URL, and whether a sign-in page or a filter is in the way.",
            "Was dort antwortet, spricht nicht die Messages-API. Prüfe die Basis-URL und ob eine Anmeldeseite oder ein Filter im Weg ist."
        )),
        Seen::Endless | Seen::NoCall => Finding::Inconclusive.with(text!(
            "Only a whole reply with a tool call can decide. Check again, or with another model.",
            "Nur eine vollständige Antwort mit einem Werkzeugaufruf kann entscheiden. Prüfe erneut oder mit einem anderen Modell."
        )),
    }
}

fn no_results(malformed: Option<&Seen>, named: bool) -> Diagnosis {
    match malformed {
        _ if !named => Finding::Inconclusive.with(text!(
            "No verdict came back, and nothing names a gateway. A proxy may be in the path, or server checks have not reached this platform, region or credential yet. Support or your admin can confirm it.",
            "Es kam kein Prüfergebnis zurück, und nichts benennt ein Gateway. Vielleicht liegt ein Proxy im Weg, oder Serverprüfungen haben diese Plattform, Region oder diese Zugangsdaten noch nicht erreicht. Der Support oder dein Admin kann das bestätigen."
        )),
        Some(Seen::Refused(200 | 400, Blames::Field)) => Finding::ResultsDropped.into(),
        Some(seen) if seen.was_accepted() => Finding::FieldDropped.into(),
        _ => Finding::Inconclusive.with(text!(
            "No verdict came back, so sessions fall back. The second request does not show whether the field or its results get lost. Check again.",
            "Es kam kein Prüfergebnis zurück, Sitzungen weichen also aus. Die zweite Anfrage zeigt nicht, ob das Feld oder seine Ergebnisse verloren gehen. Prüfe erneut."
        )),
    }
}

fn refused(status: u16, blames: Blames, passes_without_field: bool) -> Diagnosis {
    let undecided = |note| Finding::Inconclusive.with(note);
    match (status, blames) {
        (401 | 407, _) => Finding::Unauthorized.into(),
        (429, _) => undecided(text!(
            "A rate limit or a budget stopped the request. Check again when it allows more.",
            "Ein Anfragelimit oder ein Budget hat die Anfrage gestoppt. Prüfe erneut, sobald es wieder mehr erlaubt."
        )),
        (502..=504, _) => Diagnosis {
            hop: Some(Hop::ToApi),
            ..Finding::Unreachable.with(text!(
                "The gateway answers, but gets no answer from behind it. Its admin can see why in its log.",
                "Das Gateway antwortet, bekommt aber selbst keine Antwort. Sein Admin sieht den Grund im Protokoll."
            ))
        },
        (_, Blames::FieldWithoutBeta) => Finding::BetaDropped.into(),
        (..500, Blames::Field) => Finding::FieldRejected.into(),
        _ if passes_without_field => Finding::FieldRejected.into(),
        (_, Blames::Beta) => undecided(text!(
            "A value of the `anthropic-beta` header is refused, by the gateway or by the platform behind it. The gateway's log shows which.",
            "Ein Wert des Headers `anthropic-beta` wird abgelehnt, vom Gateway oder von der Plattform dahinter. Das Protokoll des Gateways zeigt, von wem."
        )),
        (403, _) => Finding::Unauthorized.into(),
        (404 | 405, _) => undecided(text!(
            "The path or the model is unknown there. Check both; the base URL ends before `/v1/messages`.",
            "Der Pfad oder das Modell ist dort unbekannt. Prüfe beide; die Basis-URL endet vor `/v1/messages`."
        )),
        _ => undecided(text!(
            "The error says nothing about server checks. Resolve it, then check again.",
            "Der Fehler sagt nichts über Serverprüfungen. Behebe ihn und prüfe dann erneut."
        )),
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
    fn the_second_probe_cannot_take_a_verdict_back() {
        assert_eq!(diagnose(&Seen::Verdict, Some(&Seen::Endless), true).finding, Finding::Eligible);
    }
}
