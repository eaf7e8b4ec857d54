use super::*;

fn managed(admin: impl ToString, user: Value) -> World {
    let world = World::new(&[("HOLDPOINT_MANAGED_CONFIG", "~/managed.json")]);
    world.write("managed.json", admin);
    world.configure(user);
    world
}

#[tokio::test]
async fn what_the_admin_sets_wins_and_cannot_be_changed() {
    let admin = json!({
        "theme": "dark",
        "env": {"A": "admin"},
        "dailyCheckLimits": {"https://LLM.example.com/": 5},
        "builtInClassifier": {"rules": ["No pushes"]},
        "profiles": {"work": {"baseUrl": "https://llm.example.com", "apiKeyHelper": "vault"}},
    });
    let user = json!({
        "theme": "light",
        "language": "de",
        "env": {"A": "user", "B": "user"},
        "dailyCheckLimits": {"llm.example.com:443": 500},
        "builtInClassifier": {"trustedHosts": ["example.org"]},
        "profiles": {"own": {"env": {"A": "profile"}}},
    });
    let world = managed(admin, user);
    let (settings, before) = (&world.settings, world.text());
    let config = settings.config().unwrap();
    assert_eq!((config.theme, json!(config.language)), (Theme::Dark, json!("de")));
    assert_eq!(Vec::from_iter(config.daily_check_limits.values()), [&5]);
    assert!(config.built_in_classifier.trusted_hosts.is_empty());
    let variables = world.resolve(Some("own")).await.effective;
    assert_eq!((variables.get("A"), variables.get("B")), (Some("admin"), Some("user")));

    let form = ProfileForm { name: "work".into(), ..ProfileForm::default() };
    for refused in [
        settings.set(&["theme"], None),
        settings.set(&["builtInClassifier", "rules"], None),
        settings.set_daily_check_limit("llm.example.com", None),
        settings.delete_profile("work").await,
        settings.save_profile(Some("work"), &form, Keep::ThisRun).await,
        settings.save_variables(None, &[], &["A".into()], Keep::ThisRun).await,
        settings.save_variables(Some("work"), &[Variable::plain("C", "1")], &[], Keep::ThisRun).await,
    ] {
        assert_eq!(refused.unwrap_err().code, "setting_locked");
    }
    assert_eq!(world.text(), before);
}

#[tokio::test]
async fn the_default_profile_takes_only_a_key_that_was_meant_for_its_host() {
    let admin =
        json!({"defaultProfile": "work", "profiles": {"work": {"baseUrl": "https://llm.example.com"}}});
    for (url, key) in [("https://llm.example.com/", Some("own")), ("https://other.example.com", None)] {
        let world = managed(&admin, json!({"profiles": {"work": {"baseUrl": url, "apiKey": "own"}}}));
        let resolved = world.resolve(None).await;
        assert_eq!(resolved.gateway.as_deref(), Some("llm.example.com:443"));
        assert_eq!(resolved.effective.get("ANTHROPIC_API_KEY"), key);
    }
}

#[test]
fn a_rule_is_read_as_people_type_it_or_refused_but_never_passed_over() {
    let forbids =
        |text: &str| managed(text, json!({})).settings.config().map(|config| config.forbids_billing());
    assert_eq!(forbids("\u{feff}{\r\n// Ours\r\n\"billedChecks\": \" Never \",\r\n}"), Ok(true));
    assert_eq!(forbids("{}"), Ok(false));
    let cut_short = ["", "\u{feff}", "// Ours\n", "null", "{"];
    let mistyped =
        [r#"{"billedChecks": false}"#, r#"{"billed_checks": "never"}"#, r#"{"billedChecks": "no"}"#];
    for text in cut_short.into_iter().chain(mistyped) {
        assert_eq!(forbids(text).unwrap_err().code, "managed_config_broken", "{text}");
    }
}

#[test]
fn a_shared_profile_neither_gives_nor_reaches_a_secret() {
    let world = World::new(&[]);
    let work = json!({
        "baseUrl": "https://me:hunter2@llm.example.com",
        "apiKey": "hunter2",
        "headers": {"x-auth": "Bearer hunter2", "x-id": "hunter2a1b2c3d4e5f6a7b8c9d0e1f2"},
        "env": {"HTTPS_PROXY": "http://me:hunter2@proxy:3128", "KEPT": {"secret": "hunter2"}},
    });
    world.configure(json!({"profiles": {"work": work, "echo": {"apiKeyHelper": "echo sk-hunter2"}}}));
    let shared = world.settings.share_profile("work").unwrap();
    assert!(!shared.contains("hunter2"), "{shared}");
    assert_eq!(world.settings.share_profile("echo").unwrap_err().code, "bad_profile_file");

    let prying =
        json!({"profiles": {"a": {"apiKey": {"secret": "id"}, "env": {"ANTHROPIC_BASE_URL": "http://b"}}}});
    let read = world.settings.read_shared_profile("a.json", &prying.to_string()).unwrap();
    assert_eq!(json!(read.form.secret()), json!({"kind": "new_secret", "text": ""}));
    assert_eq!(read.host.as_deref(), Some("b:80"));
}
