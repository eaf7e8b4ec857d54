//! The service and its clients over a real socket, with no Claude Code.

use std::time::Duration;

use holdpoint_core::Hub;
use holdpoint_protocol::calls::{GetProfileNames, Hello, NewSession, REVISION};
use holdpoint_protocol::{Code, Event, LinkState, Problem, Text};
use holdpoint_settings::{Env, Home};
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use super::wire::{self, CALL_LIMIT_MIB};
use super::{Client, Connection, Target, local, server};

struct Scene {
    hub: Hub,
    home: Home,
    service: JoinHandle<holdpoint_protocol::Result<()>>,
    root: tempfile::TempDir,
}

impl Scene {
    async fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        // Deeper than a socket's path may be.
        let home = Home::at(root.path().join("deep".repeat(40)));
        drop(local::try_lock(&home).unwrap());
        let (hub, events) =
            Hub::open(home.clone(), Env::from_iter([("ANTHROPIC_BASE_URL", "http://one")])).unwrap();
        let (ready, is_ready) = oneshot::channel();
        let service = tokio::spawn(server::serve_hub(
            hub.clone(),
            events,
            || ready.send(()).unwrap(),
            std::future::pending::<()>(),
        ));
        is_ready.await.unwrap();
        Self { hub, home, service, root }
    }

    async fn client(&self) -> Connection {
        local::connect(&self.home).await.unwrap()
    }

    fn new_session(&self) -> NewSession {
        NewSession { folder: self.root.path().into(), profile: None, worktree: false }
    }
}

async fn next(client: &mut Connection) -> Option<Value> {
    Some(serde_json::from_slice(&wire::read(&mut client.reader, 64).await.unwrap()?).unwrap())
}

async fn answer(client: &mut Connection) -> Option<Value> {
    loop {
        let line = next(client).await?;
        if line.get("event").is_none() {
            return Some(line);
        }
    }
}

async fn is_served(client: &mut Connection) -> bool {
    client.call(GetProfileNames {}).await.is_ok()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_line_that_cannot_be_read_costs_only_its_own_connection() {
    let scene = Scene::new().await;
    let mut other = scene.client().await;
    let deep = format!(r#"{{"name":"x","input":{}{}}}"#, "[".repeat(5000), "]".repeat(5000));
    for line in [&b"hello"[..], b"{\"id\":1}", b"7", b"{\"name\":\"\xff\"}", deep.as_bytes()] {
        let mut client = scene.client().await;
        client.writer.write_all(&[line, b"\n"].concat()).await.unwrap();
        assert_eq!(next(&mut client).await.unwrap()["problem"]["code"], "bad_call");
        assert_eq!(next(&mut client).await, None);
    }

    let mut endless = scene.client().await;
    let (piece, mut written) = (vec![b'x'; 1 << 20], 0);
    while endless.writer.write_all(&piece).await.is_ok() {
        written += 1;
    }
    assert!(written <= CALL_LIMIT_MIB + 1);
    assert_eq!(next(&mut endless).await.unwrap()["problem"]["code"], "call_too_large");

    // A call that is only wrong costs nothing.
    for (name, input) in
        [("no_such_call", Value::Null), ("set_in_view", json!({"session": 7})), ("draft", json!({}))]
    {
        other.writer.write_all(&wire::named_call(1, name, input)).await.unwrap();
        assert_eq!(answer(&mut other).await.unwrap()["problem"]["code"], "bad_call");
    }
    assert!(is_served(&mut other).await);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_client_that_does_not_read_is_dropped_and_delays_nobody() {
    let scene = Scene::new().await;
    let (mut deaf, mut other) = (scene.client().await, scene.client().await);
    let problem = Problem { code: Code::BadCall, message: Text::verbatim("x".repeat(1 << 20)) };
    for _ in 0..70 {
        scene.hub.events.emit(Event::Problem { problem: problem.clone() });
        assert!(wire::read(&mut other.reader, 64).await.unwrap().unwrap().len() > 2 << 20);
    }
    assert!(is_served(&mut other).await);
    assert!(!is_served(&mut deaf).await);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_call_that_is_repeated_after_a_lost_connection_is_made_once() {
    let scene = Scene::new().await;
    let (_stays, mut answers) = (scene.client().await, Vec::new());
    for name in ["a", "a", "b"] {
        let mut client = scene.client().await;
        client.call(Hello { window: None, client: Some(name.into()) }).await.unwrap();
        client.writer.write_all(&wire::call(1, &scene.new_session()).unwrap()).await.unwrap();
        answers.push(answer(&mut client).await.unwrap()["output"]["id"].take());
    }
    assert!(answers[0].is_string() && answers[0] == answers[1] && answers[1] != answers[2]);
    assert_eq!(scene.hub.store.sessions().unwrap().len(), 2);
}

#[tokio::test(flavor = "multi_thread")]
async fn messages_keep_their_order_and_count_once_by_their_id() {
    let scene = Scene::new().await;
    let mut client = scene.client().await;
    let session = client.call(scene.new_session()).await.unwrap();
    for number in (10..40).chain(10..40) {
        let id = format!("00000000-0000-4000-8000-0000000000{number}");
        let message = json!({"id": id, "text": number.to_string(), "images": []});
        let call =
            wire::named_call(number, "send_message", json!({"session": session.id, "message": message}));
        client.writer.write_all(&call).await.unwrap();
    }
    client.writer.write_all(&wire::named_call(Value::Null, "hang_up", Value::Null)).await.unwrap();
    let mut answered = 0;
    while let Some(line) = answer(&mut client).await {
        assert_eq!(line.get("output"), Some(&Value::Null));
        answered += 1;
    }
    let queued = scene.hub.store.queue(&session.id).unwrap().into_iter().map(|message| message.text);
    assert_eq!(
        (answered, Vec::from_iter(queued)),
        (60, Vec::from_iter((10..40).map(|number| number.to_string())))
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn it_ends_with_its_last_client_and_leaves_no_socket() {
    let scene = Scene::new().await;
    let (first, mut second) = (scene.client().await, scene.client().await);
    drop(first);
    assert!(is_served(&mut second).await);
    drop(second);
    tokio::time::timeout(Duration::from_secs(8), scene.service).await.unwrap().unwrap().unwrap();
    assert!(!local::folder(&scene.home).join("socket").exists());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_window_does_not_start_a_service_again_that_was_told_to_stop() {
    let scene = Scene::new().await;
    let (window, _events) = Client::start(Target::Local(scene.home.clone()));
    window.call(GetProfileNames {}).await.unwrap();
    assert_eq!(local::stop(&scene.home).await, Ok(true));
    let state = window.link().wait_for(|link| link.state != LinkState::Up).await.unwrap().state.clone();
    assert!(matches!(state, LinkState::Down { problem, .. } if problem.code == Code::ServiceStopped));
    assert_eq!(local::stop(&scene.home).await, Ok(false));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_shell_with_another_route_is_told_by_name_and_not_by_value() {
    let scene = Scene::new().await;
    let mut client = scene.client().await;
    let mut check = async |url| {
        let shell = Env::from_iter([("ANTHROPIC_BASE_URL", url), ("EDITOR", "vi")]);
        client.call(holdpoint_protocol::calls::CheckVariables { variables: shell.routing().into_map() }).await
    };
    assert_eq!((check("http://one").await, check("").await), (Ok(()), Ok(())));
    let message = check("http://two").await.unwrap_err().to_string();
    assert!(
        message.contains("different value for ANTHROPIC_BASE_URL than") && !message.contains("http"),
        "{message}"
    );
}

/// Plays one service of each of these revisions, and says which calls it got.
async fn other_service(home: Home, revisions: &[u32], is_busy: bool) -> Vec<Value> {
    use interprocess::local_socket::tokio::prelude::*;
    let listener = super::platform::listen(&local::folder(&home)).unwrap();
    let mut calls = Vec::new();
    for revision in revisions {
        let (reader, writer) = tokio::io::split(listener.accept().await.unwrap());
        let mut client = Connection::over(reader, writer);
        while let Some(call) = next(&mut client).await {
            let welcome = json!({"version": "0.0.1", "revision": revision, "run": ""});
            let output = if call["name"] == "hello" { welcome } else { json!(!is_busy) };
            client.writer.write_all(&wire::answer(&call["id"], &Ok(output))).await.unwrap();
            calls.push(if call["name"] == "stop" { call["input"].clone() } else { call["name"].clone() });
        }
    }
    calls
}

#[tokio::test]
async fn an_older_service_makes_way_unless_it_is_busy() {
    for is_busy in [true, false] {
        let root = tempfile::tempdir().unwrap();
        let home = Home::at(root.path());
        drop(local::try_lock(&home).unwrap());
        let connect = async { local::connect(&home).await.map(drop).map_err(|problem| problem.code) };
        let revisions = if is_busy { &[REVISION - 1][..] } else { &[REVISION - 1, REVISION] };
        let (calls, outcome) = tokio::join!(biased; other_service(home.clone(), revisions, is_busy), connect);
        assert_eq!(outcome, if is_busy { Err(Code::ServiceTooOld) } else { Ok(()) });
        assert_eq!(calls[..2], [json!("hello"), json!({"unlessBusy": true})]);
    }
}

#[tokio::test]
async fn a_newer_service_is_refused_and_left_running() {
    let root = tempfile::tempdir().unwrap();
    let home = Home::at(root.path());
    drop(local::try_lock(&home).unwrap());
    let connect = async { local::connect(&home).await.map(drop).map_err(|problem| problem.code) };
    let (calls, outcome) = tokio::join!(biased; other_service(home.clone(), &[REVISION + 1], false), connect);
    assert_eq!((calls, outcome), (vec![json!("hello")], Err(Code::ServiceTooNew)));
}
