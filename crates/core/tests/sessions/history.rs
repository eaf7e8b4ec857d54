//! Sessions between Holdpoint and the terminal, with transcripts that the real Claude Code wrote.

use std::process::Stdio;

use crate::support::world::{Chat, World, checked, subagent};
use holdpoint_protocol::*;
use holdpoint_rehearsal::{Behaviour, Reply};
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;

crate::with_pinned_versions!(
    every_kind_of_terminal_turn_is_read,
    turns_from_both_places_show_once_and_share_their_context,
    forks_and_clear_make_no_doubles,
);

/// One turn of plain `claude -p`. Gives the conversation's id.
async fn terminal(world: &World, arguments: &[&str], content: impl Into<Value>) -> String {
    let mut claude = tokio::process::Command::new(world.config()["claudePath"].as_str().unwrap())
        .args("-p --input-format stream-json --output-format stream-json --verbose".split(' '))
        .args(["--permission-mode", "auto"])
        .args(arguments)
        .current_dir(&world.folder)
        .env_clear()
        .envs(world.env.iter())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .unwrap();
    let prompt = json!({ "type": "user", "message": { "role": "user", "content": content.into() } });
    claude.stdin.take().unwrap().write_all(format!("{prompt}\n").as_bytes()).await.unwrap();
    let output = String::from_utf8(claude.wait_with_output().await.unwrap().stdout).unwrap();
    let mut messages = output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let result = messages.rfind(|message| message["type"] == "result").unwrap();
    assert_eq!(result["is_error"], false, "{result}");
    result["session_id"].as_str().unwrap().to_owned()
}

async fn here(chat: &Chat, prompt: &str) {
    chat.send(prompt).await;
    chat.idle().await;
}

/// The reply to `turn-a` is `A`.
fn script(world: &World, turns: &str) {
    for turn in turns.chars() {
        world.api.script(&format!("turn-{turn}"), vec![Reply::text(turn.to_uppercase().to_string())]);
    }
}

/// Imports, and tells a transcript in brief.
async fn told(world: &World, chat: &Chat, parent: Option<&str>) -> String {
    world.hub.transcripts.import_all().await.unwrap();
    let tell = |body| match body {
        Body::User(message) => Some(message.text + &" [image]".repeat(message.images.len())),
        Body::Assistant { text } | Body::Thinking { text } => Some(text),
        Body::Tool(card) => Some(format!("{} {:?}", card.call.name, card.state)),
        Body::Compacted { .. } => Some("compacted".to_owned()),
        Body::Problem(problem) => Some(problem.code.to_string()),
        Body::Note { .. } | Body::Setup(_) => None,
    };
    chat.bodies(parent).into_iter().filter_map(tell).collect::<Vec<_>>().join(", ")
}

async fn every_kind_of_terminal_turn_is_read(version: &str) {
    const PIXEL: &str =
        "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
    let world = World::new(version, Behaviour::Healthy).await;
    std::fs::create_dir_all(world.folder.join(".claude/commands")).unwrap();
    std::fs::write(world.folder.join(".claude/commands/greet.md"), "Greet $ARGUMENTS").unwrap();
    let calls = [Reply::bash("false").thinking("Hm"), checked("flagged").flagged(), subagent("helper")];
    world.api.script("turn-a", calls.into_iter().chain([Reply::text("A")]).collect::<Vec<_>>());
    world.api.script("helper", vec![Reply::bash("echo aard''vark"), Reply::text("Helped")]);
    script(&world, "b");

    let image =
        json!({ "type": "image", "source": { "type": "base64", "media_type": "image/png", "data": PIXEL } });
    let id = terminal(&world, &[], json!([{ "type": "text", "text": "turn-a" }, image])).await;
    terminal(&world, &["--resume", &id], "/greet turn-b").await;
    terminal(&world, &["--resume", &id, "--name", "My name"], "/compact").await;

    let chat = world.chat(&id);
    assert_eq!(
        told(&world, &chat, None).await,
        "turn-a [image], Hm, Bash Failed, Bash Denied, Agent Done, A, /greet turn-b, B, compacted"
    );
    let agent = chat.cards().remove(2).call.id;
    assert_eq!(told(&world, &chat, Some(&agent)).await, "Bash Done, Helped, SubagentHandback Done");
    assert_eq!(world.hub.history.search("aardvark".into(), 9).await.unwrap().hits[0].session.id, id);
    let session = chat.stored();
    assert_eq!((&*session.title, &session.folder, session.mode), ("My name", &world.folder, Mode::Auto));
    assert_eq!((session.origin, session.claude_version.as_deref()), (Origin::Terminal, Some(version)));
}

async fn turns_from_both_places_show_once_and_share_their_context(version: &str) {
    let mut world = World::new(version, Behaviour::Healthy).await;
    world.hub.transcripts.watch();
    script(&world, "acdef");
    world.api.script("turn-b", vec![subagent("helper"), Reply::text("B")]);
    world.api.script("helper", vec![Reply::bash("true"), Reply::text("Helped")]);

    let id = terminal(&world, &[], "turn-a").await;
    let chat = world.chat(&id);
    chat.until(|_| world.hub.store.session(&id).ok()).await;
    chat.until(|chat| (chat.bodies(None).len() == 2).then_some(())).await;
    here(&chat, "turn-b").await;
    let cards = chat.cards();

    assert!(
        world
            .hub
            .history
            .terminal_command(&id.as_str().into())
            .await
            .unwrap()
            .ends_with(&format!(" --resume {id}"))
    );
    chat.until(|chat| (!chat.live().has_process).then_some(())).await;
    terminal(&world, &["--resume", &id], "turn-c").await;
    chat.until(|chat| chat.bodies(None).contains(&Body::Assistant { text: "C".into() }).then_some(())).await;
    here(&chat, "turn-d").await;
    // This time the process here is still there.
    terminal(&world, &["--resume", &id], "turn-e").await;
    chat.until(|chat| (!chat.live().has_process).then_some(())).await;
    chat.until(|chat| chat.bodies(None).contains(&Body::Assistant { text: "E".into() }).then_some(())).await;
    here(&chat, "turn-f").await;
    let context = world.api.requests().pop().unwrap().body["messages"].to_string();
    assert_eq!(
        "abcdef".chars().filter(|turn| context.contains(&format!("turn-{turn}"))).collect::<String>(),
        "abcdef"
    );

    world.restart().await;
    let chat = world.chat(&id);
    let told = told(&world, &chat, None).await;
    let said: Vec<_> = told.split(", ").filter(|entry| !entry.ends_with(" Done")).collect();
    assert_eq!(said.join(" "), "turn-a A turn-b B turn-c C turn-d D turn-e E turn-f F");
    assert_eq!(chat.cards(), cards);
}

async fn forks_and_clear_make_no_doubles(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    script(&world, "abcde");
    let id = terminal(&world, &[], "turn-a").await;
    world.hub.transcripts.import_conversation(&id).await.unwrap();
    let chat = world.chat(&id);
    here(&chat, "/compact").await;
    here(&chat, "turn-b").await;
    let fork = world.chat(&world.hub.forks.fork(&id.as_str().into()).await.unwrap().id);
    here(&fork, "turn-c").await;
    here(&chat, "/clear").await;
    here(&chat, "turn-d").await;
    world.hub.shutdown().await;
    let forked_there = terminal(&world, &["--resume", &fork.id, "--fork-session"], "turn-e").await;

    assert_eq!(
        told(&world, &chat, None).await,
        "turn-a, A, /compact, compacted, turn-b, B, /clear, turn-d, D"
    );
    assert_eq!(told(&world, &fork, None).await, "turn-a, A, /compact, compacted, turn-b, B, turn-c, C");
    let there = told(&world, &world.chat(&forked_there), None).await;
    assert!(there.ends_with("compacted, turn-b, B, turn-c, C, turn-e, E"), "{there}");
    assert_eq!(world.hub.store.sessions().unwrap().len(), 3);
}
