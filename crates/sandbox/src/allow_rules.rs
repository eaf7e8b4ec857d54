//! Claude Code lets sandboxed commands write wherever an `Edit` rule lets the model. This closes those places again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use holdpoint_platform::System;
use holdpoint_protocol::{Result, problem};

use crate::{Place, real, strings};

/// The paths outside the session's folders that allow rules would open.
///
/// A rule that covers a session's folder too cannot be taken back without closing that folder, so it is an error.
pub(crate) fn opened_paths(place: &Place, folders: &[PathBuf]) -> Result<BTreeSet<PathBuf>> {
    let of_user = strings(&place.account.user["permissions"]["allow"]);
    let temporary = [Some("/tmp"), place.route.effective.filled("TMPDIR")];
    let mut opened = BTreeSet::new();
    for rule in strings(&place.account.settings["permissions"]["allow"]) {
        let Some(pattern) = fixed_part(rule, System::THIS) else { continue };
        let path = real(&match pattern.strip_prefix('/') {
            Some(absolute) if absolute.starts_with('/') => PathBuf::from(absolute),
            Some(below) if of_user.contains(&rule) => place.claude_config().join(below),
            Some(below) => place.folder.join(below),
            None => place.resolve(pattern, &place.folder),
        });
        if folders.iter().any(|folder| path.starts_with(folder)) || !path.exists() {
            continue;
        }
        if folders.iter().chain([&real(&place.caches.writable())]).any(|folder| folder.starts_with(&path)) {
            return Err(problem!(SandboxUnavailable, "sandbox-rule-too-wide", rule));
        }
        // The sandbox's own temporary folder lies there.
        if !temporary.iter().flatten().any(|folder| real(Path::new(folder)) == path) {
            opened.insert(path);
        }
    }
    Ok(opened)
}

/// The path of an `Edit` rule, up to its first wildcard.
fn fixed_part(rule: &str, system: System) -> Option<&str> {
    let pattern = rule.strip_prefix("Edit(").or(rule.strip_prefix("Write("))?.strip_suffix(')')?;
    let Some(wildcard) = pattern.find(['*', '?', '[']) else { return Some(pattern) };
    let fixed = &pattern[..pattern[..wildcard].rfind('/').map_or(0, |slash| slash + 1)];
    // The sandbox of Linux passes over any other wildcard.
    (system != System::Linux || &pattern[fixed.len()..] == "**").then_some(fixed)
}

#[test]
fn a_rule_opens_the_folder_before_its_wildcard() {
    for (rule, on_linux, on_mac) in [
        ("Edit(//**)", Some("//"), Some("//")),
        ("Edit(~/notes/**)", Some("~/notes/"), Some("~/notes/")),
        ("Write(../plan.md)", Some("../plan.md"), Some("../plan.md")),
        ("Edit(~/a*.md)", None, Some("~/")),
        ("Edit", None, None),
        ("Read(//**)", None, None),
    ] {
        assert_eq!((fixed_part(rule, System::Linux), fixed_part(rule, System::MacOs)), (on_linux, on_mac));
    }
}
