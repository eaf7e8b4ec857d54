//! Reads Claude Code's requests: the hook, and approvals.

use holdpoint_protocol::{About, Mode, RuleReach, Text, ToolCall};
use serde::Deserialize;
use serde_json::Value;

use super::elicitation::OpenElicitation;
use super::events::{AgentEvent, Hook, Permission};
use super::json::{list, parse, words};
use super::subagents::Subagents;

/// Reads the hooks that hold no call: those at a turn's start, between two steps, at its end, and before an edited
/// settings file applies.
pub(super) fn pause(line: &Value) -> Option<AgentEvent> {
    let (ticket, input) = (|| words(&line["request_id"]), &line["request"]["input"]);
    match input["hook_event_name"].as_str()? {
        "PostToolBatch" => {
            Some(AgentEvent::BetweenSteps { ticket: ticket(), of_subagent: !input["agent_id"].is_null() })
        }
        "UserPromptSubmit" => Some(AgentEvent::Prompted { ticket: ticket() }),
        "ConfigChange" => Some(AgentEvent::SettingsFileChanged { ticket: ticket() }),
        "Stop" => Some(AgentEvent::Stopping { ticket: ticket(), schedules: parse(&input["session_crons"]) }),
        _ => None,
    }
}

pub(super) fn request(line: &Value, subagents: &Subagents) -> AgentEvent {
    let (ticket, request) = (words(&line["request_id"]), &line["request"]);
    match request["subtype"].as_str() {
        Some("hook_callback") => match hook(&ticket, &request["input"]) {
            Some(hook) => {
                let parent = hook.agent.as_deref().and_then(|agent| subagents.call_of(agent));
                AgentEvent::Hook(Hook { parent, ..hook })
            }
            None => AgentEvent::BrokenHook(ticket),
        },
        Some("can_use_tool") => AgentEvent::Permission(permission(ticket, request)),
        Some("elicitation") => AgentEvent::Elicitation(OpenElicitation::read(ticket, request)),
        _ => AgentEvent::UnknownRequest { ticket, subtype: words(&request["subtype"]) },
    }
}

pub(super) fn hook(ticket: &str, input: &Value) -> Option<Hook> {
    Some(Hook {
        ticket: ticket.to_owned(),
        call: ToolCall {
            id: input["tool_use_id"].as_str()?.to_owned(),
            name: input["tool_name"].as_str()?.to_owned(),
            input: input["tool_input"].clone(),
        },
        // A mode from a later version may use the classifier too.
        mode: parse(&input["permission_mode"]).unwrap_or(Mode::Auto),
        cwd: words(&input["cwd"]).into(),
        agent: parse(&input["agent_id"]),
        parent: None,
        rewritten: false,
    })
}

fn permission(ticket: String, request: &Value) -> Permission {
    let call = ToolCall {
        id: words(&request["tool_use_id"]),
        name: words(&request["tool_name"]),
        input: request["input"].clone(),
    };
    let uncheckable = request["auto_mode_unchecked"] == true;
    let once_only = uncheckable || request["suppress_always_allow_rule"] == true;
    let suggested = || list(&request["permission_suggestions"]).filter(|_| !once_only);
    // Whoever allows one command has not chosen a mode that allows every edit.
    let has_rule = suggested().any(|suggestion| suggestion["type"] == "addRules");
    let offered = suggested().filter(|suggestion| !(has_rule && suggestion["type"] == "setMode"));
    // Only what can be shown is ever granted.
    let (suggestions, rules): (Vec<_>, Vec<_>) =
        offered.filter_map(|suggestion| Some((suggestion.clone(), describe(suggestion)?))).unzip();
    let about = match (call.name.as_str(), Vec::deserialize(&call.input["questions"])) {
        ("AskUserQuestion", Ok(questions)) => About::Questions { questions },
        ("ExitPlanMode", _) => About::Plan { plan: words(&call.input["plan"]) },
        _ => About::Approval {
            call: call.clone(),
            reason: request["decision_reason"].as_str().map(Text::verbatim),
            rule: (!rules.is_empty()).then(|| rules.join(", ")),
            reach: suggestions.iter().map(reach_of).max(),
        },
    };
    let subagent = request["agent_id"].is_string();
    let leaves_sandbox = request["decision_reason_type"] == "sandboxOverride";
    Permission { ticket, call, about, uncheckable, subagent, leaves_sandbox, holds_hook: false, suggestions }
}

impl Permission {
    /// Builds an approval request for a subagent's call, in a place where Claude Code would ask nobody.
    pub fn of_hook(ticket: String, call: ToolCall) -> Self {
        let about = About::Approval { call: call.clone(), reason: None, rule: None, reach: None };
        Self {
            ticket,
            call,
            about,
            uncheckable: false,
            subagent: true,
            leaves_sandbox: false,
            holds_hook: true,
            suggestions: Vec::new(),
        }
    }
}

fn reach_of(suggestion: &Value) -> RuleReach {
    match suggestion["destination"].as_str() {
        Some("session" | "cliArg") => RuleReach::Session,
        Some("localSettings") => RuleReach::Folder,
        Some("projectSettings") => RuleReach::Project,
        // An unknown place is never shown as narrower than it may be.
        _ => RuleReach::User,
    }
}

/// Describes a suggested rule in the notation of Claude Code's settings.
fn describe(suggestion: &Value) -> Option<String> {
    let rule = |rule: &Value| match rule["ruleContent"].as_str() {
        Some(content) => format!("{}({content})", words(&rule["toolName"])),
        None => words(&rule["toolName"]),
    };
    let parts: Vec<_> = match suggestion["type"].as_str()? {
        "addRules" if suggestion["behavior"] == "allow" => list(&suggestion["rules"]).map(rule).collect(),
        "addDirectories" => {
            list(&suggestion["directories"]).map(|path| format!("{}/**", words(path))).collect()
        }
        "setMode" if suggestion["mode"] == "acceptEdits" => vec!["acceptEdits".to_owned()],
        _ => return None,
    };
    Some(parts.join(", "))
}
