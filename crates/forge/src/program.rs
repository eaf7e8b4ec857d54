//! Runs `gh` and `glab` with no terminal.

use std::io;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use holdpoint_protocol::pull_request::ForgeProgram;
use holdpoint_protocol::{Result, problem};
use holdpoint_settings::Env;
use serde_json::Value;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::Command;

use crate::json::parse;
use crate::output::Output;
use crate::{Forge, failure};

const TIMEOUT: Duration = Duration::from_secs(90);
/// Of a longer output, such as a huge log, only the end is kept.
const OUTPUT_LIMIT: usize = 16 << 20;

/// These would name another repository, or change what the programs print.
const IGNORED_VARIABLES: [&str; 7] =
    ["GH_REPO", "GH_FORCE_TTY", "CLICOLOR_FORCE", "GH_DEBUG", "DEBUG", "GLAB_DEBUG", "GLAB_DEBUG_HTTP"];
const VARIABLES: [(&str, &str); 5] = [
    ("GH_PROMPT_DISABLED", "1"),
    ("GH_NO_UPDATE_NOTIFIER", "1"),
    ("GLAB_CHECK_UPDATE", "false"),
    ("GIT_TERMINAL_PROMPT", "0"),
    ("NO_COLOR", "1"),
];

/// The user's `gh` and `glab`, as they run in one checkout.
pub struct Programs {
    pub(crate) shell: Env,
    folder: PathBuf,
    requests: AtomicU32,
}

impl Programs {
    pub fn new(shell: Env, folder: PathBuf) -> Self {
        Self { shell, folder, requests: AtomicU32::new(0) }
    }

    /// How many commands have gone to a forge through this value.
    pub fn requests(&self) -> u32 {
        self.requests.load(Ordering::Relaxed)
    }

    pub(crate) async fn output(
        &self,
        program: ForgeProgram,
        arguments: &[&str],
        input: &str,
    ) -> Result<Output> {
        let mut command = Command::new(program.to_string());
        command.args(arguments).current_dir(&self.folder).env_clear();
        command.envs(self.shell.iter().filter(|(name, _)| !IGNORED_VARIABLES.contains(name))).envs(VARIABLES);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        match tokio::time::timeout(TIMEOUT, collect(command, input)).await {
            Ok(Ok(output)) => Ok(output),
            Ok(Err(error)) => Err(problem!(ForgeProgramMissing, "forge-program-missing", program, error)),
            Err(_) => Err(problem!(ForgeUnreachable, "forge-slow", program, seconds = TIMEOUT.as_secs())),
        }
    }
}

impl Forge<'_> {
    /// This is like `run`, but a command that fails is no error.
    pub(crate) async fn attempt(&self, arguments: &[&str], input: &str) -> Result<Output> {
        self.programs.requests.fetch_add(1, Ordering::Relaxed);
        self.programs.output(self.repository.program, arguments, input).await
    }

    pub(crate) async fn run(&self, arguments: &[&str], input: &str) -> Result<String> {
        self.stdout_of(self.attempt(arguments, input).await?)
    }

    pub(crate) fn stdout_of(&self, output: Output) -> Result<String> {
        if output.code == Some(0) {
            Ok(output.stdout)
        } else {
            Err(failure::explain(self.repository, &output))
        }
    }

    pub(crate) async fn json(&self, arguments: &[&str], input: &str) -> Result<Value> {
        self.required(parse(&self.run(arguments, input).await?))
    }

    pub(crate) fn required<T>(&self, value: Option<T>) -> Result<T> {
        value.ok_or_else(|| failure::unreadable(self.repository))
    }
}

async fn collect(command: Command, input: &str) -> io::Result<Output> {
    let mut process = holdpoint_platform::spawn_supervised(command).await?;
    let (Some(mut stdin), Some(stdout), Some(stderr)) =
        (process.stdin.take(), process.stdout.take(), process.stderr.take())
    else {
        return Err(io::ErrorKind::BrokenPipe.into());
    };
    // A program that fails early reads none of its input.
    let write = async move { stdin.write_all(input.as_bytes()).await.or(Ok(())) };
    let (stdout, stderr, ()) = tokio::try_join!(read_end(stdout), read_end(stderr), write)?;
    Ok(Output { code: process.wait().await?.code(), stdout, stderr })
}

async fn read_end(mut pipe: impl AsyncRead + Unpin) -> io::Result<String> {
    let mut kept = Vec::new();
    while pipe.read_buf(&mut kept).await? > 0 {
        if kept.len() > 2 * OUTPUT_LIMIT {
            kept.drain(..kept.len() - OUTPUT_LIMIT);
        }
    }
    Ok(String::from_utf8_lossy(&kept).into_owned())
}
