//! The permission rules of a process. Claude Code lists them, and edits its own files.

use std::io;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use holdpoint_protocol::{Permissions, Rule};
use holdpoint_settings::Env;
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;

use super::json::{list, parse, words};

const PATIENCE: Duration = Duration::from_secs(30);

/// From the answer to [`crate::query::Query::Rules`].
pub fn read(response: &Value) -> Permissions {
    let state = &response["state"];
    // Those of `--settings` are Holdpoint's copies of the folder's.
    let counts = |rule: &&Value| rule["notInEffect"] != true && rule["source"] != "flagSettings";
    Permissions {
        rules: list(&state["rules"]).filter(counts).filter_map(parse).collect(),
        folders: list(&state["workspaceDirectories"]).map(|folder| words(&folder["path"])).collect(),
    }
}

/// Takes a rule out of its settings file.
pub async fn remove(claude: &Path, env: &Env, folder: &Path, rule: &Rule) -> io::Result<()> {
    let mut command = tokio::process::Command::new(claude);
    command.args(["edit-permission-rules", "--json"]).current_dir(folder).env_clear().envs(env.iter());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
    let mut child = command.spawn()?;
    let edit = json!({"op": "remove", "rule": rule.rule, "behavior": rule.behavior, "source": rule.source});
    child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?.write_all(edit.to_string().as_bytes()).await?;
    let output = tokio::time::timeout(PATIENCE, child.wait_with_output()).await??;
    if output.status.success() {
        return Ok(());
    }
    Err(io::Error::other(super::shell::plain(&[output.stderr, output.stdout].concat()).trim()))
}
