//! Turns Claude Code's messages into [`AgentEvent`].

use holdpoint_gate::Results;
use holdpoint_protocol::{Decider, NoVerdict, RateLimit, ToolCall};
use jiff::Timestamp;
use serde_json::Value;

use super::context::ContextMeter;
use super::events::*;
use super::json::{content_images, content_text, list, parse, words};
use super::stream::Stream;
use super::subagents::Subagents;
use super::system_messages::retracted;
use super::user_hooks::UserHooks;
use super::{api_error, approval, safeguard_results, system_messages};

#[derive(Default)]
pub struct Reader {
    stream: Stream,
    pub context: ContextMeter,
    /// After compacting, Claude Code sends the messages that it has kept once more.
    is_repeating: bool,
    pub subagents: Subagents,
    pub user_hooks: UserHooks,
}

impl Reader {
    pub fn read(&mut self, line: &Value) -> Vec<AgentEvent> {
        if let Some(pause) = approval::pause(line) {
            return vec![pause];
        }
        if let Some(news) = self.subagents.read(line) {
            return vec![AgentEvent::Subagent(news)];
        }
        let (kind, parent) = (line["type"].as_str().unwrap_or_default(), Subagents::parent(line));
        let is_news = kind == "result" || line["status"] == "requesting";
        self.is_repeating = !is_news && (self.is_repeating || line["subtype"] == "compact_boundary");
        match kind {
            "assistant"
                if self.is_repeating
                    && line["message"]["model"] == "<synthetic>"
                    && line["error"].is_null() =>
            {
                Vec::new()
            }
            "stream_event" if parent.is_some() => Vec::new(),
            "stream_event" => self.stream.read(line),
            "assistant" => {
                retracted(&line["supersedes"]).into_iter().chain(self.assistant(line, parent)).collect()
            }
            "user" => tool_results(line),
            "system" => self
                .user_hooks
                .observe(line)
                .into_iter()
                .map(AgentEvent::Hook)
                .chain(system_messages::read(line))
                .collect(),
            "result" => vec![AgentEvent::TurnEnded(outcome(line))],
            "control_request" => self.request(line),
            "control_cancel_request" => {
                let ticket = words(&line["request_id"]);
                self.user_hooks.withdraw(&ticket);
                vec![AgentEvent::Withdrawn(ticket)]
            }
            "control_response" => vec![response(&line["response"])],
            "command_lifecycle" => match (words(&line["command_uuid"]).into(), line["state"].as_str()) {
                (_, Some("queued")) => Vec::new(),
                (message, state) => {
                    vec![AgentEvent::Delivered {
                        message,
                        taken: matches!(state, Some("started" | "completed")),
                    }]
                }
            },
            "rate_limit_event" => vec![rate_limit(&line["rate_limit_info"])],
            "conversation_reset" => {
                vec![AgentEvent::Cleared { conversation: words(&line["new_conversation_id"]) }]
            }
            "auth_status" => {
                let lines = list(&line["output"]).chain([&line["error"]]).filter_map(Value::as_str);
                let output = Vec::from_iter(lines).join("\n");
                vec![AgentEvent::SignIn { output, is_waiting: line["isAuthenticating"] == true }]
            }
            // Claude Code sends more kinds than the SDK's types list, and expects a host to pass over them.
            _ => Vec::new(),
        }
    }

    fn request(&mut self, line: &Value) -> Vec<AgentEvent> {
        match approval::request(line, &self.subagents) {
            AgentEvent::Hook(hook) => {
                let ticket = hook.ticket.clone();
                let ready: Vec<_> = self.user_hooks.admit(hook).into_iter().map(AgentEvent::Hook).collect();
                if ready.is_empty() { vec![AgentEvent::BehindUserHooks(ticket)] } else { ready }
            }
            event => vec![event],
        }
    }

    /// Stops waiting for the user's hooks, if this call still does.
    pub fn overtake_user_hooks(&mut self, ticket: &str) -> Vec<AgentEvent> {
        let ready = if self.user_hooks.holds(ticket) { self.user_hooks.give_up() } else { Vec::new() };
        ready.into_iter().map(AgentEvent::Hook).collect()
    }

    fn assistant(&mut self, line: &Value, parent: Option<&str>) -> Vec<AgentEvent> {
        let message = &line["message"];
        if line["is_api_error_message"] == true {
            let cut = AgentEvent::ReplyEnded(Results::Unusable(NoVerdict::ReplyCut));
            // A subagent's error reaches the user as its tool call's result.
            return if parent.is_none() {
                vec![cut, AgentEvent::ApiError(api_error::read(line))]
            } else {
                Vec::new()
            };
        }
        let id = words(&message["id"]);
        // The output of a slash command comes as a reply that no model wrote.
        let is_reply = parent.is_none() && message["model"] != "<synthetic>";
        let has_call = is_reply && list(&message["content"]).any(|block| block["type"] == "tool_use");
        let is_streamed = self.stream.is_sending(&id);
        // Some gateways give no stop reason.
        let is_whole = is_reply && !is_streamed && (has_call || !message["stop_reason"].is_null());
        if has_call && is_streamed {
            self.stream.note_call();
        }

        let mut events =
            if is_whole { vec![AgentEvent::ReplyBegan(id), AgentEvent::NotStreamed] } else { Vec::new() };
        for block in list(&message["content"]) {
            let parent = parent.map(str::to_owned);
            match block["type"].as_str() {
                Some("text") => {
                    events.push(AgentEvent::Text { parent, thinking: false, text: words(&block["text"]) })
                }
                Some("thinking") => {
                    events.push(AgentEvent::Text { parent, thinking: true, text: words(&block["thinking"]) })
                }
                Some("tool_use") => {
                    let (id, name) = (words(&block["id"]), words(&block["name"]));
                    events.extend(is_reply.then(|| AgentEvent::Announced(id.clone())));
                    events.push(AgentEvent::Call {
                        parent,
                        call: ToolCall { id, name, input: block["input"].clone() },
                    });
                }
                _ => {}
            }
        }
        events.extend(
            is_whole.then(|| AgentEvent::ReplyEnded(safeguard_results::read(&message["safeguard_results"]))),
        );
        events
    }
}

fn tool_results(line: &Value) -> Vec<AgentEvent> {
    let result = |block: &Value| {
        let meta = list(&line["tool_result_meta"]).find(|meta| meta["id"] == block["tool_use_id"]);
        let meta = meta.unwrap_or(&Value::Null);
        let decision = &meta["permission_decision"];
        let ending = match (block["is_error"] == true, decision["decision"].as_str()) {
            (false, _) => ToolEnding::Done,
            _ if meta["non_execution_kind"].is_string() => ToolEnding::Refused,
            (true, Some("accept")) => ToolEnding::Failed,
            (true, Some(_)) => ToolEnding::Refused,
            (true, None) => ToolEnding::Invalid,
        };

        let decided_by = match decision["reason_type"].as_str() {
            Some("classifier") => Some(DecidedBy::Classifier),
            Some("hook") if decision["source"] == "hook" => Some(DecidedBy::Other(Decider::Hook)),
            Some("rule" | "hook") => Some(DecidedBy::Other(Decider::Rule)),
            _ if decision["decision"] == "accept" => Some(DecidedBy::Other(Decider::NoCheck)),
            _ => decision.is_object().then_some(DecidedBy::Other(Decider::Rule)),
        };
        AgentEvent::ToolResult(ToolResult {
            call: words(&block["tool_use_id"]),
            output: content_text(&block["content"]),
            ending,
            decided_by,
            moved: super::WorktreeMove::read(&line["tool_use_result"]),
            hunks: parse(&line["tool_use_result"]["structuredPatch"])
                .filter(|hunks: &Vec<_>| !hunks.is_empty()),
            images: content_images(&block["content"]),
            task: background_task(&line["tool_use_result"]),
            todo: line["tool_use_result"]["task"]["id"].as_str().map(str::to_owned),
        })
    };
    list(&line["message"]["content"]).filter(|block| block["type"] == "tool_result").map(result).collect()
}

fn background_task(result: &Value) -> Option<String> {
    let is_launched = result["status"] == "async_launched";
    let launched = || parse(&result["agentId"]).or_else(|| parse(&result["taskId"])).filter(|_| is_launched);
    parse(&result["backgroundTaskId"]).or_else(launched)
}

fn rate_limit(info: &Value) -> AgentEvent {
    let resets_at = info["resetsAt"].as_i64().and_then(|second| Timestamp::from_second(second).ok());
    let limit = RateLimit { reached: info["status"] == "rejected", resets_at };
    AgentEvent::RateLimit((info["status"] != "allowed").then_some(limit), resets_at)
}

fn outcome(line: &Value) -> Outcome {
    Outcome {
        deferred: line["stop_reason"] == "tool_deferred",
        failed: line["is_error"] == true,
        requests: line["num_turns"].as_u64().unwrap_or_default(),
        errors: list(&line["errors"])
            .map(words)
            .filter(|error| !error.starts_with("[ede_diagnostic]"))
            .collect(),
    }
}

fn response(response: &Value) -> AgentEvent {
    let succeeded = response["subtype"] == "success";
    let outcome = if succeeded { Ok(response["response"].clone()) } else { Err(words(&response["error"])) };
    AgentEvent::Response { id: words(&response["request_id"]), outcome }
}

pub fn greeting(response: &Value) -> Greeting {
    let plan = words(&response["account"]["subscriptionType"]).to_lowercase();
    Greeting {
        mode: parse(&response["current_permission_mode"]),
        abilities: parse(response).unwrap_or_default(),
        // It comes as `max` or as `Claude Max`.
        plan_consents: matches!(plan.trim_start_matches("claude "), "pro" | "max" | "team"),
        hook_refused: response["hooks_applied"] == false,
        version: response["claude_code_version"].as_str().and_then(|version| version.parse().ok()),
        is_third_party: response["account"]["apiProvider"].as_str().is_some_and(|name| name != "firstParty"),
    }
}
