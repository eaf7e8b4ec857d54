//! The route, the mode and the model are what Claude Code says, and the user's own set-up counts.

use holdpoint_core::print::{Script, Task};
use holdpoint_protocol::*;
use holdpoint_rehearsal::{Behaviour, Kind, Reply, ScriptedApi};
use serde_json::json;

use crate::support::world::{Chat, World, checked};

crate::with_pinned_versions!(
    a_continue_does_not_follow_the_session_to_another_gateway,
    a_held_action_can_go_on_with_free_checks,
    a_session_that_went_on_by_itself_holds_again_after_revoking,
    the_mode_of_the_users_settings_counts,
    bypass_lasts_for_one_run_and_any_other_mode_for_the_session,
    a_run_waits_for_its_background_command,
    a_typed_model_and_effort_outlast_the_restart,
    the_session_follows_the_model_into_a_worktree,
    the_notice_warns_of_a_schedule_that_continue_ends,
    a_trusted_folders_allow_rules_count,
);

async fn continued(world: &World) -> Chat {
    let chat = world.start(vec![checked("first")]).await;
    chat.answer(&chat.ask().await, Answer::Continue).await;
    chat.idle().await;
    chat
}

async fn run(world: &World, replies: Vec<Reply>, mode: Option<Mode>, resume: Option<&Chat>) -> Chat {
    let prompt = uuid::Uuid::new_v4().to_string();
    world.api.script(&prompt, replies);
    let resume = resume.map(|chat| chat.id.to_string());
    let task = Task { folder: world.folder.clone(), prompt, mode, resume, ..Task::default() };
    let mut reports = world.hub.print.start(Script { task, ..Script::default() }).await.unwrap().reports;
    while reports.recv().await.is_some() {}
    world.hub.shutdown().await;
    world.chat(&world.hub.store.sessions().unwrap()[0].id)
}

async fn a_continue_does_not_follow_the_session_to_another_gateway(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    let route_to =
        |api: &ScriptedApi| world.write_user_settings(json!({"env": {"ANTHROPIC_BASE_URL": api.url()}}));
    let other = ScriptedApi::start(Behaviour::DropsField).await.unwrap();
    route_to(&world.api);
    let chat = continued(&world).await;

    route_to(&other);
    other.script("moved", vec![checked("a"), checked("a")]);
    // Claude Code takes a moment to notice the edit.
    while other.requests().iter().all(|request| request.kind != Kind::Model) {
        world.say(&chat, vec![Reply::text("Here.")]).await;
        chat.until(|chat| {
            (chat.live().activity == Activity::Idle || !chat.live().asks.is_empty()).then_some(())
        })
        .await;
    }
    chat.tell(Intent::Stop).await;
    chat.idle().await;
    chat.send("moved").await;
    let (_, notice) = chat.notice().await;
    assert_eq!((notice.gateway, other.billed_checks(), world.runs("a")), (Some(other.gateway()), 0, 0));
    assert!(chat.stored().consent.is_none());
}

async fn a_held_action_can_go_on_with_free_checks(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    let chat = world.start(vec![checked("a"), checked("a")]).await;
    let ask = chat.ask().await;
    world.api.set(Behaviour::Healthy);
    chat.answer(&ask, Answer::TryServerChecks).await;
    chat.idle().await;
    assert_eq!(chat.outcomes(), [(ToolState::SentBack, None), (ToolState::Done, Some(Decider::Server))]);
    assert_eq!((world.runs("a"), world.api.billed_checks(), chat.state()), (1, 0, ServerState::Enabled));
}

async fn a_session_that_went_on_by_itself_holds_again_after_revoking(version: &str) {
    let mut world = World::new(version, Behaviour::DropsField).await;
    let gateway = world.api.gateway();
    world.hub.settings.acknowledge(&gateway, jiff::Timestamp::now()).unwrap();
    let chat = world.start(vec![checked("a")]).await;
    chat.idle().await;
    world.restart().await;
    let chat = world.chat(&chat.id);
    let reason = DisabledReason::Continued { consent: ConsentBy::Acknowledged };
    assert_eq!(chat.state(), ServerState::Disabled { reason }, "it predicts the bill");
    world.say(&chat, vec![checked("a")]).await;
    chat.idle().await;

    world.hub.settings.set(&["acknowledgements", &gateway], None).unwrap();
    world.say(&chat, vec![checked("a")]).await;
    chat.notice().await;
    assert_eq!((world.runs("a"), world.api.billed_checks()), (2, 2));
}

async fn the_mode_of_the_users_settings_counts(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    world.write_user_settings(json!({"permissions": {"defaultMode": "dontAsk"}}));
    let chat = world.start(vec![checked("a")]).await;
    chat.idle().await;
    assert_eq!((chat.stored().mode, world.runs("a")), (Mode::DontAsk, 0));
    let chat = run(&world, vec![checked("a")], None, None).await;
    assert_eq!((chat.stored().mode, world.runs("a")), (Mode::DontAsk, 0));
}

async fn bypass_lasts_for_one_run_and_any_other_mode_for_the_session(version: &str) {
    let world = World::with(version, Behaviour::Healthy, json!({}), &[("IS_SANDBOX", "1")]).await;
    let chat = run(&world, vec![checked("a")], Some(Mode::BypassPermissions), None).await;
    world.say(&chat, vec![checked("a")]).await;
    chat.idle().await;
    assert_eq!((chat.outcomes()[1], world.runs("a")), ((ToolState::Done, Some(Decider::Server)), 2));
    world.hub.shutdown().await;

    run(&world, vec![], Some(Mode::Plan), Some(&chat)).await;
    run(&world, vec![checked("b")], None, Some(&chat)).await;
    assert_eq!((chat.stored().mode, world.runs("b")), (Mode::Plan, 0));
}

async fn a_run_waits_for_its_background_command(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let command = json!({"command": "sleep 2; echo ran >> a", "run_in_background": true});
    run(&world, vec![Reply::call("Bash", command)], None, None).await;
    assert_eq!(world.runs("a"), 1);
}

async fn a_typed_model_and_effort_outlast_the_restart(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    let chat = world.session().await;
    for command in ["/model sonnet", "/effort low"] {
        chat.send(command).await;
        chat.idle().await;
    }
    world.say(&chat, vec![checked("a")]).await;
    chat.answer(&chat.ask().await, Answer::Continue).await;
    chat.idle().await;
    let last = world.api.requests().into_iter().rfind(|request| request.kind == Kind::Model).unwrap().body;
    assert!(last["model"].as_str().unwrap().contains("sonnet") && last["output_config"]["effort"] == "low");
    assert!(chat.stored().chosen_model.unwrap().contains("sonnet") && chat.stored().effort.unwrap() == "low");
}

async fn the_session_follows_the_model_into_a_worktree(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let script = "git init -q && git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m a";
    let mut git = std::process::Command::new("sh");
    assert!(git.args(["-c", script]).current_dir(&world.folder).status().unwrap().success());
    let chat = world.start(vec![Reply::call("EnterWorktree", json!({"name": "side"}))]).await;
    chat.idle().await;
    let Session { folder, worktree, .. } = chat.stored();
    assert!(folder.ends_with("side") && worktree.unwrap().path == folder, "{}", chat.describe());

    world.hub.running.release_process(&chat.id).await.unwrap();
    let write = Reply::call("Write", json!({"file_path": folder.join("new"), "content": "text"}));
    world.say(&chat, vec![write.behaviour(Behaviour::DropsResults)]).await;
    chat.idle().await;
    assert_eq!(world.api.billed_checks(), 0);
    assert_eq!(
        (chat.outcomes()[1], chat.notes()),
        ((ToolState::Done, Some(Decider::NoCheck)), String::new())
    );
}

async fn the_notice_warns_of_a_schedule_that_continue_ends(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let schedule = Reply::call("CronCreate", json!({"cron": "0 0 1 6 *", "prompt": "Look again"}));
    let chat = world.start(vec![schedule, checked("a").behaviour(Behaviour::DropsResults)]).await;
    let (ask, notice) = chat.notice().await;
    assert_eq!(notice.schedules, 1, "{}", chat.describe());
    chat.answer(&ask, Answer::Cancel).await;
    chat.idle().await;
    assert_eq!(chat.live().schedules, 1, "Cancel keeps it");
}

async fn a_trusted_folders_allow_rules_count(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let permissions = json!({"defaultMode": "default", "allow": ["Bash(touch:*)", "Edit(/notes/**)"]});
    world.write(".claude/settings.json", json!({"permissions": permissions}));
    let write = Reply::call("Write", json!({"file_path": world.folder.join("notes/a"), "content": "text"}));
    let chat = world.start(vec![Reply::bash("touch a"), write]).await;
    chat.idle().await;
    assert_eq!(
        (chat.outcomes(), chat.notes()),
        (vec![(ToolState::Done, Some(Decider::Rule)); 2], String::new())
    );
    let own = std::fs::read_to_string(world.home.join(".claude.json")).unwrap_or_default();
    assert!(!own.contains("\"hasTrustDialogAccepted\": true"));
}
