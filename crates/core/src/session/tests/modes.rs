use holdpoint_protocol::*;

use super::stub::Scene;

#[tokio::test(start_paused = true)]
async fn a_mode_that_a_terminal_chose_outlasts_whatever_the_window_does_next() {
    for intent in [
        Intent::RunCommand { command: "true".into() },
        Intent::SetModel { model: Some("opus".into()) },
        Intent::SetEffort { effort: None },
        Intent::TryServerChecks,
        Intent::Stop,
    ] {
        let scene = Scene::new();
        scene.settle().await;
        scene.store.update_session(&scene.id, |session| session.mode = Mode::Plan).unwrap();
        scene.settings_changed().await;
        let _ = scene.try_tell(intent.clone()).await;
        scene.settle().await;
        assert_eq!(scene.store.session(&scene.id).unwrap().mode, Mode::Plan, "{intent:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn the_window_can_take_back_a_mode_that_a_terminal_chose() {
    let scene = Scene::new();
    scene.settle().await;
    scene.store.update_session(&scene.id, |session| session.mode = Mode::Plan).unwrap();
    scene.tell(Intent::SetMode { mode: Mode::Auto }).await;
    assert_eq!(scene.store.session(&scene.id).unwrap().mode, Mode::Auto);
}
