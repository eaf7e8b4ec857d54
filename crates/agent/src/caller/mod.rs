//! The program that runs `holdpoint -p`, such as the Agent SDK. A prompt counts as its one message.
//!
//! Its lines go straight to Claude Code, whose own queue orders them. But it takes Holdpoint for one Claude Code,
//! while Holdpoint may host one process after another. So each new process is told again what the caller has set
//! up, and what the last one did not acknowledge.

mod backlog;
mod hooks;
mod messages;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use backlog::{Backlog, Waiting};
use holdpoint_protocol::{Message, Mode, Result};
pub use hooks::HookAccess;
use hooks::Hooks;
use messages::Messages;
use serde_json::{Value, json};

use super::control_response::{failure, success};
use super::events::Hook;
use super::json::{list, parse, words};
use super::launch::AUTO_IN_PLAN;
use super::request::{GATE, OWN_REQUEST, prompt, with_gate};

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
    /// The caller's `initialize` request, and its id until it is answered.
    greeting: Value,
    greeting_id: Option<Value>,
    /// While `initialize` is unanswered, this is Claude Code's newest answer to a request of Holdpoint's.
    last_answer: Value,
    sent_settings: bool,
    /// The lines that the caller wrote while no process could take them.
    inbox: Backlog,
    has_ended: bool,
    messages: Messages,
    /// The caller's requests that Claude Code has yet to answer.
    asked: Backlog,
    lasting: Vec<Value>,
    /// Claude Code's requests that the caller has yet to answer, by ticket.
    open: BTreeMap<String, Value>,
    /// The tickets that the caller has answered. With `--replay-user-messages`, Claude Code echoes each answer.
    answered: BTreeSet<String>,
    /// The process takes up a turn, with a prompt that Claude Code writes itself.
    is_resuming: bool,
    hooks: Hooks,
    relays: Vec<Relay>,
}

/// What the session has to do for the caller.
#[derive(Debug, PartialEq)]
pub enum Relay {
    ToClaude(Value),
    ToCaller(Value),
    /// The message with this id has gone to Claude Code.
    Sent(String),
    /// Claude Code has taken up the message, in a new turn or in the running one.
    Started(Message),
    Switching,
    /// The caller asked for another permission mode. This holds `None` if Claude Code refused.
    Switched(Option<Mode>),
    Model(Option<String>),
    /// Claude Code has applied settings or variables of the caller's.
    SettingsChanged,
    /// The caller's hook has changed a call that the gate had ruled on.
    Rewritten(Hook),
}

/// Which kinds of lines the session can accept now.
#[derive(Clone, Copy)]
pub struct Readiness {
    /// A process has said where its requests go.
    pub takes_requests: bool,
    /// Claude Code is at work. Otherwise a message waits for [`Caller::send_message`], which follows a look at the route.
    pub takes_messages: bool,
    /// A call is on its way to another process, which would outlive an interrupt.
    pub is_handing_over: bool,
    /// No call is left to a mode that needs no check.
    pub takes_auto_mode: bool,
    /// The session works in the sandbox, whose settings are then not the caller's to change.
    pub is_sandboxed: bool,
}

impl Caller {
    /// `first` is the caller's first line, if it wrote any.
    pub fn new(first: Option<Value>) -> Self {
        let mut caller = Self { has_ended: first.is_none(), ..Self::default() };
        match first {
            Some(mut line) if line["request"]["subtype"] == "initialize" => {
                (caller.greeting_id, caller.greeting) =
                    (Some(line["request_id"].take()), line["request"].take());
            }
            Some(line) if line["type"] != "control_response" => caller.inbox.push(Waiting::new(line)),
            _ => {}
        }
        caller
    }

    /// Returns a caller that sends nothing but this prompt.
    pub fn of_prompt(message: Option<&Message>) -> Self {
        let mut caller = Self { has_ended: true, ..Self::default() };
        if let Some(message) = message {
            let mut line = prompt(message);
            line["uuid"].take();
            caller.inbox.push(Waiting::new(line));
        }
        caller
    }

    /// Takes the settings out of the caller's `initialize`. They reach Claude Code as part of Holdpoint's own settings.
    pub fn take_settings(&mut self) -> Option<Value> {
        let settings = self.greeting.as_object_mut()?.remove("settings").filter(Value::is_object);
        self.sent_settings = settings.is_some();
        settings
    }

    /// The `sandbox` settings that it has applied last, or null.
    pub fn sandbox_settings(&self) -> Value {
        let applied = self.lasting.iter().rev().find_map(|line| line.pointer("/request/settings/sandbox"));
        applied.cloned().unwrap_or_default()
    }

    pub fn greeting(&self) -> &Value {
        &self.greeting
    }

    /// A new process has been sent its `initialize`.
    pub fn process_started(&mut self, resumes_turn: bool) {
        self.is_resuming = resumes_turn;
        for mut line in self.lasting.clone() {
            if line["type"] == "control_request" {
                line["request_id"] = json!(format!("{OWN_REQUEST}again"));
            }
            self.relays.push(Relay::ToClaude(line));
        }
    }

    /// The line that Claude Code has just printed is its answer to `initialize`.
    pub fn greeted(&mut self) {
        let Some(id) = self.greeting_id.take() else { return };
        let mut answer = self.last_answer.take();
        answer["response"]["request_id"] = id;
        if let Some(Value::Object(fields)) = answer.pointer_mut("/response/response") {
            if self.sent_settings {
                fields.insert("settings_applied".to_owned(), json!(true));
            }
            if self.greeting["hooks"].is_null() {
                fields.shift_remove("hooks_applied");
            }
        }
        self.relays.push(Relay::ToCaller(answer));
    }

    pub fn process_ended(&mut self) {
        for ticket in mem::take(&mut self.open).into_keys() {
            self.relays
                .push(Relay::ToCaller(json!({"type": "control_cancel_request", "request_id": ticket})));
        }
        self.answered.clear();
        self.hooks.process_ended();
        // The messages go first, because a request may be about one of them.
        self.inbox.put_first(mem::take(&mut self.asked));
        self.inbox.put_first(self.messages.process_ended());
    }

    /// Takes one line from the caller, or `None` at the end of its input. This fails if too many lines wait.
    pub fn receive_line(&mut self, line: Option<Value>) -> Result<()> {
        match line {
            Some(_) if self.has_ended => {}
            Some(line) if line["type"] == "control_response" => self.answers(line),
            Some(line) => {
                let waiting = Waiting::new(line);
                waiting.check_room(self.inbox.bytes() + self.asked.bytes() + self.messages.bytes())?;
                self.inbox.push(waiting);
            }
            None => self.end_input(),
        }
        Ok(())
    }

    fn end_input(&mut self) {
        self.has_ended = true;
        mem::take(&mut self.open).into_values().for_each(|request| self.ask(request));
    }

    /// Drops the lines that the caller has sent ahead, and accepts no more.
    pub fn hang_up(&mut self) {
        self.inbox = Backlog::default();
        self.end_input();
    }

    pub fn has_waiting_lines(&self) -> bool {
        !self.inbox.is_empty()
    }

    /// Whether the caller's next line is a message with no other line of the caller's ahead of it.
    pub fn has_message(&self) -> bool {
        let is_next = self.inbox.lines().next().is_some_and(|line| line["type"] == "user");
        is_next && !self.messages.has_unstarted() && !self.messages.are_recalled()
    }

    pub fn send_message(&mut self) {
        if let Some(message) = self.inbox.take_first(|line| line["type"] == "user") {
            self.pass_on(message, false);
        }
    }

    /// Whether Claude Code has a message that it has yet to start on.
    pub fn has_unstarted(&self) -> bool {
        self.messages.has_unstarted()
    }

    pub fn unstarted(&self) -> Vec<String> {
        self.messages.unstarted().collect()
    }

    /// Takes the unstarted messages back for the next process. The caller is not told of that.
    pub fn recall(&mut self) {
        self.messages.recall();
    }

    /// The conversation has a message with this id already, so Claude Code will not start on this one.
    pub fn mark_as_repeated(&mut self, id: String) {
        self.messages.mark_as_repeated(id);
    }

    /// Whether a request is open in either direction.
    pub fn has_open_requests(&self) -> bool {
        !self.asked.is_empty() || !self.open.is_empty() || self.greeting_id.is_some()
    }

    /// Whether the caller may still send something, or waits for an answer.
    pub fn expects_more(&self) -> bool {
        !self.has_ended || !self.inbox.is_empty() || self.has_open_requests() || self.messages.are_recalled()
    }

    fn answers(&mut self, line: Value) {
        let ticket = words(&line["response"]["request_id"]);
        // A request of an earlier process has been withdrawn.
        let Some(request) = self.open.remove(&ticket) else { return };
        self.answered.insert(ticket);
        self.relays.push(self.hooks.answered(&request, line));
    }

    /// Returns whether this line of Claude Code's is for the caller alone, so that the session can skip it.
    pub fn takes(&mut self, line: &mut Value) -> bool {
        self.messages.hide_own_ids(line);
        self.messages.name_first_reply(line);
        let (ticket, request) = (words(&line["request_id"]), &line["request"]);
        match line["type"].as_str().unwrap_or_default() {
            "control_request" if request["callback_id"] == GATE => return false,
            "control_request"
                if self.is_resuming && request["input"]["hook_event_name"] == "UserPromptSubmit" =>
            {
                self.relays.push(Relay::ToClaude(success(&ticket, json!({}))));
            }
            "control_request" => {
                self.hooks.admit(line.clone());
                self.release_hooks();
            }
            "control_cancel_request" if self.open.remove(&ticket).is_some() => {
                self.relays.push(Relay::ToCaller(line.clone()));
            }
            "control_response" => return self.is_answered(line),
            "command_lifecycle" => self.relays.extend(self.messages.follow(line)),
            _ => {
                self.observe(line);
                return false;
            }
        }
        true
    }

    fn observe(&mut self, line: &Value) {
        match line["type"].as_str().unwrap_or_default() {
            "control_cancel_request" => self.hooks.withdraw(&words(&line["request_id"])),
            "user" => {
                let results =
                    list(&line["message"]["content"]).filter_map(|block| block["tool_use_id"].as_str());
                results.for_each(|call| self.hooks.forget(call));
            }
            "system" if line["subtype"] == "init" => self.is_resuming = false,
            "system" if line["subtype"] == "session_state_changed" && line["state"] == "idle" => {
                self.messages.on_idle();
            }
            "result" if line["stop_reason"] != "tool_deferred" => {
                self.is_resuming = false;
                self.relays.extend(self.messages.on_result(line).into_iter().map(Relay::ToCaller));
            }
            _ => {}
        }
    }

    fn is_answered(&mut self, line: &Value) -> bool {
        let (id, response) = (&line["response"]["request_id"], &line["response"]);
        if let Some(asked) = self.asked.take_first(|asked| asked["request_id"] == *id) {
            self.follow_answer(asked.line, response);
        } else if !self.answered.remove(&words(id)) {
            if self.greeting_id.is_some() {
                self.last_answer = line.clone();
            }
            return false;
        }
        self.relays.push(Relay::ToCaller(line.clone()));
        true
    }

    fn follow_answer(&mut self, asked: Value, response: &Value) {
        let (request, is_done) = (&asked["request"], response["subtype"] == "success");
        let subtype = words(&request["subtype"]);
        match subtype.as_str() {
            "set_permission_mode" => {
                self.relays.push(Relay::Switched(mode_of(request).filter(|_| is_done)));
            }
            "set_model" if is_done => {
                self.relays.push(Relay::Model(parse(&request["model"]).filter(|model| model != "default")));
            }
            "initialize" if response["response"]["hooks_applied"] == true && self.greeting.is_object() => {
                self.greeting["hooks"] = request["hooks"].clone();
            }
            "apply_flag_settings" | "update_settings" if is_done => self.relays.push(Relay::SettingsChanged),
            _ => {}
        }
        if is_done && LASTING.contains(&subtype.as_str()) {
            self.lasting.push(asked);
        }
    }

    /// The gate has ruled on this call, so the caller's hooks for it need wait no longer.
    pub fn ruled(&mut self, call: &str, access: HookAccess) {
        self.hooks.ruled(call, access);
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

    /// Returns what the session has to do now, in order. Lines are taken one at a time, since each can change what is
    /// ready.
    pub fn relays(&mut self, ready: Readiness) -> Vec<Relay> {
        while self.relays.is_empty()
            && let Some(waiting) = self.next_line(ready)
        {
            self.pass_on(waiting, ready.is_sandboxed);
        }
        mem::take(&mut self.relays)
    }

    fn next_line(&mut self, ready: Readiness) -> Option<Waiting> {
        if !ready.takes_requests {
            return None;
        }
        let is_queue_away = ready.is_handing_over || self.messages.are_recalled();
        // A call waits for the caller, which may in turn wait for one of these lines.
        let is_asked = !self.open.is_empty();
        let next = self.inbox.lines().next()?;
        let may_go = if is_about_queue(next) {
            !is_queue_away && (ready.takes_messages || next["type"] != "user")
        } else {
            let request = &next["request"];
            let wants_auto =
                request["subtype"] == "set_permission_mode" && mode_of(request) == Some(Mode::Auto);
            !wants_auto || ready.takes_auto_mode
        };
        if !may_go && !is_asked {
            return None;
        }
        self.inbox.take_first(|line| may_go || !is_about_queue(line))
    }

    fn pass_on(&mut self, mut waiting: Waiting, is_sandboxed: bool) {
        let subtype = words(&waiting.line["request"]["subtype"]);
        let changes_sandbox = is_sandboxed && waiting.line.pointer("/request/settings/sandbox").is_some();
        let line = match words(&waiting.line["type"]).as_str() {
            "user" => {
                let line = self.messages.send(waiting);
                self.relays.push(Relay::Sent(words(&line["uuid"])));
                line
            }
            "control_request" if changes_sandbox || REFUSED.contains(&subtype.as_str()) => {
                let reason = format!("Holdpoint cannot check the actions that would follow {subtype}");
                return self.refuse(waiting.line, &reason);
            }
            "control_request" if let Some(model) = self.locked_model_left_by(&waiting.line["request"]) => {
                return self.refuse(waiting.line, &holdpoint_protocol::text!("model-locked", model).en);
            }
            "control_request" => {
                if let Some(Value::Object(settings)) = waiting.line.pointer_mut("/request/settings") {
                    settings.remove(AUTO_IN_PLAN);
                }
                let mut line = waiting.line.clone();
                self.asked.push(waiting);
                match subtype.as_str() {
                    "initialize" => line["request"] = with_gate(&line["request"], &[]),
                    "set_permission_mode" => self.relays.push(Relay::Switching),
                    _ => {}
                }
                line
            }
            "update_environment_variables" => {
                self.lasting.push(waiting.line.clone());
                return self.relays.extend([Relay::ToClaude(waiting.line), Relay::SettingsChanged]);
            }
            _ => waiting.line,
        };
        self.relays.push(Relay::ToClaude(line));
    }

    fn refuse(&mut self, mut request: Value, reason: &str) {
        let mut answer = failure("", reason);
        answer["response"]["request_id"] = request["request_id"].take();
        self.relays.push(Relay::ToCaller(answer));
    }

    /// Returns the admin's model, if this request asks for another one.
    fn locked_model_left_by(&self, request: &Value) -> Option<String> {
        let wanted = match request["subtype"].as_str()? {
            "set_model" => &request["model"],
            "apply_flag_settings" => request["settings"].get("model")?,
            _ => return None,
        };
        self.locked_model.clone().filter(|locked| wanted != locked)
    }
}

/// These lines keep their order among each other.
fn is_about_queue(line: &Value) -> bool {
    let subtype = &line["request"]["subtype"];
    line["type"] == "user" || subtype == "interrupt" || subtype == "cancel_async_message"
}

fn mode_of(request: &Value) -> Option<Mode> {
    if request["mode"] == "manual" { Some(Mode::Default) } else { parse(&request["mode"]) }
}
