//! Who operates a session and answers its questions: a person, or a script that runs `holdpoint -p`.

use std::mem;
use std::path::PathBuf;

use holdpoint_agent::{Caller, Control, Flags};
use holdpoint_protocol::{ConsentBy, Mode};
use tokio::sync::mpsc;

use crate::session::command::{Report, ScriptOptions};
use crate::session::lock::ScriptLock;
use crate::session::process::{Awaited, ProcessSlot};

/// The methods that keep a script's state do nothing for a person.
pub enum Operator {
    Person,
    Script(Box<Script>),
}

pub struct Script {
    options: ScriptOptions,
    reports: mpsc::UnboundedSender<Report>,
    has_started_process: bool,
    has_begun_turn: bool,
    /// Claude Code has work left, in a turn or queued behind one.
    has_work_left: bool,
    /// The caller had nothing more to say when that was last asked.
    has_run_out: bool,
    /// Earlier processes have spent this much of `--max-budget-usd`.
    dollars_spent: f64,
    /// The model requests of a turn that was handed over. Claude Code itself counts those of any other turn.
    requests: u64,
}

impl Operator {
    pub fn for_script(options: ScriptOptions, reports: mpsc::UnboundedSender<Report>) -> Self {
        Self::Script(Box::new(Script {
            options,
            reports,
            has_started_process: false,
            has_begun_turn: false,
            has_work_left: false,
            has_run_out: false,
            dollars_spent: 0.0,
            requests: 0,
        }))
    }

    fn script(&self) -> Option<&Script> {
        if let Self::Script(script) = self { Some(script) } else { None }
    }

    fn script_mut(&mut self) -> Option<&mut Script> {
        if let Self::Script(script) = self { Some(script) } else { None }
    }

    pub fn is_script(&self) -> bool {
        self.script().is_some()
    }

    /// Returns whether a question can wait for an answer. A script's questions are refused instead.
    pub fn can_be_asked(&self) -> bool {
        matches!(self, Self::Person)
    }

    /// Returns whether the session keeps what only the window shows, such as summaries and the status line.
    pub fn uses_window(&self) -> bool {
        matches!(self, Self::Person)
    }

    /// Returns the consent that needs no answer. A script has it, because it is sent the notice instead.
    pub fn standing_consent(&self) -> Option<ConsentBy> {
        self.is_script().then_some(ConsentBy::Unattended)
    }

    /// Returns whether this mode lasts only for the run, and so must not be stored with the session.
    pub fn is_temporary_mode(&self, mode: Mode) -> bool {
        self.is_script() && mode == Mode::BypassPermissions
    }

    pub fn never_bills(&self) -> bool {
        self.script().is_some_and(|script| script.options.never_bills)
    }

    pub fn chooses_built_in(&self) -> bool {
        self.script().is_some_and(|script| script.options.chooses_built_in)
    }

    pub fn chooses_sandbox(&self) -> bool {
        self.script().is_some_and(|script| script.options.chooses_sandbox)
    }

    pub fn bypasses_permissions(&self) -> bool {
        self.script().is_some_and(|script| script.options.bypass)
    }

    /// Returns whether a program could answer approvals, and so expects the mode that plain Claude Code starts in.
    pub fn is_host(&self) -> bool {
        self.script().is_some_and(|script| script.options.is_host)
    }

    pub fn lock(&self) -> Option<&ScriptLock> {
        self.script().map(|script| &script.options.lock)
    }

    /// Returns whether the session could be left to another Holdpoint now, as far as the operator goes.
    pub fn can_make_way(&self) -> bool {
        self.script().is_none_or(|script| {
            let caller = &script.options.caller;
            let is_busy = caller.has_unstarted() || caller.has_waiting_lines() || caller.has_open_requests();
            script.options.is_kept && caller.expects_more() && !is_busy && !script.has_work_left
        })
    }

    pub fn added_folders(&self) -> Vec<PathBuf> {
        self.script().map(|script| script.options.flags.added_folders().collect()).unwrap_or_default()
    }

    pub fn report(&self, report: Report) {
        if let Some(script) = self.script() {
            // A script that no longer listens is ending.
            let _ = script.reports.send(report);
        }
    }

    /// Returns the program that talks to a script's session over stdin and stdout.
    pub fn caller(&self) -> Option<&Caller> {
        self.script().map(|script| &script.options.caller)
    }

    pub fn caller_mut(&mut self) -> Option<&mut Caller> {
        self.script_mut().map(|script| &mut script.options.caller)
    }

    pub fn with_caller(&mut self, action: impl FnOnce(&mut Caller)) {
        if let Some(caller) = self.caller_mut() {
            action(caller);
        }
    }

    /// Cancels the messages that Claude Code would start on once its turn has ended. Returns whether there were any.
    pub fn cancel_unstarted(&self, process: &mut ProcessSlot) -> bool {
        let messages = self.caller().map(Caller::unstarted).unwrap_or_default();
        messages.iter().for_each(|message| process.request(Control::Recall(message), Awaited::Nothing));
        !messages.is_empty()
    }

    pub fn expects_more(&self) -> bool {
        self.caller().is_some_and(Caller::expects_more)
    }

    /// Returns true once, when the caller has no more to say and Claude Code is idle already.
    ///
    /// At any other time only Claude Code's own word ends a run, because a turn may be about to follow a task's end.
    pub fn has_just_run_out(&mut self) -> bool {
        let Some(script) = self.script_mut() else { return false };
        let has_run_out = !script.options.caller.expects_more() && !script.options.flags.needs_no_prompt();
        !mem::replace(&mut script.has_run_out, has_run_out) && has_run_out && !script.has_work_left
    }

    /// Returns the flags for a new process. A later process gets only what is left of the script's budget.
    pub fn flags_for_next_process(&mut self) -> Flags {
        let Some(script) = self.script_mut() else { return Flags::default() };
        let flags = &script.options.flags;
        let is_later_process = mem::replace(&mut script.has_started_process, true);
        if is_later_process { flags.after(script.dollars_spent) } else { flags.clone() }
    }

    pub fn process_ended(&mut self, dollars_spent: f64, mode: Mode) {
        if let Some(script) = self.script_mut() {
            script.dollars_spent += dollars_spent;
            (script.has_work_left, script.has_run_out) = (false, false);
            script.options.bypass = mode == Mode::BypassPermissions;
        }
        self.with_caller(Caller::process_ended);
    }

    /// Notes that a turn has begun, and returns whether `--worktree` has just moved the session.
    pub fn turn_began(&mut self) -> bool {
        let Some(script) = self.script_mut() else { return false };
        script.has_work_left = true;
        let is_first_turn = !mem::replace(&mut script.has_begun_turn, true);
        is_first_turn && script.options.flags.has("--worktree")
    }

    pub fn set_work_left(&mut self, has_work_left: bool) {
        if let Some(script) = self.script_mut() {
            script.has_work_left = has_work_left;
        }
    }

    /// Counts the requests that a turn has made before it is handed over.
    pub fn count_first_half(&mut self, requests: u64) {
        if let Some(script) = self.script_mut() {
            script.requests += requests;
        }
    }

    pub fn count_step(&mut self) {
        if let Some(script) = self.script_mut().filter(|script| script.requests > 0) {
            script.requests += 1;
        }
    }

    pub fn reset_request_count(&mut self) {
        if let Some(script) = self.script_mut() {
            script.requests = 0;
        }
    }

    pub fn has_turn_limit(&self) -> bool {
        self.script().is_some_and(|script| script.options.flags.max_turns().is_some())
    }

    /// Returns whether a turn that was handed over has made its last allowed request.
    pub fn is_out_of_turns(&self) -> bool {
        self.script().is_some_and(|script| {
            script.options.flags.max_turns().is_some_and(|limit| script.requests >= limit)
        })
    }

    /// Returns what earlier processes have left of `--max-budget-usd`.
    pub fn dollars_left(&self) -> Option<f64> {
        let script = self.script()?;
        Some(script.options.flags.max_dollars()? - script.dollars_spent)
    }
}
