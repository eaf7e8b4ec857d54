use super::*;

fn secret(text: &str) -> SettingValue {
    SettingValue::NewSecret { text: text.to_owned() }
}

fn form() -> ProfileForm {
    ProfileForm {
        name: " work ".into(),
        base_url: "https://llm.example.com/".into(),
        credential: ProfileCredential::Token { value: secret("hunter2\n") },
        headers: vec![
            Variable::plain("x-team", "shop"),
            Variable { name: "x-key".into(), value: secret("hunter3") },
        ],
        ..ProfileForm::default()
    }
}

#[tokio::test]
async fn a_profiles_secrets_reach_the_process_and_no_file() {
    let world = World::new(&[("ANTHROPIC_API_KEY", "of the shell")]);
    world.settings.save_profile(None, &form(), Keep::ThisRun).await.unwrap();
    let resolved = world.resolve(Some("work")).await;
    assert_eq!(resolved.process_env.get("ANTHROPIC_AUTH_TOKEN"), Some("hunter2"));
    assert_eq!(resolved.process_env.get("ANTHROPIC_CUSTOM_HEADERS"), Some("x-key: hunter3\nx-team: shop"));
    assert_eq!(resolved.process_env.get("ANTHROPIC_API_KEY"), None);
    let view = json!(world.settings.view(jiff::Timestamp::now()).unwrap());
    assert_eq!(view["profiles"][0]["form"]["credential"]["value"]["place"], "this_run");
    assert!(!format!("{} {} {view}", world.text(), resolved.overlay).contains("hunter"));

    let next_run = Settings::open(world.settings.home().clone(), world.settings.shell());
    let view = json!(next_run.view(jiff::Timestamp::now()).unwrap());
    assert_eq!(view["profiles"][0]["form"]["credential"]["value"]["place"], "gone");
    assert_eq!(next_run.resolve(&world.shop(), Some("work")).await.unwrap_err().code, "secret_missing");
    assert!(next_run.resolve(&world.shop(), None).await.is_ok());
}

#[tokio::test]
async fn a_renamed_profile_keeps_its_comments_variables_and_folders() {
    let world = World::new(&[]);
    world.configure(
        r#"{ "folderProfiles": { "~/shop": "old" }, "profiles": { "taken": {}, "old": {
            // from the admin
            "apiKey": "k", "later": 1, "env": { "A": "1" } } } }"#,
    );
    let mut form = ProfileForm { name: "taken".into(), ..ProfileForm::default() };
    let problem = world.settings.save_profile(Some("old"), &form, Keep::ThisRun).await.unwrap_err();
    assert_eq!(problem.code, "profile_exists");
    form.name = "new \"one\"".into();
    world.settings.save_profile(Some("old"), &form, Keep::ThisRun).await.unwrap();
    let profile = &world.settings.config().unwrap().profiles[&form.name];
    assert_eq!((profile.env.len(), &profile.api_key), (1, &None));
    assert!(world.text().contains("// from the admin") && world.text().contains("\"later\": 1"));
    assert_eq!(world.settings.folder_profile(&world.shop()), Ok(Some(form.name.clone())));
    world.settings.delete_profile(&form.name).await.unwrap();
    assert!(!world.text().contains("new"));
}

#[tokio::test]
async fn saving_a_profile_keeps_what_was_changed_in_the_file_meanwhile() {
    let world = World::new(&[]);
    let configure = |profile: Value| world.configure(json!({ "profiles": { "a": profile } }));
    configure(
        json!({ "baseUrl": "https://old", "apiKey": "old", "headers": { "x-gone": "1", "x-mine": "1" } }),
    );
    let shown = world.settings.profile_form("a", &world.settings.config().unwrap().profiles["a"]);
    configure(
        json!({ "baseUrl": "https://new", "authToken": "new", "headers": { "x-new": "1", "x-mine": "1" } }),
    );

    // The dialog offers to move the key that it showed to the keyring.
    let credential = ProfileCredential::Key { value: secret("old") };
    let headers = vec![Variable::plain("x-gone", "1"), Variable::plain("x-mine", "2")];
    let form = ProfileForm { name: "b".into(), model: "opus".into(), credential, headers, ..shown.clone() };
    world.settings.save_profile_over(Some("a"), Some(&shown), &form, Keep::ThisRun).await.unwrap();
    let expected = json!({
        "provider": "anthropic", "baseUrl": "https://new", "authToken": "new", "model": "opus",
        "headers": { "x-new": "1", "x-mine": "2" },
    });
    assert_eq!(
        serde_json::from_str::<Value>(&world.text()).unwrap(),
        json!({ "profiles": { "b": expected } })
    );
}

#[tokio::test]
async fn bad_input_is_refused_and_nothing_is_written() {
    let world = World::new(&[]);
    let header = |name, value| ProfileForm {
        headers: vec![Variable::plain("X-A", "1"), Variable::plain(name, value)],
        ..form()
    };
    for (form, code) in [
        (ProfileForm { name: " ".into(), ..form() }, "profile_name"),
        (ProfileForm { base_url: "llm.example.com".into(), ..form() }, "profile_url"),
        (ProfileForm { base_url: "https://me:pw@llm.example.com".into(), ..form() }, "profile_url"),
        (
            ProfileForm { credential: ProfileCredential::Key { value: secret(" ") }, ..form() },
            "profile_credentials",
        ),
        (header("x b", "1"), "bad_header"),
        (header("x-b", "1\nx-c: 2"), "bad_header"),
        (header("x-b", "Michał"), "bad_header"),
        (
            ProfileForm { credential: ProfileCredential::Key { value: secret("sk-\u{200b}x") }, ..form() },
            "bad_header",
        ),
        (header("x-a", "2"), "bad_header"),
    ] {
        assert_eq!(world.settings.save_profile(None, &form, Keep::ThisRun).await.unwrap_err().code, code);
    }
    let long = "x".repeat(70_000);
    for (name, value) in
        [("", "1"), ("1A", "1"), ("A B", "1"), ("A", "\0"), ("A", &long), ("ANTHROPIC_BASE_URL", "llm")]
    {
        let set = [Variable::plain("GOOD", "1"), Variable::plain(name, value)];
        assert!(world.settings.save_variables(None, &set, &[], Keep::ThisRun).await.is_err(), "{name}");
    }
    assert!(!world.settings.config_path().exists());
}

#[tokio::test]
async fn asking_the_server_outweighs_a_weaker_layer_only_if_it_must() {
    for (shell, written) in
        [(&[][..], None), (&[(SERVER_SWITCH, "0")], Some("1")), (&[(BETAS_SWITCH, "1")], Some("1"))]
    {
        let world = World::new(shell);
        world.settings.choose_server_checks(false).await.unwrap();
        assert_eq!(world.resolve(None).await.off_switch.unwrap().source.en, "Holdpoint's env");
        world.settings.choose_server_checks(true).await.unwrap();
        assert_eq!(world.resolve(None).await.off_switch, None);
        assert_eq!(world.settings.config().unwrap().env.get(SERVER_SWITCH).and_then(Stored::plain), written);
    }
}

#[test]
fn secrets_are_told_from_settings() {
    for (name, value, expected) in [
        ("ANTHROPIC_AUTH_TOKEN", "x", true),
        ("AWS_BEARER_TOKEN_BEDROCK", "x", true),
        ("x-portkey-api-key", "x", true),
        ("ANYTHING", "sk-ant-x", true),
        ("DATABASE_URL", "postgres://me:pw@db/x", true),
        ("ANTHROPIC_CUSTOM_HEADERS", "x-team: a", false),
        ("CLAUDE_CODE_API_KEY_HELPER_TTL_MS", "1", false),
        ("CLAUDE_CODE_CLIENT_KEY", "/key.pem", false),
        ("CLAUDE_CODE_SKIP_VERTEX_AUTH", "1", false),
        ("ANTHROPIC_MODEL", "claude-opus-4-1@20250805", false),
        ("MAX_THINKING_TOKENS", "1", false),
    ] {
        assert_eq!(is_sensitive(name, value), expected, "{name}");
    }
}
