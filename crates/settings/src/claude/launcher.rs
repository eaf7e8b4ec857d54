//! The one way to start Claude Code. It gets the variables and the settings of a route, and inherits nothing.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Output, Stdio};
use std::time::Duration;

use holdpoint_platform::files::SecretFile;
use holdpoint_protocol::Session;
use serde_json::{Value, json};
use tokio::process::Command;

use crate::env::Env;
use crate::resolved::{ConfirmedRoute, Resolved};

/// The keys of Claude Code's settings, besides `apiKeyHelper`, that sign a request in.
const SIGN_IN_KEYS: [&str; 7] = [
    "awsAuthRefresh",
    "awsCredentialExport",
    "forceLoginGatewayUrl",
    "forceLoginMethod",
    "forceLoginOrgUUID",
    "gcpAuthRefresh",
    "proxyAuthHelper",
];

/// Describes one start of Claude Code. It holds secrets, so it has no `Debug`.
pub struct Launcher {
    program: PathBuf,
    folder: PathBuf,
    arguments: Vec<OsString>,
    variables: Env,
    /// The object for `--settings`, which outranks the `env` of the user's and the folder's files.
    settings: Value,
}

/// A command line that is ready to run.
pub struct Invocation {
    pub program: PathBuf,
    pub folder: PathBuf,
    pub arguments: Vec<OsString>,
    pub variables: Env,
    /// The file that `--settings` names. Keep it until the process has ended.
    pub settings_file: Option<SecretFile>,
}

impl Launcher {
    /// Starts in the folder that `route` was resolved for. The caller has checked that folder's trust.
    pub fn in_folder(program: &Path, route: &Resolved, folder: &Path) -> Self {
        let launcher = Self {
            folder: folder.to_owned(),
            settings: route.overlay.clone(),
            ..Self::offline(program, route.process_env.clone())
        };
        if route.confinement.is_some() {
            // A scratch folder may lie inside the user's home, whose files must not count as the project's.
            return launcher.args(["--setting-sources=user", "--strict-mcp-config"]);
        }
        launcher
    }

    /// Starts a second process that sends its requests where a running session sends its own.
    ///
    /// It reads none of the folder's settings, starts no hook or MCP server, and no later edit of a file
    /// can move it. It works in the session's folder, where a credential command expects to run.
    pub fn beside_session(program: &Path, route: &ConfirmedRoute, folder: &Path) -> Self {
        let mut settings = Value::Object(route.model_settings.as_object().cloned().unwrap_or_default());
        let mut variables = route.effective.clone();
        if route.gateway_sign_in {
            // The sign-in chooses the host, which the confirmed route only reports as its base URL.
            variables.remove("ANTHROPIC_BASE_URL");
        } else {
            // The `env` of `.claude.json` is read whatever the sources are, and outranks the process's variables.
            settings["env"] = route.pinned_variables().iter().collect();
        }
        settings["disableAllHooks"] = json!(true);
        settings["apiKeyHelper"] = json!(route.api_key_helper.as_deref().unwrap_or_default());
        settings["customHeadersHelper"] = json!(route.headers_helper.as_deref().unwrap_or_default());
        for (key, value) in SIGN_IN_KEYS.iter().filter_map(|key| Some((key, route.setting(key)?))) {
            settings[key] = value.clone();
        }
        // Claude Code takes a header command from the user's file and from policy, but not from `--settings`.
        let sources =
            if route.headers_helper.is_some() { "--setting-sources=user" } else { "--setting-sources=" };
        Self { folder: folder.to_owned(), settings, ..Self::offline(program, variables) }
            .args([sources, "--strict-mcp-config"])
    }

    /// Describes a start that sends nothing of the user's, such as `--version`. It runs in the program's own folder,
    /// because the open folder may not be trusted yet.
    pub fn offline(program: &Path, variables: Env) -> Self {
        Self {
            program: program.to_owned(),
            folder: program.parent().unwrap_or(program).to_owned(),
            arguments: Vec::new(),
            variables,
            settings: Value::Null,
        }
    }

    /// Like [`Self::offline`], with `scratch` as both its folder and its home, so that it reads none of the user's files.
    pub fn in_scratch_home(program: &Path, mut variables: Env, scratch: &Path) -> Self {
        variables.extend(
            ["HOME", "USERPROFILE", "CLAUDE_CONFIG_DIR"].map(|name| (name, scratch.to_string_lossy())),
        );
        Self { folder: scratch.to_owned(), ..Self::offline(program, variables) }
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// Sets a variable that a settings file may override.
    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.variables.insert(name, value);
        self
    }

    /// Adds the variables of the session's worktree, if it has one.
    pub fn for_worktree_of(mut self, session: &Session) -> Self {
        self.variables.extend(session.worktree_variables());
        self
    }

    /// Sets a variable that only managed policy can override.
    pub fn pin(mut self, name: &str, value: &str) -> Self {
        self.settings["env"][name] = json!(value);
        self.env(name, value)
    }

    /// Sets a key of Claude Code's settings.
    pub fn setting(mut self, key: &str, value: Value) -> Self {
        self.settings[key] = value;
        self
    }

    pub fn prepare(self) -> io::Result<Invocation> {
        let Self { program, folder, mut arguments, variables, settings } = self;
        let settings_file =
            (!settings.is_null()).then(|| SecretFile::new(&settings.to_string())).transpose()?;
        if let Some(file) = &settings_file {
            // The flag comes first, because a subcommand such as `auth` does not take it.
            arguments.splice(..0, ["--settings".into(), file.path().into()]);
        }
        Ok(Invocation { program, folder, arguments, variables, settings_file })
    }

    /// Runs it to its end, with `input` on stdin.
    pub async fn output(self, input: &str, timeout: Duration) -> io::Result<Output> {
        let invocation = self.prepare()?;
        let mut command = invocation.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let child = holdpoint_platform::spawn_supervised(command).await?;
        tokio::time::timeout(timeout, child.output(input.as_bytes())).await?
    }
}

impl Invocation {
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).current_dir(&self.folder).env_clear().envs(self.variables.iter());
        command
    }
}
