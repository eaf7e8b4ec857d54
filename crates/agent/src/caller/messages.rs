//! Follows each of the caller's messages through Claude Code's own queue, by its id.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use holdpoint_protocol::{Image, Message};
use serde_json::{Value, json};

use super::Relay;
use super::backlog::{Backlog, Waiting};
use crate::json::{list, parse, words};

#[derive(Default)]
pub(super) struct Messages {
    /// Claude Code has these messages and has not started on them, so a new process needs them again.
    unstarted: Backlog,
    /// The unstarted messages were taken back, because Claude Code would start on them as soon as it has deferred a
    /// call.
    are_recalled: bool,
    /// The ids that this process has been sent.
    sent: BTreeSet<String>,
    /// Claude Code passes over a message whose id it knows, and only says that it is idle.
    repeated: BTreeSet<String>,
    /// The ids that the caller gave, and whether it has been told that each is queued.
    named: BTreeMap<String, bool>,
    /// The ids that Holdpoint gave. Plain Claude Code would mention none of them.
    unnamed: BTreeSet<String>,
    /// The lines that said that the running turn has started on a named message.
    started: Vec<Value>,
    /// The same lines from an earlier process. The process that finishes the turn knows nothing of them.
    started_earlier: Vec<Value>,
    /// The running turn has started on a message that has Holdpoint's id, and no reply has named another since.
    began_unnamed: bool,
}

impl Messages {
    /// Returns the line for Claude Code.
    pub fn send(&mut self, mut waiting: Waiting) -> Value {
        match waiting.line["uuid"].as_str().filter(|id| !id.is_empty()) {
            Some(id) if self.unnamed.contains(id) => {}
            Some(id) => drop(self.named.entry(id.to_owned()).or_default()),
            None => {
                let id = uuid::Uuid::new_v4().to_string();
                waiting.line["uuid"] = json!(id);
                self.unnamed.insert(id);
            }
        }
        let (line, id) = (waiting.line.clone(), words(&waiting.line["uuid"]));
        if self.sent.insert(id.clone()) {
            self.unstarted.push(waiting);
        } else if self.unstarted.lines().all(|earlier| earlier["uuid"] != id) {
            self.repeated.insert(id);
            self.unstarted.push(waiting);
        }
        line
    }

    pub fn mark_as_repeated(&mut self, id: String) {
        self.repeated.insert(id);
    }

    pub fn unstarted(&self) -> impl Iterator<Item = String> {
        self.unstarted.lines().filter(|_| !self.are_recalled).map(|line| words(&line["uuid"]))
    }

    pub fn has_unstarted(&self) -> bool {
        !self.unstarted.is_empty() && !self.are_recalled
    }

    pub fn bytes(&self) -> usize {
        self.unstarted.bytes()
    }

    pub fn recall(&mut self) {
        self.are_recalled = !self.unstarted.is_empty();
    }

    pub fn are_recalled(&self) -> bool {
        self.are_recalled
    }

    /// Takes a `command_lifecycle` line.
    pub fn follow(&mut self, line: &Value) -> Vec<Relay> {
        let id = words(&line["command_uuid"]);
        let is_it = |message: &Value| message["uuid"] == id;
        let mut relays = Vec::new();
        let mut is_news = self.named.contains_key(&id);
        match line["state"].as_str() {
            Some("queued") => {
                self.repeated.remove(&id);
                is_news = self.named.get_mut(&id).is_some_and(|was_told| !mem::replace(was_told, true));
            }
            Some("started") => {
                let waiting = self.unstarted.take_first(is_it);
                relays.extend(waiting.map(|waiting| Relay::Started(stored(&waiting.line))));
                self.began_unnamed |= self.started.is_empty() && self.unnamed.contains(&id);
                self.started.extend(is_news.then(|| line.clone()));
            }
            _ if self.are_recalled && self.unstarted.lines().any(is_it) => is_news = false,
            _ => {
                self.unstarted.take_first(is_it);
                self.started.retain(|started| started["command_uuid"] != id);
            }
        }
        relays.extend(is_news.then(|| Relay::ToCaller(line.clone())));
        relays
    }

    pub fn on_idle(&mut self) {
        for id in mem::take(&mut self.repeated) {
            self.unstarted.take_first(|message| message["uuid"] == id);
        }
    }

    /// Returns the lines that close the messages which an earlier process began this turn with.
    pub fn on_result(&mut self, result: &Value) -> Vec<Value> {
        self.began_unnamed = false;
        let was_stopped = words(&result["terminal_reason"]).starts_with("aborted");
        let mut lines = mem::take(&mut self.started_earlier);
        for line in &mut lines {
            line["state"] = json!(if was_stopped { "cancelled" } else { "completed" });
            line["uuid"] = json!(uuid::Uuid::new_v4().to_string());
        }
        lines
    }

    /// Returns the messages that are to be sent again.
    pub fn process_ended(&mut self) -> Backlog {
        self.started_earlier.append(&mut self.started);
        (self.sent, self.are_recalled) = (BTreeSet::new(), false);
        mem::take(&mut self.unstarted)
    }

    /// Claude Code names a turn's messages on the first reply after one with an id, and takes Holdpoint's id for that.
    pub fn name_first_reply(&mut self, line: &mut Value) {
        if self.began_unnamed
            && line["type"] == "assistant"
            && line["parent_tool_use_id"].is_null()
            && let Some(last) = self.started.last()
        {
            self.began_unnamed = false;
            line["user_message_uuid"] = last["command_uuid"].clone();
            line["user_message_uuids"] =
                self.started.iter().map(|started| started["command_uuid"].clone()).collect();
        }
    }

    pub fn hide_own_ids(&self, line: &mut Value) {
        let is_own = |id: &Value| id.as_str().is_some_and(|id| self.unnamed.contains(id));
        for ids in ["/user_message_uuids", "/response/response/still_queued", "/response/response/cancelled"]
        {
            if let Some(Value::Array(ids)) = line.pointer_mut(ids) {
                ids.retain(|id| !is_own(id));
            }
        }
        let last = list(&line["user_message_uuids"]).last().cloned();
        let Some(fields) = line.as_object_mut() else { return };
        if last.is_none() {
            fields.shift_remove("user_message_uuids");
        }
        if fields.get("user_message_uuid").is_some_and(is_own) {
            match last {
                Some(id) => fields.insert("user_message_uuid".to_owned(), id),
                None => fields.shift_remove("user_message_uuid"),
            };
        }
    }
}

fn stored(line: &Value) -> Message {
    let content = &line["message"]["content"];
    let texts = content.as_str().into_iter().chain(list(content).filter_map(|block| block["text"].as_str()));
    let images = list(content).filter(|block| block["type"] == "image").filter_map(|block| {
        let source = &block["source"];
        Some(Image { media_type: words(&source["media_type"]), data: parse(&source["data"])? })
    });
    let id = words(&line["uuid"]).into();
    Message { id, text: Vec::from_iter(texts).join("\n"), images: images.collect() }
}
