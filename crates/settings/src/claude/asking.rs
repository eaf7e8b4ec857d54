//! Runs Claude Code for one answer, with no session.

use std::path::Path;
use std::process::{Output, Stdio};
use std::time::Duration;

use crate::Env;

pub async fn ask_claude(
    claude: &Path,
    args: &[&str],
    env: &Env,
    patience: Duration,
) -> std::io::Result<Output> {
    let mut command = tokio::process::Command::new(claude);
    command.args(args).env_clear().envs(env.iter()).stdin(Stdio::null()).kill_on_drop(true);
    // Not in the open folder, which may not be trusted yet.
    command.current_dir(claude.parent().unwrap_or(claude));
    tokio::time::timeout(patience, command.output()).await?
}
