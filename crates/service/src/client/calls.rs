//! The calls that have no answer yet. Each new connection gets them again.

use std::collections::BTreeMap;
use std::sync::Mutex;

use holdpoint_protocol::calls::{
    Call, GetAppearance, GetDraft, GetFirstScreen, GetQueuePreviews, GetSnapshot, GetUnsentInput, Seen,
    SendMessage, SetDraft, SetInView, SetReviewNotes, SetUnsentInput, StoreAttachment, Tell,
};
use holdpoint_protocol::{Result, problem};
use serde_json::Value;
use serde_json::value::RawValue;
use tokio::sync::{Notify, oneshot};

use crate::lock;
use crate::wire::{self, CALL_LIMIT_MIB, Line};

/// Making these calls twice is as good as once, so they can be repeated to a service that knows nothing of the first
/// try.
const REPEATABLE: [&str; 12] = [
    SendMessage::NAME,
    StoreAttachment::NAME,
    SetReviewNotes::NAME,
    SetDraft::NAME,
    GetDraft::NAME,
    SetUnsentInput::NAME,
    GetUnsentInput::NAME,
    GetQueuePreviews::NAME,
    SetInView::NAME,
    GetSnapshot::NAME,
    GetFirstScreen::NAME,
    GetAppearance::NAME,
];
/// These carry something that the user wrote or chose.
const OF_THE_USER: [&str; 5] =
    [SendMessage::NAME, SetUnsentInput::NAME, SetReviewNotes::NAME, SetDraft::NAME, Tell::NAME];

#[derive(Default)]
pub struct Calls {
    state: Mutex<State>,
    changed: Notify,
}

#[derive(Default)]
struct State {
    waiting: BTreeMap<u64, Waiting>,
    last_id: u64,
    /// Calls up to this one are on the current connection.
    written: u64,
    /// Calls up to this one may have reached a service.
    ever_written: u64,
    /// Answers that the service need no longer keep.
    seen: Vec<u64>,
}

struct Waiting {
    name: String,
    line: Line,
    reply: oneshot::Sender<Result<Box<RawValue>>>,
}

impl Calls {
    pub fn add(&self, name: &str, input: Value) -> impl Future<Output = Result<Box<RawValue>>> + use<> {
        let (reply, answer) = oneshot::channel();
        let mut state = lock(&self.state);
        let line = wire::named_call(state.last_id + 1, name, input);
        if line.len() > CALL_LIMIT_MIB << 20 {
            let _ = reply.send(Err(wire::too_large(CALL_LIMIT_MIB)));
        } else {
            state.last_id += 1;
            let id = state.last_id;
            state.waiting.insert(id, Waiting { name: name.to_owned(), line, reply });
            self.changed.notify_one();
        }
        async { answer.await.unwrap_or_else(|_| Err(wire::lost())) }
    }

    pub fn has_unsent(&self) -> bool {
        lock(&self.state).waiting.values().any(|call| OF_THE_USER.contains(&call.name.as_str()))
    }

    /// The same service answers a repeated call from memory. Another cannot know whether it was made.
    pub fn connected(&self, is_same_service: bool) {
        let state = &mut *lock(&self.state);
        state.written = 0;
        let is_unknown =
            |_: &u64, call: &mut Waiting| !is_same_service && !REPEATABLE.contains(&call.name.as_str());
        for (_, call) in state.waiting.extract_if(..=state.ever_written, is_unknown) {
            let _ = call.reply.send(Err(problem!(LinkLost, "outcome-unknown")));
        }
    }

    pub async fn next_line(&self) -> Line {
        loop {
            if let Some(line) = lock(&self.state).next_line() {
                return line;
            }
            self.changed.notified().await;
        }
    }

    pub fn answered(&self, id: u64, outcome: Result<Box<RawValue>>) {
        let mut state = lock(&self.state);
        if let Some(call) = state.waiting.remove(&id) {
            let _ = call.reply.send(outcome);
        }
        state.seen.push(id);
        self.changed.notify_one();
    }
}

impl State {
    fn next_line(&mut self) -> Option<Line> {
        if !self.seen.is_empty() {
            return wire::call(Value::Null, &Seen { ids: std::mem::take(&mut self.seen) }).ok();
        }
        let (id, call) = self.waiting.range(self.written + 1..).next()?;
        (self.written, self.ever_written) = (*id, self.ever_written.max(*id));
        Some(call.line.clone())
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use serde_json::json;

    use super::*;

    fn written(calls: &Calls) -> Vec<String> {
        let lines = std::iter::from_fn(|| calls.next_line().now_or_never());
        lines.map(|line| wire::parse::<wire::CallLine>(&line).unwrap().name).collect()
    }

    #[test]
    fn another_service_gets_only_what_cannot_happen_twice() {
        let calls = Calls::default();
        let (fork, _send, done) = (
            calls.add("fork", json!({})),
            calls.add("send_message", json!({})),
            calls.add("queue", json!({})),
        );
        assert_eq!(written(&calls), ["fork", "send_message", "queue"]);
        calls.answered(3, Ok(Box::default()));
        assert!(done.now_or_never().unwrap().is_ok());

        calls.connected(true);
        assert_eq!(written(&calls), ["seen", "fork", "send_message"]);

        let _later = calls.add("tell", json!({}));
        calls.connected(false);
        assert_eq!(written(&calls), ["send_message", "tell"]);
        assert_eq!(fork.now_or_never().unwrap().unwrap_err().code, "link_lost");
    }
}
