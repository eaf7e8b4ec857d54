//! Managed policy can forbid the built-in classifier. Nothing else keeps it from a session.

use holdpoint_protocol::{Result, Text, problem, text};
use serde_json::Value;

pub fn policy_allows(managed: &Value) -> Result<()> {
    if let Some(restriction) = restriction(managed) {
        return Err(problem!(ClassifierPolicy, "classifier-policy", restriction));
    }
    Ok(())
}

fn restriction(policy: &Value) -> Option<Text> {
    let plugins_only = &policy["strictPluginOnlyCustomization"];
    let hooks_from_plugins_only = match plugins_only.as_array() {
        Some(kinds) => kinds.iter().any(|kind| kind == "hooks"),
        None => is_set(plugins_only),
    };
    if is_set(&policy["disableAutoMode"]) || is_set(&policy["permissions"]["disableAutoMode"]) {
        Some(text!("classifier-turns-auto-mode-off"))
    } else if is_set(&policy["allowManagedHooksOnly"])
        || is_set(&policy["disableAllHooks"])
        || hooks_from_plugins_only
    {
        Some(text!("classifier-restricts-hooks"))
    } else {
        None
    }
}

/// A value of an unexpected type counts, because an admin meant something by it.
fn is_set(value: &Value) -> bool {
    !matches!(value, Value::Null | Value::Bool(false))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn policy_that_turns_off_auto_mode_or_restricts_hooks_forbids_it() {
        for (managed, cause) in [
            (json!({"disableAutoMode": "disable"}), "turns auto mode off"),
            (json!({"permissions": {"disableAutoMode": "disable"}}), "turns auto mode off"),
            (json!({"allowManagedHooksOnly": true}), "restricts hooks"),
            (json!({"disableAllHooks": "true"}), "restricts hooks"),
            (json!({"strictPluginOnlyCustomization": ["hooks"]}), "restricts hooks"),
        ] {
            let problem = policy_allows(&managed).unwrap_err();
            assert!(problem.message.en.contains(cause), "{problem}");
        }
        let managed = json!({
            "autoMode": {"hard_deny": ["No deploys"]}, "disableAllHooks": false, "strictPluginOnlyCustomization": ["mcp"],
        });
        assert_eq!(policy_allows(&managed), Ok(()));
    }
}
