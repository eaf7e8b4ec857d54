//! Makes a trusted folder's permissions count.
//!
//! Claude Code holds back a folder's allow rules and extra directories until its own `.claude.json` records
//! trust. Holdpoint writes none of its files, so it hands both over as settings of its own.

use std::path::Path;

use holdpoint_platform::System;
use holdpoint_settings::Account;
use serde_json::{Value, json};

use super::json::list;

/// The tools whose rules name a path.
const FILE_TOOLS: [&str; 7] = ["Edit", "Glob", "Grep", "MultiEdit", "NotebookEdit", "Read", "Write"];

/// A request that gives the process its folder's allow rules, unless it has just these.
///
/// They are the ones that Claude Code itself has read, so a file that it dropped allows nothing.
/// `given` holds those of the last request.
pub fn rules_request(account: &Account, folder: &Path, given: &mut Vec<Value>) -> Option<Value> {
    let rules: Vec<_> = account.folder_rules.iter().map(|rule| json!(anchored(rule, folder))).collect();
    if rules == *given {
        return None;
    }
    // The request replaces the whole key, in which a script may have rules of its own.
    let mut permissions = account.overlay["permissions"].as_object().cloned().unwrap_or_default();
    let others = list(&account.overlay["permissions"]["allow"]).filter(|rule| !given.contains(rule));
    permissions.insert("allow".to_owned(), others.chain(&rules).cloned().collect());
    *given = rules;
    Some(json!({"subtype": "apply_flag_settings", "settings": {"permissions": permissions}}))
}

/// A path with one slash starts where its settings file belongs, and one with two at the root.
pub(super) fn anchored(rule: &str, folder: &Path) -> String {
    let below =
        rule.split_once("(/").filter(|(tool, path)| FILE_TOOLS.contains(tool) && !path.starts_with('/'));
    let Some((tool, path)) = below else { return rule.to_owned() };
    let folder = System::THIS.posix_path(&folder.to_string_lossy());
    let literal =
        ["[", "]", "*", "?"].iter().fold(folder, |name, sign| name.replace(sign, &format!("\\{sign}")));
    format!("{tool}(/{}/{path}", literal.trim_end_matches('/'))
}

/// Whether a warning only says that Claude Code holds back what Holdpoint hands over.
pub fn is_about_handed_over_rules(warning: &str) -> bool {
    let handed_over = [" permissions.allow entr", " permissions.additionalDirectories entr"];
    warning.contains("has not been trusted") && handed_over.iter().any(|key| warning.contains(key))
}
