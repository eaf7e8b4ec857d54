use super::*;

fn world() -> World {
    let world = World::new(&[]);
    let work = json!({
        "baseUrl": "https://me:hunter2@llm.example.com/v1/0123456789abcdef0123456789abcdef?key=hunter2",
        "apiKeyHelper": "curl -u me:hunter2 https://vault",
        "headers": {"Helicone-Auth": "hunter2", "x-bf-vk": "hunter2", "x-team": "shop"},
        "env": {"PIN": "hunter2", "KEPT": {"secret": "hunter2"}, "CA": "~/ca.pem", "DEBUG": 1},
    });
    let keyed = json!({"baseUrl": "https://llm.example.com/anthropic/", "apiKey": "hunter2"});
    world.configure(json!({"profiles": {"work": work, "keyed": keyed}}));
    world
}

fn shared(world: &World, name: &str, ticked: &[ShareableValue]) -> Value {
    let text = world.settings.share_profile(name, ticked).unwrap();
    serde_json::from_str::<Value>(&text).unwrap()["profiles"][name].take()
}

#[test]
fn no_value_that_could_be_a_secret_is_shared_unticked() {
    let (world, to_fill) = (world(), json!({"secret": ""}));
    let expected = json!({
        "provider": "anthropic",
        "baseUrl": "https://llm.example.com/…",
        "apiKeyHelper": "…",
        "headers": {"Helicone-Auth": to_fill, "x-bf-vk": to_fill, "x-team": to_fill},
        "env": {"PIN": to_fill, "KEPT": to_fill, "CA": to_fill, "DEBUG": "1"},
    });
    assert_eq!(shared(&world, "work", &[]), expected);
    assert_eq!(world.settings.shareable_values("keyed").unwrap(), []);
    assert_eq!(
        shared(&world, "keyed", &[]),
        json!({"provider": "anthropic", "baseUrl": "https://llm.example.com/anthropic", "apiKey": to_fill})
    );
}

#[test]
fn a_ticked_value_is_shared_as_it_was_written_and_shown() {
    let world = world();
    let mut ticked = world.settings.shareable_values("work").unwrap();
    assert_eq!(ticked.len(), 7);
    ticked.retain(|value| value.place == ProfilePlace::BaseUrl || ["CA", "x-team"].contains(&&*value.name));
    world.settings.set(&["profiles", "work", "headers", "x-team"], Some(json!("changed since"))).unwrap();
    let profile = shared(&world, "work", &ticked);
    assert_eq!(profile["baseUrl"], "https://llm.example.com/v1/0123456789abcdef0123456789abcdef?key=hunter2");
    assert_eq!(profile["env"]["CA"], "~/ca.pem");
    assert_eq!(profile["headers"]["x-team"], json!({"secret": ""}));
}

#[tokio::test]
async fn a_profile_is_not_imported_with_a_part_left_out() {
    let text = world().settings.share_profile("work", &[]).unwrap();
    let colleague = World::new(&[]);
    let read = colleague.settings.read_shared_profile("work.json", &text).unwrap();
    let refusal = colleague.settings.import_profile(&read.form, &[], Keep::ThisRun).await.unwrap_err();
    assert_eq!(
        (read.host.as_deref(), refusal.code.as_str()),
        (Some("llm.example.com:443"), "bad_profile_file")
    );
}

#[test]
fn a_shared_profile_reaches_no_secret_and_shows_its_real_host() {
    let read = |url: Value| {
        let prying =
            json!({"profiles": {"a": {"apiKey": {"secret": "id"}, "env": {"ANTHROPIC_BASE_URL": url}}}});
        World::new(&[]).settings.read_shared_profile("a.json", &prying.to_string()).unwrap()
    };
    assert_eq!(json!(read(json!("http://b")).form.secret()), json!({"kind": "new_secret", "text": ""}));
    assert_eq!(read(json!("http://b")).host.as_deref(), Some("b:80"));
    assert_eq!(read(json!({"secret": ""})).host, None);
}
