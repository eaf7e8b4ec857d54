//! Reads Claude Code's messages of the type `system`.

use holdpoint_protocol::{Activity, Task};
use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::events::AgentEvent;
use super::json::{list, parse, words};

/// How Claude Code 2.1.303 starts its warning, which has no tag.
const FALLBACK_WARNING: &str = "We're changing auto mode to no longer charge for classifier requests";

pub(super) fn read(line: &Value) -> Vec<AgentEvent> {
    let mode = parse(&line["permissionMode"]).map(AgentEvent::Mode);
    let events = match line["subtype"].as_str().unwrap_or_default() {
        "init" => Some(AgentEvent::Init {
            conversation: words(&line["session_id"]),
            model: words(&line["model"]),
            mcp: parse(&line["mcp_servers"]).unwrap_or_default(),
            cwd: words(&line["cwd"]).into(),
        }),
        "status" if line["status"] == "requesting" => Some(AgentEvent::Requesting),
        "status" if line["status"] == "compacting" => Some(AgentEvent::Activity(Activity::Compacting)),
        "status" => warning(&line["compact_error"]),
        "session_state_changed" if line["state"] == "idle" => Some(AgentEvent::Idle),
        "api_retry" => Some(AgentEvent::Activity(retry(line))),
        "compact_boundary" => {
            Some(AgentEvent::Compacted { tokens: line["compact_metadata"]["pre_tokens"].as_u64() })
        }
        "background_tasks_changed" => {
            let task =
                |task: &Value| Task { id: words(&task["task_id"]), description: words(&task["description"]) };
            Some(AgentEvent::Tasks(
                list(&line["tasks"]).filter(|task| task["ambient"] != true).map(task).collect(),
            ))
        }
        "task_notification" => task_ended(line),
        "permission_denied" => Some(AgentEvent::Denied {
            call: words(&line["tool_use_id"]),
            reason: words(&line["decision_reason"]),
            uncheckable: line["decision_reason_code"] == "auto_mode_no_check_in_session",
            check_failed: super::usage::is_failed_check(line),
        }),
        "informational" => Some(informational(line)),
        "local_command_output" => {
            Some(AgentEvent::Text { parent: None, thinking: false, text: words(&line["content"]) })
        }
        "model_fallback" | "model_refusal_fallback" | "model_refusal_no_fallback" => {
            return model_changed(line);
        }
        "commands_changed" => parse(&line["commands"]).map(AgentEvent::Commands),
        "notification" => warning(&line["text"]),
        "plugin_install" => warning(&line["error"]),
        "hook_started" => {
            (line["hook_event"] == "UserPromptSubmit").then_some(AgentEvent::UserHookReadsPrompt)
        }
        "hook_response" => failed_hook(line),
        "session_writes_lost" => Some(AgentEvent::WritesLost),
        _ => warning(&line["content"]),
    };
    mode.into_iter().chain(events).collect()
}

fn warning(text: &Value) -> Option<AgentEvent> {
    text.as_str().filter(|text| !text.trim().is_empty()).map(|text| AgentEvent::Warning(text.to_owned()))
}

fn task_ended(line: &Value) -> Option<AgentEvent> {
    Some(AgentEvent::TaskEnded {
        call: parse(&line["tool_use_id"])?,
        status: parse(&line["status"])?,
        log: words(&line["output_file"]).into(),
    })
}

fn model_changed(line: &Value) -> Vec<AgentEvent> {
    let texts = [&line["content"], &line["api_refusal_explanation"]];
    let text = Vec::from_iter(texts.into_iter().filter_map(Value::as_str).filter(|text| !text.is_empty()))
        .join("\n");
    let model = line["fallback_model"].as_str().filter(|_| line["scope"] != "local");
    let events = [
        retracted(&line["retracted_message_uuids"]),
        model.map(|model| AgentEvent::Model(model.to_owned())),
        (!text.is_empty()).then_some(AgentEvent::Note { text, warning: true }),
    ];
    events.into_iter().flatten().collect()
}

/// Exit code 2 blocks something, which then shows the hook's words itself.
fn failed_hook(line: &Value) -> Option<AgentEvent> {
    let (name, output) = (words(&line["hook_name"]), words(&line["output"]));
    (line["outcome"] == "error" && line["exit_code"] != 2)
        .then(|| AgentEvent::Warning(format!("{name} hook: {}", output.trim())))
}

pub(super) fn warns_of_no_server_checks(line: &Value) -> bool {
    line["tag"] == "auto_mode_no_server_check"
        || line["content"].as_str().is_some_and(|text| text.starts_with(FALLBACK_WARNING))
}

fn informational(line: &Value) -> AgentEvent {
    let text = words(&line["content"]);
    if line["tag"] == "auto_mode_check_ends" {
        AgentEvent::ClassifierEnds { date: line["auto_mode_check_end"]["date"].as_str().map(str::to_owned) }
    } else if warns_of_no_server_checks(line) {
        let named = text.split_once("requests go through ").and_then(|(_, rest)| rest.split_once(", "));
        let host = named.map(|(host, _)| host).filter(|host| !host.contains(' '));
        AgentEvent::NoServerChecks {
            gateway: host.and_then(|host| holdpoint_settings::host_and_port(&format!("https://{host}"))),
        }
    } else {
        AgentEvent::Note { text, warning: line["level"] == "warning" }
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

pub(super) fn retracted(ids: &Value) -> Option<AgentEvent> {
    parse(ids).map(AgentEvent::Retracted)
}
