//! What Holdpoint does with each kind of message and request in the Agent SDK's types.
//!
//! A message that is not listed here is passed over, and such a request is declined with a note.

#[derive(Clone, Copy, Debug, PartialEq)]
enum Treatment {
    Shown,
    ActedOn,
    /// Holdpoint ignores this kind, for the reason that is given.
    Ignored(&'static str),
}

use Treatment::*;

const NOT_ASKED_FOR: Treatment = Ignored("It comes only to a host that asks for it, and Holdpoint does not.");
const REMOTE_ONLY: Treatment =
    Ignored("Only a session in Anthropic's cloud or under remote control sends it.");
const IN_PASSING: Treatment = Ignored("It tells of progress whose outcome is shown.");

/// Messages are listed by `type`, or for the type `system` by `system/SUBTYPE`.
const MESSAGES: &[(&str, Treatment)] = &[
    ("active_goal", Ignored("The goal's progress is in the replies and the hook's notes.")),
    ("assistant", Shown),
    ("auth_status", Shown),
    ("command_lifecycle", ActedOn),
    ("control_cancel_request", ActedOn),
    ("control_request", ActedOn),
    ("control_response", ActedOn),
    ("conversation_reset", Shown),
    ("keep_alive", Ignored("It says nothing.")),
    ("prompt_suggestion", NOT_ASKED_FOR),
    ("rate_limit_event", Shown),
    ("result", ActedOn),
    ("stream_event", Shown),
    ("tool_progress", IN_PASSING),
    ("tool_use_summary", Ignored("The cards that it sums up are shown.")),
    ("transcript_mirror", NOT_ASKED_FOR),
    ("user", Shown),
    ("system/api_retry", Shown),
    ("system/background_tasks_changed", Shown),
    ("system/commands_changed", Shown),
    ("system/compact_boundary", Shown),
    ("system/control_request_progress", IN_PASSING),
    (
        "system/elicitation_complete",
        Ignored("The user has said by then that they are done on the server's page."),
    ),
    ("system/files_persisted", REMOTE_ONLY),
    ("system/hook_progress", IN_PASSING),
    ("system/hook_response", Shown),
    ("system/hook_started", ActedOn),
    ("system/informational", Shown),
    ("system/init", ActedOn),
    ("system/local_command_output", Shown),
    (
        "system/memory_recall",
        Ignored("It names the memory files that the model was given, as the terminal does not."),
    ),
    ("system/mirror_error", NOT_ASKED_FOR),
    ("system/model_fallback", Shown),
    ("system/model_refusal_fallback", Shown),
    ("system/model_refusal_no_fallback", Shown),
    ("system/notification", Shown),
    ("system/permission_denied", Shown),
    ("system/plugin_install", Shown),
    ("system/session_state_changed", ActedOn),
    ("system/session_writes_lost", Shown),
    ("system/status", Shown),
    ("system/task_notification", ActedOn),
    ("system/task_progress", ActedOn),
    ("system/task_started", ActedOn),
    ("system/task_updated", Ignored("The list of background tasks comes whole whenever it changes.")),
    ("system/thinking_tokens", IN_PASSING),
    ("system/worker_shutting_down", REMOTE_ONLY),
];

const UNUSED: Treatment = Ignored("A host may send it, and nothing in Holdpoint needs it.");

/// Requests in either direction are listed by `subtype`.
const REQUESTS: &[(&str, Treatment)] = &[
    ("apply_flag_settings", ActedOn),
    ("background_tasks", UNUSED),
    ("can_use_tool", Shown),
    ("cancel_async_message", ActedOn),
    ("elicitation", Shown),
    ("file_suggestions", ActedOn),
    ("get_binary_version", UNUSED),
    ("get_context_usage", Ignored("It makes requests to the API.")),
    ("get_hooks_listing", UNUSED),
    ("get_session_cost", UNUSED),
    ("get_settings", ActedOn),
    ("get_task_output", ActedOn),
    ("get_usage", ActedOn),
    ("hook_callback", ActedOn),
    ("initialize", ActedOn),
    ("interrupt", ActedOn),
    ("list_models", UNUSED),
    ("list_permission_rules", ActedOn),
    ("mcp_call", Ignored("It would run a tool past the gate.")),
    ("mcp_message", NOT_ASKED_FOR),
    ("mcp_read_resource", UNUSED),
    ("mcp_reconnect", ActedOn),
    ("mcp_set_servers", UNUSED),
    ("mcp_status", ActedOn),
    ("mcp_toggle", ActedOn),
    ("read_file", UNUSED),
    ("register_repo_root", UNUSED),
    ("reload_output_styles", UNUSED),
    ("reload_plugins", UNUSED),
    ("reload_skills", UNUSED),
    ("rename_session", UNUSED),
    ("request_user_dialog", NOT_ASKED_FOR),
    ("rewind_files", ActedOn),
    ("seed_read_state", UNUSED),
    ("set_color", UNUSED),
    ("set_has_subscribers", UNUSED),
    ("set_max_thinking_tokens", UNUSED),
    ("set_model", ActedOn),
    ("set_permission_mode", ActedOn),
    ("stop_task", ActedOn),
    ("update_settings", Ignored("Holdpoint writes none of Claude Code's files.")),
];

/// The `type` and `subtype` of each object that a type of the pinned SDK can be.
fn kinds_of(types: &str, name: &str) -> Vec<(Option<String>, Option<String>)> {
    let (_, body) = types.split_once(&format!("declare type {name} = ")).unwrap();
    let Some(object) = body.strip_prefix('{') else {
        let union = body.split_once(';').unwrap().0.split(" | ");
        return union.flat_map(|name| kinds_of(types, name.trim_start_matches("coreTypes."))).collect();
    };
    let object = object.split_once("\n};").unwrap().0;
    let field = |key| Some(object.split_once(&format!("\n    {key}: '"))?.1.split_once('\'')?.0.to_owned());
    vec![(field("type"), field("subtype"))]
}

#[test]
fn every_kind_in_the_pinned_sdk_is_listed() {
    let file = "/../../.cache/agent-sdk/node_modules/@anthropic-ai/claude-agent-sdk/sdk.d.ts";
    let types =
        std::fs::read_to_string(env!("CARGO_MANIFEST_DIR").to_owned() + file).expect("run `make test`");
    let messages = kinds_of(&types, "StdoutMessage").into_iter().map(|kind| match kind {
        (Some(kind), Some(subtype)) if kind == "system" => format!("system/{subtype}"),
        (kind, _) => kind.unwrap(),
    });
    let requests =
        kinds_of(&types, "SDKControlRequestInner").into_iter().map(|(_, subtype)| subtype.unwrap());
    for (kinds, list) in [(Vec::from_iter(messages), MESSAGES), (requests.collect(), REQUESTS)] {
        assert!(kinds.len() > 40, "the SDK's types were misread: {kinds:?}");
        let missing = Vec::from_iter(kinds.iter().filter(|kind| list.iter().all(|(known, _)| known != kind)));
        assert!(missing.is_empty(), "say what becomes of {missing:?}");
    }
}
