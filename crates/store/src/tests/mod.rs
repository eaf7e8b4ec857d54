mod damage;
mod deletion;
mod fixture;
mod import;
mod markdown;
mod network_disk;
mod search;
mod sessions;
mod transcripts;

use holdpoint_protocol::history::Anchor;
use holdpoint_protocol::{Body, Entry, Message, Session, ToolCall, ToolCard, ToolState};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;
use serde_json::json;
use tempfile::TempDir;

use super::Store;

/// A store with one empty session.
struct Scratch {
    folder: TempDir,
    store: Store,
    id: String,
}

impl Scratch {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let (store, set_aside) = Store::open(folder.path()).unwrap();
        assert_eq!(set_aside, None);
        Self { id: session(&store, &[]), folder, store }
    }

    fn add(&self, parent: Option<&str>, body: Body) -> Entry {
        self.store.add_entry(&self.id, parent, body).unwrap()
    }

    fn bodies(&self) -> Vec<Body> {
        let page = self.store.entries(&self.id, None, Anchor::Latest, 1000).unwrap();
        page.entries.into_iter().map(|entry| entry.body).collect()
    }

    fn reopened(self) -> Self {
        drop(self.store);
        Self { store: Store::open(self.folder.path()).unwrap().0, ..self }
    }
}

fn session(store: &Store, replies: &[&str]) -> String {
    let session = Session::new("/work/my shop".into());
    store.insert_session(&session).unwrap();
    for text in replies {
        store.add_entry(&session.id, None, reply(text)).unwrap();
    }
    session.id.into()
}

fn message(text: &str) -> Message {
    Message { id: format!("id of {text}").into(), text: text.into(), images: vec![] }
}

fn user(text: &str) -> Body {
    Body::User(message(text))
}

fn reply(text: &str) -> Body {
    Body::Assistant { text: text.into() }
}

fn tool(id: &str, state: ToolState) -> Body {
    let call = ToolCall { id: id.into(), name: "Bash".into(), input: json!({ "command": "cargo test" }) };
    Body::Tool(ToolCard { state, ..ToolCard::new(call) })
}

fn found(store: &Store, query: &str) -> Vec<String> {
    store.search(query, 50).unwrap().hits.into_iter().map(|hit| hit.session.id.into()).collect()
}

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}
