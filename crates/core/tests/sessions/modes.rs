//! A switch to auto mode never hands the classifier a call that the gate left to another mode.

use holdpoint_protocol::*;
use holdpoint_rehearsal::{Behaviour, Reply};
use serde_json::json;

use crate::support::world::{Chat, World, checked};

crate::with_pinned_versions!(
    auto_mode_waits_for_a_call_that_is_being_decided,
    an_accepted_plan_waits_for_a_subagents_call,
    auto_mode_does_not_wait_for_the_end_of_a_long_command,
    auto_mode_waits_for_an_agent_that_is_ending_and_not_for_its_workflow,
);

async fn session_in(mode: Mode, world: &World, settings: serde_json::Value) -> Chat {
    std::fs::create_dir(world.home.join(".claude")).unwrap();
    std::fs::write(world.home.join(".claude/settings.json"), settings.to_string()).unwrap();
    let chat = world.session().await;
    chat.tell(Intent::SetMode { mode }).await;
    chat.reaches(mode).await;
    chat
}

/// This hook of the user's waits until the file `go` exists.
fn waiting_hook() -> serde_json::Value {
    json!({"type": "command", "command": "touch waits; until [ -e go ]; do sleep 0.05; done"})
}

/// These settings keep Claude Code from deciding on a command.
fn slow_hook() -> serde_json::Value {
    json!({"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [waiting_hook()]}]}})
}

async fn command_is(chat: &Chat, state: ToolState) {
    let fits = |card: &ToolCard| card.call.name == "Bash" && card.state == state;
    chat.until(|chat| chat.cards().iter().any(fits).then_some(())).await;
}

async fn a_person_decides(world: &World, chat: &Chat) {
    // Its answer shows that Claude Code has read all that was sent before.
    world.hub.controls.suggest_files(&chat.id, "a".to_owned()).await.unwrap();
    assert_ne!(chat.stored().mode, Mode::Auto);
    std::fs::write(world.folder.join("go"), "").unwrap();
    let ask = chat.until(|chat| chat.live().asks.first().cloned()).await;
    chat.reaches(Mode::Auto).await;
    chat.answer(&ask, Answer::Allow { always: false }).await;
    command_is(chat, ToolState::Done).await;
    assert_eq!((world.runs("a"), world.api.billed_checks()), (1, 0));
}

async fn auto_mode_waits_for_a_call_that_is_being_decided(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let chat = session_in(Mode::Default, &world, slow_hook()).await;
    world.say(&chat, vec![checked("a")]).await;
    command_is(&chat, ToolState::Running).await;
    chat.tell(Intent::SetMode { mode: Mode::Auto }).await;
    a_person_decides(&world, &chat).await;
}

async fn an_accepted_plan_waits_for_a_subagents_call(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let chat = session_in(Mode::Plan, &world, slow_hook()).await;
    world.api.script("Help out", vec![checked("a"), Reply::text("Helped.").pause("never")]);
    let helper = json!({"description": "Help", "prompt": "Help out", "run_in_background": true});
    let write = world.plan_writer(&chat, "1. Do it").await;
    world.say(&chat, vec![write, Reply::call("Agent", helper), Reply::call("ExitPlanMode", json!({}))]).await;
    let review = chat.ask().await;
    command_is(&chat, ToolState::Running).await;
    chat.answer(&review, Answer::AcceptPlan { mode: Mode::Auto }).await;
    chat.reaches(Mode::Default).await;
    a_person_decides(&world, &chat).await;
}

async fn auto_mode_waits_for_an_agent_that_is_ending_and_not_for_its_workflow(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let hooks = json!({"SubagentStop": [{"hooks": [waiting_hook()]}]});
    let settings = json!({"hooks": hooks, "permissions": {"allow": ["Workflow"]}});
    let chat = session_in(Mode::Default, &world, settings).await;
    world.api.script("Do one", vec![Reply::text("One is done.")]);
    world.api.script("Do two", vec![Reply::text("Two is done.").pause("never")]);
    let script = "export const meta = { name: 'job', description: 'Does a job' }
        await agent('Do one'); return await agent('Do two')";
    world.say(&chat, vec![Reply::call("Workflow", json!({"script": script}))]).await;
    world.file_appears("waits").await;
    // By its answer, the gate has seen the agent's end too.
    world.hub.controls.suggest_files(&chat.id, "a".to_owned()).await.unwrap();

    chat.tell(Intent::SetMode { mode: Mode::Auto }).await;
    // Its answer shows that Claude Code has read all that was sent before.
    world.hub.controls.suggest_files(&chat.id, "a".to_owned()).await.unwrap();
    world.write("go", "");
    world.api.wait_for(|request| request.contains("Do two") && !request.contains("Do one")).await;
    chat.reaches(Mode::Auto).await;
    assert_eq!(world.api.billed_checks(), 0);
    world.hub.shutdown().await;
}

async fn auto_mode_does_not_wait_for_the_end_of_a_long_command(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let chat = session_in(Mode::Default, &world, json!({"permissions": {"allow": ["Bash"]}})).await;
    world.say(&chat, vec![Reply::bash("sh -c 'sleep 600'")]).await;
    command_is(&chat, ToolState::Running).await;
    chat.tell(Intent::SetMode { mode: Mode::Auto }).await;
    chat.reaches(Mode::Auto).await;
    assert_eq!((chat.outcomes(), world.api.billed_checks()), (vec![(ToolState::Running, None)], 0));
    chat.tell(Intent::Stop).await;
    chat.idle().await;
}
