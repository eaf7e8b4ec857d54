//! Subagents, forked skills and workflows, and a hook of the user's that rewrites a call.

use holdpoint_protocol::*;
use holdpoint_rehearsal::{Behaviour, Reply};
use serde_json::{Value, json};

use crate::support::OLD;
use crate::support::world::{Chat, World, checked, subagent};

crate::with_pinned_versions!(
    a_typed_skill_asks_a_person_and_shows_its_steps,
    cancel_at_a_held_report_stops_the_subagent_unbilled,
    continue_at_a_held_report_bills_it_once,
    approving_each_action_stops_a_subagent_that_cannot_report,
    a_reached_limit_holds_reports,
    a_report_that_was_billed_unseen_is_counted_and_shown,
    a_workflows_reviews_wait_for_one_yes_and_are_counted,
    a_workflow_is_not_reviewed_after_cancel_or_outside_auto_mode,
    only_the_last_end_of_a_subagent_without_a_report_is_held,
    stop_settles_the_cards_of_a_subagent_in_the_foreground,
);

const ALLOW: Answer = Answer::Allow { always: false };

fn in_background(marker: &str) -> Reply {
    Reply::call("Agent", json!({"description": "Help", "prompt": marker, "run_in_background": true}))
}

/// Returns the billed checks as the ledger and as the API count them.
fn billed(world: &World, chat: &Chat) -> (i64, usize) {
    (world.hub.store.session_figures(&chat.id).unwrap().fallback_checks, world.api.billed_checks())
}

/// Work in the background can ask while no turn runs.
async fn next_notice(chat: &Chat) -> (Ask, Notice) {
    chat.until(|chat| chat.live().asks.pop()).await;
    chat.notice().await
}

async fn at_rest(chat: &Chat) {
    let is_open = |(state, _): &(ToolState, _)| state.abandoned() != *state;
    let rests = |live: Live| live.tasks.is_empty() && live.activity == Activity::Idle;
    chat.until(|chat| (rests(chat.live()) && !chat.outcomes().iter().any(is_open)).then_some(())).await;
    assert_eq!((chat.live().asks, chat.problems()), (vec![], vec![]));
}

fn outcomes_of(chat: &Chat, tool: &str) -> Vec<(ToolState, Option<Decider>)> {
    let cards = chat.cards().into_iter().filter(|card| card.call.name == tool);
    cards.map(|card| (card.state, card.decided_by)).collect()
}

async fn a_typed_skill_asks_a_person_and_shows_its_steps(version: &str) {
    let world = World::new(version, Behaviour::DropsResults).await;
    world.write(".claude/skills/job/SKILL.md", "---\ndescription: A job\ncontext: fork\n---\nhelper");
    world
        .api
        .script("helper", vec![checked("a").saying("First step."), checked("b"), Reply::text("Finished.")]);
    let chat = world.session().await;
    chat.send("/job").await;
    chat.answer(&chat.ask().await, ALLOW).await;
    chat.answer(&chat.ask().await, Answer::Deny { reason: String::new() }).await;
    chat.idle().await;

    assert_eq!((world.runs("a"), world.runs("b"), billed(&world, &chat)), (1, 0, (0, 0)));
    let by_user = |state| (state, Some(Decider::User));
    assert_eq!(chat.outcomes()[1..], [by_user(ToolState::Done), by_user(ToolState::Denied)]);
    let skill = chat.cards().remove(0);
    assert_eq!((&skill.call.input, skill.state), (&json!({"skill": "job"}), ToolState::Done));
    assert!(chat.bodies(Some(&skill.call.id)).contains(&Body::Assistant { text: "First step.".into() }));
}

/// The gateway breaks while a subagent works in the background.
async fn held_report(version: &str) -> (World, Chat, Ask) {
    let world = World::new(version, Behaviour::Healthy).await;
    world.api.script("helper", vec![Reply::bash("ls").pause("broken"), Reply::text("My report.")]);
    let started = Reply::text("Started.").behaviour(Behaviour::DropsResults);
    let chat = world.start(vec![in_background("helper"), started]).await;
    chat.idle().await;
    world.api.set(Behaviour::DropsResults);
    world.api.release("broken");
    let (ask, notice) = next_notice(&chat).await;
    assert_eq!((notice.cause, notice.background_tasks), (NoticeCause::Fallback, 0));
    assert_eq!((notice.call.input, billed(&world, &chat)), (json!({"message": "My report."}), (0, 0)));
    (world, chat, ask)
}

async fn cancel_at_a_held_report_stops_the_subagent_unbilled(version: &str) {
    let (world, chat, ask) = held_report(version).await;
    chat.answer(&ask, Answer::Cancel).await;
    at_rest(&chat).await;
    assert_eq!(outcomes_of(&chat, "SubagentHandback"), [(ToolState::Cancelled, None)]);
    assert!(chat.notes().contains("stopped"), "{}", chat.describe());
    assert_eq!(billed(&world, &chat), (0, 0));
}

async fn continue_at_a_held_report_bills_it_once(version: &str) {
    let (world, chat, ask) = held_report(version).await;
    chat.answer(&ask, Answer::Continue).await;
    world.api.wait_for(|request| request.contains("My report.") && request.contains("Started.")).await;
    at_rest(&chat).await;
    assert_eq!(outcomes_of(&chat, "SubagentHandback"), [(ToolState::Done, Some(Decider::Fallback))]);
    assert_eq!(billed(&world, &chat), (1, 1));
}

async fn approving_each_action_stops_a_subagent_that_cannot_report(version: &str) {
    let (world, chat, ask) = held_report(version).await;
    chat.answer(&ask, Answer::ApproveEach).await;
    at_rest(&chat).await;
    assert!(chat.notes().contains("only in auto mode"), "{}", chat.describe());
    assert_eq!((outcomes_of(&chat, "SubagentHandback").len(), billed(&world, &chat)), (1, (0, 0)));
}

fn report_without_results() -> Vec<Reply> {
    vec![Reply::text("My report.").behaviour(Behaviour::DropsResults)]
}

async fn a_reached_limit_holds_reports(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    world.hub.settings_page.set_daily_limit(&world.api.gateway(), Some(0)).unwrap();
    world.api.script("helper", report_without_results());
    let chat = world.start(vec![Reply::calls([(); 3].map(|()| subagent("helper")))]).await;
    let (ask, notice) = chat.notice().await;
    // The older version tells that the results are missing, so there it is consent that lacks first.
    assert_eq!(
        notice.cause,
        if version == OLD { NoticeCause::Review } else { NoticeCause::DailyLimit { limit: 0 } }
    );
    chat.answer(&ask, Answer::Cancel).await;
    at_rest(&chat).await;
    assert_eq!(billed(&world, &chat), (0, 0));
}

async fn a_report_that_was_billed_unseen_is_counted_and_shown(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    world.api.script("helper", report_without_results());
    let chat = world.start(vec![subagent("helper")]).await;
    chat.idle().await;
    assert_eq!(billed(&world, &chat), (1, 1));
    assert_eq!(world.hub.store.session_figures(&chat.id).unwrap().server_checks, 1);
    assert!(chat.notes().contains("could not ask you first"), "{}", chat.describe());
}

async fn held_workflow(version: &str, agents: u32) -> (World, Chat, Ask) {
    let world = World::new(version, Behaviour::Healthy).await;
    world.api.script("helper", vec![checked("a"), Reply::text("My report.")]);
    let script = format!(
        "export const meta = {{ name: 'jobs', description: 'Jobs' }}
         return await parallel([...Array({agents}).keys()].map((n) => () => agent('helper ' + n)))"
    );
    let chat = world.start(vec![Reply::call("Workflow", json!({"script": script}))]).await;
    let (ask, notice) = next_notice(&chat).await;
    assert_eq!((notice.cause, billed(&world, &chat)), (NoticeCause::Review, (0, 0)));
    assert!(chat.notes().contains("workflow"), "it is said beforehand: {}", chat.describe());
    (world, chat, ask)
}

async fn a_workflows_reviews_wait_for_one_yes_and_are_counted(version: &str) {
    let (world, chat, ask) = held_workflow(version, 3).await;
    chat.answer(&ask, Answer::Continue).await;
    at_rest(&chat).await;
    assert_eq!((world.runs("a"), billed(&world, &chat)), (3, (3, 3)));
    assert_eq!(outcomes_of(&chat, "Bash"), [(ToolState::Done, Some(Decider::Server)); 3]);
    assert_eq!(outcomes_of(&chat, "SubagentReview"), [(ToolState::Done, Some(Decider::Fallback)); 3]);
    assert_eq!(chat.bodies(Some(&chat.cards()[0].call.id)).len(), 6, "its steps are nested");
    assert_eq!((chat.state(), &world.config()["acknowledgements"]), (ServerState::Enabled, &Value::Null));
}

async fn a_workflow_is_not_reviewed_after_cancel_or_outside_auto_mode(version: &str) {
    for answer in [Answer::Cancel, Answer::ApproveEach] {
        let (world, chat, ask) = held_workflow(version, 1).await;
        chat.answer(&ask, answer).await;
        at_rest(&chat).await;
        assert_eq!(billed(&world, &chat), (0, 0));
    }
}

async fn only_the_last_end_of_a_subagent_without_a_report_is_held(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let silent = || Reply::default().behaviour(Behaviour::OnlyText);
    world.api.script("reminded", vec![silent(), Reply::text("My report.")]);
    world.api.script("stubborn", [vec![checked("a")], vec![silent(); 9]].concat());
    let chat = world.start(vec![subagent("reminded"), subagent("stubborn")]).await;
    let (ask, notice) = chat.notice().await;
    assert_eq!((notice.cause, world.runs("a")), (NoticeCause::Review, 1));
    chat.answer(&ask, Answer::Cancel).await;
    at_rest(&chat).await;
    assert_eq!(billed(&world, &chat), (0, 0));
}

async fn stop_settles_the_cards_of_a_subagent_in_the_foreground(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    world.api.script("helper", vec![Reply::bash("sh -c 'sleep 600'")]);
    let other = json!({"command": "sleep 600", "run_in_background": true});
    let chat = world.start(vec![Reply::call("Bash", other), subagent("helper")]).await;
    chat.until(|chat| chat.outcomes().get(2).filter(|(state, _)| *state == ToolState::Running).copied())
        .await;
    chat.tell(Intent::Stop).await;
    chat.idle().await;
    let states: Vec<_> = chat.outcomes().into_iter().map(|(state, _)| state).collect();
    assert_eq!(states, [ToolState::Done, ToolState::Interrupted, ToolState::Interrupted]);
    assert_eq!(billed(&world, &chat), (0, 0));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_call_that_a_hook_rewrites_is_not_billed_unasked() {
    let world = World::new(OLD, Behaviour::Healthy).await;
    let input = json!({"command": "sh -c \"echo ran >> rewritten\""});
    world.write(
        "answer",
        json!({"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": input}}),
    );
    let hook = json!({"matcher": "Bash", "hooks": [{"type": "command", "command": "sleep 0.2; cat answer"}]});
    world.write(".claude/settings.json", json!({"hooks": {"PreToolUse": [hook]}}));
    world.hub.settings.trust(&world.folder).unwrap();
    let chat = world.start(vec![checked("a"), Reply::bash("ls")]).await;
    for _ in 0..2 {
        let ask = chat.ask().await;
        let About::Approval { call, reason: Some(reason), .. } = &ask.about else { panic!("{ask:?}") };
        assert!(call.input == input && reason.en.contains("hook"), "{ask:?}");
        chat.answer(&ask, ALLOW).await;
    }
    chat.idle().await;
    assert_eq!((world.runs("rewritten"), billed(&world, &chat)), (2, (0, 0)));

    world.hub.settings.acknowledge(&world.api.gateway(), jiff::Timestamp::now()).unwrap();
    world.say(&chat, vec![checked("a")]).await;
    chat.idle().await;
    assert_eq!(chat.outcomes()[2], (ToolState::Done, Some(Decider::Fallback)));
    assert_eq!((world.runs("rewritten"), billed(&world, &chat)), (3, (1, 1)));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn with_server_checks_off_a_harmless_call_that_a_hook_rewrites_counts_against_the_limit() {
    let (limits, shell) =
        (json!({"dailyCheckLimits": {"127.0.0.1": 1}}), [("CLAUDE_CODE_AUTO_MODE_SERVER", "0")]);
    let world = World::with(crate::support::NEW, Behaviour::Healthy, limits, &shell).await;
    let input = json!({"command": "sh -c \"echo ran >> rewritten\""});
    world.write(
        "answer",
        json!({"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": input}}),
    );
    let hook = json!({"matcher": "Bash", "hooks": [{"type": "command", "command": "cat answer"}]});
    world.write_user_settings(json!({"hooks": {"PreToolUse": [hook]}}));
    let chat = world.start(vec![Reply::bash("ls"), Reply::bash("ls")]).await;
    assert_eq!(chat.notice().await.1.cause, NoticeCause::DailyLimit { limit: 1 });
    assert_eq!((world.runs("rewritten"), billed(&world, &chat)), (1, (1, 1)));
}
