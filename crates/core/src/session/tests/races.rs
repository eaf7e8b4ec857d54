use std::time::Duration;

use holdpoint_agent::AgentOutput;
use holdpoint_protocol::*;
use serde_json::json;

use super::stub::{MOMENT, Scene, message};
use crate::session::Command;

const MINUTE: Duration = Duration::from_secs(60);

#[tokio::test(start_paused = true)]
async fn quick_changes_of_profile_leave_one_process_and_no_problem() {
    let scene = Scene::working().await;
    scene.ends_turn().await;
    for profile in ["a", "b", "c"] {
        scene.try_tell(Intent::SetProfile { profile: Some(profile.into()) }).await.unwrap();
        scene.wait(Duration::from_millis(700)).await;
    }
    scene.send("second").await;
    assert_eq!((scene.prompts(), scene.problems()), (vec!["first".into(), "second".into()], vec![]));
}

#[tokio::test(start_paused = true)]
async fn a_message_that_comes_while_the_process_goes_to_rest_is_sent_once() {
    let scene = Scene::working().await;
    scene.ends_turn().await;
    scene.wait(MINUTE * 3 - Duration::from_millis(4500)).await;
    assert_eq!((scene.live().has_process, scene.processes().alive), (false, 1), "it is ending");
    scene.send("second").await;
    assert_eq!(scene.prompts(), ["first", "second"]);
}

/// The stub's processes never have the settings that Holdpoint would choose now.
#[tokio::test(start_paused = true)]
async fn a_first_message_does_not_overtake_a_change_of_settings() {
    for since_wake in [MOMENT / 2, MOMENT * 5] {
        let scene = Scene::new();
        scene.post(Command::Wake);
        scene.wait(since_wake).await;
        scene.post(Command::SettingsChanged);
        scene.send("first").await;
        assert_eq!(scene.prompts(), ["first"]);
        assert_eq!(scene.processes().started.len(), 2);
    }
}

#[tokio::test(start_paused = true)]
async fn stop_during_the_start_keeps_the_message_queued() {
    let scene = Scene::new();
    scene.try_tell(message("first")).await.unwrap();
    scene.tell(Intent::Stop).await;
    assert_eq!((scene.prompts().len(), scene.store.queue(&scene.id).unwrap().len()), (0, 1));
    assert_eq!(scene.live().activity, Activity::Idle);
}

#[tokio::test(start_paused = true)]
async fn a_queued_message_waits_for_its_edit() {
    let scene = Scene::working().await;
    scene.send("old").await;
    let id = scene.store.queue(&scene.id).unwrap().remove(0).id;
    scene.tell(Intent::HoldQueued { id: Some(id.clone()) }).await;
    scene.ends_turn().await;
    scene.tell(Intent::EditQueued { id, text: "new".into() }).await;
    assert_eq!(scene.prompts(), ["first", "new"]);
}

#[tokio::test(start_paused = true)]
async fn a_process_that_does_not_answer_or_stop_is_ended() {
    let scene = Scene::new();
    scene.processes().is_hung = true;
    scene.send("first").await;
    scene.wait(MINUTE * 2).await;
    assert_eq!((scene.problems(), scene.prompts().len()), (vec!["claude_unresponsive".into()], 0));

    scene.processes().is_hung = false;
    scene.tell(Intent::SendQueue).await;
    scene.tell(Intent::Stop).await;
    scene.wait(MINUTE).await;
    assert_eq!(
        (scene.problems().len(), scene.live().activity, scene.processes().alive),
        (2, Activity::Idle, 0)
    );
}

#[tokio::test(start_paused = true)]
async fn a_panic_ends_the_process_with_an_error_and_the_session_goes_on() {
    let scene = Scene::working().await;
    scene.processes().panics = true;
    scene.calls("a").await;
    assert_eq!((scene.live().activity, scene.processes().alive), (Activity::Idle, 0));
    assert_eq!((scene.problems().len(), scene.rulings().len()), (1, 0));
    scene.send("second").await;
    assert_eq!(scene.prompts(), ["first", "second"]);
}

#[tokio::test(start_paused = true)]
async fn a_warning_shows_once_and_a_flood_is_cut_off() {
    let scene = Scene::working().await;
    scene
        .receive_output(["Careful.", "Careful.\nAlso this."].map(|words| AgentOutput::Stderr(words.into())))
        .await;
    let note = |words| Body::Note { text: holdpoint_protocol::Text::verbatim(words), warning: true };
    assert_eq!(scene.bodies()[1..], [note("Careful."), note("Also this.")]);
    scene.receive_output((0..400).map(|line| AgentOutput::Stderr(line.to_string()))).await;
    assert_eq!(scene.bodies().len(), 201);
}

#[tokio::test(start_paused = true)]
async fn a_kind_of_message_from_a_later_version_is_shown_only_if_it_has_words() {
    let scene = Scene::working().await;
    scene
        .receive_messages([
            json!({"type": "system", "subtype": "news", "content": "Read me."}),
            json!({"type": "system", "subtype": "bare"}),
        ])
        .await;
    let shown = format!("{:?}", scene.bodies());
    assert!(shown.contains("Read me.") && !shown.contains("bare"), "{shown}");
}

#[tokio::test(start_paused = true)]
async fn a_deferred_call_that_the_next_process_passes_over_is_asked_for_again() {
    let scene = Scene::working().await;
    scene.calls("a").await;
    scene.answer(Answer::Continue).await;
    scene.receive_messages([json!({"type": "result", "stop_reason": "tool_deferred"})]).await;
    assert_eq!(scene.prompts(), ["first"]);
    scene.wait(Duration::from_secs(20)).await;
    assert_eq!(scene.prompts(), ["first", crate::session::texts::TRY_AGAIN]);
}

#[tokio::test(start_paused = true)]
async fn nobody_waits_for_the_answer_of_a_task_that_has_ended() {
    let scene = Scene::working().await;
    let mut kept_reply = None;
    let asking = scene.handle.ask::<()>(|reply| {
        kept_reply = Some(reply);
        Command::Close(tokio::sync::oneshot::channel().0)
    });
    let answer = tokio::time::timeout(MINUTE, asking).await.unwrap();
    assert_eq!(answer.unwrap_err().code, "session_not_running");
}
