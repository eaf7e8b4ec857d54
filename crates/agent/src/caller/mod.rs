//! The program on the other end of `--input-format stream-json`, such as the Agent SDK.
//!
//! It takes Holdpoint for one Claude Code, while Holdpoint hosts one process after another and has requests of
//! its own. So its lines wait here for their turn, and what it has set up is said again to each new process.

mod hooks;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::mem;

use holdpoint_protocol::{Image, Message, Mode};
use hooks::Hooks;
pub use hooks::Passage;
use serde_json::{Value, json};

use super::json::{list, parse, words};
use super::launch::AUTO_IN_PLAN;
use super::request::{GATE, failure, success, with_gate};
use super::said::Hook;

/// Ahead of the id of a request of the caller's, and the id of one that is only repeated.
const ASKED: &str = "caller:";
const REPEATED: &str = "caller again";
/// Requests whose effect ends with the process. The session itself keeps the mode and the model.
const LASTING: [&str; 7] = [
    "apply_flag_settings",
    "mcp_set_servers",
    "mcp_toggle",
    "register_repo_root",
    "seed_read_state",
    "set_has_subscribers",
    "set_max_thinking_tokens",
];
/// Requests that move the session away from the folder and the settings that were checked.
const REFUSED: [&str; 3] = ["claim_session", "remote_control", "set_cwd"];

#[derive(Default)]
pub struct Caller {
    /// The admin's model. A request for another one is refused.
    pub locked_model: Option<String>,
    /// Its `initialize`, and the id of that until it is answered.
    greeting: Value,
    greeting_id: Option<String>,
    sent_settings: bool,
    inbox: VecDeque<Value>,
    has_ended: bool,
    /// Its requests that Claude Code has yet to answer.
    asked: Vec<Value>,
    lasting: Vec<Value>,
    /// Claude Code's requests that it has yet to answer, by ticket.
    open: BTreeMap<String, Value>,
    /// The ids that it has given its messages. Plain Claude Code would tell it of no others.
    named: BTreeSet<String>,
    hooks: Hooks,
    relays: Vec<Relay>,
}

/// What the session is to do.
#[derive(Debug, PartialEq)]
pub enum Relay {
    ToClaude(Value),
    ToCaller(Value),
    /// The message as it is stored, and as Claude Code gets it.
    Prompt(Message, Value),
    Switching,
    /// None if Claude Code refused.
    Switched(Option<Mode>),
    Model(Option<String>),
    /// Its hook has changed a call that the gate had ruled on.
    Rewritten(Hook),
}

/// What the session can take now.
#[derive(Clone, Copy)]
pub struct Readiness {
    /// A process has been greeted, and no earlier message is just about to go out.
    pub takes_requests: bool,
    /// No call is on its way to another process, which would outlive an interrupt.
    pub takes_interrupt: bool,
    /// No call is left to a mode that needs no check.
    pub takes_auto_mode: bool,
}

impl Caller {
    /// `first` is its first line, if it wrote any.
    pub fn new(first: Option<Value>) -> Self {
        let mut caller = Self::default();
        match first {
            Some(mut line) if line["request"]["subtype"] == "initialize" => {
                (caller.greeting_id, caller.greeting) =
                    (Some(words(&line["request_id"])), line["request"].take());
            }
            line => caller.says(line),
        }
        caller
    }

    /// Takes the settings out of its `initialize`. They reach Claude Code in Holdpoint's own.
    pub fn take_settings(&mut self) -> Option<Value> {
        let settings = self.greeting.as_object_mut()?.remove("settings").filter(Value::is_object);
        self.sent_settings = settings.is_some();
        settings
    }

    pub fn greeting(&self) -> &Value {
        &self.greeting
    }

    /// A new process has been sent its `initialize`.
    pub fn process_started(&mut self) {
        for mut line in self.lasting.clone() {
            if line["type"] == "control_request" {
                line["request_id"] = json!(REPEATED);
            }
            self.relays.push(Relay::ToClaude(line));
        }
    }

    pub fn greeted(&mut self, response: &Value) {
        let Some(id) = self.greeting_id.take() else { return };
        let mut response = response.clone();
        if self.sent_settings && response.is_object() {
            response["settings_applied"] = json!(true);
        }
        self.relays.push(Relay::ToCaller(success(&id, response)));
    }

    pub fn process_ended(&mut self) {
        for ticket in mem::take(&mut self.open).into_keys() {
            self.relays
                .push(Relay::ToCaller(json!({"type": "control_cancel_request", "request_id": ticket})));
        }
        self.hooks.process_ended();
        mem::take(&mut self.asked).into_iter().rev().for_each(|line| self.inbox.push_front(line));
    }

    /// None is the end of its input.
    pub fn says(&mut self, line: Option<Value>) {
        match line {
            Some(line) if line["type"] == "control_response" => self.answers(line),
            Some(line) => self.inbox.push_back(line),
            None => {
                self.has_ended = true;
                mem::take(&mut self.open).into_values().for_each(|request| self.ask(request));
            }
        }
    }

    /// Drops what it has sent ahead, and takes no more.
    pub fn hang_up(&mut self) {
        self.inbox.clear();
        self.says(None);
    }

    pub fn has_waiting_lines(&self) -> bool {
        !self.inbox.is_empty()
    }

    /// Whether it may yet send something, or waits for an answer.
    pub fn expects_more(&self) -> bool {
        !self.has_ended || !self.inbox.is_empty() || !self.asked.is_empty() || self.greeting_id.is_some()
    }

    fn answers(&mut self, line: Value) {
        // A request of an earlier process has been withdrawn.
        let Some(request) = self.open.remove(&words(&line["response"]["request_id"])) else { return };
        self.relays.push(self.hooks.answered(&request, line));
    }

    /// Takes a line of Claude Code's that is no business of the session's.
    pub fn takes(&mut self, line: &Value) -> bool {
        let (ticket, request) = (words(&line["request_id"]), &line["request"]);
        match line["type"].as_str() {
            Some("control_request") if request["callback_id"] == GATE => return false,
            Some("control_request") => {
                self.hooks.admit(line.clone());
                self.release_hooks();
            }
            Some("control_cancel_request") if self.open.remove(&ticket).is_some() => {
                self.relays.push(Relay::ToCaller(line.clone()));
            }
            Some("control_cancel_request") => {
                self.hooks.withdraw(&ticket);
                return false;
            }
            Some("control_response") => return self.is_answered(line),
            Some("command_lifecycle") => return !self.named.contains(&words(&line["command_uuid"])),
            Some("user") => {
                let results =
                    list(&line["message"]["content"]).filter_map(|block| block["tool_use_id"].as_str());
                results.for_each(|call| self.hooks.forget(call));
                return false;
            }
            _ => return false,
        }
        true
    }

    fn is_answered(&mut self, line: &Value) -> bool {
        let id = words(&line["response"]["request_id"]);
        let asked = |asked: &Value| id.strip_prefix(ASKED) == asked["request_id"].as_str();
        let Some(index) = self.asked.iter().position(asked) else { return id == REPEATED };
        let (asked, mut answer) = (self.asked.remove(index), line.clone());
        let (request, is_done) = (&asked["request"], answer["response"]["subtype"] == "success");
        answer["response"]["request_id"] = asked["request_id"].clone();
        match words(&request["subtype"]).as_str() {
            "set_permission_mode" => {
                self.relays.push(Relay::Switched(mode_of(request).filter(|_| is_done)));
            }
            "set_model" if is_done => {
                self.relays.push(Relay::Model(parse(&request["model"]).filter(|model| model != "default")));
            }
            "initialize"
                if answer["response"]["response"]["hooks_applied"] == true && self.greeting.is_object() =>
            {
                self.greeting["hooks"] = request["hooks"].clone();
            }
            subtype if is_done && LASTING.contains(&subtype) => self.lasting.push(asked),
            _ => {}
        }
        self.relays.push(Relay::ToCaller(answer));
        true
    }

    /// The gate has ruled on this call, so the caller's hooks for it need wait no longer.
    pub fn ruled(&mut self, call: &str, passage: Passage) {
        self.hooks.ruled(call, passage);
        self.release_hooks();
    }

    fn release_hooks(&mut self) {
        for (request, is_wanted) in self.hooks.release() {
            if is_wanted {
                self.ask(request);
            } else {
                self.relays.push(Relay::ToClaude(success(&words(&request["request_id"]), json!({}))));
            }
        }
    }

    fn ask(&mut self, request: Value) {
        let ticket = words(&request["request_id"]);
        if self.has_ended {
            self.relays.push(Relay::ToClaude(failure(&ticket, "Stream closed")));
        } else {
            self.relays.push(Relay::ToCaller(request.clone()));
            self.open.insert(ticket, request);
        }
    }

    pub fn rewrite(&self, hook: &mut Hook) {
        self.hooks.rewrite(hook);
    }

    pub fn amend(&mut self, answer: Value) -> Value {
        self.hooks.amend(answer)
    }

    /// What is to be done now, in order. Lines are taken one at a time, since each can change what is ready.
    pub fn relays(&mut self, ready: Readiness) -> Vec<Relay> {
        while self.relays.is_empty()
            && let Some(line) = self.inbox.pop_front_if(|line| may_go(line, ready, !self.open.is_empty()))
        {
            self.pass_on(line);
        }
        mem::take(&mut self.relays)
    }

    fn leaves_locked_model(&self, request: &Value) -> bool {
        let wanted = match request["subtype"].as_str() {
            Some("set_model") => Some(&request["model"]),
            Some("apply_flag_settings") => request["settings"].get("model"),
            _ => None,
        };
        self.locked_model.as_deref().zip(wanted).is_some_and(|(locked, wanted)| wanted != locked)
    }

    fn pass_on(&mut self, mut line: Value) {
        let (id, subtype) = (words(&line["request_id"]), words(&line["request"]["subtype"]));
        match line["type"].as_str().unwrap_or_default() {
            "user" => {
                // By its id a message is known again in Claude Code's transcript.
                match line["uuid"].as_str() {
                    Some(id) => drop(self.named.insert(id.to_owned())),
                    None => line["uuid"] = json!(uuid::Uuid::new_v4().to_string()),
                }
                return self.relays.push(prompt(line));
            }
            "control_request" if REFUSED.contains(&subtype.as_str()) => {
                let reason = format!("Holdpoint cannot check the actions that would follow {subtype}");
                return self.relays.push(Relay::ToCaller(failure(&id, &reason)));
            }
            "control_request" if self.leaves_locked_model(&line["request"]) => {
                let reason = holdpoint_protocol::text!(
                    "model-locked",
                    model = self.locked_model.as_deref().unwrap_or_default()
                );
                return self.relays.push(Relay::ToCaller(failure(&id, &reason.en)));
            }
            "control_request" => {
                if let Some(Value::Object(settings)) = line.pointer_mut("/request/settings") {
                    settings.remove(AUTO_IN_PLAN);
                }
                line["request_id"] = json!(id);
                self.asked.push(line.clone());
                match subtype.as_str() {
                    "initialize" => line["request"] = with_gate(&line["request"]),
                    "set_permission_mode" => self.relays.push(Relay::Switching),
                    _ => {}
                }
                line["request_id"] = json!(format!("{ASKED}{id}"));
            }
            "control_cancel_request" => line["request_id"] = json!(format!("{ASKED}{id}")),
            "update_environment_variables" => self.lasting.push(line.clone()),
            _ => {}
        }
        self.relays.push(Relay::ToClaude(line));
    }
}

/// `is_asked`: a call waits for the caller, which may in turn wait for this very line.
fn may_go(line: &Value, ready: Readiness, is_asked: bool) -> bool {
    let request = &line["request"];
    match request["subtype"].as_str() {
        _ if line["type"] == "user" => true,
        _ if !ready.takes_requests => false,
        Some("interrupt") => ready.takes_interrupt,
        Some("set_permission_mode") if mode_of(request) == Some(Mode::Auto) => {
            ready.takes_auto_mode || is_asked
        }
        _ => true,
    }
}

fn mode_of(request: &Value) -> Option<Mode> {
    if request["mode"] == "manual" { Some(Mode::Default) } else { parse(&request["mode"]) }
}

fn prompt(line: Value) -> Relay {
    let content = &line["message"]["content"];
    let texts = content.as_str().into_iter().chain(list(content).filter_map(|block| block["text"].as_str()));
    let images = list(content).filter(|block| block["type"] == "image").filter_map(|block| {
        let source = &block["source"];
        Some(Image { media_type: words(&source["media_type"]), data: parse(&source["data"])? })
    });
    let id = words(&line["uuid"]).into();
    let message = Message { id, text: Vec::from_iter(texts).join("\n"), images: images.collect() };
    Relay::Prompt(message, line)
}
