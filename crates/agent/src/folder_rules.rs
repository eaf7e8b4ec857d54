//! Makes a trusted folder's permissions count.
//!
//! Claude Code holds back a folder's allow rules and extra directories until its own `.claude.json` records
//! trust. Holdpoint writes none of its files, so it hands both over as settings of its own.

use std::path::Path;

use holdpoint_settings::Account;
use serde_json::{Value, json};

/// The tools whose rules name a path.
const FILE_TOOLS: [&str; 7] = ["Edit", "Glob", "Grep", "MultiEdit", "NotebookEdit", "Read", "Write"];

/// A request that gives the process its folder's allow rules, unless it has just these.
///
/// They are the ones that Claude Code itself has read, so a file that it dropped allows nothing.
pub fn rules_request(account: &Account, folder: &Path) -> Option<Value> {
    let rules: Vec<_> = account.folder_rules.iter().map(|rule| anchored(rule, folder)).collect();
    let given = account.overlay["permissions"].get("allow").cloned().unwrap_or(json!([]));
    (given != json!(rules))
        .then(|| json!({"subtype": "apply_flag_settings", "settings": {"permissions": {"allow": rules}}}))
}

/// A path with one slash starts where its settings file belongs, and one with two at the root.
fn anchored(rule: &str, folder: &Path) -> String {
    let below =
        rule.split_once("(/").filter(|(tool, path)| FILE_TOOLS.contains(tool) && !path.starts_with('/'));
    let Some((tool, path)) = below else { return rule.to_owned() };
    let folder = folder.to_string_lossy();
    // `C:\work` is written `/c/work`.
    let folder = match folder.split_once(":\\").filter(|_| cfg!(windows)) {
        Some((drive, rest)) => format!("/{}/{}", drive.to_lowercase(), rest.replace('\\', "/")),
        None => folder.into_owned(),
    };
    let literal =
        ["[", "]", "*", "?"].iter().fold(folder, |name, sign| name.replace(sign, &format!("\\{sign}")));
    format!("{tool}(/{}/{path}", literal.trim_end_matches('/'))
}

/// Whether a warning only says that Claude Code holds back what Holdpoint hands over.
pub fn is_made_good(warning: &str) -> bool {
    let handed_over = [" permissions.allow entr", " permissions.additionalDirectories entr"];
    warning.contains("has not been trusted") && handed_over.iter().any(|key| warning.contains(key))
}
