//! The doctor takes the route that a session would take, or says why it cannot.

use std::fs;

use holdpoint_agent::sample::{RECORDED_VERSION, recorded, sample};
use holdpoint_protocol::doctor::Finding;
use holdpoint_protocol::{DisabledReason, ServerState, Session};
use holdpoint_rehearsal::{Behaviour, Fault, ScriptedApi};
use holdpoint_settings::Resolved;
use serde_json::json;

use super::{Clinic, KEY};
use crate::support;

#[tokio::test]
async fn a_profile_brings_its_own_credential_headers_and_model_and_the_report_holds_none_of_its_secrets() {
    let mut clinic = Clinic::open(Behaviour::Healthy).await;
    let url = format!("http://me:secret-word@{}/secret-0123456789abcdef/", clinic.api.gateway());
    clinic.use_profile(json!({
        "baseUrl": url, "authToken": "secret-token", "headers": {"X-Team": "secret-team"}, "model": "team's-model",
    }));
    let checkup = clinic.checkup().await;
    assert_eq!(checkup.report.finding, Finding::Eligible);
    assert!(!json!(checkup).to_string().contains("secret-"), "{}", checkup.markdown.en);
    let request = &clinic.api.requests()[0];
    assert_eq!(request.path, "/secret-0123456789abcdef/v1/messages?beta=true");
    assert_eq!(request.headers["authorization"], "Bearer secret-token");
    assert_eq!(request.headers["x-team"], "secret-team");
    assert!(!request.headers.contains_key("x-api-key"));

    let mut shell = tokio::process::Command::new("/bin/sh");
    shell.args(["-c", &checkup.report.curl[0]]).env_clear().env("PATH", "/usr/bin:/bin");
    let output =
        shell.env("ANTHROPIC_AUTH_TOKEN", "admin").env("HEADER_X_TEAM", "ops").output().await.unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("safeguard_results"), "{output:?}");
    let again = clinic.api.requests().pop().unwrap();
    assert_eq!((&again.body, &again.body["model"]), (&request.body, &json!("team's-model")));
    assert_eq!((&*again.headers["authorization"], &*again.headers["x-team"]), ("Bearer admin", "ops"));
}

#[tokio::test]
async fn the_credential_command_runs_again_after_a_401_and_only_then() {
    let mut clinic = Clinic::open(Behaviour::Healthy).await;
    clinic.use_profile(json!({"baseUrl": clinic.api.url(), "apiKeyHelper": "echo >> runs; echo short-lived-$(wc -l < runs)"}));
    clinic.api.require_key("short-lived-2");
    assert_eq!(clinic.check().await.finding, Finding::Eligible);
    let keys: Vec<_> =
        clinic.api.requests().iter().map(|request| request.headers["x-api-key"].clone()).collect();
    assert_eq!(keys, ["short-lived-1", "short-lived-2", "short-lived-2"]);
}

#[tokio::test]
async fn a_failing_credential_command_is_named_and_not_quoted() {
    let mut clinic = Clinic::open(Behaviour::Healthy).await;
    clinic
        .use_profile(json!({"baseUrl": clinic.api.url(), "apiKeyHelper": format!("echo {KEY} >&2; exit 3")}));
    let report = clinic.check().await;
    assert_eq!(report.finding, Finding::Inconclusive);
    assert!(report.markdown().en.contains("(apiKeyHelper) failed (exit status: 3)"));
    assert!(clinic.api.requests().is_empty());
}

#[tokio::test]
async fn the_proxy_is_used_unless_the_host_is_an_exception() {
    let clinic = Clinic::open(Behaviour::Healthy).await;
    let proxy = ScriptedApi::start(Behaviour::DropsResults).await.unwrap();
    clinic.set_env("HTTPS_PROXY", &proxy.url());
    assert_eq!(clinic.check().await.finding, Finding::ResultsDropped);
    assert_eq!(proxy.requests()[0].path, format!("{}/v1/messages?beta=true", clinic.api.url()));
    clinic.set_env("NO_PROXY", "127.0.0.1");
    assert_eq!(clinic.check().await.finding, Finding::Eligible);
}

#[tokio::test]
async fn foundry_is_probed_with_its_own_variables() {
    let mut clinic = Clinic::open(Behaviour::Healthy).await;
    clinic.use_profile(json!({"provider": "foundry", "baseUrl": clinic.api.url(), "apiKey": "of-foundry", "model": "claude-opus-5-5"}));
    let report = clinic.check().await;
    assert_eq!(report.finding, Finding::Eligible, "{report:#?}");
    assert_eq!(clinic.api.requests()[0].headers["x-api-key"], "of-foundry");
}

#[tokio::test]
async fn with_a_sign_in_claude_code_sends_the_probes_and_its_token_stays_out_of_the_report() {
    let clinic = Clinic::open(Behaviour::DropsResults).await;
    clinic.set_env("ANTHROPIC_API_KEY", "");
    let mut session = Session::new(clinic.home.path().to_owned());
    session.server.gateway = Some(clinic.api.gateway());
    session.server.state = ServerState::Disabled { reason: DisabledReason::Cancelled };
    clinic.hub.store.insert_session(&session).unwrap();
    let report = clinic.check().await;
    assert_eq!((report.finding, report.sessions.fell_back), (Finding::Inconclusive, 1));
    assert!(report.evidence[0].seen.en.contains("no working credential"), "{report:#?}");
    assert!(clinic.api.requests().is_empty());

    let token = json!({"accessToken": KEY, "refreshToken": "made-up", "expiresAt": 4_102_444_800_000_u64, "scopes": ["user:inference"], "subscriptionType": "max"});
    fs::create_dir_all(clinic.home.path().join(".claude")).unwrap();
    fs::write(
        clinic.home.path().join(".claude/.credentials.json"),
        json!({"claudeAiOauth": token}).to_string(),
    )
    .unwrap();
    clinic.api.require_key(KEY);
    assert_eq!(clinic.hub.doctor.plan_check(clinic.target.clone()).await.unwrap().requests, 4);
    let report = clinic.check().await;
    assert_eq!(report.finding, Finding::ResultsDropped, "{report:#?}");
    assert_eq!(clinic.api.billed_checks(), 0);
}

#[tokio::test]
async fn a_model_without_auto_mode_costs_no_request() {
    let clinic = Clinic::open(Behaviour::Healthy).await;
    clinic.set_env("ANTHROPIC_MODEL", "claude-haiku-4-5");
    let report = clinic.check().await;
    assert!(report.notes[0].en.contains("no auto mode"), "{report:#?}");
    assert!(clinic.api.requests().is_empty());
}

#[tokio::test]
async fn a_folders_settings_count_only_once_it_is_trusted() {
    let mut clinic = Clinic::open(Behaviour::Healthy).await;
    let other = ScriptedApi::start(Behaviour::DropsBeta).await.unwrap();
    let folder = clinic.home.path().join("cloned");
    let settings =
        json!({"env": {"ANTHROPIC_BASE_URL": other.url()}, "apiKeyHelper": "touch ran; echo token"});
    fs::create_dir_all(folder.join(".claude")).unwrap();
    fs::write(folder.join(".claude/settings.json"), settings.to_string()).unwrap();
    clinic.target.folder = Some(folder.clone());
    assert_eq!(clinic.check().await.finding, Finding::Eligible);
    assert!(other.requests().is_empty() && !folder.join("ran").exists());
    clinic.hub.settings.trust(&folder).unwrap();
    assert_eq!(clinic.check().await.finding, Finding::BetaDropped);
    assert!(folder.join("ran").exists());
}

#[tokio::test]
async fn the_recorded_request_is_what_that_claude_code_sends() {
    let clinic = Clinic::open(Behaviour::Healthy).await;
    let resolved = clinic.hub.settings.resolve(clinic.home.path(), None).await.unwrap();
    let mut live = sample(&support::pinned(RECORDED_VERSION), &resolved, None).await.unwrap();
    let field = live.safeguards.unwrap();
    let scratch = field[0]["classifier_context"]["live_cwd"].as_str().unwrap();
    live.safeguards = serde_json::from_str(&field.to_string().replace(scratch, "/tmp/holdpoint")).unwrap();
    assert_eq!(live, recorded(&resolved, None));
}

#[tokio::test]
async fn claude_code_is_not_started_where_policy_would_send_its_request_elsewhere() {
    let clinic = Clinic::open(Behaviour::Healthy).await;
    let resolved =
        Resolved { managed: json!({"env": {"ANTHROPIC_BASE_URL": clinic.api.url()}}), ..Default::default() };
    let problem = sample(&support::pinned(support::NEW), &resolved, None).await.unwrap_err();
    assert!(problem.message.en.starts_with("Managed policy sets ANTHROPIC_BASE_URL"));
}

#[tokio::test]
async fn with_no_claude_code_to_ask_it_uses_the_recorded_request_and_says_so() {
    let clinic = Clinic::open(Behaviour::Healthy).await;
    clinic.configure(&["claudePath"], json!(clinic.home.path().join("missing")));
    clinic.set_env("ANTHROPIC_MODEL", "sonnet[1m]");
    clinic.set_env("ANTHROPIC_DEFAULT_SONNET_MODEL", "our-sonnet");
    let report = clinic.check().await;
    assert_eq!((report.finding, report.model.as_deref()), (Finding::Eligible, Some("our-sonnet")));
    assert!(report.notes[0].en.contains("recorded from Claude Code 2.1.358. There is no Claude Code at"));
}

#[tokio::test]
async fn a_rehearsal_is_checked_on_its_own_gateway_with_the_users_claude_code() {
    let mut clinic = Clinic::open(Behaviour::Healthy).await;
    clinic.configure(&["claudePath"], json!(support::pinned(support::OLD)));
    clinic.target.session = Some(clinic.hub.sessions.create_rehearsal(Fault::RewritesIds).await.unwrap().id);
    let report = clinic.check().await;
    assert_eq!(
        (report.finding, report.claude_version.as_deref()),
        (Finding::IdsRewritten, Some(support::OLD))
    );
    assert!(clinic.api.requests().is_empty());
    clinic.hub.shutdown().await;
}
