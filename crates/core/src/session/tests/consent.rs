use std::time::Duration;

use holdpoint_protocol::*;
use jiff::Timestamp;
use serde_json::json;

use super::stub::{GATEWAY, Scene};

/// A person has continued, and the call is checked in the second process.
async fn continued() -> Scene {
    let scene = Scene::working().await;
    scene.calls("a").await;
    scene.answer(Answer::Continue).await;
    scene.hands_over("a").await;
    assert_eq!((scene.rulings().len(), scene.store.billed_checks_today(GATEWAY).unwrap()), (2, 1));
    scene
}

#[tokio::test(start_paused = true)]
async fn a_route_that_moves_under_a_turn_bills_nothing() {
    let scene = continued().await;
    scene.processes().base_url = "https://two.example".into();
    scene.calls("b").await;
    scene.hands_over("b").await;
    scene.calls("c").await;
    assert_eq!(scene.notice().unwrap().gateway.unwrap(), "two.example:443");
    assert_eq!(scene.rulings(), ["defer", "release", "defer", "deny"]);
    assert_eq!(scene.processes().started, [true, false, true]);
}

#[tokio::test(start_paused = true)]
async fn a_yes_does_not_count_for_a_route_that_moved_while_the_notice_was_open() {
    let scene = Scene::working().await;
    scene.calls("a").await;
    scene.processes().base_url = "https://two.example".into();
    scene.answer(Answer::Continue).await;
    scene.hands_over("a").await;
    assert_eq!(scene.rulings(), ["defer", "deny"]);
    assert!(scene.store.session(&scene.id).unwrap().consent.is_none());
}

#[tokio::test(start_paused = true)]
async fn server_checks_that_are_tried_during_a_turn_are_asked_for_in_the_next() {
    let scene = continued().await;
    scene.tell(Intent::TryServerChecks).await;
    scene.ends_turn().await;
    scene.send("second").await;
    assert_eq!(scene.processes().started, [true, false, true]);
}

#[tokio::test(start_paused = true)]
async fn background_work_is_named_before_it_is_ended_for_server_checks() {
    let scene = continued().await;
    let tasks = [json!({"task_id": "t", "description": "Serve"})];
    scene
        .receive_messages([json!({"type": "system", "subtype": "background_tasks_changed", "tasks": tasks})])
        .await;
    scene.ends_turn().await;
    assert_eq!(scene.try_tell(Intent::TryServerChecks).await.unwrap_err().code, "server_checks_blocked");
    scene.settle().await;
    assert_eq!(scene.live().tasks.len(), 1);
    scene.tell(Intent::ForceServerChecks).await;
    assert_eq!(scene.processes().started, [true, false, true]);
}

#[tokio::test(start_paused = true)]
async fn a_session_that_went_on_by_itself_asks_the_server_in_its_next_process() {
    let scene = Scene::working().await;
    scene.settings.acknowledge(GATEWAY, Timestamp::now()).unwrap();
    scene.calls("a").await;
    scene.hands_over("a").await;
    scene.ends_turn().await;
    scene.wait(Duration::from_secs(200)).await;
    scene.send("second").await;
    assert_eq!(scene.processes().started, [true, false, true]);
}

#[tokio::test(start_paused = true)]
async fn raising_a_reached_limit_lets_the_held_call_go() {
    let scene = continued().await;
    let set_limit = |limit| scene.settings.set(&["dailyCheckLimits", GATEWAY], Some(json!(limit))).unwrap();
    set_limit(1);
    scene.calls("b").await;
    assert_eq!(scene.notice().unwrap().cause, NoticeCause::DailyLimit { limit: 1 });
    set_limit(2);
    scene.settings_changed().await;
    assert_eq!((scene.notice(), scene.store.billed_checks_today(GATEWAY).unwrap()), (None, 2));
}

#[tokio::test(start_paused = true)]
async fn the_first_notice_says_whether_the_limit_is_reached() {
    let scene = Scene::working().await;
    scene.calls("a").await;
    for (limit, is_reached) in [(None, false), (Some(0), true), (Some(1), false)] {
        scene.settings.set(&["dailyCheckLimits", GATEWAY], limit.map(|limit| json!(limit))).unwrap();
        scene.settings_changed().await;
        let notice = scene.notice().unwrap();
        assert_eq!((notice.cause, notice.limit_is_reached), (NoticeCause::Fallback, is_reached), "{limit:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_config_that_is_being_saved_lifts_no_limit() {
    let scene = continued().await;
    scene.settings.set(&["dailyCheckLimits", "one.example"], Some(json!(1))).unwrap();
    scene.calls("b").await;
    let path = scene.settings.config_path();
    std::fs::write(path, "").unwrap();
    scene.settings_changed().await;
    std::fs::remove_file(path).unwrap();
    scene.settings_changed().await;
    assert_eq!(scene.notice().unwrap().cause, NoticeCause::DailyLimit { limit: 1 });
    assert_eq!(scene.store.billed_checks_today(GATEWAY).unwrap(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_direct_route_has_a_limit_too() {
    let scene = Scene::new();
    scene.processes().base_url = "https://api.anthropic.com".into();
    scene.settings.set(&["dailyCheckLimits", "direct"], Some(json!(1))).unwrap();
    scene.send("first").await;
    scene.calls("a").await;
    scene.answer(Answer::Continue).await;
    scene.hands_over("a").await;
    scene.calls("b").await;
    let notice = scene.notice().unwrap();
    assert_eq!((notice.gateway, notice.cause), (None, NoticeCause::DailyLimit { limit: 1 }));
}
