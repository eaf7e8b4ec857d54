//! Rewinding files with the real Claude Code, and undoing a rewind.

use std::fs;

use holdpoint_protocol::review::{Review, Scope};
use holdpoint_protocol::rewind::{RewindChoice, Rewound};
use holdpoint_protocol::*;
use holdpoint_rehearsal::{Behaviour, Reply};
use serde_json::json;

use crate::support::NEW;
use crate::support::world::{Chat, World};
use crate::with_pinned_versions;

with_pinned_versions!(
    one_undo_brings_back_the_files_and_the_conversation,
    outside_git_claude_code_rewinds_its_own_edits
);

fn sh(world: &World, script: &str) -> String {
    let mut sh = std::process::Command::new("sh");
    let output =
        sh.args(["-ec", script]).current_dir(&world.folder).env_clear().envs(world.env.iter()).output();
    let output = output.unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn write(world: &World, name: &str) -> Reply {
    Reply::call("Write", json!({"file_path": world.folder.join(name), "content": "Claude's\n"}))
}

/// Returns once the turn's last checkpoint is taken.
async fn turn(world: &World, chat: &Chat, words: &str, replies: Vec<Reply>) -> MessageId {
    let summaries = || world.hub.store.summaries(&chat.id, 0).unwrap().len();
    let before = summaries();
    world.api.script(words, replies);
    chat.send(words).await;
    chat.idle().await;
    chat.until(|_| (summaries() > before).then_some(())).await;
    chat.messages().pop().unwrap().id
}

/// Leaves the conflicts as they are.
async fn rewind(world: &World, chat: &Chat, message: &MessageId, conversation: bool) -> Result<Rewound> {
    let plan = world.hub.file_rewind.plan(&chat.id, message).await?;
    let kept = (0..plan.files.len()).filter(|position| plan.files[*position].is_conflict).collect();
    world
        .hub
        .rewinds
        .rewind(&chat.id, message, RewindChoice { version: plan.version, kept }, conversation)
        .await
}

async fn last_turn(world: &World, chat: &Chat) -> Vec<String> {
    match world.hub.review.review(&chat.id, Scope::LastTurn).await.unwrap() {
        Review::Files(listing) => listing.files.into_iter().map(|file| file.path).collect(),
        other => panic!("{other:?}"),
    }
}

async fn one_undo_brings_back_the_files_and_the_conversation(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    sh(&world, "git init -q; echo .env >.gitignore; echo 1 >deleted; echo 1 >both");
    let chat = world.session().await;
    let apple = turn(&world, &chat, "apple", vec![Reply::text("Noted.")]).await;
    let work = vec![
        Reply::bash("sh -c 'rm deleted; echo 2 >both; echo 2 >new'"),
        write(&world, ".env"),
        Reply::text("Ripe."),
    ];
    let birne = turn(&world, &chat, "birne", work).await;
    assert_eq!(last_turn(&world, &chat).await, [".env", "both", "deleted", "new"]);

    let seen = world.hub.file_rewind.plan(&chat.id, &birne).await.unwrap();
    sh(&world, "echo mine >both");
    let outdated = RewindChoice { version: seen.version, kept: Vec::new() };
    assert_eq!(
        world.hub.rewinds.rewind(&chat.id, &birne, outdated, true).await.unwrap_err().code,
        "changed_since"
    );
    assert_eq!(rewind(&world, &chat, &birne, true).await.unwrap().message.unwrap().text, "birne");
    assert_eq!(sh(&world, "test ! -e .env; test ! -e new; cat both deleted"), "mine\n1\n");
    let export = world.hub.history.export_markdown(chat.id.clone()).await.unwrap();
    assert!(export.contains("## You\n\napple") && export.contains("## You (rewound)\n\nbirne"), "{export}");
    world.hub.conversation_rewind.rewind(&chat.id, &apple).await.unwrap();

    world.hub.rewinds.undo(&chat.id).await.unwrap();
    world.hub.rewinds.undo(&chat.id).await.unwrap();
    assert_eq!(sh(&world, "test ! -e deleted; cat .env both new"), "Claude's\nmine\n2\n");
    assert_eq!((chat.stored().cuts.len(), chat.stored().rewinds.len()), (0, 0));
    turn(&world, &chat, "cherry", vec![Reply::text("Noted.")]).await;
    let asked = world.asked().pop().unwrap();
    assert!(["apple", "birne", "Ripe.", "cherry"].iter().all(|word| asked.contains(word)), "{asked}");

    rewind(&world, &chat, &birne, true).await.unwrap();
    turn(&world, &chat, "dattel", vec![Reply::text("Noted.")]).await;
    assert_eq!(world.hub.rewinds.undo(&chat.id).await.unwrap_err().code, "undo_incomplete");
    assert_eq!((&*sh(&world, "cat new"), chat.stored().cuts.len()), ("2\n", 1));

    let copies =
        format!("find '{}/checkpoints/objects' -type f", world.hub.settings.home().data_dir.display());
    assert_ne!(sh(&world, &copies), "");
    world.hub.deletions.delete(&chat.id).await.unwrap();
    assert_eq!(sh(&world, &copies), "");
}

async fn outside_git_claude_code_rewinds_its_own_edits(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let [notes, linked] = ["notes.txt", "linked.txt"].map(|name| world.folder.join(name));
    let chat = world.session().await;
    let message =
        turn(&world, &chat, "apple", vec![write(&world, "notes.txt"), write(&world, "linked.txt")]).await;
    world.hub.running.release_process(&chat.id).await.unwrap();
    fs::write(&notes, "Claude's\nand mine\n").unwrap();
    fs::hard_link(&linked, world.folder.join("link")).unwrap();

    assert!(world.hub.file_rewind.plan(&chat.id, &message).await.unwrap().is_by_claude);
    assert_eq!(rewind(&world, &chat, &message, false).await.unwrap().skipped, [linked.display().to_string()]);
    assert!(!notes.exists());
    assert_eq!(rewind(&world, &chat, &message, false).await.unwrap_err().code, "rewind_failed");

    world.hub.rewinds.undo(&chat.id).await.unwrap();
    assert_eq!(fs::read_to_string(&notes).unwrap(), "Claude's\nand mine\n");
    assert_eq!(world.hub.rewinds.undo(&chat.id).await.unwrap_err().code, "no_rewind");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_turn_has_its_files_whether_it_is_steered_stopped_or_cut_off() {
    let mut world = World::new(NEW, Behaviour::Healthy).await;
    sh(&world, "git init -q");
    let done = |count| {
        move |chat: &Chat| {
            (chat.outcomes().iter().filter(|(state, _)| *state == ToolState::Done).count() == count)
                .then_some(())
        }
    };
    let wait = Reply::bash("sh -c 'touch first; until [ -e .git/go ]; do sleep 0.05; done'");
    world.api.script("steer", vec![Reply::bash("sh -c 'touch second'"), Reply::text("Never.").pause("stop")]);
    let chat = world
        .start(vec![wait, Reply::bash("sh -c 'touch second'"), Reply::text("Never.").pause("stop")])
        .await;
    chat.until(|chat| chat.cards().pop()).await;
    let steer = chat.steer("steer").await;
    sh(&world, "touch .git/go");
    chat.until(done(2)).await;
    chat.tell(Intent::Stop).await;
    chat.idle().await;
    assert_eq!(last_turn(&world, &chat).await, ["first", "second"]);
    rewind(&world, &chat, &steer, false).await.unwrap();
    assert_eq!(sh(&world, "ls"), "first\n");

    world.say(&chat, vec![Reply::bash("sh -c 'touch third'"), Reply::text("Never.").pause("quit")]).await;
    chat.until(done(3)).await;
    world.restart().await;
    sh(&world, "touch mine");
    assert_eq!(last_turn(&world, &world.chat(&chat.id)).await, ["third"]);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_continue_that_ends_a_background_task_does_not_split_the_turn() {
    let world = World::new(NEW, Behaviour::Healthy).await;
    sh(&world, "git init -q");
    let task = Reply::call("Bash", json!({"command": "sleep 600", "run_in_background": true}));
    let last = Reply::bash("sh -c 'touch second'").behaviour(Behaviour::DropsResults);
    let chat = world.start(vec![task, write(&world, "first"), last, Reply::text("Done.")]).await;
    chat.answer(&chat.notice().await.0, Answer::Continue).await;
    chat.until(|chat| chat.bodies(None).contains(&Body::Assistant { text: "Done.".into() }).then_some(()))
        .await;
    chat.idle().await;
    assert_eq!(last_turn(&world, &chat).await, ["first", "second"]);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn the_output_of_the_users_command_goes_with_the_message_that_replaces_its_own() {
    let world = World::new(NEW, Behaviour::Healthy).await;
    let chat = world.session().await;
    let run = async |command: &str| {
        let count = chat.stored().unsent_commands.len();
        chat.tell(Intent::RunCommand { command: command.into() }).await;
        chat.until(|chat| (chat.stored().unsent_commands.len() > count).then_some(())).await;
    };
    let outputs = || {
        let asked = world.asked().pop().unwrap();
        ["earlier", "wanted", "later"].map(|word| asked.matches(&format!("<bash-stdout>{word}")).count())
    };
    run("echo earlier").await;
    turn(&world, &chat, "apple", vec![Reply::text("Noted.")]).await;
    run("echo wanted").await;
    let birne = turn(&world, &chat, "birne", vec![Reply::text("Noted.")]).await;
    run("echo later").await;

    let fork = world.chat(&world.hub.conversation_rewind.fork_before(&chat.id, &birne).await.unwrap().id);
    turn(&world, &fork, "cherry", vec![Reply::text("Noted.")]).await;
    assert_eq!(outputs(), [1, 1, 0]);
    let mut message = birne;
    for words in ["dattel", "elderberry"] {
        world.hub.conversation_rewind.rewind(&chat.id, &message).await.unwrap();
        message = turn(&world, &chat, words, vec![Reply::text("Noted.")]).await;
        assert_eq!(outputs(), [1, 1, 0]);
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_rehearsal_gets_back_what_its_command_deleted() {
    let world = World::new(NEW, Behaviour::Healthy).await;
    let session = world.hub.sessions.create_rehearsal(Fault::Healthy).await.unwrap();
    let (chat, draft) =
        (world.chat(&session.id), session.folder.join(holdpoint_rehearsal::DEMO_DELETED_FILE));
    let text = fs::read(&draft).unwrap();
    chat.send("Hello").await;
    chat.idle().await;
    let message = chat.messages().pop().unwrap().id;
    assert!(!draft.exists());

    rewind(&world, &chat, &message, false).await.unwrap();
    assert_eq!(fs::read(&draft).unwrap(), text);
}

#[tokio::test]
async fn a_rewind_that_release_0_1_stored_can_be_undone() {
    let world = World::new(NEW, Behaviour::Healthy).await;
    let session = Session { rewinds: vec!["old".into()], ..Session::new(world.folder.clone()) };
    world.hub.store.insert_session(&session).unwrap();
    let copies = world.hub.settings.home().data_dir.join("rewinds").join(session.id.as_str()).join("old");
    world.write(copies.join("files.json"), json!([world.folder.join("notes.txt")]));
    world.write(copies.join("before-0-notes.txt"), "Claude's");
    world.write(copies.join("after-0-notes.txt"), "rewound");
    world.write("notes.txt", "rewound");

    world.hub.rewinds.undo(&session.id).await.unwrap();
    assert_eq!((&*sh(&world, "cat notes.txt"), copies.exists()), ("Claude's", false));
}
