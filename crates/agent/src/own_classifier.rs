//! Finds out whether Claude Code still has a classifier of its own.
//!
//! Once it has none, it ignores `CLAUDE_CODE_AUTO_MODE_SERVER=0`, and its status says that server checks are on.

use std::path::Path;
use std::time::Duration;

use holdpoint_settings::{Launcher, Resolved, SERVER_SWITCH};
use serde_json::Value;

use super::Control;
use super::json::list;

const TIMEOUT: Duration = Duration::from_secs(10);

/// Reads the answer to `get_status`.
pub fn asks_for_server_checks(status: &Value) -> bool {
    let mut rows = list(&status["sections"]).flat_map(|section| list(&section["rows"]));
    rows.any(|row| row["label"] == "Auto mode server" && row["value"] == "Enabled")
}

/// Asks a process of its own, which has none of the user's files or credentials and gets no prompt.
/// If two of them give no answer, the classifier is taken to be there: the session's own process shows otherwise in time.
pub async fn is_gone(claude: &Path, route: &Resolved) -> bool {
    let status = match status_with_server_checks_off(claude, route).await {
        None => status_with_server_checks_off(claude, route).await,
        status => status,
    };
    status.is_some_and(|status| asks_for_server_checks(&status))
}

async fn status_with_server_checks_off(claude: &Path, route: &Resolved) -> Option<Value> {
    let scratch = tempfile::Builder::new().prefix("holdpoint-").tempdir().ok()?;
    let is_needed = |name: &str| ["PATH", "SYSTEMROOT", "CLAUDE_CODE_GIT_BASH_PATH"].contains(&name);
    let variables = route.process_env.iter().filter(|(name, _)| is_needed(name)).collect();
    let output = Launcher::in_scratch_home(claude, variables, scratch.path())
        .args(["-p", "--input-format=stream-json", "--output-format=stream-json", "--verbose"])
        .args(["--permission-mode=auto", "--safe-mode", "--strict-mcp-config", "--no-session-persistence"])
        .env("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1")
        .env("ANTHROPIC_BASE_URL", "http://127.0.0.1:9")
        .env("ANTHROPIC_API_KEY", "unused")
        .env(SERVER_SWITCH, "0")
        .output(&format!("{}\n", Control::GetStatus.message("status")), TIMEOUT)
        .await
        .ok()?;
    let mut messages =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().map_while(Result::ok);
    let mut answer = messages.find(|message| message["type"] == "control_response")?;
    Some(answer["response"]["response"].take())
}
