//! Every kind of turn.

use std::time::Duration;

use holdpoint_protocol::*;
use holdpoint_rehearsal::{Behaviour, Reply};
use serde_json::json;

use crate::support::world::{World, checked};

crate::with_pinned_versions!(
    streamed_text_is_stored_once_and_whole,
    always_allows_by_the_suggested_rule,
    a_withdrawn_approval_leaves_the_screen,
    a_question_gets_the_chosen_answer,
    an_accepted_plan_changes_the_mode,
    the_to_do_list_follows_the_models_calls,
    a_background_task_can_be_stopped,
    slash_commands_compact_and_clear,
    an_image_reaches_the_model,
    a_retry_is_shown,
);

async fn streamed_text_is_stored_once_and_whole(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let text = "Grüße 😀 aus dem Strom. ".repeat(20);
    let chat =
        world.start(vec![Reply::text(&text).thinking("Hm.").slow(20, Duration::from_millis(20))]).await;
    chat.idle().await;
    assert_eq!(
        chat.bodies(None)[1..],
        [Body::Thinking { text: "Hm.".to_owned() }, Body::Assistant { text: text.clone() }]
    );
    let units: Vec<_> = text.encode_utf16().collect();
    for event in world.events.borrow().iter() {
        if let Event::Delta { offset, text: piece, seq: 3, .. } = event {
            assert!(units[*offset as usize..].starts_with(&piece.encode_utf16().collect::<Vec<_>>()));
        }
    }
}

async fn always_allows_by_the_suggested_rule(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let chat = world.session().await;
    chat.tell(Intent::SetMode { mode: Mode::Default }).await;
    world
        .say(&chat, vec![checked("a"), checked("a"), Reply::bash("rm -rf one"), Reply::bash("rm -rf one")])
        .await;
    let ask = chat.ask().await;
    assert!(
        matches!(&ask.about, About::Approval { rule: Some(rule), .. } if rule.starts_with("Bash(sh -c")),
        "{ask:?}"
    );
    chat.answer(&ask, Answer::Allow { always: true }).await;
    chat.answer(&chat.ask().await, Answer::Allow { always: true }).await;
    chat.idle().await;
    assert_eq!(
        chat.outcomes(),
        [Decider::User, Decider::Rule].map(|by| (ToolState::Done, Some(by))).repeat(2)
    );
    // For `rm`, Claude Code also suggests a mode that accepts every edit.
    assert_eq!((world.runs("a"), chat.stored().mode), (2, Mode::Default));
}

async fn a_withdrawn_approval_leaves_the_screen(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let chat = world.session().await;
    chat.tell(Intent::SetMode { mode: Mode::Default }).await;
    world.say(&chat, vec![checked("a")]).await;
    let stale = chat.ask().await;
    chat.tell(Intent::Stop).await;
    chat.until(|chat| (chat.live().activity == Activity::Idle).then_some(())).await;
    assert_eq!((chat.live().asks, chat.cards()[0].state), (vec![], ToolState::Cancelled));

    world.say(&chat, vec![checked("a")]).await;
    let fresh = chat.ask().await;
    let late = chat.try_tell(Intent::Answer { ask: stale.id, answer: Answer::Allow { always: false } }).await;
    let unfit = chat.try_tell(Intent::Answer { ask: fresh.id.clone(), answer: Answer::Continue }).await;
    assert_eq!([late, unfit].map(|refused| refused.unwrap_err().code), ["ask_gone", "wrong_answer"]);
    assert_eq!((chat.live().asks, world.runs("a")), (vec![fresh], 0));
}

async fn a_question_gets_the_chosen_answer(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    let options = json!([{"label": "Tea", "description": "Hot"}, {"label": "Juice", "description": "Cold"}]);
    let questions = json!({"questions": [{"question": "Drink?", "header": "Drink", "multiSelect": false, "options": options}]});
    let chat = world.start(vec![Reply::call("AskUserQuestion", questions)]).await;
    let ask = chat.ask().await;
    assert!(
        matches!(&ask.about, About::Questions { questions } if questions[0].options.len() == 2),
        "{ask:?}"
    );
    chat.answer(&ask, Answer::Choose { answers: [("Drink?".to_owned(), "Lemonade".to_owned())].into() })
        .await;
    chat.idle().await;
    assert!(chat.cards()[0].output.contains("Lemonade"));
    assert_eq!(world.api.billed_checks(), 0);
}

async fn an_accepted_plan_changes_the_mode(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    let chat = world.session().await;
    chat.tell(Intent::SetMode { mode: Mode::Plan }).await;
    let write = world.plan_writer(&chat, "1. Run it").await;
    world.say(&chat, vec![write, Reply::call("ExitPlanMode", json!({})), checked("a")]).await;
    let ask = chat.ask().await;
    assert_eq!(ask.about, About::Plan { plan: "1. Run it".to_owned() }, "{}", chat.describe());
    chat.answer(&ask, Answer::AcceptPlan { mode: Mode::Auto }).await;
    chat.notice().await;
    assert_eq!((chat.stored().mode, world.runs("a"), world.api.billed_checks()), (Mode::Auto, 0, 0));
}

async fn the_to_do_list_follows_the_models_calls(version: &str) {
    let mut world =
        World::with(version, Behaviour::DropsField, json!({}), &[("CLAUDE_CODE_ENABLE_TODO_TOOLS", "1")])
            .await;
    let add = |subject| Reply::call("TaskCreate", json!({"subject": subject, "description": subject}));
    let start = Reply::call("TaskUpdate", json!({"taskId": "2", "status": "in_progress"}));
    let chat = world.start(vec![add("Read"), add("Write"), start]).await;
    chat.idle().await;
    let todo = |id: &str, content: &str, status| Todo {
        id: Some(id.to_owned()),
        content: content.to_owned(),
        status,
    };
    let expected = [todo("1", "Read", TodoStatus::Pending), todo("2", "Write", TodoStatus::InProgress)];
    assert_eq!(chat.live().todos, expected, "{}", chat.describe());
    world.restart().await;
    assert_eq!(world.chat(&chat.id).stored().todos, expected);
}

async fn a_background_task_can_be_stopped(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let input = json!({"command": "sleep 600", "description": "Wait", "run_in_background": true});
    let chat = world.start(vec![Reply::call("Bash", input)]).await;
    chat.idle().await;
    let task = chat.until(|chat| chat.live().tasks.pop()).await;
    assert_eq!((task.description.as_str(), world.hub.working()), ("Wait", 1));
    chat.tell(Intent::StopTask { id: task.id }).await;
    chat.until(|chat| chat.live().tasks.is_empty().then_some(())).await;
}

async fn slash_commands_compact_and_clear(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let chat = world.start(vec![checked("a"), Reply::text("The word is quince.")]).await;
    for command in ["/usage", "/compact", "/clear"] {
        chat.send(command).await;
    }
    chat.idle().await;
    assert!(
        chat.bodies(None).iter().any(|body| matches!(body, Body::Compacted { .. })),
        "{}",
        chat.describe()
    );
    assert!(
        world
            .hub
            .call(calls::GetAbilities { session: chat.id.clone() })
            .await
            .unwrap()
            .commands
            .iter()
            .any(|command| command.name == "compact")
    );
    assert_eq!((chat.state(), chat.problems()), (ServerState::Enabled, vec![]));

    world.hub.running.release_process(&chat.id).await.unwrap();
    world.say(&chat, vec![Reply::text("Fresh.")]).await;
    chat.idle().await;
    assert!(!world.api.requests().last().unwrap().body.to_string().contains("quince"));
    assert_ne!(chat.stored().conversation, Some(chat.id.to_string()));
    assert_eq!(chat.notes().lines().count(), 1, "{}", chat.notes());
}

async fn an_image_reaches_the_model(version: &str) {
    const DOT: &str =
        "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
    let world = World::new(version, Behaviour::Healthy).await;
    world.api.script("Look", vec![Reply::text("A dot.")]);
    let chat = world.session().await;
    let send = |media_type: &str| Intent::Send {
        text: "Look".to_owned(),
        images: vec![Image { media_type: media_type.to_owned(), data: DOT.to_owned() }],
    };
    assert_eq!(chat.try_tell(send("image/svg+xml")).await.unwrap_err().code, "image_type");
    chat.tell(send("image/png")).await;
    chat.idle().await;
    assert!(world.api.requests().last().unwrap().body.to_string().contains(r#""type":"image""#));
}

async fn a_retry_is_shown(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let chat = world.start(vec![checked("a").failing(529, 1)]).await;
    chat.idle().await;
    let is_retry = |event: &Event| matches!(event, Event::Live { live } if matches!(live.activity, Activity::Retrying { status: Some(529), .. }));
    assert!(world.events.borrow().iter().any(is_retry));
    assert_eq!((world.runs("a"), chat.problems()), (1, vec![]));
}
