//! Claude Code's warnings, errors and retractions reach the user.

use std::time::Duration;

use holdpoint_protocol::*;
use holdpoint_rehearsal::{Behaviour, Reply};
use serde_json::json;

use crate::support::NEW;
use crate::support::world::{Chat, World, checked};

crate::with_pinned_versions!(
    a_settings_file_that_did_not_load_is_named_once,
    a_failing_credential_command_is_quoted_without_secrets,
    a_fallback_and_a_refusal_are_shown,
    compacting_repeats_no_output,
    a_reply_that_the_user_stops_stays_and_says_nothing_about_checks,
    a_hook_that_blocks_a_call_is_named,
);

fn replies(chat: &Chat) -> Vec<String> {
    let text = |body| if let Body::Assistant { text } = body { Some(text) } else { None };
    chat.bodies(None).into_iter().filter_map(text).collect()
}

async fn a_settings_file_that_did_not_load_is_named_once(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    world.write(".claude/settings.json", r#"{"permissions": {"deny": ["Bash"]}"#);
    let chat = world.start(vec![checked("a")]).await;
    chat.answer(&chat.ask().await, Answer::Continue).await;
    chat.idle().await;
    let notes = chat.notes();
    assert_eq!(notes.matches("settings.json: Invalid or malformed JSON").count(), 1, "{notes}");
}

async fn a_failing_credential_command_is_quoted_without_secrets(version: &str) {
    let shell = [("ANTHROPIC_API_KEY", ""), ("VAULT_TOKEN", "hvs.made-up"), ("CLAUDE_CODE_MAX_RETRIES", "1")];
    let world = World::with(version, Behaviour::Unauthorized, json!({}), &shell).await;
    let helper = "echo the vault is sealed to $VAULT_TOKEN and Bearer 0123456789abcdef >&2; exit 3";
    world.write_user_settings(json!({"apiKeyHelper": helper}));
    let chat = world.start(vec![]).await;
    chat.idle().await;
    assert_eq!(
        chat.notes().matches("the vault is sealed to [hidden] and Bearer [hidden]").count(),
        1,
        "{}",
        chat.describe()
    );
    assert!(!chat.describe().contains("hvs.made-up"));
}

async fn a_fallback_and_a_refusal_are_shown(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    world.wrap_claude(r#"exec "$CLAUDE" "$@" --fallback-model sonnet"#);
    let chat = world.start(vec![Reply::text("Hello.").failing(404, 2)]).await;
    chat.idle().await;
    assert!(chat.notes().starts_with("Switched to Sonnet"), "{}", chat.describe());
    assert!(chat.stored().model.unwrap().contains("sonnet"));

    world.say(&chat, vec![Reply::text("No.").behaviour(Behaviour::Refuses); 4]).await;
    chat.idle().await;
    assert_eq!(chat.problems(), ["model_refused"], "{}", chat.describe());
}

async fn compacting_repeats_no_output(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let chat = world.start(vec![Reply::bash("ls"), Reply::text("Listed.")]).await;
    for command in ["/cost", "/context", "/compact"] {
        chat.idle().await;
        chat.send(command).await;
    }
    chat.idle().await;
    assert_eq!((replies(&chat).len(), chat.notes()), (3, String::new()), "{}", chat.describe());
    assert!(matches!(chat.bodies(None).last(), Some(Body::Compacted { .. })));
}

async fn a_hook_that_blocks_a_call_is_named(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let hook = json!({"hooks": [{"type": "command", "command": "echo not today >&2; exit 2"}]});
    world.write(".claude/settings.json", json!({"hooks": {"PreToolUse": [hook]}}));
    world.hub.settings.trust(&world.folder).unwrap();
    let chat = world.start(vec![checked("a")]).await;
    chat.idle().await;
    assert_eq!((chat.outcomes(), world.runs("a")), (vec![(ToolState::Denied, Some(Decider::Hook))], 0));
    assert!(chat.cards()[0].reason.as_ref().unwrap().contains("[echo not today >&2; exit 2]: not today"));
}

/// The scripted API cannot make Claude Code take a reply back, so a wrapper adds the message.
#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_reply_that_was_taken_back_is_gone() {
    let world = World::new(NEW, Behaviour::Healthy).await;
    let notice = r#"{"type":"system","subtype":"model_refusal_fallback","content":"Switched.","retracted_message_uuids":["\1"]}"#;
    let add = format!(r#"/^{{"type":"assistant".*Taken back/ s/.*"uuid":"\([^"]*\)".*/&\n{notice}/"#);
    world.wrap_claude(&format!(r#"exec "$CLAUDE" "$@" > >(sed -u '{add}')"#));
    let chat = world.start(vec![Reply::bash("ls").saying("Taken back."), Reply::text("Kept.")]).await;
    chat.idle().await;
    assert_eq!(replies(&chat), ["Kept."]);
    assert_eq!(chat.notes(), "Claude Code took this reply back.\nSwitched.\n");
}

async fn a_reply_that_the_user_stops_stays_and_says_nothing_about_checks(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let chat =
        world.start(vec![Reply::text("word ".repeat(9000)).slow(9000, Duration::from_millis(20))]).await;
    chat.until(|chat| replies(chat).pop()).await;
    chat.tell(Intent::Stop).await;
    chat.idle().await;
    assert_eq!((replies(&chat).len(), chat.state()), (1, ServerState::NotChecked), "{}", chat.describe());
}
