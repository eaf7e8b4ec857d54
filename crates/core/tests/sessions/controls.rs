//! Rules, folders, side questions, schedules, the status line and the terminal.

use base64::prelude::*;
use holdpoint_core::protocol::*;
use holdpoint_rehearsal::{Behaviour, Reply};
use serde_json::{Value, json};

use crate::support::NEW;
use crate::support::world::{Chat, World};
use crate::with_both_versions;

with_both_versions!(
    a_rule_that_always_allow_added_can_be_taken_away,
    an_added_folder_needs_no_check,
    a_side_question_stays_out_of_the_conversation,
    running_work_shows_its_output_and_schedules_are_listed,
    the_context_is_measured_and_the_status_line_gets_it
);

fn id(chat: &Chat) -> SessionId {
    chat.id.as_str().into()
}

async fn a_rule_that_always_allow_added_can_be_taken_away(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    world.write_user_settings(json!({"permissions": {"defaultMode": "default", "deny": ["WebFetch"]}}));
    let replies = || vec![Reply::bash("git init -q"), Reply::text("Done.")];
    let chat = world.start(replies()).await;
    chat.answer(&chat.ask().await, Answer::Allow { always: true }).await;
    chat.idle().await;
    world.say(&chat, replies()).await;
    chat.idle().await;

    let mut rules = world.hub.permissions(id(&chat)).await.unwrap().rules;
    rules.sort_by(|a, b| a.rule.cmp(&b.rule));
    assert_eq!(Vec::from_iter(rules.iter().map(|rule| &rule.source)), ["localSettings", "userSettings"]);
    world.hub.remove_rule(id(&chat), rules.remove(0)).await.unwrap();
    assert_eq!(world.hub.permissions(id(&chat)).await.unwrap().rules, rules);
    world.say(&chat, replies()).await;
    assert!(matches!(chat.ask().await.about, About::Approval { .. }));
}

async fn an_added_folder_needs_no_check(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    let file = world.home.join("other place/notes.txt");
    let chat = world.session().await;
    let add = || chat.try_tell(Intent::AddFolder { folder: "~/other place".into() });
    assert_eq!(add().await.unwrap_err().code, "folder_missing");
    world.write(&file, "old");
    add().await.unwrap();
    let write =
        Reply::call("Write", json!({"file_path": file.with_file_name("new.txt"), "content": "ran\n"}));
    world.say(&chat, vec![write, Reply::text("Done.")]).await;
    chat.idle().await;
    assert_eq!((world.runs("../home/other place/new.txt"), world.api.billed_checks()), (1, 0));
    assert_eq!(world.hub.permissions(id(&chat)).await.unwrap().folders.len(), 1);
}

async fn a_side_question_stays_out_of_the_conversation(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    let chat = world.start(vec![Reply::text("Hello.")]).await;
    chat.idle().await;
    world.api.script("quince", vec![Reply::text("A fruit.")]);
    world.api.script("touch", vec![crate::support::world::checked("a")]);
    let answer = world.hub.ask_aside(id(&chat), "What is a quince?".into()).await;
    assert_eq!(answer.unwrap(), "A fruit.");
    world.hub.ask_aside(id(&chat), "touch it".into()).await.unwrap();

    world.say(&chat, vec![Reply::text("Bye.")]).await;
    chat.idle().await;
    assert!(!world.asked().pop().unwrap().contains("quince"));
    assert_eq!((world.runs("a"), world.api.billed_checks(), chat.cards().len()), (0, 0, 0));
}

async fn running_work_shows_its_output_and_schedules_are_listed(version: &str) {
    let mut world = World::new(version, Behaviour::Healthy).await;
    let waits = |word: &str| format!("echo {word}; until [ -e {word} ]; do sleep 0.1; done");
    let replies = vec![
        Reply::call("Bash", json!({"command": waits("behind"), "run_in_background": true})),
        Reply::call("CronCreate", json!({"cron": "7 3 1 7 *", "prompt": "Look at the build"})),
        Reply::bash(waits("ahead")),
        Reply::text("Done."),
    ];
    let chat = world.start(replies).await;
    let running = chat.until(|chat| chat.cards().get(2).filter(|card| card.since.is_some()).cloned()).await;
    for (of, wanted) in [(running.call.id, "ahead\n"), (chat.live().tasks[0].id.clone(), "behind\n")] {
        while world.hub.running_output(id(&chat), of.clone()).await.unwrap() != wanted {
            assert_eq!(chat.live().activity, Activity::Working);
            tokio::time::sleep(std::time::Duration::from_millis(50)).await;
        }
    }
    world.write("ahead", "");
    chat.idle().await;
    assert_eq!(chat.live().scheduled[0].prompt, "Look at the build");

    world.restart().await;
    let chat = world.chat(&chat.id);
    world.say(&chat, vec![Reply::text("Back.")]).await;
    let schedule = chat.until(|chat| chat.live().scheduled.pop()).await;
    chat.idle().await;
    let delete = Reply::call("CronDelete", json!({"id": schedule.id}));
    world
        .api
        .script(&format!("Cancel the scheduled task {}", schedule.id), vec![delete, Reply::text("Gone.")]);
    chat.tell(Intent::StopSchedule { id: schedule.id }).await;
    chat.idle().await;
    assert_eq!((chat.live().schedules, chat.live().scheduled), (0, Vec::new()));
}

async fn the_context_is_measured_and_the_status_line_gets_it(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let command = r#"printf '\033[32m%s\033[0m' "$(grep -o '"context_window_size":[0-9]*')""#;
    world.write_user_settings(json!({"statusLine": {"type": "command", "command": command}}));
    world.write(".git/HEAD", "ref: refs/heads/fix/grüße\n");
    let chat = world.start(vec![Reply::text("Hello.")]).await;
    chat.idle().await;
    let (Session { context, branch, .. }, requests) = (chat.stored(), world.api.requests());
    assert_eq!((requests.len(), branch.as_deref()), (1, Some("fix/grüße")));
    assert!(context.used >= requests[0].usage.input_tokens && context.window > context.used, "{context:?}");
    let line = Some(format!("\"context_window_size\":{}", context.window));
    chat.until(|chat| (chat.live().status_line == line).then_some(())).await;

    chat.send("/compact").await;
    chat.idle().await;
    assert!(chat.stored().context.used < context.used);
}

async fn read_until(world: &World, terminal: &Value, wanted: &str) -> String {
    let (mut seen, mut from) = (String::new(), json!(0));
    while !seen.contains(wanted) {
        let output =
            world.hub.call("read_terminal", json!({"terminal": terminal, "from": from})).await.unwrap();
        seen += &String::from_utf8_lossy(&BASE64_STANDARD.decode(output["data"].as_str().unwrap()).unwrap());
        assert!(output["exit"].is_null() || seen.contains(wanted), "{seen}");
        from = output["next"].clone();
    }
    seen
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_terminals_shell_is_the_users_own_and_gets_nothing_of_a_profile() {
    let profile = json!({"baseUrl": "http://127.0.0.1:9", "env": {"OF_PROFILE": "hush"}});
    let config = json!({"profiles": {"company": profile}, "env": {"OF_CONFIG": "hush"}});
    let world =
        World::with(NEW, Behaviour::Healthy, config, &[("SHELL", "/bin/sh"), ("OF_USER", "mine")]).await;
    let session =
        world.hub.new_session(world.folder.clone(), Some("company".into()), false).await.unwrap().id;
    let input =
        json!({"session": session, "program": {"kind": "shell"}, "size": {"columns": 200, "rows": 24}});
    let terminal = world.hub.call("open_terminal", input.clone()).await.unwrap();
    let keys = BASE64_STANDARD.encode("env; pwd; sh -c 'echo $((6 * 7))!; exec sleep 600'\n");
    world.hub.call("write_terminal", json!({"terminal": terminal, "data": keys})).await.unwrap();
    let seen = read_until(&world, &terminal, "42!").await;
    assert!(seen.contains("OF_USER=mine") && seen.contains(world.folder.to_str().unwrap()), "{seen}");
    assert!(!seen.contains("hush") && !seen.contains("127.0.0.1:9\r"), "{seen}");
    assert_eq!(
        (world.hub.call("open_terminal", input).await.unwrap(), world.hub.working()),
        (terminal.clone(), 1)
    );

    world.hub.delete_session(session).await.unwrap();
    let gone = world.hub.call("read_terminal", json!({"terminal": terminal, "from": 0})).await;
    assert_eq!((gone.unwrap_err().code.as_str(), world.hub.working()), ("terminal_gone", 0));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn an_attachment_is_stored_in_pieces_and_only_in_its_own_folder() {
    let world = World::new(NEW, Behaviour::Healthy).await;
    let (chat, sent): (_, String) = (world.session().await, new_id());
    let store = async |name: &str, offset, piece: &str| {
        world
            .hub
            .store_attachment(id(&chat), sent.clone(), name.into(), offset, BASE64_STANDARD.encode(piece))
            .await
    };
    for (offset, piece) in [(0, "ab"), (2, "c"), (0, "ab")] {
        store("lo\"gs/größe.log", offset, piece).await.unwrap();
    }
    let folder = store("lo\"gs/empty", 0, "").await.unwrap();
    assert!(folder.ends_with("lo_gs"));
    assert_eq!(std::fs::read_to_string(folder.join("größe.log")).unwrap(), "abc");
    for name in ["../out", "/tmp/out", "a/../../out", ""] {
        assert_eq!(store(name, 0, "x").await.unwrap_err().code, "bad_call", "{name}");
    }
    assert_eq!(store("huge", u64::MAX, "x").await.unwrap_err().code, "attachment_too_large");
    world.hub.delete_session(id(&chat)).await.unwrap();
    assert!(!folder.exists());
}
