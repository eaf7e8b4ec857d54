//! Why a session behaves as it does: each variable's value, layer by layer. Never asks the keyring.

use std::collections::BTreeMap;
use std::path::Path;

use holdpoint_protocol::Result;
use holdpoint_protocol::settings::{
    EffectiveValues, EffectiveVariable, LayerValue, ServerChecks, is_sensitive,
};
use serde_json::json;

use super::layers::Layers;
use super::resolve::signed_in_host;
use super::route::{PROXIES, TRANSPORT};
use super::source::Source;
use super::value::Parts;
use super::{BETAS_SWITCH, SERVER_SWITCH, Settings, Stored};

/// This setting is not a variable, but it decides the credential as one does.
const HELPER: &str = "apiKeyHelper";

impl Settings {
    pub async fn effective_values(
        &self,
        folder: Option<&Path>,
        profile: Option<&str>,
    ) -> Result<EffectiveValues> {
        let mut layers = self.layers(folder, self.profile_or_default(profile)?.as_deref()).await?;
        let text = |parts: &Parts| self.0.secrets.known(parts);
        let sign_in = if layers.offer_sign_in() { self.sign_in(&layers).await } else { None };
        let route = layers.decide_route(sign_in.as_ref(), text);
        Ok(EffectiveValues {
            trusted: folder.is_none_or(|folder| self.settings_apply_in(folder)),
            provider: route.platform.provider,
            gateway: sign_in.as_ref().map_or(route.gateway, signed_in_host),
            off_switch: layers.off_switch(text),
            variables: explain(&layers),
        })
    }

    pub async fn server_checks(&self) -> Result<ServerChecks> {
        let layers = self.layers(None, None).await?;
        let text = |parts: &Parts| self.0.secrets.known(parts);
        let set_to = |name, wanted| {
            layers.switch(name, text).and_then(|(on, switch)| (on == wanted).then_some(switch))
        };
        Ok(ServerChecks {
            never: set_to(SERVER_SWITCH, false),
            betas: set_to(BETAS_SWITCH, true),
            insists: set_to(SERVER_SWITCH, true).is_some(),
            set_by_policy: layers.policy_sets(SERVER_SWITCH),
        })
    }

    /// To ask, the switch is removed, or set to 1 if a weaker layer would turn the checks off.
    pub async fn choose_server_checks(&self, ask: bool) -> Result<()> {
        let mut layers = self.layers(None, None).await?;
        for layer in layers.list.iter_mut().filter(|layer| layer.source == Source::Env) {
            layer.variables.remove(SERVER_SWITCH);
        }
        let off_anyway = layers.off_switch(|parts: &Parts| self.0.secrets.known(parts)).is_some();
        let value = if ask { off_anyway.then_some("1") } else { Some("0") };
        self.set(&["env", SERVER_SWITCH], value.map(|value| json!(value)))
    }
}

fn explain(layers: &Layers) -> Vec<EffectiveVariable> {
    let of_folder = layers.winners(|source| matches!(source, Source::Folder(_)));
    let of_profile = layers.profile.as_ref().map(|profile| profile.variables()).unwrap_or_default();
    let mut all = BTreeMap::<&str, Vec<LayerValue>>::new();
    let mut add = |name, source: &Source, value| {
        all.entry(name).or_default().insert(0, LayerValue { source: source.describe(), value });
    };
    for layer in &layers.list {
        for (name, parts) in &layer.variables {
            let matters = match layer.source {
                // A pinned proxy is shown only where it overrides a folder's own.
                Source::Profile(_) => of_profile.contains_key(name) || of_folder.contains_key(name.as_str()),
                _ => true,
            };
            if matters {
                add(name, &layer.source, shown(name, parts));
            }
        }
        let file = layers.files.iter().chain(&layers.policy).find(|file| file.source == layer.source);
        let helper = match (&layer.source, &layers.profile) {
            (Source::Profile(_), Some(profile)) => {
                Some(profile.api_key_helper.as_deref().unwrap_or_default())
            }
            _ => file.and_then(|file| file.settings[HELPER].as_str()),
        };
        if let Some(command) = helper {
            add(HELPER, &layer.source, shown(HELPER, &vec![command.into()]));
        }
    }
    let beyond_shell = layers.winners(|source| *source != Source::Shell);
    all.retain(|name, values| {
        (is_relevant(name) || beyond_shell.contains_key(name))
            && values.iter().any(|layer| layer.value.as_deref() != Some(""))
    });
    all.into_iter().map(|(name, layers)| EffectiveVariable { name: name.to_owned(), layers }).collect()
}

fn is_relevant(name: &str) -> bool {
    ["ANTHROPIC_", "API_TIMEOUT", "AWS_", "CLAUDE_", "VERTEX_", HELPER]
        .iter()
        .any(|start| name.starts_with(start))
        || PROXIES.contains(&name)
        || TRANSPORT.contains(&name)
}

fn shown(name: &str, parts: &Parts) -> Option<String> {
    let text: String = parts.iter().map(Stored::plain).collect::<Option<_>>()?;
    let secret = if name == HELPER {
        text.split_whitespace().any(|word| is_sensitive("", word))
    } else {
        is_sensitive(name, &text)
    };
    (text.is_empty() || !secret).then_some(text)
}
