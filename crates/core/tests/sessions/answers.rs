//! Each answer to the notice.

use holdpoint_protocol::*;
use holdpoint_rehearsal::{Behaviour, Kind, Reply, ScriptedApi};
use serde_json::json;

use super::gate_table::BY_FALLBACK;
use crate::support::world::{World, checked};

crate::with_pinned_versions!(
    continue_checks_once_and_runs_once,
    cancel_stores_nothing_and_the_notice_returns,
    verdicts_that_return_after_cancel_enable_the_session,
    approving_each_action_leaves_auto_mode,
    continue_on_a_reply_with_three_calls_loses_none,
    the_calls_of_an_unstreamed_reply_come_again_one_by_one,
    one_continue_serves_two_sessions_that_hold_at_once,
    only_a_persons_continue_outlasts_a_restart,
    stop_asking_starts_later_sessions_without_server_checks,
    a_continue_does_not_cover_another_gateway,
    quitting_is_cancel,
    continue_tells_of_the_background_tasks_that_it_ends,
);

async fn continue_checks_once_and_runs_once(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    let chat = world.start(vec![checked("a"), checked("b")]).await;
    let (ask, _) = chat.notice().await;
    assert_eq!((world.runs("a"), world.api.billed_checks()), (0, 0));
    assert_eq!(chat.try_tell(Intent::CycleMode).await.unwrap_err().code, "notice_open");

    chat.answer(&ask, Answer::Continue).await;
    let again = chat.try_tell(Intent::Answer { ask: ask.id, answer: Answer::Continue }).await;
    assert_eq!(again.unwrap_err().code, "ask_gone");
    chat.idle().await;
    assert_eq!((world.runs("a"), world.runs("b"), world.api.billed_checks()), (1, 1, 2));
    assert_eq!((chat.outcomes(), chat.problems()), (vec![BY_FALLBACK; 2], vec![]));
    assert_eq!(world.api.requests().iter().filter(|request| request.kind == Kind::Model).count(), 3);
    assert_eq!(
        chat.state(),
        ServerState::Disabled { reason: DisabledReason::Continued { consent: ConsentBy::Person } }
    );
    assert!(world.config()["acknowledgements"][world.api.gateway().as_str()].is_string());
    let notifications = world
        .events
        .borrow()
        .iter()
        .filter(|event| matches!(event, Event::Attention { urgent: true, .. }))
        .count();
    assert_eq!(notifications, 1);
    assert_eq!(chat.notes().contains("2027-02-16"), version == crate::support::NEW);
}

async fn cancel_stores_nothing_and_the_notice_returns(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    let config = world.config();
    let chat = world.session().await;
    for _ in 0..2 {
        world.say(&chat, vec![Reply::calls([checked("a"), checked("a")]), checked("a")]).await;
        chat.answer(&chat.notice().await.0, Answer::Cancel).await;
        chat.idle().await;
        assert_eq!(chat.state(), ServerState::Disabled { reason: DisabledReason::Cancelled });
    }
    assert_eq!((chat.outcomes(), chat.problems()), (vec![(ToolState::Cancelled, None); 4], vec![]));
    assert_eq!((world.runs("a"), world.api.billed_checks(), world.config()), (0, 0, config));
    assert_eq!((chat.stored().mode, chat.stored().consent.is_some()), (Mode::Auto, false));
}

async fn verdicts_that_return_after_cancel_enable_the_session(version: &str) {
    let world = World::new(version, Behaviour::DropsBeta).await;
    let chat = world.start(vec![checked("a")]).await;
    chat.answer(&chat.notice().await.0, Answer::Cancel).await;
    chat.idle().await;
    world.api.set(Behaviour::Healthy);
    world.say(&chat, vec![checked("b")]).await;
    chat.idle().await;
    assert_eq!((world.runs("a"), world.runs("b"), world.api.billed_checks()), (0, 1, 0));
    assert_eq!(chat.state(), ServerState::Enabled);
}

async fn approving_each_action_leaves_auto_mode(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    let config = world.config();
    let chat = world.start(vec![checked("a"), checked("b")]).await;
    chat.answer(&chat.notice().await.0, Answer::ApproveEach).await;
    let approval = chat.ask().await;
    assert!(matches!(approval.about, About::Approval { .. }));
    assert_eq!((world.runs("a"), chat.stored().mode), (0, Mode::Default));
    chat.answer(&approval, Answer::Allow { always: false }).await;
    chat.answer(&chat.ask().await, Answer::Deny { reason: "Not that one".to_owned() }).await;
    chat.idle().await;
    assert_eq!(
        (world.runs("a"), world.runs("b"), world.api.billed_checks(), world.config()),
        (1, 0, 0, config)
    );
    assert_eq!(
        chat.outcomes(),
        [ToolState::Done, ToolState::Denied].map(|state| (state, Some(Decider::User)))
    );
    assert!(world.api.requests().last().unwrap().body.to_string().contains("Not that one"));
}

async fn continue_on_a_reply_with_three_calls_loses_none(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    let (all, again) = (Reply::calls(["a", "b", "c"].map(checked)), Reply::calls(["b", "c"].map(checked)));
    let chat = world.start(vec![all, again]).await;
    chat.answer(&chat.notice().await.0, Answer::Continue).await;
    chat.idle().await;
    assert_eq!((["a", "b", "c"].map(|name| world.runs(name)), world.api.billed_checks()), ([1, 1, 1], 3));
    let sent_back = (ToolState::SentBack, None);
    assert_eq!(chat.outcomes(), [BY_FALLBACK, sent_back, sent_back, BY_FALLBACK, BY_FALLBACK]);
    let asked_again =
        world.api.requests().last().unwrap().body.to_string().matches("make the same call again").count();
    assert_eq!(asked_again, 2);
}

async fn the_calls_of_an_unstreamed_reply_come_again_one_by_one(version: &str) {
    let world = World::new(version, Behaviour::NoStreamingDropsResults).await;
    let chat = world.start(vec![Reply::calls(["a", "b"].map(checked)), checked("a"), checked("b")]).await;
    chat.answer(&chat.notice().await.0, Answer::Continue).await;
    chat.idle().await;
    assert_eq!((["a", "b"].map(|name| world.runs(name)), world.api.billed_checks()), ([1, 1], 2));
    let sent_back = (ToolState::SentBack, None);
    assert_eq!(chat.outcomes(), [sent_back, sent_back, BY_FALLBACK, BY_FALLBACK]);
}

async fn one_continue_serves_two_sessions_that_hold_at_once(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    let (first, second) = (world.start(vec![checked("a")]).await, world.start(vec![checked("b")]).await);
    let ((ask, _), (other, _)) = (first.notice().await, second.notice().await);
    let misdirected = first.try_tell(Intent::Answer { ask: other.id, answer: Answer::Continue }).await;
    assert_eq!((misdirected.unwrap_err().code.as_str(), world.api.billed_checks()), ("ask_gone", 0));

    first.answer(&ask, Answer::Continue).await;
    first.idle().await;
    second.until(|chat| (chat.live().activity == Activity::Idle).then_some(())).await;
    assert_eq!((world.runs("a"), world.runs("b"), world.api.billed_checks()), (1, 1, 2));
    assert_eq!((first.stored().consent.is_some(), second.stored().consent.is_some()), (true, false));
}

async fn only_a_persons_continue_outlasts_a_restart(version: &str) {
    let mut world = World::new(version, Behaviour::DropsField).await;
    let by_person = world.start(vec![checked("a")]).await;
    by_person.answer(&by_person.notice().await.0, Answer::Continue).await;
    by_person.idle().await;
    let by_itself = world.start(vec![checked("a")]).await;
    by_itself.idle().await;
    let fork = world.hub.forks.fork(&by_person.id).await.unwrap();
    world.hub.settings.revoke(&world.api.gateway()).unwrap();
    world.restart().await;

    for afresh in [world.chat(&by_itself.id), world.chat(&fork.id)] {
        world.say(&afresh, vec![checked("b")]).await;
        afresh.notice().await;
    }
    let by_person = world.chat(&by_person.id);
    world.say(&by_person, vec![checked("c")]).await;
    by_person.idle().await;
    assert_eq!((["a", "b", "c"].map(|name| world.runs(name)), world.api.billed_checks()), ([2, 0, 1], 3));

    world.api.set(Behaviour::Healthy);
    by_person.tell(Intent::TryServerChecks).await;
    world.say(&by_person, vec![checked("d")]).await;
    by_person.idle().await;
    assert_eq!((world.runs("d"), world.api.billed_checks(), by_person.state()), (1, 3, ServerState::Enabled));
}

async fn stop_asking_starts_later_sessions_without_server_checks(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    let first = world.start(vec![checked("a")]).await;
    first.answer(&first.notice().await.0, Answer::ContinueAndStopAsking).await;
    first.idle().await;
    world.hub.settings.revoke(&world.api.gateway()).unwrap();
    let before = world.api.requests().len();
    let second = world.start(vec![checked("a")]).await;
    second.idle().await;
    assert_eq!((world.runs("a"), world.api.billed_checks()), (2, 2));
    assert!(world.api.requests()[before..].iter().all(|request| request.body.get("safeguards").is_none()));
    assert!(matches!(second.state(), ServerState::Disabled { reason: DisabledReason::Setting(_) }));
}

async fn a_continue_does_not_cover_another_gateway(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    let chat = world.start(vec![checked("a")]).await;
    chat.answer(&chat.notice().await.0, Answer::Continue).await;
    chat.idle().await;

    let other = ScriptedApi::start(Behaviour::DropsField).await.unwrap();
    other.script("Elsewhere", vec![checked("b")]);
    world.hub.settings.set(&["env", "ANTHROPIC_BASE_URL"], Some(json!(other.url()))).unwrap();
    chat.tell(Intent::Restart).await;
    chat.send("Elsewhere").await;
    assert_eq!(chat.notice().await.1.gateway, Some(other.gateway()));
    assert_eq!((world.runs("b"), other.billed_checks()), (0, 0));
}

async fn quitting_is_cancel(version: &str) {
    let mut world = World::new(version, Behaviour::DropsField).await;
    let chat = world.start(vec![checked("a"), checked("a")]).await;
    chat.notice().await;
    assert_eq!(world.hub.working(), 1);
    world.restart().await;
    let chat = world.chat(&chat.id);
    assert_eq!(chat.outcomes(), [(ToolState::Cancelled, None)]);
    assert_eq!(chat.state(), ServerState::Disabled { reason: DisabledReason::Cancelled });
    world.say(&chat, vec![Reply::text("Hello again.")]).await;
    chat.idle().await;
    assert_eq!((world.runs("a"), world.api.billed_checks(), chat.problems()), (0, 0, vec![]));
}

async fn continue_tells_of_the_background_tasks_that_it_ends(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let server = json!({"command": "sleep 600", "description": "The dev server", "run_in_background": true});
    let chat =
        world.start(vec![Reply::call("Bash", server), checked("a").behaviour(Behaviour::DropsResults)]).await;
    let (ask, notice) = chat.notice().await;
    assert_eq!(notice.background_tasks, 1);
    chat.answer(&ask, Answer::Continue).await;
    chat.idle().await;
    assert!(chat.notes().contains("The dev server"), "{}", chat.describe());
    assert_eq!((world.runs("a"), world.api.billed_checks(), chat.live().tasks), (1, 1, vec![]));
}
