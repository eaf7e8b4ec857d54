//! Claude Code's answers, in the shapes that 2.1.303 and 2.1.358 give them, against what was resolved.

use super::*;
use crate::claude::Account;

const A: &str = "http://a.example.com";
const B: &str = "http://b.example.com";
const URL_ROW: &str = "Anthropic base URL";
const SIGNED_IN: &[(&str, &str)] =
    &[("API provider", "Cloud gateway"), ("Gateway URL", "https://gw.example.com")];

/// `sources`: weakest first, each with its `env`.
fn told(rows: &[(&str, &str)], sources: &[(&str, Value)]) -> Account {
    let rows = [("Version", "2.1.358")].iter().chain(rows);
    let rows: Vec<_> = rows.map(|(label, value)| json!({"label": label, "value": value})).collect();
    let env: serde_json::Map<_, _> =
        sources.iter().flat_map(|(_, env)| env.as_object().unwrap().clone()).collect();
    let sources: Vec<_> =
        sources.iter().map(|(name, env)| json!({"source": name, "settings": {"env": env}})).collect();
    let settings = json!({"effective": {"env": env}, "sources": sources});
    Account::read(&Value::Null, &json!({"sections": [{"rows": rows}]}), &settings)
}

async fn behind(url: &str) -> Resolved {
    World::new(&[("ANTHROPIC_BASE_URL", url)]).resolve(None).await
}

#[tokio::test]
async fn the_status_decides_the_route_and_not_the_files() {
    let resolved = behind(A).await;
    let gateway = |rows, sources| resolved.confirm(&told(rows, sources)).unwrap().gateway.clone();
    let edited = [("userSettings", json!({"ANTHROPIC_BASE_URL": B}))];
    let (a, b) = (host_and_port(A), host_and_port(B));
    assert_eq!(gateway(&[(URL_ROW, A)], &edited), a, "the process has not seen the edit yet");
    assert_eq!(gateway(&[(URL_ROW, B)], &edited), b);
    assert_eq!(gateway(&[(URL_ROW, B)], &[]), b, "the process keeps a variable that was removed");
    assert_eq!(gateway(&[], &[]), None, "Claude Code dropped the file");
    assert_eq!(gateway(&[("Proxy", "http://***@proxy:3128/")], &[]), Some("proxy:3128".into()));
    let on_aws = [("API provider", "Claude Platform on AWS"), ("Claude Platform on AWS base URL", B)];
    assert_eq!(gateway(&on_aws, &[]), b);
}

#[tokio::test]
async fn what_it_masks_or_does_not_tell_stays_as_it_was() {
    let shell =
        [("ANTHROPIC_BASE_URL", "http://me:word@a.example.com/x"), ("HTTPS_PROXY", "me:word@proxy:3128")];
    let resolved = World::new(&shell).resolve(None).await;
    let masked = told(&[(URL_ROW, "http://***@a.example.com/x"), ("Proxy", "http://***@proxy:3128/")], &[]);
    assert!(*resolved.confirm(&masked).unwrap() == resolved);
    assert!(*resolved.confirm(&Account::read(&Value::Null, &Value::Null, &Value::Null)).unwrap() == resolved);
}

#[tokio::test]
async fn served_policy_turns_checks_off_and_the_restart_for_continue_is_no_setting() {
    let resolved = behind(A).await;
    let off = |source| [(source, json!({SERVER_SWITCH: "0"}))];
    assert_eq!(resolved.confirm(&told(&[(URL_ROW, A)], &off("flagSettings"))).unwrap().off_switch, None);
    let confirmed = resolved.confirm(&told(SIGNED_IN, &off("policySettings"))).unwrap();
    assert_eq!((confirmed.gateway.as_deref(), confirmed.gateway_sign_in), (Some("gw.example.com:443"), true));
    assert_eq!(
        confirmed.off_switch.as_ref().unwrap().source.en,
        "your organisation's policy for gw.example.com:443"
    );
}

#[tokio::test]
async fn the_choice_to_stop_asking_does_not_follow_to_another_gateway() {
    let world = World::new(&[("ANTHROPIC_BASE_URL", A)]);
    world.settings.stop_asking("a.example.com:80").unwrap();
    let resolved = world.resolve(None).await;
    let is_off = |url| resolved.confirm(&told(&[(URL_ROW, url)], &[])).unwrap().off_switch.is_some();
    assert_eq!([A, B].map(is_off), [true, false]);
}

#[tokio::test]
async fn a_profile_is_overruled_by_whatever_moves_its_traffic_or_replaces_its_credential() {
    let world = World::new(&[]);
    world.configure(json!({"profiles": {"work": {"baseUrl": A, "apiKey": "of-work"}}}));
    let resolved = world.resolve(Some("work")).await;
    let key = json!({"ANTHROPIC_API_KEY": "another"});
    for (account, cause) in [
        (told(SIGNED_IN, &[]), "signed in to the gateway gw.example.com:443"),
        (
            told(&[(URL_ROW, B)], &[("policySettings", json!({"ANTHROPIC_BASE_URL": B}))]),
            "organisation's policy",
        ),
        (told(&[], &[]), "to api.anthropic.com:443"),
        (told(&[(URL_ROW, A)], &[("userSettings", key.clone())]), "now set ANTHROPIC_API_KEY"),
    ] {
        let problem = resolved.confirm(&account).unwrap_err();
        assert!(problem.code == "profile_overruled" && problem.message.en.contains(cause), "{problem}");
    }
    assert!(resolved.confirm(&told(&[(URL_ROW, A)], &[("policySettings", key)])).is_ok());
}

#[tokio::test]
async fn a_platforms_own_host_is_no_gateway() {
    for switch in ["ANTHROPIC_AWS", "ANTHROPIC_GOOGLE_CLOUD", "BEDROCK", "FOUNDRY", "MANTLE", "VERTEX"] {
        let world = World::new(&[(&format!("CLAUDE_CODE_USE_{switch}"), "1"), ("ANTHROPIC_BASE_URL", A)]);
        assert_eq!(world.resolve(None).await.gateway, None, "{switch}");
    }
}
