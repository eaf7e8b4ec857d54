//! The arguments, variables and settings that a session's Claude Code gets on top of its route.

use std::path::Path;

use holdpoint_platform::System;
use holdpoint_protocol::{Mode, Session};
use holdpoint_settings::{Account, Launcher, Resolved, SERVER_SWITCH};
use serde_json::json;

use super::Flags;

/// `--bare` sets this variable. With it, Claude Code calls no hook of a host's.
pub const BARE_SWITCH: &str = "CLAUDE_CODE_SIMPLE";

const MODEL_DISCOVERY: &str = "CLAUDE_CODE_ENABLE_GATEWAY_MODEL_DISCOVERY";

/// Unless it is off, plan mode sends commands to the classifier too, and may bill for it.
pub(super) const AUTO_IN_PLAN: &str = "useAutoModeDuringPlan";

pub struct Launch<'a> {
    pub program: &'a Path,
    pub session: &'a Session,
    pub resolved: &'a Resolved,
    pub context: Context,
    /// With `None`, Claude Code's settings choose the mode.
    pub mode: Option<Mode>,
    /// Switches server checks on or off, whatever the route's settings say.
    pub server_checks: Option<bool>,
    /// A person answers approvals. Otherwise Claude Code denies them, as in plain `claude -p`.
    pub attended: bool,
    /// The flags that `holdpoint -p` passes on.
    pub flags: Flags,
    /// Claude Code runs this script ahead of each command.
    pub shell_script: Option<&'a Path>,
}

/// Which conversation the process works on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Context {
    New(String),
    Resume(String),
    Fork { of: String, at: Option<String>, id: String },
}

impl Launch<'_> {
    pub(super) fn launcher(&self) -> Launcher {
        let mut launcher = Launcher::in_folder(self.program, self.resolved, &self.session.folder)
            .for_worktree_of(self.session)
            .args(["-p", "--input-format=stream-json", "--output-format=stream-json", "--verbose"])
            // Only the running process can tell its version, and so whether its hook events are needed.
            .args(["--include-partial-messages", "--include-hook-events"])
            .args(self.mode.into_iter().flat_map(|mode| ["--permission-mode", mode_name(mode)]))
            .args(self.session_arguments())
            .args(self.flags.words())
            .setting(AUTO_IN_PLAN, json!(false))
            .env("CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS", "1");
        if let Some(is_on) = self.server_checks {
            launcher = launcher.pin(SERVER_SWITCH, if is_on { "1" } else { "0" });
        }
        if let Some(script) = self.shell_script {
            launcher = launcher.pin("CLAUDE_ENV_FILE", &script.to_string_lossy());
        }
        if self.attended {
            launcher = launcher
                .args(["--permission-prompt-tool=stdio", "--enable-auth-status"])
                .env("CLAUDE_CODE_ENABLE_SDK_FILE_CHECKPOINTING", "1");
        }
        if self.lists_gateway_models() {
            launcher = launcher.env(MODEL_DISCOVERY, "1");
        }
        launcher
    }

    /// Names the conversation, the model, the effort and the added folders.
    fn session_arguments(&self) -> Vec<String> {
        let (session, mut arguments) = (self.session, Vec::new());
        if !matches!(self.context, Context::New(_)) {
            // On a busy machine it could otherwise run a deferred call before `initialize` has added the gate's hook.
            arguments.push("--await-initialize".to_owned());
        }
        let (resume, at, id) = match &self.context {
            Context::New(id) => (None, None, Some(id)),
            Context::Resume(id) => (Some(id), None, None),
            Context::Fork { of, at, id } => {
                arguments.push("--fork-session".to_owned());
                (Some(of), at.as_ref(), Some(id))
            }
        };
        let options = [
            ("resume", resume),
            ("resume-session-at", at),
            ("session-id", id),
            ("model", self.resolved.locked_model.as_ref().or(session.chosen_model.as_ref())),
            ("effort", session.effort.as_ref()),
        ];
        // The `=` form keeps a value that starts with a dash from being read as a flag.
        arguments
            .extend(options.into_iter().filter_map(|(name, value)| Some(format!("--{name}={}", value?))));
        arguments
            .extend(session.added_folders.iter().map(|folder| format!("--add-dir={}", folder.display())));
        arguments
    }

    /// Whether Claude Code should ask the gateway for its models.
    ///
    /// That request carries the credential before the route is confirmed. Outside Linux, policy that is in no file
    /// could send it elsewhere. So a session with a profile asks only once its gateway has been confirmed.
    fn lists_gateway_models(&self) -> bool {
        let Resolved { gateway, profile, effective, confinement, .. } = self.resolved;
        let is_sure =
            System::THIS == System::Linux || profile.is_none() || self.session.server.gateway == *gateway;
        let is_wanted = self.attended && gateway.is_some() && confinement.is_none();
        is_wanted && is_sure && effective.get(MODEL_DISCOVERY).is_none()
    }
}

pub fn lacks_own_settings(account: &Account) -> bool {
    !account.settings.is_null() && account.overlay[AUTO_IN_PLAN] != false
}

pub(super) fn mode_name(mode: Mode) -> &'static str {
    match mode {
        Mode::Auto => "auto",
        Mode::Default => "default",
        Mode::AcceptEdits | Mode::Sandbox => "acceptEdits",
        Mode::Plan => "plan",
        Mode::DontAsk => "dontAsk",
        Mode::BypassPermissions => "bypassPermissions",
    }
}
