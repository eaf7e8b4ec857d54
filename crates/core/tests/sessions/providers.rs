//! Sessions on a cloud's route, and on a later day.

use holdpoint_protocol::{Answer, NoticeCause};
use holdpoint_rehearsal::{Behaviour, Kind, Route};
use serde_json::json;

use crate::support::NEW;
use crate::support::world::{Setup, World, checked};

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn server_checks_are_free_on_bedrock_after_claude_codes_classifier_has_ended() {
    let setup = Setup { route: Route::Bedrock, date: Some("2027-03-01 12:00") };
    let world = World::with_setup(setup, NEW, Behaviour::Healthy, json!({}), &[]).await;
    let chat = world.start(vec![checked("a")]).await;
    chat.idle().await;
    assert_eq!((world.runs("a"), world.api.billed_checks()), (1, 0), "{}", chat.describe());
    let request = world.api.wait_for(|request| request.kind == Kind::Model).await;
    assert_eq!((request.route, request.contains("2027-03-01")), (Route::Bedrock, true));
}

#[tokio::test]
async fn each_action_can_be_approved_after_claude_codes_classifier_has_ended() {
    let setup = Setup { date: Some("2027-03-01 12:00"), ..Setup::default() };
    let world = World::with_setup(setup, NEW, Behaviour::DropsField, json!({}), &[]).await;
    let chat = world.start(vec![checked("a"), checked("b")]).await;
    let (ask, notice) = chat.notice().await;
    assert_eq!((notice.cause, notice.built_in), (NoticeCause::ClassifierGone, true), "{}", chat.describe());
    assert_eq!((world.runs("a"), world.runs("b")), (0, 0));

    chat.answer(&ask, Answer::ApproveEach).await;
    for _ in 0..2 {
        chat.answer(&chat.ask().await, Answer::Allow { always: false }).await;
    }
    chat.idle().await;
    assert_eq!((world.runs("a"), world.runs("b"), world.api.billed_checks()), (1, 1, 0));
}
