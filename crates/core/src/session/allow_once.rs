//! "Allow once": a person's yes to exactly the call that a classifier has blocked.

use std::path::{Path, PathBuf};

use holdpoint_protocol::{Body, Result, ToolCall, problem};
use serde_json::Value;

use super::life::Input;
use super::state::State;
use super::words;

/// It is never stored, so it does not outlast Holdpoint.
pub(super) struct AllowedOnce {
    call: ToolCall,
    /// The folder in which the blocked call would have started.
    cwd: PathBuf,
}

impl AllowedOnce {
    pub fn covers(&self, call: &ToolCall, cwd: &Path) -> bool {
        self.call.name == call.name && effect_of(&self.call) == effect_of(call) && self.cwd == cwd
    }
}

/// The description of a command is only its label, and the model may word it anew.
fn effect_of(call: &ToolCall) -> Value {
    let mut input = call.input.clone();
    if let (Some(fields), "Bash" | "PowerShell") = (input.as_object_mut(), call.name.as_str()) {
        fields.shift_remove("description");
    }
    input
}

/// Asks the model to make the call of the card at `seq` again.
pub(super) fn allow(state: &mut State, seq: u32) -> Result<()> {
    if state.route.forbids_allow_once() {
        return Err(problem!(SettingLocked, "allow-once-forbidden"));
    }
    let card = match state.host.store().entry(&state.record.session.id, seq)?.map(|entry| entry.body) {
        Some(Body::Tool(card)) if card.is_blocked() && !state.record.session.is_cut(seq) => card,
        _ => return Err(problem!(AskGone, "ask-gone")),
    };
    if state.allowed_once.as_ref().is_some_and(|allowed| allowed.call.id == card.call.id) {
        return Ok(());
    }
    if state.life.is_in_turn() || state.outbox.has_message() {
        return Err(words::busy());
    }
    state.outbox.add_first_once(&words::allowed_once(&card.call.id))?;
    let cwd = card.cwd.unwrap_or_else(|| state.record.session.folder.clone());
    state.allowed_once = Some(AllowedOnce { call: card.call, cwd });
    state.signal(Input::Send);
    Ok(())
}

#[test]
fn the_yes_covers_only_the_same_call_in_the_same_folder() {
    use serde_json::json;
    let call = |name: &str, input| ToolCall { id: "id".into(), name: name.into(), input };
    let blocked = call("Bash", json!({"command": "rm -r out", "description": "Clean"}));
    let allowed = AllowedOnce { call: blocked.clone(), cwd: "/shop".into() };
    assert!(
        allowed
            .covers(&call("Bash", json!({"description": "Tidy", "command": "rm -r out"})), "/shop".as_ref())
    );
    assert!(!allowed.covers(&blocked, "/shop/api".as_ref()));
    for other in [
        call("Bash", json!({"command": "rm -r out "})),
        call("Bash", json!({"command": "rm -r out; rm -r src"})),
        call("Bash", json!({"command": "rm -r out", "dangerouslyDisableSandbox": true})),
        call("Monitor", json!({"command": "rm -r out"})),
    ] {
        assert!(!allowed.covers(&other, "/shop".as_ref()), "{other:?}");
    }
}
