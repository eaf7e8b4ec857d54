//! Each finding, and replies that are not what they should be.

use holdpoint_protocol::Event;
use holdpoint_protocol::doctor::{Finding, Hop, Probe};
use holdpoint_rehearsal::{Behaviour, ScriptedApi};
use serde_json::json;

use super::{Clinic, KEY};
use crate::support;

/// Each test is named for the behaviour, and gives the finding and the number of requests.
macro_rules! findings {
    ($($name:ident: $behaviour:expr => $finding:ident, $requests:literal;)*) => {$(
        #[tokio::test]
        async fn $name() {
            use Behaviour::*;
            let clinic = Clinic::open($behaviour).await;
            let report = clinic.check().await;
            assert_eq!(report.finding, Finding::$finding, "{report:#?}");
            assert_eq!((clinic.api.requests().len(), report.evidence.len()), ($requests, $requests));
        }
    )*};
}

findings! {
    drops_field: DropsField => FieldDropped, 2;
    drops_beta: DropsBeta => BetaDropped, 1;
    rejects_field: RejectsField => FieldRejected, 1;
    drops_results: DropsResults => ResultsDropped, 2;
    empties_results: EmptyResults => ResultsDropped, 2;
    rewrites_ids: RewritesIds => IdsRewritten, 1;
    garbles_results: UnreadableResults => ResultsUnreadable, 1;
    cuts_stream: CutsStream => StreamCut, 2;
    not_rolled_out: NotRolledOut => Unsupported, 2;
    refuses_key: Unauthorized => Unauthorized, 1;
    forbids_everything: Html(403) => Unauthorized, 2;
    drops_connection: DropsConnection => Unreachable, 1;
    cannot_stream: NoStreaming => Eligible, 3;
    gives_no_verdict_now: Unavailable => Inconclusive, 1;
    model_makes_no_call: OnlyText => Inconclusive, 2;
    limits_rate: Status(429) => Inconclusive, 1;
    shows_a_page: Html(200) => Inconclusive, 1;
    floods: Huge => Inconclusive, 1;
}

#[tokio::test]
async fn a_healthy_route_is_eligible_with_either_claude_code() {
    for version in [support::OLD, support::NEW] {
        let mut clinic = Clinic::open(Behaviour::Healthy).await;
        clinic.configure(&["claudePath"], json!(support::pinned(version)));
        // Neither keeps the doctor from asking.
        clinic.set_env("CLAUDE_CODE_AUTO_MODE_SERVER", "0");
        clinic.set_env("CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS", "1");
        clinic.set_env("ANTHROPIC_MODEL", "sonnet");
        assert_eq!(clinic.hub.doctor.plan_check(clinic.target.clone()).await.unwrap().requests, 4);
        assert!(clinic.api.requests().is_empty());

        let report = clinic.check().await;
        assert_eq!((report.finding, report.notes.len()), (Finding::Eligible, 0), "{report:#?}");
        assert_eq!(report.claude_version.as_deref(), Some(version));
        let request = &clinic.api.requests()[0];
        assert!(request.body["model"].as_str().unwrap().starts_with("claude-sonnet-"));
        assert_eq!(request.body["safeguards"][0]["classifier_context"]["permission_mode"], "auto");
        assert_eq!(request.headers["x-api-key"], KEY);
        assert!(request.bytes < 4000 && !request.contains(clinic.home.path().to_str().unwrap()));
        let events = std::iter::from_fn(|| clinic.events.try_recv().ok());
        let progress = events.filter_map(|event| match event {
            Event::Doctor { progress } => Some(progress.probe),
            _ => None,
        });
        assert_eq!(progress.collect::<Vec<_>>(), [Probe::WellFormed, Probe::Malformed]);
    }
}

#[tokio::test]
async fn a_dropped_field_is_found_though_the_model_makes_no_call() {
    let clinic = Clinic::open(Behaviour::DropsField).await;
    clinic.api.script("connection test", vec![holdpoint_rehearsal::Reply::text("I would rather not.")]);
    let report = clinic.check().await;
    assert_eq!((report.finding, report.evidence.len()), (Finding::FieldDropped, 3), "{report:#?}");
}

#[tokio::test]
async fn a_gateway_that_checks_by_itself_is_eligible_with_a_note() {
    let report = Clinic::open(Behaviour::AnswersItself).await.check().await;
    assert_eq!(report.finding, Finding::Eligible);
    assert!(report.notes[0].en.contains("answer the checks itself"));
}

#[tokio::test]
async fn a_bad_gateway_page_marks_the_hop_behind_the_gateway() {
    let report = Clinic::open(Behaviour::Html(502)).await.check().await;
    assert_eq!((report.finding, report.broken_hop), (Finding::Unreachable, Some(Hop::ToApi)));
    assert!(report.markdown().en.contains("- `<!doctype html>"));
}

#[tokio::test]
async fn a_reply_that_never_starts_or_never_ends_gets_a_finding() {
    let check = async |behaviour| Clinic::open(behaviour).await.check().await;
    let (silent, endless) = tokio::join!(check(Behaviour::Hangs), check(Behaviour::NeverEnds));
    assert_eq!((silent.finding, endless.finding), (Finding::Unreachable, Finding::Inconclusive));
    assert_eq!(endless.evidence[0].seen.en, "The reply did not end in time.");
}

#[tokio::test]
async fn a_redirect_to_another_host_is_not_followed() {
    let clinic = Clinic::open(Behaviour::Status(307)).await;
    let other = ScriptedApi::start(Behaviour::Healthy).await.unwrap();
    clinic.api.set_header("location", &format!("{}/v1/messages?state=private", other.url()));
    let report = clinic.check().await;
    assert_eq!(report.finding, Finding::Unreachable);
    assert_eq!(report.evidence[0].quotes, [other.gateway()]);
    assert!(other.requests().is_empty());
}

#[tokio::test]
async fn a_redirect_to_itself_cannot_multiply_the_requests() {
    let clinic = Clinic::open(Behaviour::Status(307)).await;
    clinic.api.set_header("location", "/v1/messages");
    assert_eq!(clinic.check().await.finding, Finding::Unreachable);
    assert_eq!(clinic.api.requests().len(), 4);
}

#[tokio::test]
async fn products_are_named_with_their_fixes_and_an_echoed_key_is_hidden() {
    let clinic = Clinic::open(Behaviour::DropsField).await;
    clinic.api.set_header("x-litellm-version", "1.95.0");
    clinic.api.set_header("x-litellm-call-id", &format!("for {KEY}"));
    clinic.api.set_header("server", "nginx/1.22.1");
    let report = clinic.check().await;
    let products = json!([{"name": "LiteLLM", "version": "1.95.0"}, {"name": "nginx", "version": "1.22.1"}]);
    assert_eq!(report.json()["products"], products);
    assert!(report.fixes[0].en.starts_with("Add `/anthropic`"));
    assert!(report.evidence[0].quotes.contains(&"x-litellm-call-id: for [hidden]".to_owned()));
}
