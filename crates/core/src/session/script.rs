//! What a session keeps for a run of `holdpoint -p`.

use holdpoint_agent::{Caller, Flags, Used};

/// A session of the window's has an empty one.
#[derive(Default)]
pub(crate) struct Script {
    pub flags: Flags,
    /// With `--input-format stream-json`.
    pub caller: Option<Caller>,
    /// No less than the size of the caller's lines that wait for a process.
    pub unrelayed_bytes: usize,
    /// `--on-fallback fail`
    pub never_bills: bool,
    /// `--on-fallback built-in`
    pub chooses_built_in: bool,
    /// It runs with no permission checks. That is never stored with the session.
    pub bypass: bool,
    pub progress: Progress,
}

#[derive(Default)]
pub(crate) struct Progress {
    pub processes: u32,
    /// A turn has begun.
    pub has_begun: bool,
    /// Claude Code has work left, in a turn or behind one.
    pub is_at_work: bool,
    pub used: Used,
    /// The process has what one turn left of `--max-turns`, which is too little for the next.
    pub is_short_of_turns: bool,
}

impl Script {
    pub fn flags_for_next_process(&mut self) -> Flags {
        let progress = &mut self.progress;
        progress.processes += 1;
        progress.is_short_of_turns = progress.used.requests > 0 && self.flags.max_turns().is_some();
        if progress.processes == 1 { self.flags.clone() } else { self.flags.after(progress.used) }
    }

    /// The turn's last allowed request made the call that is handed over.
    pub fn is_out_of_turns(&self) -> bool {
        self.flags.max_turns().is_some_and(|limit| self.progress.used.requests >= limit)
    }

    pub fn expects_more(&self) -> bool {
        self.caller.as_ref().is_some_and(Caller::expects_more)
    }

    pub fn tell_caller(&mut self, tell: impl FnOnce(&mut Caller)) {
        self.caller.as_mut().map(tell).unwrap_or_default()
    }
}
