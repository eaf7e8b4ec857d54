//! Keeps the caller's `PreToolUse` hooks behind the gate.
//!
//! Claude Code calls all hooks at once. The caller is asked only about a call that the gate lets go on, so it
//! sees a deferred call once and cannot allow what the gate has denied.

use std::collections::HashMap;

use serde_json::Value;

use super::Relay;
use crate::approval;
use crate::events::Hook;
use crate::json::words;

/// Whether the caller's hooks may see and change a call, given the gate's ruling on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HookAccess {
    Closed,
    /// The ruling is about this very input, so a changed one comes to the gate again.
    AsItIs,
    /// Whoever decides next sees the input that will run.
    Open,
}

#[derive(Default)]
pub(super) struct Hooks {
    held: Vec<Value>,
    /// The access that the gate's ruling gives, by call id.
    access_by_call: HashMap<String, HookAccess>,
    rewrites: HashMap<String, Value>,
    /// The caller's answers that wait for the gate, by ticket.
    answers: HashMap<String, Value>,
}

impl Hooks {
    pub fn admit(&mut self, request: Value) {
        self.held.push(request);
    }

    pub fn withdraw(&mut self, ticket: &str) {
        self.held.retain(|request| request["request_id"] != ticket);
        self.answers.remove(ticket);
    }

    pub fn ruled(&mut self, call: &str, access: HookAccess) {
        self.access_by_call.insert(call.to_owned(), access);
    }

    /// A gateway may give a later call the same id.
    pub fn forget(&mut self, call: &str) {
        self.access_by_call.remove(call);
        self.rewrites.remove(call);
    }

    /// Returns the hook requests that no longer have to wait, each with whether the caller is to see it.
    pub fn release(&mut self) -> Vec<(Value, bool)> {
        let access = |request: &Value| match call_of(request) {
            Some(call) => self.access_by_call.get(call).copied(),
            None => Some(HookAccess::Open),
        };
        let free = Vec::from_iter(self.held.extract_if(.., |request| access(request).is_some()));
        let is_wanted =
            Vec::from_iter(free.iter().map(|request| access(request) != Some(HookAccess::Closed)));
        free.into_iter().zip(is_wanted).collect()
    }

    pub fn answered(&mut self, request: &Value, answer: Value) -> Relay {
        let (ticket, input) = (words(&request["request_id"]), &request["request"]["input"]);
        let output = &answer["response"]["response"]["hookSpecificOutput"];
        let (changed, decides) = (&output["updatedInput"], !output["permissionDecision"].is_null());
        let is_ruled_on =
            call_of(request).is_some_and(|call| self.access_by_call.get(call) == Some(&HookAccess::AsItIs));
        let is_rewritten = is_ruled_on && !decides && !changed.is_null() && *changed != input["tool_input"];
        let Some(mut hook) = approval::hook(&ticket, input).filter(|_| is_rewritten) else {
            return Relay::ToClaude(answer);
        };
        self.rewrites.insert(hook.call.id.clone(), changed.clone());
        self.answers.insert(ticket, answer);
        self.rewrite(&mut hook);
        Relay::Rewritten(hook)
    }

    /// Shows a call to the gate as the caller has changed it, also once it is handed to another process.
    pub fn rewrite(&self, hook: &mut Hook) {
        if let Some(input) = self.rewrites.get(&hook.call.id) {
            (hook.call.input, hook.rewritten) = (input.clone(), true);
        }
    }

    /// Joins the gate's answer about a changed call with the caller's own.
    pub fn amend(&mut self, ruling: Value) -> Value {
        let Some(mut answer) = self.answers.remove(&words(&ruling["response"]["request_id"])) else {
            return ruling;
        };
        let decision = ruling["response"]["response"]["hookSpecificOutput"].as_object();
        for (key, value) in decision.into_iter().flatten() {
            answer["response"]["response"]["hookSpecificOutput"][key] = value.clone();
        }
        answer
    }

    pub fn process_ended(&mut self) {
        *self = Self { rewrites: std::mem::take(&mut self.rewrites), ..Self::default() };
    }
}

fn call_of(request: &Value) -> Option<&str> {
    let input = &request["request"]["input"];
    input["tool_use_id"].as_str().filter(|_| input["hook_event_name"] == "PreToolUse")
}
