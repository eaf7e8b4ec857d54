//! Turns Claude Code's messages into [`Said`].

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::said::*;
use super::{approval, results};
use crate::gate::Results;
use crate::protocol::{Activity, Decider, McpServer, NoVerdict, RateLimit, Rewind, Task, ToolCall};

/// Types that say nothing which Holdpoint shows.
const PASSED_OVER: [&str; 12] = [
    "active_goal",
    "attachment",
    "auth_status",
    "autocompact_state",
    "command_lifecycle",
    "keep_alive",
    "progress",
    "prompt_suggestion",
    "tombstone",
    "tool_progress",
    "tool_use_summary",
    "transcript_mirror",
];

#[derive(Default)]
pub struct Reader {
    streamed_reply: Option<String>,
    in_block: bool,
    /// The call that started each running task, by the task's id.
    tasks: HashMap<String, String>,
}

impl Reader {
    pub fn read(&mut self, line: &Value) -> Vec<Said> {
        let parent = line["parent_tool_use_id"].as_str();
        match line["type"].as_str().unwrap_or_default() {
            "stream_event" if parent.is_some() => Vec::new(),
            "stream_event" => self.stream_event(&line["event"]).into_iter().collect(),
            "assistant" => self.assistant(line, parent),
            "user" => tool_results(line),
            "system" if line["subtype"] == "task_started" => {
                self.tasks.extend(
                    line["tool_use_id"].as_str().map(|call| (words(&line["task_id"]), call.to_owned())),
                );
                Vec::new()
            }
            "system" if line["subtype"] == "task_notification" => {
                self.tasks.remove(&words(&line["task_id"]));
                Vec::new()
            }
            "system" => system(line),
            "result" => vec![Said::TurnEnded(outcome(line))],
            "control_request" => vec![approval::request(line, &self.tasks)],
            "control_cancel_request" => vec![Said::Withdrawn(words(&line["request_id"]))],
            "control_response" => vec![response(&line["response"])],
            "rate_limit_event" => vec![Said::RateLimit(rate_limit(&line["rate_limit_info"]))],
            "conversation_reset" => vec![Said::Cleared { conversation: words(&line["new_conversation_id"]) }],
            known if PASSED_OVER.contains(&known) => Vec::new(),
            unknown => vec![Said::Unknown(unknown.chars().take(60).collect())],
        }
    }

    /// A subagent is a task from its start, and a command once it has run for some seconds.
    pub fn has_task_for(&self, call: &str) -> bool {
        self.tasks.values().any(|started_by| started_by == call)
    }

    fn stream_event(&mut self, event: &Value) -> Option<Said> {
        let delta = &event["delta"];
        match event["type"].as_str()? {
            "message_start" => {
                let id = words(&event["message"]["id"]);
                (self.streamed_reply, self.in_block) = (Some(id.clone()), false);
                Some(Said::ReplyBegan(id))
            }
            "content_block_start" => {
                self.in_block = true;
                let block = &event["content_block"];
                (block["type"] == "tool_use").then(|| Said::Announced(words(&block["id"])))
            }
            "content_block_delta" => {
                let text = delta["text"].as_str().or(delta["thinking"].as_str())?;
                Some(Said::Streamed { thinking: delta["type"] == "thinking_delta", text: text.to_owned() })
            }
            "content_block_stop" => {
                self.in_block = false;
                None
            }
            "message_delta" if !delta["stop_reason"].is_null() || !delta["safeguard_results"].is_null() => {
                Some(Said::ReplyEnded(results::read(&delta["safeguard_results"])))
            }
            _ => None,
        }
    }

    fn assistant(&self, line: &Value, parent: Option<&str>) -> Vec<Said> {
        let message = &line["message"];
        if line["is_api_error_message"] == true {
            let cut = Said::ReplyEnded(Results::Unusable(NoVerdict::ReplyCut));
            // A subagent's error reaches the user as its tool call's result.
            return if parent.is_none() { vec![cut, Said::ApiError(api_error(line))] } else { Vec::new() };
        }
        let id = words(&message["id"]);
        // The output of a slash command comes as a reply that no model wrote.
        let is_reply = parent.is_none() && message["model"] != "<synthetic>";
        let is_streamed = self.in_block && self.streamed_reply.as_ref() == Some(&id);
        let is_whole = is_reply && !is_streamed && !message["stop_reason"].is_null();

        let mut said = Vec::from_iter(is_whole.then_some(Said::ReplyBegan(id)));
        for block in list(&message["content"]) {
            let parent = parent.map(str::to_owned);
            match block["type"].as_str() {
                Some("text") => {
                    said.push(Said::Words { parent, thinking: false, text: words(&block["text"]) })
                }
                Some("thinking") => {
                    said.push(Said::Words { parent, thinking: true, text: words(&block["thinking"]) })
                }
                Some("tool_use") => {
                    let (id, name) = (words(&block["id"]), words(&block["name"]));
                    said.extend(is_reply.then(|| Said::Announced(id.clone())));
                    said.push(Said::Call {
                        parent,
                        call: ToolCall { id, name, input: block["input"].clone() },
                    });
                }
                _ => {}
            }
        }
        said.extend(is_whole.then(|| Said::ReplyEnded(results::read(&message["safeguard_results"]))));
        said
    }
}

fn api_error(line: &Value) -> ApiError {
    let text = content_text(&line["message"]["content"]);
    let kind = match line["error"].as_str() {
        Some("authentication_failed") if text.starts_with("Not logged in") => ApiErrorKind::SignedOut,
        Some("authentication_failed") => ApiErrorKind::Unauthorized,
        _ if line["api_error"] == "connection_failed" || text.to_lowercase().contains("connect") => {
            ApiErrorKind::Connection
        }
        _ => ApiErrorKind::Other,
    };
    ApiError { kind, text }
}

fn tool_results(line: &Value) -> Vec<Said> {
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
            Some("rule" | "hook") => Some(DecidedBy::Other(Decider::Rule)),
            _ if decision["decision"] == "accept" => Some(DecidedBy::Other(Decider::NoCheck)),
            _ => decision.is_object().then_some(DecidedBy::Other(Decider::Rule)),
        };
        Said::ToolResult(ToolResult {
            call: words(&block["tool_use_id"]),
            output: content_text(&block["content"]),
            ending,
            decided_by,
            moved: super::Move::read(&line["tool_use_result"]),
            todo: line["tool_use_result"]["task"]["id"].as_str().map(str::to_owned),
        })
    };
    list(&line["message"]["content"]).filter(|block| block["type"] == "tool_result").map(result).collect()
}

fn system(line: &Value) -> Vec<Said> {
    let mode = parse(&line["permissionMode"]).map(Said::Mode);
    let said = match line["subtype"].as_str().unwrap_or_default() {
        "init" => Some(Said::Init {
            conversation: words(&line["session_id"]),
            model: words(&line["model"]),
            mcp: parse(&line["mcp_servers"]).unwrap_or_default(),
        }),
        "status" if line["status"] == "requesting" => Some(Said::Requesting),
        "status" if line["status"] == "compacting" => Some(Said::Activity(Activity::Compacting)),
        "session_state_changed" if line["state"] == "idle" => Some(Said::Idle),
        "api_retry" => Some(Said::Activity(retry(line))),
        "compact_boundary" => {
            Some(Said::Compacted { tokens: line["compact_metadata"]["pre_tokens"].as_u64() })
        }
        "background_tasks_changed" => {
            let task =
                |task: &Value| Task { id: words(&task["task_id"]), description: words(&task["description"]) };
            Some(Said::Tasks(list(&line["tasks"]).filter(|task| task["ambient"] != true).map(task).collect()))
        }
        "permission_denied" => Some(Said::Denied {
            call: words(&line["tool_use_id"]),
            reason: words(&line["decision_reason"]),
            uncheckable: line["decision_reason_code"] == "auto_mode_no_check_in_session",
        }),
        "informational" => Some(informational(line)),
        "local_command_output" => {
            Some(Said::Words { parent: None, thinking: false, text: words(&line["content"]) })
        }
        _ => None,
    };
    mode.into_iter().chain(said).collect()
}

fn informational(line: &Value) -> Said {
    let text = words(&line["content"]);
    if line["tag"] == "auto_mode_check_ends" {
        Said::ClassifierEnds { date: line["auto_mode_check_end"]["date"].as_str().map(str::to_owned) }
    } else if line["tag"] == "auto_mode_no_server_check" || text.contains("charge for classifier requests") {
        let named = text.split_once("requests go through ").and_then(|(_, rest)| rest.split_once(", "));
        let host = named.map(|(host, _)| host).filter(|host| !host.contains(' '));
        Said::NoServerChecks {
            gateway: host.and_then(|host| crate::settings::host_and_port(&format!("https://{host}"))),
        }
    } else {
        Said::Note { text, warning: line["level"] == "warning" }
    }
}

fn retry(line: &Value) -> Activity {
    let delay = SignedDuration::from_millis(line["retry_delay_ms"].as_f64().unwrap_or_default() as i64);
    Activity::Retrying {
        attempt: parse(&line["attempt"]).unwrap_or_default(),
        of: parse(&line["max_retries"]).unwrap_or_default(),
        status: parse(&line["error_status"]),
        at: Timestamp::now().checked_add(delay).unwrap_or(Timestamp::MAX),
    }
}

fn rate_limit(info: &Value) -> Option<RateLimit> {
    let resets_at = info["resetsAt"].as_i64().and_then(|second| Timestamp::from_second(second).ok());
    (info["status"] != "allowed").then_some(RateLimit { reached: info["status"] == "rejected", resets_at })
}

fn outcome(line: &Value) -> Outcome {
    Outcome {
        deferred: line["stop_reason"] == "tool_deferred",
        failed: line["is_error"] == true,
        errors: list(&line["errors"])
            .map(words)
            .filter(|error| !error.starts_with("[ede_diagnostic]"))
            .collect(),
    }
}

fn response(response: &Value) -> Said {
    let succeeded = response["subtype"] == "success";
    let outcome = if succeeded { Ok(response["response"].clone()) } else { Err(words(&response["error"])) };
    Said::Response { id: words(&response["request_id"]), outcome }
}

pub fn greeting(response: &Value) -> Greeting {
    let plan = words(&response["account"]["subscriptionType"]).to_lowercase();
    Greeting {
        mode: parse(&response["current_permission_mode"]),
        abilities: parse(response).unwrap_or_default(),
        subscription: !plan.is_empty() && plan != "claude api",
        // It comes as `max` or as `Claude Max`.
        plan_consents: matches!(plan.trim_start_matches("claude "), "pro" | "max" | "team"),
        hook_refused: response["hooks_applied"] == false,
    }
}

pub fn mcp_servers(response: &Value) -> Vec<McpServer> {
    parse(&response["mcpServers"]).unwrap_or_default()
}

pub fn suggested_files(response: &Value) -> Vec<String> {
    list(&response["suggestions"]).map(|suggestion| words(&suggestion["path"])).collect()
}

pub fn rewind(response: &Value) -> Result<Rewind, String> {
    if response["canRewind"] == true {
        Ok(parse(response).unwrap_or_default())
    } else {
        Err(words(&response["error"]))
    }
}

/// A string, or a list of blocks.
pub(super) fn content_text(content: &Value) -> String {
    let block = |block: &Value| {
        block["text"].as_str().map_or_else(|| format!("[{}]", words(&block["type"])), str::to_owned)
    };
    content.as_str().map_or_else(|| list(content).map(block).collect::<Vec<_>>().join("\n"), str::to_owned)
}

pub(super) fn words(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

pub(super) fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

pub(super) fn parse<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(value).ok()
}
