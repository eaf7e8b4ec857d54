//! The state that lasts for one turn. It outlives a process that a Continue replaces.

use std::path::{Path, PathBuf};
use std::time::Instant;

use holdpoint_protocol::review::TurnSummary;
use holdpoint_protocol::usage::Figures;
use holdpoint_protocol::{Result, ToolCall};
use holdpoint_store::Store;
use jiff::Timestamp;
use serde_json::Value;

use crate::session::process::now;

/// The turn that runs or is about to start. The end of a turn replaces it with an empty one.
#[derive(Default)]
pub struct Turn {
    /// A script's turn has no start, because it gets no summary and no checkpoint.
    start: Option<TurnStart>,
    /// The user wants an action that got no verdict to be tried again once the turn has ended.
    wants_retry: bool,
    allowed_once: Option<AllowedOnce>,
    /// The id of the call that was handed to a new process, until it has run.
    deferred: Option<String>,
    /// A hook of the user's has read this turn's prompt.
    has_prompt_hook: bool,
}

struct TurnStart {
    at: Instant,
    timestamp: Timestamp,
    figures: Figures,
}

/// A person's yes to exactly one blocked call. It is never stored, so it does not outlast Holdpoint.
struct AllowedOnce {
    call: ToolCall,
    /// The blocked call would have started in this folder.
    cwd: PathBuf,
}

impl Turn {
    /// Notes the time and the session's costs, which the summary starts from.
    pub fn record_start(&mut self, store: &Store, session: &str) -> Result<()> {
        self.start = Some(TurnStart {
            at: now(),
            timestamp: Timestamp::now(),
            figures: store.session_figures(session)?,
        });
        Ok(())
    }

    pub fn started_at(&self) -> Option<Timestamp> {
        self.start.as_ref().map(|start| start.timestamp)
    }

    pub fn has_recorded_start(&self) -> bool {
        self.start.is_some()
    }

    /// Returns what the turn took. A turn that asked no model, such as a local command, has no summary.
    pub fn summary(&self, store: &Store, session: &str) -> Result<Option<TurnSummary>> {
        let Some(start) = &self.start else { return Ok(None) };
        let (before, after) = (start.figures, store.session_figures(session)?);
        let dollars = |figures: &Figures| {
            figures.model_cost.usd.unwrap_or_default() + figures.fallback_cost.usd.unwrap_or_default()
        };
        let summary = TurnSummary {
            seq: store.last_seq(session)?,
            milliseconds: (now() - start.at).as_millis() as u64,
            files: None,
            cost: Some(dollars(&after) - dollars(&before)).filter(|cost| *cost > 0.0),
            free_checks: (after.server_checks - before.server_checks).max(0),
            billed_checks: (after.fallback_checks - before.fallback_checks).max(0),
        };
        let asked_a_model = before != after || !after.model_cost.complete;
        Ok(asked_a_model.then_some(summary))
    }

    pub fn set_retry(&mut self, wants_retry: bool) {
        self.wants_retry = wants_retry;
    }

    pub fn wants_retry(&self) -> bool {
        self.wants_retry
    }

    pub fn set_deferred(&mut self, call: &str) {
        self.deferred = Some(call.to_owned());
    }

    /// Returns whether this is the deferred call, which is then forgotten.
    pub fn take_deferred(&mut self, call: &str) -> bool {
        self.deferred.take_if(|deferred| deferred == call).is_some()
    }

    pub fn note_prompt_hook(&mut self) {
        self.has_prompt_hook = true;
    }

    pub fn has_prompt_hook(&self) -> bool {
        self.has_prompt_hook
    }

    pub fn allow_once(&mut self, call: ToolCall, cwd: PathBuf) {
        self.allowed_once = Some(AllowedOnce { call, cwd });
    }

    /// Returns whether the user has already said yes to the blocked call with this id.
    pub fn has_allowed(&self, call_id: &str) -> bool {
        self.allowed_once.as_ref().is_some_and(|allowed| allowed.call.id == call_id)
    }

    /// Returns whether this new call repeats the allowed one exactly.
    pub fn allows_once(&self, call: &ToolCall, cwd: &Path) -> bool {
        self.allowed_once.as_ref().is_some_and(|allowed| {
            allowed.call.name == call.name
                && effect_of(&allowed.call) == effect_of(call)
                && allowed.cwd == cwd
        })
    }

    pub fn revoke_allow_once(&mut self) {
        self.allowed_once = None;
    }
}

/// The description of a command is only its label, and the model may reword it.
fn effect_of(call: &ToolCall) -> Value {
    let mut input = call.input.clone();
    if let (Some(fields), "Bash" | "PowerShell") = (input.as_object_mut(), call.name.as_str()) {
        fields.shift_remove("description");
    }
    input
}

#[test]
fn the_yes_covers_only_the_same_call_in_the_same_folder() {
    use serde_json::json;
    let call = |name: &str, input| ToolCall { id: "id".into(), name: name.into(), input };
    let blocked = call("Bash", json!({"command": "rm -r out", "description": "Clean"}));
    let mut turn = Turn::default();
    turn.allow_once(blocked.clone(), "/shop".into());
    let reworded = call("Bash", json!({"description": "Tidy", "command": "rm -r out"}));
    assert!(turn.allows_once(&reworded, "/shop".as_ref()));
    assert!(!turn.allows_once(&blocked, "/shop/api".as_ref()));
    for other in [
        call("Bash", json!({"command": "rm -r out "})),
        call("Bash", json!({"command": "rm -r out; rm -r src"})),
        call("Bash", json!({"command": "rm -r out", "dangerouslyDisableSandbox": true})),
        call("Monitor", json!({"command": "rm -r out"})),
    ] {
        assert!(!turn.allows_once(&other, "/shop".as_ref()), "{other:?}");
    }
}
