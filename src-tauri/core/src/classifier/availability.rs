//! Where the built-in classifier must not, or cannot, stand in.

use serde_json::Value;

use crate::gateway::Client;
use crate::settings::Resolved;
use crate::{Result, Text, problem, text};

/// `subscription`: the session is signed in with a Claude.ai account.
pub fn availability(resolved: &Resolved, subscription: bool) -> Result<()> {
    policy_allows(&resolved.managed)?;
    if let Some(gateway) = resolved.host().filter(|_| resolved.gateway_sign_in) {
        return Err(problem!(
            "classifier_sign_in",
            "The built-in classifier cannot reach {gateway}: Claude Code is signed in there, and Holdpoint never reads that token. Use Claude Code's own checks, or approve each action yourself.",
            "Der eingebaute Klassifikator erreicht {gateway} nicht: Claude Code ist dort angemeldet, und Holdpoint liest dieses Token nie. Nutze die Prüfungen von Claude Code oder gib jede Aktion selbst frei."
        ));
    }
    let sign_in = || {
        problem!(
            "classifier_sign_in",
            "The built-in classifier needs an API key or a gateway's token: Holdpoint never uses a Claude.ai sign-in. Choose a profile with a credential.",
            "Der eingebaute Klassifikator braucht einen API-Schlüssel oder das Token eines Gateways: Holdpoint nutzt nie eine Claude.ai-Anmeldung. Wähle ein Profil mit Zugangsdaten."
        )
    };
    match Client::is_possible(resolved) {
        _ if subscription => Err(sign_in()),
        Err(problem) if problem.code == "gateway_sign_in" => Err(sign_in()),
        Err(problem) if problem.code == "gateway_provider" => Err(problem!(
            "classifier_provider",
            "The built-in classifier cannot send requests to this cloud provider. Use a gateway that offers the Messages API, or approve each action yourself.",
            "Der eingebaute Klassifikator kann keine Anfragen an diesen Cloud-Anbieter senden. Nutze ein Gateway mit der Messages API oder gib jede Aktion selbst frei."
        )),
        possible => possible,
    }
}

pub fn policy_allows(managed: &Value) -> Result<()> {
    if let Some(Text { en, de }) = restriction(managed) {
        return Err(problem!(
            "classifier_policy",
            "The built-in classifier is unavailable because your organisation's policy {en}. Approve each action yourself, or ask your admin.",
            "Der eingebaute Klassifikator ist nicht verfügbar, weil die Richtlinie deiner Organisation {de}. Gib jede Aktion selbst frei oder frag deinen Admin."
        ));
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
        Some(text!("turns auto mode off", "den Auto-Modus abschaltet"))
    } else if is_set(&policy["autoMode"]) {
        Some(text!("sets the rules of auto mode", "die Regeln des Auto-Modus festlegt"))
    } else if is_set(&policy["allowManagedHooksOnly"])
        || is_set(&policy["disableAllHooks"])
        || hooks_from_plugins_only
    {
        Some(text!("restricts hooks", "Hooks einschränkt"))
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
    use serde_json::json;

    use super::*;
    use crate::settings::Provider;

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
