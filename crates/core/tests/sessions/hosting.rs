//! Processes, modes, the queue, and sessions that last.

use holdpoint_core::print::{Script, Task};
use holdpoint_protocol::*;
use holdpoint_rehearsal::{Behaviour, DEMO_FILE, Fault, Kind, Reply};
use serde_json::json;

use crate::support::world::{World, checked};

crate::with_pinned_versions!(
    nothing_starts_in_a_folder_before_it_is_trusted,
    shift_tab_cycles_through_the_modes,
    the_admins_model_beats_every_choice,
    a_model_without_auto_mode_shows_the_mode_that_runs,
    queued_messages_can_be_edited_and_withdrawn,
    stop_ends_the_turn_and_keeps_the_queue,
    a_new_process_resumes_the_context,
    a_fork_knows_only_what_came_before_it,
    one_holdpoint_at_a_time_drives_a_session,
    a_rehearsal_touches_nothing_of_the_users,
);

fn last_request(world: &World) -> String {
    world.api.requests().into_iter().rfind(|request| request.kind == Kind::Model).unwrap().body.to_string()
}

async fn nothing_starts_in_a_folder_before_it_is_trusted(version: &str) {
    let world = World::with(version, Behaviour::Healthy, json!({"trustedFolders": []}), &[]).await;
    let hooks = json!({"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "echo ran >> started"}]}]}});
    std::fs::create_dir(world.folder.join(".claude")).unwrap();
    std::fs::write(world.folder.join(".claude/settings.json"), hooks.to_string()).unwrap();
    let chat = world.start(vec![checked("a")]).await;
    chat.answer(&chat.ask().await, Answer::Cancel).await;
    chat.idle().await;
    assert_eq!((world.runs("started"), chat.live().has_process), (0, false));

    chat.tell(Intent::SendQueue).await;
    let ask = chat.ask().await;
    let About::Trust { folder, known: false, changes } = &ask.about else { panic!("{ask:?}") };
    assert_eq!((folder, changes[0].name.as_str()), (&world.folder, "hooks.SessionStart"));
    chat.answer(&ask, Answer::Allow { always: false }).await;
    chat.idle().await;
    assert_eq!((world.runs("started"), world.runs("a")), (1, 1));
    assert_eq!(world.config()["trustedFolders"], json!([world.folder]));
}

async fn shift_tab_cycles_through_the_modes(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let chat = world.session().await;
    for mode in [Mode::Default, Mode::AcceptEdits, Mode::Plan, Mode::Auto] {
        chat.tell(Intent::CycleMode).await;
        chat.until(|chat| (chat.stored().mode == mode && chat.live().has_process).then_some(())).await;
    }
    world.say(&chat, vec![checked("a")]).await;
    chat.idle().await;
    assert_eq!(chat.outcomes(), [(ToolState::Done, Some(Decider::Server))]);
}

async fn a_model_without_auto_mode_shows_the_mode_that_runs(version: &str) {
    let world =
        World::with(version, Behaviour::Healthy, json!({}), &[("ANTHROPIC_MODEL", "claude-haiku-4-5")]).await;
    let chat = world.start(vec![checked("a")]).await;
    assert!(matches!(chat.ask().await.about, About::Approval { .. }));
    assert_eq!(
        (chat.stored().mode, chat.state()),
        (Mode::Default, ServerState::NotInAutoMode { refused: true })
    );

    for _ in 0..3 {
        chat.tell(Intent::CycleMode).await;
    }
    chat.until(|chat| {
        (chat.problems() == ["claude_refused"] && chat.stored().mode == Mode::Default).then_some(())
    })
    .await;
}

async fn queued_messages_can_be_edited_and_withdrawn(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let chat = world.start(vec![Reply::text("Thinking it over.").pause("first")]).await;
    world.api.wait_for(|request| request.kind == Kind::Model).await;
    chat.send("a typo").await;
    chat.send("never mind").await;
    let queue = world.hub.store.queue(&chat.id).unwrap();
    chat.tell(Intent::EditQueued { id: queue[0].id.clone(), text: "mended".to_owned() }).await;
    chat.tell(Intent::Withdraw { id: queue[1].id.clone() }).await;
    world.api.script("mended", vec![checked("a")]);
    world.api.release("first");
    chat.idle().await;
    assert_eq!(
        ["mended", "a typo", "never mind"].map(|words| last_request(&world).contains(words)),
        [true, false, false]
    );
    assert_eq!((world.runs("a"), world.hub.store.queue(&chat.id).unwrap()), (1, vec![]));
}

async fn stop_ends_the_turn_and_keeps_the_queue(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let chat = world.start(vec![Reply::bash("sh -c 'sleep 600'"), checked("a")]).await;
    chat.until(|chat| chat.cards().into_iter().find(|card| card.state == ToolState::Running)).await;
    chat.send("later").await;
    chat.tell(Intent::Stop).await;
    chat.idle().await;
    assert_eq!(
        (chat.cards()[0].state, world.runs("a"), chat.problems()),
        (ToolState::Interrupted, 0, vec![])
    );
    assert_eq!(world.hub.store.queue(&chat.id).unwrap().len(), 1);
}

async fn the_admins_model_beats_every_choice(version: &str) {
    let managed = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&managed, json!({"env": {"ANTHROPIC_MODEL": "sonnet"}}).to_string()).unwrap();
    let variables = [("HOLDPOINT_MANAGED_CONFIG", managed.path().to_str().unwrap())];
    let world = World::with(version, Behaviour::Healthy, json!({}), &variables).await;
    let chat = world.start(vec![Reply::text("One.")]).await;
    chat.idle().await;
    let refusal = chat.try_tell(Intent::SetModel { model: Some("opus".into()) }).await.unwrap_err();
    assert_eq!(refusal.code, "setting_locked");
    let expect_admins_model = async |notes: usize| {
        world.say(&chat, vec![Reply::text("Again.")]).await;
        chat.idle().await;
        assert!(last_request(&world).contains(r#""model":"claude-sonnet"#), "{}", chat.describe());
        let told = chat.notes().matches("has set the model sonnet").count();
        assert_eq!((told, chat.stored().chosen_model), (notes, None), "{}", chat.describe());
    };
    chat.tell(Intent::SetModel { model: None }).await;
    expect_admins_model(0).await;

    chat.send("/model opus").await;
    chat.idle().await;
    expect_admins_model(1).await;

    // `--model` is stored like this too.
    world.hub.running.release_process(&chat.id).await.unwrap();
    world.hub.store.update_session(&chat.id, |session| session.chosen_model = Some("opus".into())).unwrap();
    expect_admins_model(2).await;
}

async fn a_new_process_resumes_the_context(version: &str) {
    let mut world = World::new(version, Behaviour::Healthy).await;
    let chat = world.start(vec![Reply::text("The word is quince.")]).await;
    chat.idle().await;
    chat.tell(Intent::SetMode { mode: Mode::AcceptEdits }).await;
    chat.tell(Intent::SetModel { model: Some("sonnet".to_owned()) }).await;
    chat.tell(Intent::SetEffort { effort: Some("low".to_owned()) }).await;
    chat.reaches(Mode::AcceptEdits).await;
    world.restart().await;

    let chat = world.chat(&chat.id);
    world.say(&chat, vec![Reply::text("Still here.")]).await;
    chat.idle().await;
    assert!(
        ["quince", r#""model":"claude-sonnet"#, r#""effort":"low""#]
            .iter()
            .all(|part| last_request(&world).contains(part))
    );
    assert_eq!((chat.stored().mode, chat.notes()), (Mode::AcceptEdits, String::new()));

    world.hub.running.release_process(&chat.id).await.unwrap();
    std::fs::remove_dir_all(world.home.join(".claude/projects")).unwrap();
    world.say(&chat, vec![Reply::text("I remember.")]).await;
    chat.idle().await;
    assert!(["quince", "Still here."].iter().all(|part| last_request(&world).contains(part)));
    assert_eq!(chat.notes(), "");

    world.hub.running.release_process(&chat.id).await.unwrap();
    for folder in
        [world.home.join(".claude/projects"), world.hub.settings.home().data_dir.join("transcripts")]
    {
        std::fs::remove_dir_all(folder).unwrap();
    }
    world.say(&chat, vec![Reply::text("Who are you?")]).await;
    chat.idle().await;
    assert!(chat.notes().contains("no longer has this session's transcript") && chat.problems().is_empty());
}

async fn a_fork_knows_only_what_came_before_it(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let original = world.start(vec![checked("a"), Reply::text("The word is quince.")]).await;
    original.idle().await;
    let fork = world.chat(&world.hub.forks.fork(&original.id).await.unwrap().id);
    assert_eq!(fork.bodies(None), original.bodies(None));
    world.say(&original, vec![Reply::text("Now it is medlar.")]).await;
    original.idle().await;

    for _ in 0..2 {
        world.say(&fork, vec![Reply::text("Forked.")]).await;
        fork.idle().await;
        assert_eq!(["quince", "medlar"].map(|word| last_request(&world).contains(word)), [true, false]);
        world.hub.running.release_process(&fork.id).await.unwrap();
    }
    assert_eq!((fork.stored().conversation, world.runs("a")), (Some(fork.id.to_string()), 1));
}

async fn one_holdpoint_at_a_time_drives_a_session(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let chat = world.start(vec![Reply::text("Hello.")]).await;
    chat.idle().await;
    let (other, _) = holdpoint_core::Hub::open(world.hub.settings.home().clone(), world.env.clone()).unwrap();
    let script = || {
        let task = Task { prompt: "Again".to_owned(), resume: Some(chat.id.to_string()), ..Task::default() };
        Script { task, ..Script::default() }
    };
    let pause = Reply::text("Later.").pause("later");
    world.say(&chat, vec![pause]).await;
    chat.until(|chat| chat.stored().in_turn.then_some(())).await;
    assert_eq!(other.print.start(script()).await.err().unwrap().code, "session_in_use");
    world.api.release("later");
    chat.idle().await;

    // An idle session makes way.
    let mut reports = other.print.start(script()).await.unwrap().reports;
    while reports.recv().await.is_some() {}
    assert!(last_request(&world).contains("Again"));
}

async fn a_rehearsal_touches_nothing_of_the_users(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let config = world.config();
    for _ in 0..2 {
        let session = world.hub.sessions.create_rehearsal(Fault::DropsField).await.unwrap();
        let chat = world.chat(&session.id);
        chat.send("Show me").await;
        let (ask, _) = chat.notice().await;
        assert!(!session.folder.join(DEMO_FILE).exists());
        chat.answer(&ask, Answer::Continue).await;
        chat.idle().await;
        assert_eq!(std::fs::read_to_string(session.folder.join(DEMO_FILE)).unwrap().lines().count(), 1);
        world.hub.deletions.delete(&session.id).await.unwrap();
        assert!(!session.folder.exists());
    }
    assert_eq!((world.config(), world.api.requests().len()), (config, 0));
    assert!(!world.home.join(".claude").exists() && !world.home.join(".claude.json").exists());
}
