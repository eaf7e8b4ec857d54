//! Builds the lines that Holdpoint writes to Claude Code: prompts, control requests and answers to hooks.

use std::collections::BTreeMap;

use holdpoint_protocol::{Message, Mode, ToolCard};
use serde_json::{Value, json};

use super::control_response::{failure, success};
use super::events::Permission;
use super::json::{list, words};
use super::launch::mode_name;
use super::query::Query;

/// A hook that times out denies, and a person may be away for long. The value is in seconds, and a JavaScript timer
/// overflows at 24 days.
const HOOK_TIMEOUT: u32 = 20 * 24 * 60 * 60;

/// The id of Holdpoint's hook.
pub(super) const GATE: &str = "holdpoint-gate";

/// The id of each request of Holdpoint's begins with this, so that a caller's requests can keep theirs.
pub const OWN_REQUEST: &str = "holdpoint-";

/// Tells the model why a call is denied while another is handed to a new process.
pub const SENT_BACK: &str = "This action did not run yet, because the session is switching to another safety check. \
                             Nothing is wrong with it: make the same call again.";

pub enum Control<'a> {
    Initialize {
        /// This is a script's own `initialize` request, which may be null. It is `None` for a person in the window.
        of_script: Option<&'a Value>,
        /// The process takes up a turn that another has begun.
        resumes_turn: bool,
        /// A script needs the hook between two steps only to hold such a turn to its `--max-turns`.
        counts_steps: bool,
    },
    Interrupt,
    SetMode(Mode),
    SetModel(Option<&'a str>),
    SetEffort(Option<&'a str>),
    StopTask(&'a str),
    /// Takes back a message that Claude Code has not started on yet.
    Recall(&'a str),
    /// Sets `disableAllHooks`, which leaves a host's hooks and the admin's alone.
    DisableUserHooks(&'a Value),
    GetStatus,
    GetSettings,
    /// Asks for a title for this task. Claude Code makes one model request for it, beside the turn.
    GenerateTitle(&'a str),
    Raw(&'a Value),
    Query(&'a Query),
}

impl Control<'_> {
    pub fn message(&self, id: &str) -> Value {
        let request = match *self {
            Self::Initialize { of_script, resumes_turn, counts_steps } => {
                let of_person = json!({
                    "askWhenAutoModeCannotCheck": true, "forwardSubagentText": true, "perTaskStopAffordance": true,
                });
                let events = [
                    ("PostToolBatch", of_script.is_none() || (resumes_turn && counts_steps)),
                    ("Stop", of_script.is_none()),
                    ("UserPromptSubmit", resumes_turn),
                ];
                let events = events.into_iter().filter_map(|(event, is_needed)| is_needed.then_some(event));
                with_gate(of_script.unwrap_or(&of_person), &Vec::from_iter(events))
            }
            Self::Interrupt => json!({"subtype": "interrupt"}),
            Self::SetMode(mode) => json!({"subtype": "set_permission_mode", "mode": mode_name(mode)}),
            Self::SetModel(model) => json!({"subtype": "set_model", "model": model.unwrap_or("default")}),
            Self::SetEffort(effort) => {
                json!({"subtype": "apply_flag_settings", "settings": {"effortLevel": effort}})
            }
            Self::StopTask(task) => json!({"subtype": "stop_task", "task_id": task}),
            Self::Raw(request) => request.clone(),
            Self::Recall(message) => json!({"subtype": "cancel_async_message", "message_uuid": message}),
            Self::DisableUserHooks(value) => {
                json!({"subtype": "apply_flag_settings", "settings": {"disableAllHooks": value}})
            }
            Self::GetStatus => json!({"subtype": "get_status"}),
            Self::GetSettings => json!({"subtype": "get_settings"}),
            Self::GenerateTitle(task) => {
                json!({"subtype": "generate_session_title", "description": task, "persist": true})
            }
            Self::Query(query) => query.request(),
        };
        json!({"type": "control_request", "request_id": id, "request": request})
    }
}

/// Returns an `initialize` request whose hooks begin with Holdpoint's.
pub(super) fn with_gate(request: &Value, more_events: &[&str]) -> Value {
    let holds = json!({"hookCallbackIds": [GATE], "timeout": HOOK_TIMEOUT, "onFailure": "block"});
    let may_hold = json!({"hookCallbackIds": [GATE], "timeout": HOOK_TIMEOUT});
    let tells = json!({"hookCallbackIds": [GATE]});
    let object = |value: &Value| Value::Object(value.as_object().cloned().unwrap_or_default());
    let (mut request, mut hooks) = (object(request), object(&request["hooks"]));
    let always = [
        ("PreToolUse", &holds),
        ("SubagentStop", &may_hold),
        ("ConfigChange", &may_hold),
        ("PostToolUse", &tells),
        ("PostToolUseFailure", &tells),
        ("PermissionDenied", &tells),
    ];
    for (event, own) in always.into_iter().chain(more_events.iter().map(|event| (*event, &tells))) {
        hooks[event] = [own].into_iter().chain(list(&hooks[event])).cloned().collect();
    }
    (request["subtype"], request["hooks"]) = (json!("initialize"), hooks);
    request
}

pub fn prompt(message: &Message) -> Value {
    prompt_after(&[], message)
}

/// Builds a prompt with the user's `!` commands ahead of it. Claude Code looks for `@file` only in the last block.
pub fn prompt_after(commands: &[ToolCard], message: &Message) -> Value {
    let content = if message.images.is_empty() && commands.is_empty() {
        json!(message.text)
    } else {
        let images = message.images.iter().map(|image| {
            json!({"type": "image", "source": {"type": "base64", "media_type": image.media_type, "data": image.data}})
        });
        let text = (!message.text.trim().is_empty()).then(|| json!({"type": "text", "text": message.text}));
        commands.iter().map(own_command).chain(images).chain(text).collect()
    };
    json!({"type": "user", "uuid": message.id, "message": {"role": "user", "content": content}})
}

/// Formats a `!` command as the terminal does. Its output cannot close its tag and pose as the user.
fn own_command(card: &ToolCard) -> Value {
    /// Claude Code's own limit for a command's output, in bytes.
    const LIMIT: usize = 30_000;
    let end = &card.output[card.output.ceil_char_boundary(card.output.len().saturating_sub(LIMIT))..];
    let (command, output) =
        (words(&card.call.input["command"]), end.replace('&', "&amp;").replace('<', "&lt;"));
    let ending = card.reason.as_deref().unwrap_or_default();
    let text = format!(
        "<bash-input>{command}</bash-input>\n<bash-stdout>{output}</bash-stdout><bash-stderr>{ending}</bash-stderr>"
    );
    json!({"type": "text", "text": text})
}

/// An answer to the hook. Its words go to the model, or with `Ask` to the person.
pub enum HookAnswer<'a> {
    Release,
    /// Adds this text to the result of a call that has run.
    Add(&'a str),
    Allow(&'a str),
    Ask(&'a str),
    Defer,
    Deny(&'a str),
    /// Keeps an edited settings file from applying.
    BlockSettings,
    /// Ends the turn ahead of its next request.
    EndTurn,
}

impl HookAnswer<'_> {
    pub fn message(&self, ticket: &str) -> Value {
        let (decision, reason) = match *self {
            Self::Release => return success(ticket, json!({})),
            Self::BlockSettings => return success(ticket, json!({"decision": "block"})),
            Self::EndTurn => return success(ticket, json!({"continue": false})),
            Self::Add(remark) => {
                let output = json!({"hookEventName": "PostToolUse", "additionalContext": remark});
                return success(ticket, json!({"hookSpecificOutput": output}));
            }
            Self::Allow(reason) => ("allow", reason),
            Self::Ask(reason) => ("ask", reason),
            Self::Defer => ("defer", ""),
            Self::Deny(reason) => ("deny", reason),
        };
        let answer = json!({"hookSpecificOutput": {
            "hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": reason,
        }});

        success(ticket, answer)
    }
}

impl Permission {
    pub fn allow(self, always: bool) -> Value {
        if self.holds_hook {
            return HookAnswer::Allow("").message(&self.ticket);
        }
        let updates = if always { self.suggestions } else { Vec::new() };
        allowed(&self.ticket, self.call.input, updates)
    }

    pub fn choose(mut self, answers: &BTreeMap<String, String>) -> Value {
        if let Some(input) = self.call.input.as_object_mut() {
            input.insert("answers".to_owned(), json!(answers));
        }
        self.allow(false)
    }

    pub fn accept_plan(self, mode: Mode) -> Value {
        let update = json!({"type": "setMode", "mode": mode_name(mode), "destination": "session"});
        allowed(&self.ticket, self.call.input, vec![update])
    }

    pub fn deny(self, reason: &str) -> Value {
        if self.holds_hook {
            return HookAnswer::Deny(reason).message(&self.ticket);
        }
        success(&self.ticket, json!({"behavior": "deny", "message": reason}))
    }
}

/// Returns the error answer to a request that Holdpoint cannot serve.
pub fn refusal(ticket: &str) -> Value {
    failure(ticket, "Holdpoint does not support this request")
}

fn allowed(ticket: &str, input: Value, updates: Vec<Value>) -> Value {
    success(ticket, json!({"behavior": "allow", "updatedInput": input, "updatedPermissions": updates}))
}
