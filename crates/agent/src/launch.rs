//! The command line, environment and settings that Claude Code is started with.

use std::path::Path;

use holdpoint_platform::System;
use holdpoint_protocol::{Mode, Session};
use holdpoint_settings::{Account, Resolved, SERVER_SWITCH};
use serde_json::{Value, json};
use tokio::process::Command;

use super::Flags;

/// What `--bare` sets. With it, Claude Code calls no hook of a host's.
pub const BARE_SWITCH: &str = "CLAUDE_CODE_SIMPLE";

const MODEL_DISCOVERY: &str = "CLAUDE_CODE_ENABLE_GATEWAY_MODEL_DISCOVERY";

/// Unless it is off, plan mode sends commands to the classifier too, and may bill for it.
pub(super) const AUTO_IN_PLAN: &str = "useAutoModeDuringPlan";

pub struct Launch<'a> {
    pub program: &'a Path,
    pub session: &'a Session,
    pub resolved: &'a Resolved,
    pub context: Context,
    /// None leaves it to Claude Code's settings.
    pub mode: Option<Mode>,
    pub without_server_checks: bool,
    /// A person answers approvals. Otherwise Claude Code denies them, as in plain `claude -p`.
    pub attended: bool,
    /// It tells when the user's hooks begin and end.
    pub tells_of_hooks: bool,
    /// A script's.
    pub flags: Flags,
}

/// Which conversation the process works on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Context {
    New(String),
    Resume(String),
    Fork { of: String, at: Option<String>, id: String },
}

impl Launch<'_> {
    pub(super) fn settings(&self) -> Value {
        let mut settings = self.resolved.overlay.clone();
        settings[AUTO_IN_PLAN] = json!(false);
        if self.without_server_checks {
            settings["env"][SERVER_SWITCH] = json!("0");
        }
        settings
    }

    pub(super) fn command(&self, settings: &Path) -> Command {
        let session = self.session;
        let mut command = Command::new(self.program);
        command.args(["-p", "--input-format=stream-json", "--output-format=stream-json", "--verbose"]);
        command.arg("--include-partial-messages");
        command.args(self.tells_of_hooks.then_some("--include-hook-events"));
        command.args(self.mode.into_iter().flat_map(|mode| ["--permission-mode", mode_name(mode)]));
        command.arg("--settings").arg(settings);
        if !matches!(self.context, Context::New(_)) {
            // Or on a busy machine it may run a deferred call before it has read `initialize`, which holds the gate's hook.
            command.arg("--await-initialize");
        }
        // The `=` form keeps a value that starts with a dash from being read as a flag.
        let (resume, at, id) = match &self.context {
            Context::New(id) => (None, None, Some(id)),
            Context::Resume(id) => (Some(id), None, None),
            Context::Fork { of, at, id } => {
                command.arg("--fork-session");
                (Some(of), at.as_ref(), Some(id))
            }
        };
        let model = session.chosen_model.as_ref();
        let options = [
            ("resume", resume),
            ("resume-session-at", at),
            ("session-id", id),
            ("model", model),
            ("effort", session.effort.as_ref()),
        ];
        command.args(options.into_iter().filter_map(|(name, value)| Some(format!("--{name}={}", value?))));
        command.args(session.added_folders.iter().map(|folder| format!("--add-dir={}", folder.display())));
        if self.resolved.confinement.is_some() {
            // The scratch folder may lie inside the user's home, whose files must not count as the project's.
            command.args(["--setting-sources=user", "--strict-mcp-config"]);
        }

        command.args(self.flags.words());

        command.current_dir(&session.folder).env_clear().envs(self.resolved.process_env.iter());
        command.env("CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS", "1");
        if self.without_server_checks {
            command.env(SERVER_SWITCH, "0");
        }
        if self.attended {
            command.arg("--permission-prompt-tool=stdio");
            command.env("CLAUDE_CODE_ENABLE_SDK_FILE_CHECKPOINTING", "1");
        }
        if self.lists_gateway_models() {
            command.env(MODEL_DISCOVERY, "1");
        }
        command
    }

    /// That request carries the credential before the route is confirmed. Outside Linux, policy that is in no file
    /// could send it elsewhere, so a profile's waits until the session has been confirmed there once.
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
        Mode::AcceptEdits => "acceptEdits",
        Mode::Plan => "plan",
        Mode::DontAsk => "dontAsk",
        Mode::BypassPermissions => "bypassPermissions",
    }
}
