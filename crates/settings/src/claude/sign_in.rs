//! Asks Claude Code, with no session, which gateway it is signed in to. The token is never read.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use super::Account;
use crate::Env;

const PATIENCE: Duration = Duration::from_secs(15);

/// None if it uses no gateway of its own, or cannot say: a session then still asks before its first message.
pub async fn own_gateway(claude: &Path, env: &Env) -> Option<Account> {
    let mut command = tokio::process::Command::new(claude);
    command.args(["auth", "status", "--text"]).env_clear().envs(env.iter());
    // Or it would greet the base URL.
    command.env("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1");
    // Not in the open folder, which may not be trusted.
    command.current_dir(claude.parent()?).stdin(Stdio::null()).kill_on_drop(true);
    let output = tokio::time::timeout(PATIENCE, command.output()).await.ok()?.ok()?;
    let said = String::from_utf8_lossy(&output.stdout);
    let rows: Vec<_> = said.lines().filter_map(|line| line.split_once(": ")).collect();
    Some(Account::of_status(&rows)).filter(|account| account.uses_own_gateway)
}
