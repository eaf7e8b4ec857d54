use super::*;

const URL: &str = "ANTHROPIC_BASE_URL";

#[tokio::test]
async fn each_layer_beats_the_ones_before_it() {
    let world = World::new(&[("ANTHROPIC_MODEL", "shell"), ("CLAUDECODE", "1")]);
    world.configure(json!({ "trustedFolders": ["~/shop"], "profiles": { "work": {} } }));
    let env = |value| json!({ "env": { "ANTHROPIC_MODEL": value } });
    let model = async || world.resolve(Some("work")).await.model.unwrap();
    assert_eq!(model().await, "shell");
    for file in [
        ".claude.json",
        ".claude/settings.json",
        "shop/.claude/settings.json",
        "shop/.claude/settings.local.json",
    ] {
        world.write(file, env(file));
        world.settings.trust(&world.shop()).unwrap();
        assert_eq!(model().await, file);
    }
    world.settings.set(&["env", "ANTHROPIC_MODEL"], Some(json!("env"))).unwrap();
    assert_eq!(model().await, "env");
    world.settings.set(&["profiles", "work", "model"], Some(json!("profile"))).unwrap();
    assert_eq!(model().await, "profile");
    for file in
        ["policy/managed-settings.json", "policy/managed-settings.d/10.json", ".claude/remote-settings.json"]
    {
        world.write(file, env(file));
        assert_eq!(model().await, file);
    }
    assert_eq!(world.resolve(None).await.process_env.get("CLAUDECODE"), None);

    let view = json!(world.settings.effective_values(Some(&world.shop()), Some("work")).await.unwrap());
    let row =
        view["variables"].as_array().unwrap().iter().find(|row| row["name"] == "ANTHROPIC_MODEL").unwrap();
    let values: Vec<_> = row["layers"].as_array().unwrap().iter().map(|layer| &layer["value"]).collect();
    assert_eq!((values.len(), values[1], values[7]), (8, &json!("profile"), &json!("shell")));

    // Behind a gateway Claude Code does not ask the organisation.
    world.settings.set(&["profiles", "work", "baseUrl"], Some(json!("https://llm.example.com"))).unwrap();
    assert_eq!(model().await, "policy/managed-settings.d/10.json");
}

#[tokio::test]
async fn a_folder_counts_only_once_it_is_trusted() {
    let world = World::new(&[]);
    world.write(
        "shop/.claude/settings.json",
        json!({ "env": { URL: "https://other.example" }, "apiKeyHelper": "./key" }),
    );
    let before = world.resolve(None).await;
    assert_eq!((before.gateway, before.api_key_helper), (None, None));
    world.settings.trust(&world.shop()).unwrap();
    let after = world.resolve(None).await;
    assert_eq!(after.gateway.as_deref(), Some("other.example:443"));
    assert_eq!(after.api_key_helper.as_deref(), Some("./key"));
}

#[tokio::test]
async fn a_gateway_is_named_by_the_url_or_the_proxy_that_applies() {
    const PROXY: (&str, &str) = ("HTTPS_PROXY", "http://me:pw@Proxy.corp:3128");
    const BEDROCK: (&str, &str) = ("CLAUDE_CODE_USE_BEDROCK", "1");
    const BEDROCK_URL: &str = "ANTHROPIC_BEDROCK_BASE_URL";
    for (shell, gateway) in [
        (&[][..], None),
        (&[(URL, "https://API.anthropic.com/")], None),
        (&[(URL, "https://me:pw@LLM.example.com/x")], Some("llm.example.com:443")),
        (&[(URL, "http://[::1]")], Some("[::1]:80")),
        (&[(URL, "https://api.anthropic.com.example")], Some("api.anthropic.com.example:443")),
        (&[PROXY], Some("proxy.corp:3128")),
        (&[("ALL_PROXY", "proxy.corp:8080")], Some("proxy.corp:8080")),
        (&[("ALL_PROXY", "socks5://proxy.corp")], Some("proxy.corp:1080")),
        (&[PROXY, ("no_proxy", "x"), ("NO_PROXY", "y, .anthropic.com")], None),
        (&[PROXY, ("NO_PROXY", "*")], None),
        (&[PROXY, ("NO_PROXY", "thropic.com,api.anthropic.com:80")], Some("proxy.corp:3128")),
        (&[PROXY, (URL, "http://llm:4000")], Some("llm:4000")),
        (&[BEDROCK, (URL, "http://unused")], None),
        (&[BEDROCK, (BEDROCK_URL, "https://bedrock-runtime.eu-west-1.amazonaws.com")], None),
        (
            &[BEDROCK, (BEDROCK_URL, "https://a.execute-api.amazonaws.com")],
            Some("a.execute-api.amazonaws.com:443"),
        ),
        (&[("CLAUDE_CODE_USE_VERTEX", "1"), PROXY, ("NO_PROXY", "googleapis.com")], None),
        (&[("CLAUDE_CODE_USE_FOUNDRY", "1"), ("ANTHROPIC_FOUNDRY_BASE_URL", "https://f")], Some("f:443")),
    ] {
        assert_eq!(World::new(shell).resolve(None).await.gateway.as_deref(), gateway, "{shell:?}");
    }
    let inside = World::new(&[PROXY, (URL, "http://10.1.2.3"), ("NO_PROXY", "10.0.0.0/8")]);
    assert_eq!(inside.resolve(None).await.proxy, None);
}

#[tokio::test]
async fn stop_asking_covers_one_gateway_and_yields_to_policy() {
    let world = World::new(&[(URL, "https://a.example"), (SERVER_SWITCH, "1")]);
    world.configure(json!({ "profiles": { "b": { "baseUrl": "https://b.example" } } }));
    world.settings.stop_asking("a.example:443").unwrap();
    let resolved = world.resolve(None).await;
    assert_eq!(resolved.off_switch.unwrap().source.en, "your choice to stop asking a.example:443");
    assert_eq!(
        (resolved.process_env.get(SERVER_SWITCH), &resolved.overlay["env"][SERVER_SWITCH]),
        (Some("0"), &json!("0"))
    );
    assert_eq!(world.resolve(Some("b")).await.off_switch, None);

    let policy = world.write("policy/managed-settings.json", json!({ "env": { SERVER_SWITCH: 1 } }));
    let resolved = world.resolve(None).await;
    assert_eq!((resolved.off_switch, resolved.effective.get(SERVER_SWITCH)), (None, Some("1")));
    fs::remove_file(policy).unwrap();
    world.settings.ask_again("a.example:443").unwrap();
    assert_eq!(world.resolve(None).await.off_switch, None);
}

#[tokio::test]
async fn policy_cannot_carry_a_profiles_credential_elsewhere() {
    let world = World::new(&[]);
    world.configure(json!({ "profiles": { "work": { "baseUrl": "https://a.example", "apiKey": "k" } } }));
    for (env, refused) in [
        (json!({ URL: "https://b.example" }), true),
        (json!({ "CLAUDE_CODE_USE_VERTEX": "1" }), true),
        (
            json!({ URL: "https://a.example/v2", "CLAUDE_CODE_USE_VERTEX": "0", "HTTPS_PROXY": "http://p" }),
            false,
        ),
    ] {
        world.write("policy/managed-settings.json", json!({ "env": env }));
        let problem = world.settings.resolve(&world.shop(), Some("work")).await.err();
        assert_eq!(
            problem.map(|problem| problem.code).as_deref(),
            refused.then_some("profile_overruled"),
            "{env}"
        );
    }
}

#[tokio::test]
async fn what_cannot_work_is_named_before_a_start() {
    let world = World::new(&[(URL, "llm.example.com:4000")]);
    world.configure(json!({ "profiles": {
        "two": { "apiKey": "k", "authToken": "t" },
        "lines": { "headers": { "x-a": "1\nx-b: 2" } },
    }}));
    for (profile, words) in [
        (None, "ANTHROPIC_BASE_URL in the shell is not a web address"),
        (Some("wrok"), "choose one of: lines, two"),
        (Some("two"), "Keep one"),
        (Some("lines"), "“x-a” cannot be sent"),
    ] {
        let problem = world.settings.resolve(&world.shop(), profile).await.unwrap_err();
        assert!(problem.message.en.contains(words), "{problem}");
    }
}

#[tokio::test]
async fn no_secret_is_shown_or_printed() {
    let world = World::new(&[
        ("ANTHROPIC_API_KEY", "hunter2"),
        ("HTTPS_PROXY", "me:hunter2@proxy:1"),
        (URL, "https://me:hunter2@llm.example.com"),
        ("ANTHROPIC_CUSTOM_HEADERS", "x-team: a\nx-api-key: hunter2"),
        ("CLAUDE_CODE_MAX_OUTPUT_TOKENS", "4096"),
        ("EDITOR", "vi"),
    ]);
    world.configure(json!({ "env": { "GH_TOKEN": "hunter2" } }));
    let view = json!(world.settings.effective_values(None, None).await.unwrap());
    assert_eq!(view["variables"].as_array().unwrap().len(), 6);
    let all = format!(
        "{view} {:?} {:?} {:?}",
        world.resolve(None).await,
        world.settings.config(),
        world.settings.shell()
    );
    assert!(!all.contains("hunter2") && all.contains("4096"), "{all}");
}
