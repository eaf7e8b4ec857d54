//! What the `lines` target in `fuzz/` runs. A test replays its seeds.
#![allow(clippy::unwrap_used, reason = "a panic is how a fuzz target reports")]

use std::sync::LazyLock;

use holdpoint_core::Hub;
use holdpoint_settings::{Env, Home};
use serde_json::Value;
use tempfile::TempDir;
use tokio::io::AsyncWriteExt;
use tokio::runtime::Runtime;

use super::wire::{self, CallLine, ServiceLine};
use super::{Attention, local, server};

/// Any other call could start a program, write a file or reach a host.
const HARMLESS: [&str; 13] = [
    "check_variables",
    "draft",
    "entries",
    "first_screen",
    "hello",
    "keep_work",
    "no_such_call",
    "search",
    "seen",
    "set_in_view",
    "snapshot",
    "summary",
    "work_in_progress",
];

/// The service keeps one client, so that it does not end.
static SERVICE: LazyLock<(Runtime, Home, TempDir)> = LazyLock::new(|| {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    runtime.block_on(async {
        drop(local::try_lock(&home).unwrap());
        let (hub, events) = Hub::open(home.clone(), Env::default()).unwrap();
        let (ready, is_ready) = tokio::sync::oneshot::channel();
        tokio::spawn(server::serve_hub(
            hub,
            events,
            || ready.send(()).unwrap(),
            std::future::pending::<()>(),
        ));
        is_ready.await.unwrap();
        std::mem::forget(local::running(&home).await.unwrap());
    });
    (runtime, home, folder)
});

/// Reads the bytes as lines, as a client does and as the service does. Each call gets at most one answer, and none
/// panics.
pub fn lines(bytes: &[u8]) {
    let lines = || bytes.split(|&byte| byte == b'\n');
    for answer in lines().filter_map(|line| wire::parse::<ServiceLine>(line).ok()) {
        _ = answer.event.as_ref().map(|event| wire::parse::<Attention>(event.get().as_bytes()));
        _ = answer.outcome();
    }
    let calls = Vec::from_iter(lines().filter_map(|line| wire::parse::<CallLine>(line).ok()));
    if calls.iter().any(|call| !HARMLESS.contains(&call.name.as_str())) {
        return;
    }
    let (runtime, home, ..) = &*SERVICE;
    runtime.block_on(async {
        let mut client = local::running(home).await.unwrap();
        let input = [bytes, b"\n", &wire::named_call(Value::Null, "hang_up", Value::Null)].concat();
        _ = client.writer.write_all(&input).await;
        let mut open = Vec::from_iter(calls.iter().map(|call| call.id.to_string()));
        while let Some(line) = wire::read(&mut client.reader, 64).await.unwrap() {
            let ServiceLine { id, problem, .. } = wire::parse(&line).unwrap();
            assert!(problem.is_none_or(|problem| problem.code != holdpoint_protocol::Code::ServiceFailed));
            // Only a whole number or a text is sure to be read back as it was written.
            if id.is_u64() || id.is_string() {
                let asked = serde_json::to_string(&id).unwrap();
                open.swap_remove(open.iter().position(|open| *open == asked).unwrap());
            }
        }
    });
}

#[test]
fn every_seed_passes() {
    let seeds = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../fuzz/seeds/lines")).unwrap();
    assert!(seeds.map(|seed| lines(&std::fs::read(seed.unwrap().path()).unwrap())).count() > 0);
}
