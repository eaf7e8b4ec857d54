//! Rules, folders, side questions, schedules, the status line and the terminal.

use base64::prelude::*;
use holdpoint_protocol::terminal::{TerminalProgram, TerminalSize};
use holdpoint_protocol::*;
use holdpoint_rehearsal::{Behaviour, Reply};
use serde_json::json;

use crate::support::NEW;
use crate::support::world::World;
use crate::with_pinned_versions;

with_pinned_versions!(
    a_rule_that_always_allow_added_can_be_taken_away,
    an_added_folder_needs_no_check,
    a_side_question_stays_out_of_the_conversation,
    running_work_shows_its_output_and_schedules_are_listed,
    the_context_is_measured_and_the_status_line_gets_it
);

async fn a_rule_that_always_allow_added_can_be_taken_away(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    world.write_user_settings(json!({"permissions": {"defaultMode": "default", "deny": ["WebFetch"]}}));
    let replies = || vec![Reply::bash("git init -q"), Reply::text("Done.")];
    let chat = world.start(replies()).await;
    chat.answer(&chat.ask().await, Answer::Allow { always: true }).await;
    chat.idle().await;
    world.say(&chat, replies()).await;
    chat.idle().await;

    let mut rules = world.hub.permissions.in_force(&chat.id).await.unwrap().rules;
    rules.sort_by(|a, b| a.rule.cmp(&b.rule));
    assert_eq!(Vec::from_iter(rules.iter().map(|rule| &rule.source)), ["localSettings", "userSettings"]);
    world.hub.permissions.remove(&chat.id, rules.remove(0)).await.unwrap();
    assert_eq!(world.hub.permissions.in_force(&chat.id).await.unwrap().rules, rules);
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
    assert_eq!(world.hub.permissions.in_force(&chat.id).await.unwrap().folders.len(), 1);
}

async fn a_side_question_stays_out_of_the_conversation(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    let chat = world.start(vec![Reply::text("Hello.")]).await;
    chat.idle().await;
    world.api.script("quince", vec![Reply::text("A fruit.")]);
    world.api.script("touch", vec![crate::support::world::checked("a")]);
    let answer = world.hub.controls.ask_aside(&chat.id, "What is a quince?".into()).await;
    assert_eq!(answer.unwrap(), "A fruit.");
    world.hub.controls.ask_aside(&chat.id, "touch it".into()).await.unwrap();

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
        while world.hub.controls.running_output(&chat.id, of.clone()).await.unwrap() != wanted {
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
    let init = std::process::Command::new("git")
        .args(["init", "-qb", "fix/grüße"])
        .current_dir(&world.folder)
        .status();
    assert!(init.unwrap().success());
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

async fn read_until(world: &World, terminal: &str, wanted: &str) -> String {
    let (mut seen, mut from) = (String::new(), 0);
    while !seen.contains(wanted) {
        let output = world.hub.terminals.read(terminal, from).await.unwrap();
        seen += &String::from_utf8_lossy(&BASE64_STANDARD.decode(output.data).unwrap());
        assert!(output.exit.is_none() || seen.contains(wanted), "{seen}");
        from = output.next;
    }
    seen
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_terminals_shell_is_the_users_own_and_gets_nothing_of_a_profile() {
    let profile = json!({"baseUrl": "http://127.0.0.1:9", "env": {"OF_PROFILE": "hush"}});
    let config = json!({"profiles": {"company": profile}, "env": {"OF_CONFIG": "hush"}});
    let world =
        World::with(NEW, Behaviour::Healthy, config, &[("SHELL", "/bin/sh"), ("OF_USER", "mine")]).await;
    let session = world.hub.sessions.create(&world.folder, Some("company".into()), false).await.unwrap().id;
    let size = TerminalSize { columns: 200, rows: 24 };
    let open = async || world.hub.terminals.open(&session, TerminalProgram::Shell, size).await.unwrap();
    let terminal = open().await;
    let keys = BASE64_STANDARD.encode("env; pwd; sh -c 'echo $((6 * 7))!; exec sleep 600'\n");
    world.hub.terminals.write(&terminal, keys).unwrap();
    let seen = read_until(&world, &terminal, "42!").await;
    assert!(seen.contains("OF_USER=mine") && seen.contains(world.folder.to_str().unwrap()), "{seen}");
    assert!(!seen.contains("hush") && !seen.contains("127.0.0.1:9\r"), "{seen}");
    assert_eq!((open().await, world.hub.working()), (terminal.clone(), 1));

    world.hub.deletions.delete(&session).await.unwrap();
    let gone = world.hub.terminals.read(&terminal, 0).await;
    assert_eq!((gone.err().unwrap().code.as_str(), world.hub.working()), ("terminal_gone", 0));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn an_attachment_is_stored_in_pieces_and_only_in_its_own_folder() {
    let world = World::new(NEW, Behaviour::Healthy).await;
    let (chat, sent): (_, String) = (world.session().await, new_id());
    let store = async |name: &str, offset, piece: &str| {
        world.hub.attachments.store(&chat.id, &sent, name.into(), offset, BASE64_STANDARD.encode(piece)).await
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
    world.hub.deletions.delete(&chat.id).await.unwrap();
    assert!(!folder.exists());
}
