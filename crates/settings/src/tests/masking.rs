use super::*;

const KEY: &str = "Zq8/made+up/0123456789abcdefXY";

async fn resolved(profile: Value) -> Resolved {
    let world = World::new(&[("DB_PASSWORD", "postgres")]);
    world.configure(json!({"profiles": {"work": profile}}));
    let kept =
        Variable { name: "TENANT".into(), value: SettingValue::NewSecret { text: "of-the-keyring".into() } };
    world.settings.save_variables(Some("work"), &[kept], &[], Keep::ThisRun).await.unwrap();
    world.resolve(Some("work")).await
}

#[tokio::test]
async fn an_error_shows_no_secret_in_any_form_that_a_gateway_quotes() {
    let headers =
        json!({"x-bf-vk": "vk-of-no-known-shape", "Helicone-Auth": "Bearer short1", "x-team": "shop"});
    let resolved =
        resolved(json!({"baseUrl": "https://me:hunter2@llm.example", "apiKey": KEY, "headers": headers}))
            .await;
    for (quoted, shown) in [
        (KEY, "[hidden]"),
        ("Zq8/made+up/01234567...", "[hidden]..."),
        ("****0123456789abcdefXY", "****[hidden]"),
        ("Zq8%2Fmade%2Bup%2F0123456789abcdefXY", "[hidden]"),
        ("bWU6aHVudGVyMg==", "[hidden]"),
        ("x-bf-vk:vk-of-no-known-shape", "x-bf-vk:[hidden]"),
        ("short1", "[hidden]"),
        ("of-the-keyring", "[hidden]"),
        ("[sk-of-another-user]", "[[hidden]]"),
        ("team shop may not use größer-5", "team shop may not use größer-5"),
    ] {
        assert_eq!(resolved.hide_secrets(&format!("400 {quoted} ü")), format!("400 {shown} ü"));
    }
}

#[tokio::test]
async fn with_a_token_command_any_random_word_in_an_error_is_hidden() {
    let resolved = resolved(json!({"baseUrl": "https://llm.example", "apiKeyHelper": "vault read"})).await;
    assert_eq!(
        resolved.hide_secrets(
            "hvs.CAESIJ5x8k2made0up may not use claude-opus-5-20261001 at llm.example.com:4000"
        ),
        "[hidden] may not use claude-opus-5-20261001 at llm.example.com:4000"
    );
}

#[tokio::test]
async fn ordinary_output_loses_only_the_credentials() {
    let resolved = resolved(json!({"apiKey": KEY, "headers": {"x-team": "platform-engineering"}})).await;
    let ordinary = "postgres platform-engineering sk-learn-pipeline";
    assert_eq!(
        resolved.hide_credentials(&format!("{ordinary} {KEY} of-the-keyring")),
        format!("{ordinary} [hidden] [hidden]")
    );
}

#[tokio::test]
async fn with_a_token_command_whatever_an_error_calls_a_credential_is_hidden() {
    let resolved = resolved(json!({"baseUrl": "https://llm.example", "apiKeyHelper": "vault read"})).await;
    for token in ["opensesame", "my-test-token", "user:pa55", "/9x+Q==", "1234567890", "grüße_7"] {
        for error in [
            "Received API Key = %, Key Hash (Token) =%",
            "Incorrect API key provided: %. Find yours at https://llm.example/keys",
            r#"{"headers":{"x-api-key":"%","Authorization":"Bearer %"}}"#,
            r#"{\"accessToken\": \"%\"}"#,
            "bearer % was refused",
            "the token '%' has expired",
            "Helicone-Auth: %\nx-bf-vk=%",
        ] {
            assert_eq!(resolved.hide_secrets(&error.replace('%', token)), error.replace('%', "[hidden]"));
        }
    }
    assert_eq!(resolved.hide_secrets("key abc123 is blocked"), "key [hidden] is blocked");
    for reason in [
        "Invalid API key · Please run /login",
        "invalid x-api-key",
        "Invalid token: expired",
        "Invalid token: signature does not match",
        "Bearer token is missing",
        "key not allowed to access model claude-opus-5",
        "Unrecognized key: 'safeguards'",
        "max_tokens: 64000 > 32000",
        "Unexpected token '<'",
        "API key: [hidden]",
    ] {
        assert_eq!(resolved.hide_secrets(reason), reason);
    }
}
