//! The routes on which Claude Code sends the probes.

use holdpoint_protocol::doctor::Finding;
use holdpoint_rehearsal::{Behaviour, Route};

use super::Clinic;

async fn on_route(route: Route, behaviour: Behaviour) -> Clinic {
    let clinic = Clinic::open(behaviour).await;
    for (name, value) in clinic.api.variables(route) {
        clinic.set_env(&name, &value);
    }
    clinic
}

/// Each test gives the route, what its gateway does, and the finding.
macro_rules! findings {
    ($($name:ident: $route:ident, $behaviour:expr => $finding:ident;)*) => {$(
        #[tokio::test]
        async fn $name() {
            use Behaviour::*;
            let clinic = on_route(Route::$route, $behaviour).await;
            let report = clinic.check().await;
            assert_eq!(report.finding, Finding::$finding, "{report:#?}");
            let requests = clinic.api.requests();
            let answered = requests.iter().filter(|request| request.usage.input_tokens > 0);
            assert!(answered.count() <= 4 && requests.iter().all(|request| request.route == Route::$route));
            assert_eq!(clinic.api.billed_checks(), 0);
            assert!(!clinic.home.path().join("probe.txt").exists());
        }
    )*};
}

findings! {
    healthy_on_bedrock: Bedrock, Healthy => Eligible;
    drops_beta_on_bedrock: Bedrock, DropsBeta => BetaDropped;
    cuts_stream_on_bedrock: Bedrock, CutsStream => StreamCut;
    drops_results_on_mantle: Mantle, DropsResults => ResultsDropped;
    rejects_field_on_mantle: Mantle, RejectsField => FieldRejected;
    drops_field_on_vertex: Vertex, DropsField => FieldDropped;
    cannot_stream_on_vertex: Vertex, NoStreaming => Eligible;
    rewrites_ids_on_foundry: Foundry, RewritesIds => IdsRewritten;
    refuses_on_foundry: Foundry, Unauthorized => Unauthorized;
    drops_connection_on_foundry: Foundry, DropsConnection => Unreachable;
}

#[tokio::test]
async fn a_model_without_auto_mode_costs_no_probe() {
    let clinic = on_route(Route::Vertex, Behaviour::Healthy).await;
    clinic.set_env("ANTHROPIC_MODEL", "claude-haiku-4-5@20251001");
    let report = clinic.check().await;
    assert!(report.notes[0].en.contains("no auto mode") && report.evidence.is_empty(), "{report:#?}");
}
