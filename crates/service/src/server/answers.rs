//! The answers that a client may have missed, so that a call which it repeats is not made twice.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};

use futures_util::future::{BoxFuture, Shared};

use crate::lock;
use crate::wire::Line;

const MOST_CLIENTS: usize = 64;
/// This is more than a client can have waiting.
const MOST_UNSEEN: usize = 1024;

/// The call runs once, however many wait for it.
pub type Answer = Shared<BoxFuture<'static, Line>>;

/// The answers for one client, by the ids of its calls, which count up.
#[derive(Clone, Default)]
pub struct Answers(Arc<Mutex<BTreeMap<u64, Answer>>>);

impl Answers {
    pub fn get_or_make(&self, id: u64, make: impl FnOnce() -> Answer) -> Answer {
        let mut answers = lock(&self.0);
        let answer = answers.entry(id).or_insert_with(make).clone();
        if answers.len() > MOST_UNSEEN {
            answers.pop_first();
        }
        answer
    }

    pub fn forget(&self, ids: &[u64]) {
        lock(&self.0).retain(|id, _| !ids.contains(id));
    }
}

/// The client that was last seen longest ago comes first.
#[derive(Default)]
pub struct AnswersByClient(Mutex<VecDeque<(String, Answers)>>);

impl AnswersByClient {
    pub fn of(&self, client: &str) -> Answers {
        let mut all = lock(&self.0);
        let known = all.iter().position(|(name, _)| name == client).and_then(|index| all.remove(index));
        let answers = known.map(|(_, answers)| answers).unwrap_or_default();
        if all.len() == MOST_CLIENTS {
            all.pop_front();
        }
        all.push_back((client.to_owned(), answers.clone()));
        answers
    }
}
