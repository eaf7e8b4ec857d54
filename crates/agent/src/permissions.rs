//! The permission rules of a process. Claude Code lists them, and edits its own files.

use std::io;
use std::time::Duration;

use holdpoint_protocol::{Permissions, Rule};
use holdpoint_settings::Launcher;
use serde_json::{Value, json};

use super::json::{list, parse, words};

const PATIENCE: Duration = Duration::from_secs(30);

/// Reads the rules from the answer to [`crate::query::Query::Rules`].
pub fn read(response: &Value) -> Permissions {
    let state = &response["state"];
    // The rules from `--settings` are Holdpoint's copies of the folder's rules.
    let counts = |rule: &&Value| rule["notInEffect"] != true && rule["source"] != "flagSettings";
    Permissions {
        rules: list(&state["rules"]).filter(counts).filter_map(parse).collect(),
        folders: list(&state["workspaceDirectories"]).map(|folder| words(&folder["path"])).collect(),
    }
}

/// Reads the allow rules in force from the same answer. In auto mode Claude Code lists apart the broad rules that it
/// ignores there.
pub fn allow_rules(response: &Value) -> Vec<String> {
    let allows = |rule: &&Value| rule["behavior"] == "allow" && rule["notInEffect"] != true;
    list(&response["state"]["rules"]).filter(allows).map(|rule| words(&rule["rule"])).collect()
}

/// Takes a rule out of its settings file.
pub async fn remove(launcher: Launcher, rule: &Rule) -> io::Result<()> {
    let edit = json!({"op": "remove", "rule": rule.rule, "behavior": rule.behavior, "source": rule.source});
    let output =
        launcher.args(["edit-permission-rules", "--json"]).output(&edit.to_string(), PATIENCE).await?;
    if output.status.success() {
        return Ok(());
    }
    Err(io::Error::other(super::shell::plain(&[output.stderr, output.stdout].concat()).trim()))
}
