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
    assert_eq!(config.daily_check_limit(Some(&"llm.example.com:443".into()), None).unwrap().checks, 5);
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
    let left_blank = [r#"{"billedChecks": ""}"#, r#"{"billedChecks": null}"#];
    for text in cut_short.into_iter().chain(mistyped).chain(left_blank) {
        assert_eq!(forbids(text).unwrap_err().code, "managed_config_broken", "{text}");
    }
}

#[test]
fn a_named_file_that_is_missing_is_no_file_without_rules() {
    for path in ["~/none.json", "~/no/folder.json", "~/shop", "relative.json"] {
        let world = World::new(&[("HOLDPOINT_MANAGED_CONFIG", path)]);
        let problem = world.settings.config().unwrap_err();
        assert_eq!(problem.code, "managed_config_broken", "{path}");
        assert!(problem.message.en.contains(path.rsplit('/').next().unwrap()), "{problem}");
    }
}

#[test]
fn rules_hold_while_either_file_is_being_replaced() {
    let world = managed("{}", json!({"theme": "dark"}));
    assert!(!world.settings.config().unwrap().forbids_billing());
    world.configure("{");
    let path = world.write("managed.json", json!({"billedChecks": "never"}));
    assert!(world.settings.last_readable_config().forbids_billing());
    world.configure("{}");
    world.write("managed.json", "");
    assert!(world.settings.last_readable_config().forbids_billing());
    fs::remove_file(path).unwrap();
    assert!(world.settings.config().unwrap().forbids_billing());
}

#[tokio::test]
async fn a_model_is_locked_by_the_admins_variable_or_profile() {
    let env = |model| json!({"ANTHROPIC_MODEL": model});
    let work = json!({"work": {"model": "a"}});
    for (admin, profile, locked) in [
        (json!({"env": env("a")}), Some("own"), Some("a")),
        (json!({"env": env("")}), Some("own"), None),
        (json!({"env": env("b"), "profiles": work}), Some("work"), Some("b")),
        (json!({"profiles": work}), Some("work"), Some("a")),
        (json!({"profiles": work, "defaultProfile": "work"}), None, Some("a")),
        (json!({"profiles": {"work": {"env": env("a")}}}), Some("work"), Some("a")),
        (json!({"profiles": {"work": {}}}), Some("work"), None),
        (json!({"profiles": work}), Some("own"), None),
    ] {
        let world = managed(&admin, json!({"env": env("own"), "profiles": {"own": {"model": "own"}}}));
        assert_eq!(world.resolve(profile).await.locked_model.as_deref(), locked, "{admin}");
    }
}
