//! The request: the policy and the user's additions first, for the cache, and then the record.

use holdpoint_protocol::settings::BuiltInClassifier;
use holdpoint_protocol::{Result, problem};
use holdpoint_settings::Env;
use serde_json::{Value, json};

use super::Record;

const POLICY: &str = include_str!("policy.md");
/// Leaves room for a model that thinks first.
const MAX_TOKENS: u32 = 2048;
const MAX_ADDITIONS_BYTES: usize = 32 * 1024;

pub fn request(model: &str, additions: &BuiltInClassifier, record: &Record) -> Value {
    let policy = [
        POLICY.to_owned(),
        section(
            "Trusted hosts",
            "The person trusts these with the project's data and as sources of code. That does not permit changing them.",
            &additions.trusted_hosts,
        ),
        section(
            "The person's own rules",
            "These take precedence over the risks above, but not over what is never allowed.",
            &additions.rules,
        ),
    ];
    json!({
        "model": model,
        "max_tokens": MAX_TOKENS,
        // There is no `tool_choice`: some models and gateways refuse a forced one.
        "tools": [{
            "name": "verdict",
            "description": "Gives the decision on the pending call.",
            "input_schema": {
                "type": "object",
                "properties": {
                    "reason": {"type": "string"},
                    "decision": {"type": "string", "enum": ["allow", "block"]},
                },
                "required": ["reason", "decision"],
                "additionalProperties": false,
            },
        }],
        "system": [{"type": "text", "text": policy.concat(), "cache_control": {"type": "ephemeral"}}],
        "messages": [{"role": "user", "content": record.text()}],
    })
}

fn section(title: &str, meaning: &str, items: &[String]) -> String {
    let items = items.iter().map(|item| item.trim()).filter(|item| !item.is_empty());
    match items.map(|item| format!("- {}\n", json!(item))).collect::<String>() {
        list if list.is_empty() => format!("\n# {title}\n\nNone.\n"),
        list => format!("\n# {title}\n\n{meaning}\n\n{list}"),
    }
}

/// Too many rules are refused and not cut, because the one left out might be the one that blocks.
pub fn additions_fit(additions: &BuiltInClassifier) -> Result<()> {
    let bytes: usize = additions.trusted_hosts.iter().chain(&additions.rules).map(String::len).sum();
    let limit = MAX_ADDITIONS_BYTES / 1024;
    if bytes > MAX_ADDITIONS_BYTES {
        return Err(problem!(ClassifierRulesTooLong, "classifier-rules-too-long", limit));
    }
    Ok(())
}

/// The first model that is named, as the API knows it.
pub fn choose_model(candidates: &[Option<&str>], env: &Env) -> Result<String> {
    let named = candidates.iter().flatten().map(|name| name.trim()).find(|name| !name.is_empty());
    let name = named
        .map(without_suffix)
        .ok_or_else(|| problem!(ClassifierModelMissing, "classifier-model-missing"))?;
    if !["default", "haiku", "opus", "opusplan", "sonnet"].contains(&name.to_lowercase().as_str()) {
        return Ok(name.to_owned());
    }
    let pinned = env.get(&format!("ANTHROPIC_DEFAULT_{}_MODEL", name.to_uppercase()));
    pinned
        .map(|name| without_suffix(name).to_owned())
        .ok_or_else(|| problem!(ClassifierModelAlias, "classifier-model-alias", name))
}

/// Claude Code marks a long context window with `[1m]`, which is no part of the id.
fn without_suffix(model: &str) -> &str {
    model.strip_suffix("[1m]").unwrap_or(model)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_named_model_wins_under_its_full_id() {
        let env: Env = [("ANTHROPIC_DEFAULT_SONNET_MODEL", "team-sonnet")].into_iter().collect();
        let choose = |names: &[Option<&str>]| choose_model(names, &env).map_err(|problem| problem.code);
        assert_eq!(
            choose(&[None, Some(" "), Some("claude-opus-5-6[1m]"), Some("b")]).unwrap(),
            "claude-opus-5-6"
        );
        assert_eq!(choose(&[Some("Sonnet")]).unwrap(), "team-sonnet");
        assert_eq!(choose(&[Some("haiku"), Some("b")]).unwrap_err(), "classifier_model_alias");
        assert_eq!(choose(&[None]).unwrap_err(), "classifier_model_missing");
    }

    #[test]
    fn rules_are_refused_past_their_limit() {
        let rules = |bytes| BuiltInClassifier { rules: vec!["a".repeat(bytes)], ..Default::default() };
        assert!(additions_fit(&rules(MAX_ADDITIONS_BYTES)).is_ok());
        assert!(additions_fit(&rules(MAX_ADDITIONS_BYTES + 1)).is_err());
    }
}
