//! Works out a route from the layers of settings.

use std::path::Path;

use holdpoint_protocol::settings::Provider;
use holdpoint_protocol::{GatewayKey, OffSwitch, Result, problem};
use serde::Deserialize;
use serde_json::{Value, json};

use super::claude_files::{merge, merged};
use super::env::is_truthy;
use super::layers::{Layer, Layers};
use super::providers::Platform;
use super::resolved::{BETAS_SWITCH, Resolved, SERVER_SWITCH};
use super::route::{ROUTE_AND_CREDENTIAL, Route, is_web_address};
use super::source::Source;
use super::value::Parts;
use super::{Env, Settings, Stored, host_and_port};
use crate::claude::{Account, own_gateway};

impl Settings {
    /// Works out the route for a folder and a profile. It waits for the login shell, and for the keyring if a secret is needed.
    pub async fn resolve(&self, folder: &Path, profile: Option<&str>) -> Result<Resolved> {
        let profile = self.profile_or_default(profile)?;
        let layers = self.layers(Some(folder), profile.as_deref()).await?;
        self.resolve_layers(layers.offer_sign_in(), layers, profile).await
    }

    /// This is like [`Self::resolve`], for a request of Holdpoint's own. No session will confirm that route, so this
    /// asks Claude Code about its gateway sign-in.
    pub async fn resolve_in_full(&self, folder: &Path, profile: Option<&str>) -> Result<Resolved> {
        // Without the folder's own settings, the requests would go to another host than its sessions use.
        self.changed_settings(folder).map_or(Ok(()), |question| Err(question.problem()))?;
        let profile = self.profile_or_default(profile)?;
        self.resolve_layers(true, self.layers(Some(folder), profile.as_deref()).await?, profile).await
    }

    /// Managed policy as far as files show it.
    pub async fn managed_policy(&self) -> Result<Value> {
        Ok(merged(&self.layers(None, None).await?.policy))
    }

    /// Asks Claude Code which gateway it is signed in to. That takes a quarter of a second.
    pub(super) async fn sign_in(&self, layers: &Layers) -> Option<Account> {
        let env = layers.effective(|parts: &Parts| self.0.secrets.known(parts));
        // With no Claude Code there is no sign-in to follow.
        own_gateway(&self.claude().await.ok()?.path, &env).await
    }

    async fn resolve_layers(
        &self,
        ask: bool,
        mut layers: Layers,
        profile: Option<String>,
    ) -> Result<Resolved> {
        for (name, (parts, source)) in layers.winners(|_| true) {
            for part in parts {
                self.0.secrets.fetch(part, name, source).await?;
            }
        }
        let text = |parts: &Parts| self.0.secrets.known(parts);
        let sign_in = if ask { self.sign_in(&layers).await } else { None };
        let route = layers.decide_route(sign_in.as_ref(), text);
        layers.check_url(&route)?;
        layers.check_policy_keeps_profile(route.platform, text)?;

        let managed = merged(&layers.policy);
        let effective = layers.effective(text);
        let mut overlay = self.1.settings.clone();
        overlay["env"] = json!(layers.overlay_env(text));
        // The gate relies on these two, so Claude Code is told outright. Left to itself it would drop a
        // file over one bad key, or apply a file that changes later.
        for switch in [SERVER_SWITCH, BETAS_SWITCH] {
            overlay["env"][switch] = json!(effective.get(switch).unwrap_or_default());
        }
        if let Some(profile) = &layers.profile {
            // What these commands print is meant for another host.
            overlay["apiKeyHelper"] = json!(profile.api_key_helper.as_deref().unwrap_or_default());
            overlay["customHeadersHelper"] = json!("");
        }
        // Claude Code holds these back until it has recorded trust itself, and takes them only at its start.
        let of_folder = merged(layers.files.iter().filter(|file| matches!(file.source, Source::Folder(_))));
        if let Ok(more) = Vec::<String>::deserialize(&of_folder["permissions"]["additionalDirectories"]) {
            merge(&mut overlay, &json!({ "permissions": { "additionalDirectories": more } }));
        }
        let mut settings = merged(&layers.files);
        [&overlay, &managed].into_iter().for_each(|stronger| merge(&mut settings, stronger));
        let mut resolved = Resolved {
            process_env: layers.process_env(text),
            stored_secrets: layers.stored_secrets(text),
            overlay: overlay.clone(),
            provider: route.platform.provider,
            base_url: route.base_url,
            proxy: route.proxy,
            gateway: route.gateway,
            off_switch: layers.off_switch(text),
            model: effective.get("ANTHROPIC_MODEL").or(settings["model"].as_str()).map(str::to_owned),
            // Claude Code's own policy may name yet another.
            locked_model: self
                .config()?
                .locked_model(profile.as_deref())
                .and(effective.get("ANTHROPIC_MODEL"))
                .map(str::to_owned),
            effective,
            managed,
            confinement: self.confinement(),
            profile,
            ..Resolved::default()
        };
        let user = merged(layers.files.iter().filter(|file| matches!(file.source, Source::User(_))));
        resolved.take_settings(&settings, &user, &overlay);
        match sign_in {
            Some(account) => resolved.confirm(&account).map(|confirmed| confirmed.route),
            None => Ok(resolved),
        }
    }
}

pub(super) fn signed_in_host(account: &Account) -> Option<GatewayKey> {
    host_and_port(account.connection.as_ref()?.base_url.as_deref()?)
}

/// A value's text, or none if it holds a secret that has not been fetched.
pub(super) trait ReadValue: Fn(&Parts) -> Option<String> + Copy {}
impl<F: Fn(&Parts) -> Option<String> + Copy> ReadValue for F {}

impl Layers {
    pub(super) fn effective(&self, text: impl ReadValue) -> Env {
        let values =
            self.winners(|_| true).into_iter().filter_map(|(name, (parts, _))| Some((name, text(parts)?)));
        values.filter(|(_, value)| !value.trim().is_empty()).collect()
    }

    /// Whether the settings send the user to sign in to Claude Code's own gateway.
    pub(super) fn offer_sign_in(&self) -> bool {
        self.files.iter().chain(&self.policy).any(|file| file.settings.get("forceLoginGatewayUrl").is_some())
    }

    /// Finds the route, and turns server checks off if the user stopped asking there.
    pub(super) fn decide_route(&mut self, sign_in: Option<&Account>, text: impl ReadValue) -> Route {
        let route = Route::of(&self.effective(text));
        // A gateway that only its replies identify is known by the host that was asked.
        let gateway = sign_in.map_or(route.host(), signed_in_host);
        if let Some(gateway) = gateway.filter(|gateway| self.gateways_not_to_ask.contains(gateway)) {
            let variables = [(SERVER_SWITCH.to_owned(), vec!["0".into()])].into();
            self.add_below_policy(Layer { source: Source::NotToAsk(gateway), variables });
        }
        route
    }

    /// Whether a variable that is set reads as on, and where it was set. A blank one counts as unset.
    pub(super) fn switch(&self, name: &str, text: impl ReadValue) -> Option<(bool, OffSwitch)> {
        let (parts, source) = self.winners(|_| true).remove(name)?;
        let value = text(parts).filter(|value| !value.trim().is_empty())?;
        Some((is_truthy(&value), OffSwitch { setting: format!("{name}={value}"), source: source.describe() }))
    }

    pub(super) fn off_switch(&self, text: impl ReadValue) -> Option<OffSwitch> {
        match self.switch(SERVER_SWITCH, text) {
            Some((on, switch)) => (!on).then_some(switch),
            None => self.switch(BETAS_SWITCH, text).and_then(|(on, switch)| on.then_some(switch)),
        }
    }

    pub(super) fn policy_sets(&self, name: &str) -> bool {
        self.winners(|source| matches!(source, Source::Policy(_) | Source::Managed(_))).contains_key(name)
    }

    fn process_env(&self, text: impl ReadValue) -> Env {
        let winners = self.winners(|source| !source.is_claude_file());
        let kept = winners.into_iter().filter(|(_, (parts, _))| !parts.is_empty());
        kept.filter_map(|(name, (parts, _))| Some((name, text(parts)?))).collect()
    }

    fn stored_secrets(&self, text: impl ReadValue) -> Vec<String> {
        let parts = self.winners(|_| true).into_values().flat_map(|(parts, _)| parts);
        parts.filter(|part| part.plain().is_none()).filter_map(|part| text(&vec![part.clone()])).collect()
    }

    fn overlay_env(&self, text: impl ReadValue) -> serde_json::Map<String, Value> {
        let of_files = self.winners(Source::is_claude_file);
        let own = self.winners(|source| !source.is_claude_file() && *source != Source::Shell);
        // The overlay is a file, so it takes a secret only where the process environment would lose.
        let needed = |name, parts: &Parts| {
            of_files.contains_key(name) || !parts.iter().any(|part| matches!(part, Stored::Secret(_)))
        };
        let own = own.into_iter().filter(|(name, (parts, _))| needed(*name, parts));
        own.filter_map(|(name, (parts, _))| Some((name.to_owned(), json!(text(parts)?)))).collect()
    }

    fn check_url(&self, route: &Route) -> Result<()> {
        let name = route.platform.url_variable;
        match self.winners(|_| true).get(name).filter(|_| !is_web_address(&route.base_url)) {
            None => Ok(()),
            Some((_, source)) => {
                let source = source.describe();
                Err(problem!(BadUrl, "bad-url-not-web-address", name, source))
            }
        }
    }

    /// Policy beats a profile, but must not send the profile's credential to another host.
    fn check_policy_keeps_profile(&self, platform: &Platform, text: impl ReadValue) -> Result<()> {
        let Some((profile, own)) = self.list.iter().find_map(|layer| match &layer.source {
            Source::Profile(name) => Some((name, &layer.variables)),
            _ => None,
        }) else {
            return Ok(());
        };
        let destination = |name: &str, parts: &Parts| {
            let value = text(parts).unwrap_or_default();
            match name {
                _ if name == platform.url_variable => host_and_port(&value),
                "ANTHROPIC_FOUNDRY_RESOURCE" if platform.provider != Provider::Foundry => None,
                "ANTHROPIC_FOUNDRY_RESOURCE" | "ANTHROPIC_UNIX_SOCKET" => Some(value.into()),
                _ => (name.starts_with("CLAUDE_CODE_USE_") && is_truthy(&value)).then(GatewayKey::default),
            }
        };
        for (name, (parts, source)) in self.winners(|source| matches!(source, Source::Policy(_))) {
            if ROUTE_AND_CREDENTIAL.contains(&name)
                && own.get(name).is_some_and(|own| destination(name, own) != destination(name, parts))
            {
                let source = source.describe();
                return Err(problem!(
                    ProfileOverruled,
                    "profile-overruled-would-send-credential",
                    name,
                    source,
                    profile
                ));
            }
        }
        Ok(())
    }
}
