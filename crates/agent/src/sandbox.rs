//! Claude Code's requests and answers about its sandbox.

use holdpoint_protocol::{About, RuleReach, Text, ToolCall};
use holdpoint_settings::merge_settings;
use serde_json::{Value, json};

use super::events::Permission;
use super::json::{list, words};
use super::request::HookAnswer;

/// The input of a command that asks to run outside the sandbox.
const OUTSIDE: &str = "dangerouslyDisableSandbox";

/// Puts these `sandbox` settings in force, in place of those of the last request. Null adds nothing to `kept`.
pub fn apply_request(mut kept: Value, added: &Value) -> Value {
    if !added.is_null() {
        merge_settings(&mut kept, added);
    }
    json!({"subtype": "apply_flag_settings", "settings": {"sandbox": kept}})
}

/// With these `sandbox` settings, a host that no setting lists is refused with no question and no check.
pub fn closed_network() -> Value {
    json!({"network": {"strictAllowlist": true}})
}

pub fn state_request() -> Value {
    json!({"subtype": "get_sandbox_dialog"})
}

/// The answer to [`state_request`].
#[derive(Default)]
pub struct SandboxState {
    pub is_supported: bool,
    pub is_enabled: bool,
    /// What keeps the sandbox from starting.
    pub errors: Vec<String>,
    /// The user's and the admin's settings let a command run outside the sandbox.
    pub may_be_left: bool,
    /// Sandboxed commands run with no check in the current mode.
    pub allows_commands: bool,
    excluded_commands: Vec<String>,
}

impl SandboxState {
    pub fn read(response: &Value) -> Self {
        let pattern = |entry: &Value| words(entry.get("pattern").unwrap_or(entry));
        Self {
            is_supported: response["supported"] == true,
            is_enabled: response["enabled"] == true,
            errors: list(&response["dependencies"]["errors"]).map(words).collect(),
            may_be_left: response["unsandboxed_fallback"] == true,
            allows_commands: response["enabled"] == true && response["mode"] == "auto-allow",
            excluded_commands: list(&response["excluded_commands"]).map(pattern).collect(),
        }
    }

    /// Whether the call surely runs inside, and the user's settings want no question about such a command.
    pub fn confines(&self, call: &ToolCall) -> bool {
        let stays_inside = self.excluded_commands.is_empty() && !self.may_run_outside(call);
        call.name == "Bash" && self.allows_commands && stays_inside
    }

    /// Whether the call asks to leave the sandbox, or names a program that the settings take out of it.
    pub fn may_run_outside(&self, call: &ToolCall) -> bool {
        let Some(command) = command_of(call) else { return false };
        let asks = call.input.get(OUTSIDE).is_some_and(|flag| *flag != false);
        // The shell takes quotes and backslashes out of a program's name.
        let unquoted = command.replace(['\'', '"', '\\'], "");
        let is_excluded = self
            .excluded_commands
            .iter()
            .any(|pattern| unquoted.contains(pattern.split(['*', ':', ' ']).next().unwrap_or_default()));
        (asks && self.may_be_left) || is_excluded
    }
}

pub fn command_of(call: &ToolCall) -> Option<&str> {
    let runs_commands = ["Bash", "Monitor", "PowerShell"].contains(&call.name.as_str());
    call.input["command"].as_str().filter(|_| runs_commands)
}

/// Answers a call's hook so that this command runs outside the sandbox, once an approval has been answered.
pub fn send_outside(ticket: &str, call: &ToolCall, command: &str, reason: &str) -> Value {
    let (mut answer, mut input) = (HookAnswer::Ask(reason).message(ticket), call.input.clone());
    (input["command"], input[OUTSIDE]) = (json!(command), json!(true));
    answer["response"]["response"]["hookSpecificOutput"]["updatedInput"] = input;
    answer
}

impl Permission {
    /// The host, if a sandboxed command is asking to reach one.
    pub fn host(&self) -> Option<&str> {
        self.call.input["host"].as_str().filter(|_| self.call.name == "SandboxNetworkAccess")
    }

    /// Whether Claude Code asks only because the command leaves the sandbox, given the reason of [`send_outside`].
    ///
    /// Where an allow rule covers the command, that reason is the only one.
    pub fn only_leaves_sandbox(&self, own_reason: &str) -> bool {
        self.leaves_sandbox
            || matches!(&self.about, About::Approval { reason: Some(reason), .. } if reason.en == own_reason)
    }

    /// Asks in Holdpoint's words. Claude Code then stores no rule, whatever the answer is.
    pub fn reword(&mut self, reason: Text, rule: Option<String>) {
        self.suggestions.clear();
        let reach = rule.as_ref().map(|_| RuleReach::Folder);
        self.about = About::Approval { call: self.call.clone(), reason: Some(reason), rule, reach };
    }
}
