//! Asks Claude Code, with no session, which gateway it is signed in to. The token is never read.

use std::path::Path;
use std::time::Duration;

use super::account::Account;
use super::launcher::Launcher;
use crate::env::Env;

const TIMEOUT: Duration = Duration::from_secs(15);

/// Returns `None` if Claude Code uses no gateway of its own, or cannot say. A session then still asks before its first
/// message.
pub async fn own_gateway(claude: &Path, env: &Env) -> Option<Account> {
    // Without this variable, Claude Code would send a request to the base URL.
    let launcher =
        Launcher::offline(claude, env.clone()).env("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1");
    let output = launcher.args(["auth", "status", "--text"]).output("", TIMEOUT).await.ok()?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    let rows: Vec<_> = stdout.lines().filter_map(|line| line.split_once(": ")).collect();
    Some(Account::of_status(&rows)).filter(|account| account.uses_own_gateway)
}
