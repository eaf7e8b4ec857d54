//! Who operates a session and answers its questions: a person, or a script that runs `holdpoint -p`.

use std::mem;
use std::path::PathBuf;

use holdpoint_agent::{Caller, Flags, Used};
use holdpoint_protocol::{ConsentBy, Mode, Result};
use serde_json::Value;
use tokio::sync::mpsc;

use crate::session::command::{Report, ScriptOptions};
use crate::session::limits;

/// The methods that keep a script's state do nothing for a person.
pub enum Operator {
    Person,
    Script(Box<Script>),
}

pub struct Script {
    options: ScriptOptions,
    reports: mpsc::UnboundedSender<Report>,
    /// This is an upper bound for the size of the caller's lines that wait for a process.
    unrelayed_bytes: usize,
    has_started_process: bool,
    has_begun_turn: bool,
    /// Claude Code has work left, in a turn or queued behind one.
    has_work_left: bool,
    /// These amounts count against the script's limits on turns and dollars.
    used: Used,
    /// The process has only what one turn left of `--max-turns`, which is too little for the next.
    is_short_of_turns: bool,
}

impl Operator {
    pub fn for_script(options: ScriptOptions, reports: mpsc::UnboundedSender<Report>) -> Self {
        Self::Script(Box::new(Script {
            options,
            reports,
            unrelayed_bytes: 0,
            has_started_process: false,
            has_begun_turn: false,
            has_work_left: false,
            used: Used::default(),
            is_short_of_turns: false,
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

    pub fn bypasses_permissions(&self) -> bool {
        self.script().is_some_and(|script| script.options.bypass)
    }

    /// Returns whether the script's flags give Claude Code a job that it ends by itself, with no prompt.
    pub fn needs_no_prompt(&self) -> bool {
        self.script().is_some_and(|script| script.options.flags.needs_no_prompt())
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
        self.script()?.options.caller.as_ref()
    }

    pub fn caller_mut(&mut self) -> Option<&mut Caller> {
        self.script_mut()?.options.caller.as_mut()
    }

    pub fn with_caller(&mut self, action: impl FnOnce(&mut Caller)) {
        if let Some(caller) = self.caller_mut() {
            action(caller);
        }
    }

    pub fn expects_more(&self) -> bool {
        self.caller().is_some_and(Caller::expects_more)
    }

    /// Accepts a line from the caller, or the end of its input. This fails if too much input waits, counting
    /// the `queued_bytes` of the outbox.
    pub fn accept_line(&mut self, line: Option<Value>, queued_bytes: usize) -> Result<()> {
        let Some(script) = self.script_mut() else { return Ok(()) };
        let Some(caller) = &mut script.options.caller else { return Ok(()) };
        if !caller.has_waiting_lines() {
            script.unrelayed_bytes = 0;
        }
        // A response never waits.
        if let Some(line) = line.as_ref().filter(|line| line["type"] != "control_response") {
            let size = limits::size_of_line(line);
            limits::check_waiting_input(script.unrelayed_bytes + queued_bytes, size)?;
            script.unrelayed_bytes += size;
        }
        caller.says(line);
        Ok(())
    }

    /// Returns the flags for a new process. A later process gets only what is left of the script's limits.
    pub fn flags_for_next_process(&mut self) -> Flags {
        let Some(script) = self.script_mut() else { return Flags::default() };
        let flags = &script.options.flags;
        script.is_short_of_turns = script.used.requests > 0 && flags.max_turns().is_some();
        let is_later_process = mem::replace(&mut script.has_started_process, true);
        if is_later_process { flags.after(script.used) } else { flags.clone() }
    }

    pub fn process_ended(&mut self, dollars_spent: f64, mode: Mode) {
        if let Some(script) = self.script_mut() {
            script.used.dollars += dollars_spent;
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

    pub fn has_work_left(&self) -> bool {
        self.script().is_some_and(|script| script.has_work_left)
    }

    pub fn set_work_left(&mut self, has_work_left: bool) {
        if let Some(script) = self.script_mut() {
            script.has_work_left = has_work_left;
        }
    }

    pub fn count_requests(&mut self, requests: u64) {
        if let Some(script) = self.script_mut() {
            script.used.requests += requests;
        }
    }

    pub fn reset_request_count(&mut self) {
        if let Some(script) = self.script_mut() {
            script.used.requests = 0;
        }
    }

    /// Returns whether the turn's last allowed request made the call that is being handed over.
    pub fn is_out_of_turns(&self) -> bool {
        self.script().is_some_and(|script| {
            script.options.flags.max_turns().is_some_and(|limit| script.used.requests >= limit)
        })
    }

    pub fn is_short_of_turns(&self) -> bool {
        self.script().is_some_and(|script| script.is_short_of_turns)
    }
}
