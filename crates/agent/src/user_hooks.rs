//! Keeps a call from the gate until the user's own `PreToolUse` hooks have had their say.
//!
//! They run beside Holdpoint's hook and may rewrite the call. The server's verdict then no longer counts, and
//! a Claude Code that falls back by itself bills a check. So does any process with server checks off.
//! Calls wait only in these.

use std::collections::HashSet;

use serde_json::Value;

use super::events::Hook;
use super::json::words;

#[derive(Default)]
pub struct UserHooks {
    /// The process refuses a rewritten call and bills nothing, so no call needs to wait.
    pub are_ignored: bool,
    running: HashSet<String>,
    /// The rewritten inputs, by tool. A hook's answer names no call, so it counts for each call of its tool that comes
    /// meanwhile.
    rewrites: Vec<(String, Value)>,
    waiting: Vec<Hook>,
}

impl UserHooks {
    /// Reads one line of output, and returns the calls that no longer have to wait.
    pub fn observe(&mut self, line: &Value) -> Vec<Hook> {
        if self.are_ignored || line["hook_event"] != "PreToolUse" {
            return Vec::new();
        }
        let id = words(&line["hook_id"]);
        if line["subtype"] == "hook_started" {
            self.running.insert(id);
        } else if line["subtype"] == "hook_response" && self.running.remove(&id) {
            let tool = words(&line["hook_name"]).trim_start_matches("PreToolUse:").to_owned();
            self.rewrites.extend(rewritten_input(line).map(|input| (tool, input)));
        }
        self.ready()
    }

    /// Takes a new call, and returns the calls that do not have to wait.
    pub fn admit(&mut self, hook: Hook) -> Vec<Hook> {
        self.waiting.push(hook);
        self.ready()
    }

    pub fn withdraw(&mut self, ticket: &str) {
        self.waiting.retain(|hook| hook.ticket != ticket);
    }

    pub fn holds(&self, ticket: &str) -> bool {
        self.waiting.iter().any(|hook| hook.ticket == ticket)
    }

    /// Releases the waiting calls. This is needed for a hook that runs on in the background, which looks like any
    /// other.
    pub fn give_up(&mut self) -> Vec<Hook> {
        self.running.clear();
        self.ready()
    }

    fn ready(&mut self) -> Vec<Hook> {
        if !self.running.is_empty() || self.waiting.is_empty() {
            return Vec::new();
        }
        let (mut ready, rewrites) = (std::mem::take(&mut self.waiting), std::mem::take(&mut self.rewrites));
        for (tool, input) in rewrites {
            let mut calls: Vec<_> = ready.iter_mut().filter(|hook| hook.call.name == tool).collect();
            match &mut calls[..] {
                [hook] if hook.call.input == input => {}
                [hook] => (hook.call.input, hook.rewritten) = (input, true),
                several => several.iter_mut().for_each(|hook| hook.rewritten = true),
            }
        }
        ready
    }
}

/// A hook that also decides leaves nothing to a classifier.
fn rewritten_input(line: &Value) -> Option<Value> {
    let mut answer: Value = serde_json::from_str(line["stdout"].as_str()?).ok()?;
    let output =
        answer.get_mut("hookSpecificOutput").filter(|output| output["permissionDecision"].is_null())?;
    output.get_mut("updatedInput").map(Value::take)
}
