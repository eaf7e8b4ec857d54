use serde_json::{Value, json};

use super::{Caller, HookAccess, Readiness, Relay};
use crate::control_response::success;

const READY: Readiness = Readiness {
    takes_requests: true,
    takes_messages: true,
    is_handing_over: false,
    takes_auto_mode: true,
    is_sandboxed: false,
};

fn request(id: &str, request: Value) -> Value {
    json!({"type": "control_request", "request_id": id, "request": request})
}

fn hook(ticket: &str) -> Value {
    let input = json!({
        "hook_event_name": "PreToolUse", "tool_use_id": "call", "tool_name": "Bash", "tool_input": {"command": "a"},
    });
    request(ticket, json!({"subtype": "hook_callback", "callback_id": "hook_0", "input": input}))
}

fn caller() -> Caller {
    Caller::new(Some(request("hello", json!({"subtype": "initialize"}))))
}

#[test]
fn its_hook_sees_a_deferred_call_once_and_only_after_the_gate() {
    let mut caller = caller();
    assert!(caller.takes(&mut hook("first")));
    assert_eq!(caller.relays(READY), []);
    caller.ruled("call", HookAccess::Closed);
    assert_eq!(caller.relays(READY), [Relay::ToClaude(success("first", json!({})))]);

    caller.process_ended();
    caller.ruled("call", HookAccess::Open);
    caller.takes(&mut hook("second"));
    assert_eq!(caller.relays(READY), [Relay::ToCaller(hook("second"))]);
}

#[test]
fn a_call_that_its_hook_changes_comes_to_the_gate_again() {
    let mut caller = caller();
    caller.ruled("call", HookAccess::AsItIs);
    caller.takes(&mut hook("one"));
    caller.relays(READY);
    caller
        .receive_line(Some(success("one", json!({"hookSpecificOutput": {"updatedInput": {"command": "b"}}}))))
        .unwrap();
    let [Relay::Rewritten(hook)] = &caller.relays(READY)[..] else { panic!("it went past the gate") };
    assert_eq!((&hook.call.input, hook.rewritten), (&json!({"command": "b"}), true));

    let answer = caller.amend(crate::HookAnswer::Deny("no").message("one"));
    assert_eq!(answer["response"]["response"]["hookSpecificOutput"]["permissionDecision"], "deny");
}

#[test]
fn a_new_process_gets_what_lasts_and_what_was_not_answered() {
    let mut caller = caller();
    let thinking = json!({"subtype": "set_max_thinking_tokens", "max_thinking_tokens": 9});
    caller.receive_line(Some(request("1", thinking.clone()))).unwrap();
    caller.receive_line(Some(request("2", json!({"subtype": "mcp_status"})))).unwrap();
    assert_eq!(caller.relays(READY), [Relay::ToClaude(request("1", thinking.clone()))]);
    caller.relays(READY);
    assert!(
        !caller.takes(&mut success("holdpoint-1", json!({}))),
        "that is the answer to a request of Holdpoint's"
    );
    assert!(caller.takes(&mut success("1", json!({}))));
    assert_eq!(caller.relays(READY), [Relay::ToCaller(success("1", json!({})))]);

    caller.process_ended();
    assert_eq!(caller.relays(Readiness { takes_requests: false, ..READY }), []);
    caller.process_started(false);
    assert_eq!(caller.relays(READY), [Relay::ToClaude(request("holdpoint-again", thinking))]);
    assert!(!caller.takes(&mut success("holdpoint-again", json!({}))));
    assert_eq!(caller.relays(READY), [Relay::ToClaude(request("2", json!({"subtype": "mcp_status"})))]);
}

#[test]
fn what_it_can_no_longer_answer_fails() {
    let mut caller = caller();
    caller.takes(&mut request("may", json!({"subtype": "can_use_tool"})));
    caller.relays(READY);
    caller.receive_line(None).unwrap();
    let [Relay::ToClaude(answer)] = &caller.relays(READY)[..] else { panic!("the call would wait for ever") };
    assert_eq!(
        (&answer["response"]["subtype"], &answer["response"]["request_id"]),
        (&json!("error"), &json!("may"))
    );
}

#[test]
fn it_cannot_leave_the_admins_model() {
    for (asked, is_passed_on) in [
        (json!({"subtype": "set_model", "model": "opus"}), false),
        (json!({"subtype": "set_model"}), false),
        (json!({"subtype": "apply_flag_settings", "settings": {"model": "opus"}}), false),
        (json!({"subtype": "set_model", "model": "sonnet"}), true),
        (json!({"subtype": "apply_flag_settings", "settings": {"effortLevel": "low"}}), true),
    ] {
        let mut caller = caller();
        caller.locked_model = Some("sonnet".into());
        caller.receive_line(Some(request("one", asked.clone()))).unwrap();
        assert_eq!(matches!(caller.relays(READY)[..], [Relay::ToClaude(_)]), is_passed_on, "{asked}");
    }
}

fn message(id: &str) -> Value {
    json!({"type": "user", "uuid": id, "message": {"role": "user", "content": "Hello"}})
}

fn lifecycle(id: &str, state: &str) -> Value {
    json!({"type": "command_lifecycle", "command_uuid": id, "state": state})
}

#[test]
fn a_new_process_gets_only_the_messages_that_were_not_started_and_the_caller_hears_nothing_of_it() {
    let mut caller = caller();
    for id in ["first", "second"] {
        caller.receive_line(Some(message(id))).unwrap();
        assert_eq!(caller.relays(READY), [Relay::Sent(id.to_owned()), Relay::ToClaude(message(id))]);
        caller.takes(&mut lifecycle(id, "queued"));
        assert_eq!(caller.relays(READY), [Relay::ToCaller(lifecycle(id, "queued"))]);
    }
    caller.takes(&mut lifecycle("first", "started"));
    assert!(matches!(caller.relays(READY)[..], [Relay::Started(_), Relay::ToCaller(_)]));

    assert_eq!(caller.unstarted(), ["second"]);
    caller.recall();
    caller.takes(&mut lifecycle("second", "cancelled"));
    let interrupt = request("stop", json!({"subtype": "interrupt"}));
    caller.receive_line(Some(interrupt.clone())).unwrap();
    assert_eq!(caller.relays(READY), []);

    caller.process_ended();
    assert_eq!(caller.relays(READY), [Relay::Sent("second".to_owned()), Relay::ToClaude(message("second"))]);
    caller.takes(&mut lifecycle("second", "queued"));
    assert_eq!(caller.relays(READY), [Relay::ToClaude(interrupt)]);

    caller.takes(&mut json!({"type": "result"}));
    let [Relay::ToCaller(end)] = &caller.relays(READY)[..] else { panic!("the first message never ends") };
    assert_eq!((&end["command_uuid"], &end["state"]), (&json!("first"), &json!("completed")));
}
