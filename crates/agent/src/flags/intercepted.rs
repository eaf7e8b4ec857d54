//! Handles the flags that Holdpoint cannot pass on to Claude Code as they are.

use holdpoint_protocol::{Result, problem};
use holdpoint_settings::Env;

use super::Flags;

/// With these flags, another program or machine does the work.
const RUNS_ELSEWHERE: [&str; 9] = [
    "--attach-serve",
    "--bg",
    "--cloud",
    "--desktop",
    "--environment",
    "--remote-control",
    "--sdk-url",
    "--teleport",
    "--tmux",
];
/// These flags take effect in a run's first process, and must not be repeated after a restart.
const FIRST_PROCESS_ONLY: [&str; 7] = [
    "--file",
    "--from-pr",
    "--init",
    "--maintenance",
    "--resume-drops-turn",
    "--resume-session-at",
    "--worktree",
];

impl Flags {
    /// Refuses a flag under which an action could run, or a check be billed, past the gate.
    pub fn check(&self) -> Result<()> {
        if let Some(flag) = RUNS_ELSEWHERE.iter().find(|flag| self.has(flag)) {
            Err(problem!(FlagRefused, "flag-works-elsewhere", flag))
        } else if self.has("--bare") {
            Err(problem!(FlagRefused, "flag-turns-hooks-off", flag = "--bare"))
        } else if self.has("--args-from-env") {
            Err(problem!(FlagRefused, "flag-hides-flags", flag = "--args-from-env"))
        } else {
            Ok(())
        }
    }

    /// Claude Code does one thing and ends, with no prompt and no model request.
    pub fn needs_no_prompt(&self) -> bool {
        self.has("--init-only") || self.has("--rewind-files")
    }

    /// Whether the run starts with no permission checks. The flag would also undo a later change of mode.
    pub fn take_bypass(&mut self) -> bool {
        let skips = self.take(&["--dangerously-skip-permissions"]).has("--dangerously-skip-permissions");
        if skips {
            self.set("--allow-dangerously-skip-permissions", None);
        }
        skips
    }

    /// Turns `CLAUDE_CODE_MAX_TURNS` into `--max-turns`, so that the limit also covers a turn that a second
    /// process finishes.
    pub fn adopt_turn_limit(&mut self, env: &Env) {
        if let Some(limit) = env.filled("CLAUDE_CODE_MAX_TURNS").filter(|_| !self.has("--max-turns")) {
            self.set("--max-turns", Some(limit.to_owned()));
        }
    }

    /// Returns the flags for a process that follows others. Claude Code counts the budget from a process's start.
    pub fn after(&self, dollars_spent: f64) -> Self {
        let mut flags = self.clone();
        flags.take(&FIRST_PROCESS_ONLY);
        if let Some(limit) = self.max_dollars() {
            flags.set("--max-budget-usd", Some((limit - dollars_spent).max(1e-9).to_string()));
        }
        flags
    }

    pub fn max_turns(&self) -> Option<u64> {
        self.value("--max-turns")?.trim().parse().ok().filter(|limit| *limit > 0)
    }

    pub fn max_dollars(&self) -> Option<f64> {
        self.value("--max-budget-usd")?.trim().parse().ok()
    }
}
