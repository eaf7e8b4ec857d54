//! Where the built-in classifier must not, or cannot, stand in.

use holdpoint_gateway::Client;
use holdpoint_protocol::{Code, Result, Text, problem, text};
use holdpoint_settings::Resolved;
use serde_json::Value;

/// `subscription`: the session is signed in with a Claude.ai account.
pub fn availability(resolved: &Resolved, subscription: bool) -> Result<()> {
    policy_allows(&resolved.managed)?;
    if let Some(gateway) = resolved.host().filter(|_| resolved.gateway_sign_in) {
        return Err(problem!(ClassifierSignIn, "classifier-sign-in", gateway));
    }
    let sign_in = || problem!(ClassifierSignIn, "classifier-sign-in-built-classifier-needs");
    match Client::is_possible(resolved) {
        _ if subscription => Err(sign_in()),
        Err(problem) if problem.code == Code::GatewaySignIn => Err(sign_in()),
        Err(problem) if problem.code == Code::GatewayProvider => {
            Err(problem!(ClassifierProvider, "classifier-provider"))
        }
        possible => possible,
    }
}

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
    } else if is_set(&policy["autoMode"]) {
        Some(text!("classifier-sets-rules-auto-mode"))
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
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::Object(keys) => keys.values().any(is_set),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use holdpoint_protocol::settings::Provider;
    use serde_json::json;

    use super::*;

    fn with_key() -> Resolved {
        let effective = [("ANTHROPIC_API_KEY", "made-up")].into_iter().collect();
        Resolved { effective, base_url: "https://llm.example.com".into(), ..Resolved::default() }
    }

    #[test]
    fn policy_that_touches_auto_mode_or_hooks_rules_it_out() {
        for (managed, cause) in [
            (json!({"disableAutoMode": "disable"}), "turns auto mode off"),
            (json!({"permissions": {"disableAutoMode": "disable"}}), "turns auto mode off"),
            (json!({"autoMode": {"hard_deny": ["No deploys"]}}), "sets the rules"),
            (json!({"autoMode": {"allow": []}}), "sets the rules"),
            (json!({"allowManagedHooksOnly": true}), "restricts hooks"),
            (json!({"disableAllHooks": "true"}), "restricts hooks"),
            (json!({"strictPluginOnlyCustomization": ["hooks"]}), "restricts hooks"),
        ] {
            let problem = availability(&Resolved { managed, ..with_key() }, false).unwrap_err();
            assert!(problem.message.en.contains(cause), "{problem}");
        }
        let managed =
            json!({"autoMode": {}, "disableAllHooks": false, "strictPluginOnlyCustomization": ["mcp"]});
        assert_eq!(availability(&Resolved { managed, ..with_key() }, false), Ok(()));
    }

    #[test]
    fn it_needs_a_credential_and_a_provider_of_its_own() {
        let code = |resolved, subscription| availability(&resolved, subscription).unwrap_err().code;
        assert_eq!(code(with_key(), true), "classifier_sign_in");
        assert_eq!(
            code(Resolved { effective: Default::default(), ..with_key() }, false),
            "classifier_sign_in"
        );
        assert_eq!(
            code(Resolved { provider: Provider::Bedrock, ..with_key() }, false),
            "classifier_provider"
        );
    }
}
