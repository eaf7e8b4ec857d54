use super::*;

fn limit_of(limits: Value, gateway: Option<&str>, api: &str) -> Option<u32> {
    let world = World::new(&[]);
    world.configure(json!({ "dailyCheckLimits": limits }));
    let config = world.settings.config().unwrap();
    config.daily_check_limit(gateway.map(Into::into).as_ref(), Some(&api.into())).map(|limit| limit.checks)
}

#[test]
fn a_limit_applies_however_its_route_is_written() {
    let (anthropic, bedrock) = ("api.anthropic.com:443", "bedrock-runtime.eu-west-1.amazonaws.com:443");
    for (written, gateway, api, applies) in [
        ("llm.example", Some("llm.example:4000"), "llm.example:4000", true),
        (" LLM.example/ ", Some("llm.example:80"), "llm.example:80", true),
        ("https://llm.example/anthropic", Some("llm.example:8443"), "llm.example:8443", true),
        ("http://me:pw@llm.example:4000/v1", Some("llm.example:4000"), "llm.example:4000", true),
        ("[::1]", Some("[::1]:4000"), "[::1]:4000", true),
        ("bücher.example", Some("xn--bcher-kva.example:80"), "xn--bcher-kva.example:80", true),
        ("https://llm.example:443", Some("llm.example:4000"), "llm.example:4000", false),
        ("example", Some("llm.example:443"), "llm.example:443", false),
        ("Direct", None, bedrock, true),
        ("direct", Some("llm.example:443"), "llm.example:443", false),
        ("api.anthropic.com", None, anthropic, true),
        ("api.anthropic.com", None, bedrock, false),
        (bedrock, None, bedrock, true),
        ("api.anthropic.com", Some("proxy:3128"), anthropic, true),
    ] {
        assert_eq!(limit_of(json!({ written: 3 }), gateway, api).is_some(), applies, "{written} for {api}");
    }
}

#[test]
fn the_lowest_limit_that_applies_holds() {
    assert_eq!(limit_of(json!({"a": 3, "a:1": 9}), Some("a:1"), "a:1"), Some(3));
    assert_eq!(limit_of(json!({"a": 9, "a:1": 3}), Some("a:1"), "a:1"), Some(3));
}
