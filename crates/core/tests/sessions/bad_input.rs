//! Each failure gives a message, ends the turn and loses no prompt.

use holdpoint_protocol::*;
use holdpoint_rehearsal::{Behaviour, Reply};
use serde_json::json;

use crate::support::NEW;
use crate::support::world::{Chat, World, checked};

crate::with_pinned_versions!(
    signed_out,
    unauthorized,
    unreachable,
    a_crash_ends_the_commands_and_the_next_message_resumes,
    a_transcript_cut_before_its_first_message_does_not_end_the_session,
    a_tool_that_ran_without_the_gate_stops_the_turn,
    a_crash_during_the_handover_runs_nothing_later,
);

async fn fails_with(world: &World, code: &str) -> Chat {
    let chat = world.start(vec![checked("a"), checked("b")]).await;
    chat.idle().await;
    assert_eq!(chat.problems().last().map(String::as_str), Some(code), "{}", chat.describe());
    let sent = chat.bodies(None).iter().filter(|body| matches!(body, Body::User(_))).count();
    assert_eq!(sent + world.hub.store.queue(&chat.id).unwrap().len(), 1, "the prompt is lost");
    chat
}

/// Passes Claude Code's output through this `sed` script.
fn edit_output(world: &World, script: &str) {
    world.wrap_claude(&format!(r#"exec "$CLAUDE" "$@" > >(sed -u '{script}')"#));
}

async fn signed_out(version: &str) {
    fails_with(
        &World::with(version, Behaviour::Healthy, json!({}), &[("ANTHROPIC_API_KEY", "")]).await,
        "signed_out",
    )
    .await;
}

async fn unauthorized(version: &str) {
    let world =
        World::with(version, Behaviour::Unauthorized, json!({}), &[("CLAUDE_CODE_MAX_RETRIES", "0")]).await;
    fails_with(&world, "unauthorized").await;
}

async fn unreachable(version: &str) {
    let world =
        World::with(version, Behaviour::DropsConnection, json!({}), &[("CLAUDE_CODE_MAX_RETRIES", "0")])
            .await;
    fails_with(&world, "api_unreachable").await;
}

#[cfg(target_os = "linux")]
async fn a_crash_ends_the_commands_and_the_next_message_resumes(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    world.wrap_claude(r#"export AGENT=$$; exec "$CLAUDE" "$@""#);
    let chat =
        world.start(vec![Reply::bash("sh -c 'echo $$ > command; kill -9 $AGENT; exec sleep 600'")]).await;
    chat.idle().await;
    assert_eq!(
        (chat.problems(), chat.cards()[0].state),
        (vec!["claude_crashed".to_owned()], ToolState::Interrupted)
    );
    let command = std::fs::read_to_string(world.folder.join("command")).unwrap();
    assert_eq!(std::fs::read(format!("/proc/{}/cmdline", command.trim())).unwrap_or_default(), b"");

    world.say(&chat, vec![checked("a")]).await;
    chat.idle().await;
    assert_eq!((world.runs("a"), chat.problems().len()), (1, 1), "{}", chat.describe());
}

async fn a_transcript_cut_before_its_first_message_does_not_end_the_session(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let chat = world.start(vec![Reply::text("Hello.")]).await;
    chat.idle().await;
    let fork = world.chat(&world.hub.forks.fork(&chat.id).await.unwrap().id);
    let project = std::fs::read_dir(world.home.join(".claude/projects")).unwrap().next().unwrap().unwrap();

    // Nothing at all, and up to the middle of the first message.
    for (name, end) in [("a", "{"), ("b", r#""type":"user""#)] {
        world.hub.running.release_process(&chat.id).await.unwrap();
        let path = project.path().join(chat.stored().conversation.unwrap() + ".jsonl");
        let whole = std::fs::read_to_string(&path).unwrap();
        std::fs::write(&path, &whole[..whole.find(end).unwrap()]).unwrap();
        world.say(&chat, vec![checked(name)]).await;
        chat.idle().await;
        assert_eq!((world.runs(name), chat.problems()), (1, Vec::new()), "{}", chat.describe());
    }
    world.say(&fork, vec![checked("c")]).await;
    fork.idle().await;
    assert_eq!((world.runs("c"), fork.problems()), (1, Vec::new()), "{}", fork.describe());
    for chat in [chat, fork] {
        assert!(chat.notes().contains("no longer has this session's transcript"));
    }
    world.hub.transcripts.import_all().await.unwrap();
    assert_eq!(world.hub.list.snapshot().unwrap().sessions.len(), 2);
}

async fn a_tool_that_ran_without_the_gate_stops_the_turn(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    world.wrap_claude(r#"exec "$CLAUDE" "$@" < <(sed -u 's/"PreToolUse"/"PreCompact"/')"#);
    let chat = world.start(vec![checked("a"), checked("b").pause("never")]).await;
    chat.idle().await;
    assert_eq!((chat.problems(), chat.live().has_process), (vec!["gate_bypassed".to_owned()], false));
    assert_eq!((world.runs("a"), world.runs("b")), (1, 0));
}

async fn a_crash_during_the_handover_runs_nothing_later(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    world.wrap_claude(
        r#"[ "$CLAUDE_CODE_AUTO_MODE_SERVER" = 0 ] && mkdir "$HOME/once" && exit 3; exec "$CLAUDE" "$@""#,
    );
    let chat = world.start(vec![checked("a"), checked("a")]).await;
    chat.answer(&chat.notice().await.0, Answer::Continue).await;
    chat.idle().await;
    assert_eq!(
        (chat.problems(), chat.cards()[0].state),
        (vec!["claude_crashed".to_owned()], ToolState::Cancelled)
    );

    world.say(&chat, vec![checked("b")]).await;
    chat.idle().await;
    assert_eq!(
        (world.runs("a"), world.runs("b"), world.api.billed_checks(), chat.problems().len()),
        (0, 1, 1, 1),
        "{}",
        chat.describe()
    );
}

#[tokio::test]
async fn a_missing_or_old_claude_code_keeps_the_prompt_for_when_it_is_there() {
    let world = World::new(NEW, Behaviour::Healthy).await;
    let set = |path| world.hub.settings.set(&["claudePath"], Some(path)).unwrap();
    let real = world.config()["claudePath"].take();
    set(json!(world.home.join("nowhere")));
    fails_with(&world, "claude_missing").await;

    set(json!("/bin/true"));
    world.wrap_claude("");
    std::fs::write(world.home.join("wrapper"), "#!/bin/sh\necho '2.0.1 (Claude Code)'\n").unwrap();
    let chat = fails_with(&world, "claude_too_old").await;
    set(real);
    chat.tell(Intent::SendQueue).await;
    chat.idle().await;
    assert_eq!(world.runs("b"), 1);
}

#[tokio::test]
async fn a_deleted_folder_and_an_unreadable_config_are_named() {
    let world = World::new(NEW, Behaviour::Healthy).await;
    let chat = world.start(vec![Reply::text("Hello.")]).await;
    chat.idle().await;
    std::fs::remove_dir_all(&world.folder).unwrap();
    chat.send("Still there?").await;
    chat.idle().await;
    assert_eq!(chat.problems(), ["folder_missing"]);

    std::fs::create_dir(&world.folder).unwrap();
    std::fs::write(world.hub.settings.config_path(), "{\"env\": ").unwrap();
    chat.tell(Intent::SendQueue).await;
    chat.idle().await;
    assert!(chat.problems()[1].starts_with("config_"), "{}", chat.describe());
    assert_eq!(world.hub.store.queue(&chat.id).unwrap()[0].text, "Still there?");
}

#[tokio::test]
async fn strange_lines_are_noted_once_and_the_turn_goes_on() {
    let world = World::new(NEW, Behaviour::Healthy).await;
    let unknown_request = r#"{"type":"control_request","request_id":"x","request":{"subtype":"dance"}}"#;
    edit_output(
        &world,
        &format!(r#"/"type":"assistant"/s/^/not json\n{{"type":"novel"}}\n{unknown_request}\n/"#),
    );
    let chat = world.start(vec![checked("a"), checked("a")]).await;
    chat.idle().await;
    assert_eq!(
        ["malformed line", "“novel”", "“dance”"].map(|words| chat.notes().matches(words).count()),
        [1, 0, 1]
    );
    assert_eq!((world.runs("a"), chat.problems()), (2, vec![]));
}

#[tokio::test]
async fn a_broken_request_or_result_stops_the_turn() {
    for (mark, runs) in [("hook_callback", 0), (r#""type":"result""#, 1)] {
        let world = World::new(NEW, Behaviour::Healthy).await;
        edit_output(&world, &format!("/{mark}/s/.$//"));
        fails_with(&world, "protocol_garbled").await;
        assert_eq!(world.runs("a"), runs);
    }
}

#[tokio::test]
async fn a_line_is_read_up_to_64_mib_and_an_endless_one_is_refused() {
    let world = World::new(NEW, Behaviour::Healthy).await;
    let just_below =
        r#"printf '{"type":"keep_alive","x":"'; head -c 67108000 /dev/zero | tr '\0' x; echo '"}'"#;
    world.wrap_claude(&format!(r#"[ -e a ] && exec cat /dev/zero; {just_below}; exec "$CLAUDE" "$@""#));
    let chat = world.start(vec![checked("a")]).await;
    chat.idle().await;
    assert_eq!((world.runs("a"), chat.problems(), chat.notes()), (1, vec![], String::new()));
    fails_with(&world, "protocol_line_too_long").await;
}

#[tokio::test]
async fn a_message_past_a_limit_is_refused() {
    let world = World::with(NEW, Behaviour::Healthy, json!({"trustedFolders": []}), &[]).await;
    let chat = world.session().await;
    let image = |bytes: usize| Image { media_type: "image/png".to_owned(), data: "A".repeat(bytes / 3 * 4) };
    for (text, images, refusal) in [
        ("x".repeat(10 << 20), vec![], None),
        ("x".repeat((10 << 20) + 1), vec![], Some("message_too_long")),
        (String::new(), vec![image(30 << 20)], None),
        (String::new(), vec![image(16 << 20); 2], Some("images_too_large")),
        (String::new(), vec![image(3); 21], Some("images_too_large")),
        (" \n".to_owned(), vec![], Some("message_empty")),
    ] {
        let outcome = chat.try_tell(Intent::Send { text, images }).await;
        assert_eq!(outcome.err().map(|problem| problem.code).as_deref(), refusal);
    }
}
