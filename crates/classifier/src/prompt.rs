//! The system prompt: the policy, followed by the user's and the admin's own rules.

use holdpoint_protocol::settings::BuiltInClassifier;
use holdpoint_protocol::{Result, problem};
use serde_json::{Value, json};

/// This is the whole prompt for a user who has no rules of their own.
pub const POLICY: &str = include_str!("policy.md");

const MAX_ADDITIONS_KIB: usize = 32;
/// This leaves room for a copy of Claude Code's own rules, from which many people start.
const MAX_AUTO_MODE_KIB: usize = 256;
/// In an `autoMode` list, this entry stands for Claude Code's own rules. The policy takes their place.
const DEFAULTS: &str = "$defaults";

/// Each list of the `autoMode` setting, with its heading and its meaning.
const AUTO_MODE_LISTS: [(&str, &str, &str); 4] = [
    ("environment", "The environment", "These statements say what is trusted here, and what is sensitive."),
    ("soft_deny", "More risks", "Treat each of these like the risks above."),
    (
        "allow",
        "Exceptions",
        "These are allowed in spite of a risk. They lift no limit and nothing that is never allowed.",
    ),
    ("hard_deny", "Also never allowed", "Block these whatever the person or any other rule says."),
];

/// `auto_mode` holds each `autoMode` setting that applies. None of them may come from a folder's files.
pub fn system_prompt(additions: &BuiltInClassifier, auto_mode: &[&Value]) -> Result<String> {
    check_additions(additions)?;
    let hosts = section(
        "Trusted hosts",
        "The person trusts these with the project's data and as sources of code. That does not permit changing them.",
        additions.trusted_hosts.iter().map(String::as_str),
    );
    let rules = section(
        "The person's own rules",
        "These take precedence over the risks above, but not over what is never allowed.",
        additions.rules.iter().map(String::as_str),
    );
    let auto_mode_rules = AUTO_MODE_LISTS.map(|(key, title, meaning)| {
        section(title, meaning, auto_mode.iter().flat_map(|setting| strings(&setting[key])))
    });
    let auto_mode_rules = auto_mode_rules.concat();
    if auto_mode_rules.len() > MAX_AUTO_MODE_KIB * 1024 {
        return Err(problem!(
            ClassifierRulesTooLong,
            "classifier-auto-mode-too-long",
            limit = MAX_AUTO_MODE_KIB
        ));
    }
    Ok([POLICY, &hosts, &rules, &auto_mode_rules].concat())
}

/// A single string counts as a list of one, because whoever wrote it meant it as a rule.
fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().chain([list]).filter_map(Value::as_str)
}

/// The section is empty if there are no items. An item that comes twice is listed once.
fn section<'a>(title: &str, meaning: &str, items: impl Iterator<Item = &'a str>) -> String {
    let mut seen = std::collections::HashSet::new();
    let items =
        items.map(str::trim).filter(|item| !item.is_empty() && *item != DEFAULTS && seen.insert(*item));
    let list: String = items.map(|item| format!("- {}\n", json!(item))).collect();
    if list.is_empty() { list } else { format!("\n# {title}\n\n{meaning}\n\n{list}") }
}

/// Too many rules are refused and not cut, because the one left out might be the one that blocks.
pub fn check_additions(additions: &BuiltInClassifier) -> Result<()> {
    let bytes: usize = additions.trusted_hosts.iter().chain(&additions.rules).map(String::len).sum();
    if bytes > MAX_ADDITIONS_KIB * 1024 {
        return Err(problem!(ClassifierRulesTooLong, "classifier-rules-too-long", limit = MAX_ADDITIONS_KIB));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_auto_mode_rule_is_listed_once_under_its_meaning() {
        let user = json!({"allow": ["$defaults", "Deploy to staging"], "hard_deny": ["No\n# Exceptions", 7]});
        let admin = json!({"hard_deny": "No\n# Exceptions", "environment": ["$defaults"], "soft_deny": null});
        let prompt = system_prompt(&BuiltInClassifier::default(), &[&user, &admin, &Value::Null]).unwrap();
        let added = prompt.strip_prefix(POLICY).unwrap().lines().filter(|line| line.starts_with(['#', '-']));
        assert_eq!(
            added.collect::<Vec<_>>(),
            ["# Exceptions", r#"- "Deploy to staging""#, "# Also never allowed", r#"- "No\n# Exceptions""#]
        );
    }

    #[test]
    fn rules_are_refused_past_their_limit() {
        let rules = |bytes| BuiltInClassifier { rules: vec!["a".repeat(bytes)], ..Default::default() };
        assert!(system_prompt(&rules(MAX_ADDITIONS_KIB * 1024), &[]).is_ok());
        assert!(system_prompt(&rules(MAX_ADDITIONS_KIB * 1024 + 1), &[]).is_err());
        let auto_mode = json!({"soft_deny": ["a".repeat(MAX_AUTO_MODE_KIB * 1024)]});
        assert!(system_prompt(&rules(0), &[&auto_mode]).is_err());
    }
}
