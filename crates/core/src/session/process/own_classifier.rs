//! What is known about whether one Claude Code process still has a classifier of its own.

use std::mem;

use holdpoint_gate::OwnClassifier;
use serde_json::Value;

#[derive(Default)]
pub struct ClassifierWatch {
    is_gone: Option<bool>,
    is_asking: bool,
    /// Claude Code has announced that its classifier ends on this UTC day, given as YYYY-MM-DD.
    last_day: Option<String>,
    /// Claude Code's own clock has reached that day.
    is_last_day: bool,
}

impl ClassifierWatch {
    pub fn state(&self) -> OwnClassifier {
        match self.is_gone {
            Some(true) => OwnClassifier::Gone,
            Some(false) => OwnClassifier::Present,
            None => OwnClassifier::Unknown,
        }
    }

    pub fn announce_end(&mut self, day: Option<String>) {
        self.last_day = day;
    }

    pub fn is_last_day(&self) -> bool {
        self.is_last_day
    }

    /// Returns false if the answer is known or on its way.
    pub fn begin_asking(&mut self) -> bool {
        self.is_gone.is_none() && !mem::replace(&mut self.is_asking, true)
    }

    /// Keeps the answer, and returns whether it is new. A classifier that is gone does not come back.
    pub fn record_answer(&mut self, is_gone: bool) -> bool {
        self.is_asking = false;
        self.is_gone != Some(true) && self.is_gone.replace(is_gone) != Some(is_gone)
    }

    /// Reads every line that Claude Code prints. A running process loses its classifier without saying so, and
    /// therefore Holdpoint asks again after each reply from the announced day on.
    pub(super) fn observe(&mut self, line: &Value) {
        if let (Some(last_day), Some(now)) = (&self.last_day, line["timestamp"].as_str())
            && line["type"] == "assistant"
            && now >= last_day.as_str()
        {
            self.is_last_day = true;
            self.is_gone.take_if(|is_gone| !*is_gone);
        }
    }
}
