//! Compares the route that Holdpoint expected with what Claude Code reports. Where they differ, the report counts.

use holdpoint_protocol::{OffSwitch, Result, Text, problem, text};
use serde_json::Value;
use url::Url;

use super::env::is_truthy;
use super::layers::variables_of;
use super::providers::{PLATFORMS, Platform};
use super::resolved::ConfirmedRoute;
use super::route::{PROXIES, ROUTE_AND_CREDENTIAL, Route, tidy_url};
use super::source::Source;
use super::{BETAS_SWITCH, Env, Resolved, SERVER_SWITCH, host_and_port};
use crate::claude::{Account, Connection};

const SWITCHES: [&str; 2] = [SERVER_SWITCH, BETAS_SWITCH];

impl Resolved {
    /// Gives the route of a process that was started with `self`, from what that process reports.
    pub fn confirm(&self, account: &Account) -> Result<ConfirmedRoute> {
        let mut effective = self.variables_with(account);
        let by_variables = !self.gateway_sign_in && effective.is_on("CLAUDE_CODE_USE_GATEWAY");
        let named = effective.filled("ANTHROPIC_BASE_URL").and_then(host_and_port);
        match &account.connection {
            Some(connection) => apply_connection(connection, &mut effective, &self.effective),
            None if account.uses_own_gateway && !by_variables && !self.gateway_sign_in => {
                let url = account.settings["forceLoginGatewayUrl"].as_str().map(str::to_owned);
                apply_connection(
                    &Connection { base_url: url, ..Connection::default() },
                    &mut effective,
                    &self.effective,
                );
            }
            None => {}
        }
        let route = Route::of(&effective);
        let reported_or =
            |value: &Value, own: &Value| if value.is_null() { own.clone() } else { value.clone() };
        let mut confirmed = Self {
            gateway_sign_in: account.uses_own_gateway
                && !(by_variables && named == host_and_port(&route.base_url)),
            provider: route.platform.provider,
            base_url: route.base_url,
            proxy: route.proxy,
            gateway: route.gateway.filter(|_| !self.plays_direct()),
            model: account.model.clone().or_else(|| self.model.clone()),
            managed: reported_or(&account.policy, &self.managed),
            effective,
            ..self.clone()
        };
        if !account.settings.is_null() {
            confirmed.take_settings(&account.settings, &account.user, &account.overlay);
        }
        confirmed.off_switch = self.off_switch_in(&confirmed);
        if let Some(profile) = &self.profile {
            self.check_profile_is_kept(&confirmed, account, profile)?;
        }
        let auto_mode =
            [&account.user, &account.overlay, &confirmed.managed].map(|source| source["autoMode"].clone());
        Ok(ConfirmedRoute { route: confirmed, settings: account.settings.clone(), auto_mode })
    }

    fn variables_with(&self, account: &Account) -> Env {
        let mut env = self.effective.clone();
        // Holdpoint sets both switches in the overlay, also after a Continue, so they are not the user's settings.
        let of_files = variables_of(&account.settings).filter(|(name, _)| !SWITCHES.contains(name));
        for (name, value) in of_files.chain(variables_of(&account.policy)) {
            if value.trim().is_empty() { env.remove(name) } else { env.insert(name, value) }
        }
        env
    }

    fn off_switch_in(&self, now: &Self) -> Option<OffSwitch> {
        let (name, value) = match now.effective.get(SERVER_SWITCH) {
            Some(value) => (!is_truthy(value)).then_some((SERVER_SWITCH, value)),
            None => now.effective.get(BETAS_SWITCH).filter(|on| is_truthy(on)).map(|on| (BETAS_SWITCH, on)),
        }?;
        let setting = format!("{name}={value}");
        let known = self.off_switch.clone().filter(|known| known.setting == setting);
        let is_policy = |resolved: &Self| !resolved.managed["env"][name].is_null();
        if is_policy(now) && !(is_policy(self) && known.is_some()) {
            return Some(OffSwitch { setting, source: now.policy_source() });
        }
        // The choice to stop asking one gateway says nothing about another.
        let is_of_former_gateway = |source: &Text| {
            self.host() != now.host()
                && self.host().is_some_and(|host| *source == Source::NotToAsk(host).describe())
        };
        known.filter(|known| !is_of_former_gateway(&known.source))
    }

    /// A noun phrase that can follow "in".
    fn policy_source(&self) -> Text {
        match self.gateway.as_ref().filter(|_| self.gateway_sign_in) {
            Some(gateway) => text!("settings-organisations-policy", gateway),
            None => text!("settings-organisations-policy-again"),
        }
    }

    fn check_profile_is_kept(&self, now: &Self, account: &Account, profile: &str) -> Result<()> {
        let destination = |resolved: &Self| {
            let socket = resolved.effective.get("ANTHROPIC_UNIX_SOCKET").map(str::to_owned);
            (Platform::of(&resolved.effective).switch, host_and_port(&resolved.base_url), socket)
        };
        let is_moved = destination(self) != destination(now);
        let host = host_and_port(&now.base_url).unwrap_or_default();
        if now.gateway_sign_in && (is_moved || now.gateway.is_none()) {
            return Err(problem!(ProfileOverruled, "profile-overruled", host, profile));
        }
        let changed = |name: &&&str| self.effective.get(name) != now.effective.get(name);
        let by_policy = |name: &str| !account.policy["env"][name].is_null();
        if is_moved && ROUTE_AND_CREDENTIAL.iter().filter(changed).any(|name| by_policy(name)) {
            return Err(problem!(
                ProfileOverruled,
                "profile-overruled-organisations-policy-would",
                profile,
                host
            ));
        }
        if is_moved {
            return Err(problem!(ProfileOverruled, "profile-overruled-would-send-requests", profile, host));
        }
        // The overlay leaves out a secret that no file contested at the start.
        let is_of_files = |name: &str| {
            !account.settings["env"][name].is_null()
                && account.overlay["env"][name].is_null()
                && !by_policy(name)
        };
        match ROUTE_AND_CREDENTIAL.iter().filter(changed).find(|name| is_of_files(name)) {
            Some(name) => {
                Err(problem!(ProfileOverruled, "profile-overruled-codes-settings-now", name, profile))
            }
            None => Ok(()),
        }
    }
}

/// Sets the variables of the route as the process has them.
fn apply_connection(connection: &Connection, env: &mut Env, at_start: &Env) {
    for switch in PLATFORMS.iter().filter_map(|platform| platform.switch) {
        match (connection.switches.contains(&switch), env.is_on(switch)) {
            (true, false) => env.insert(switch, "1"),
            (false, true) => env.remove(switch),
            _ => {}
        }
    }
    apply_reported_url(&[Platform::of(env).url_variable], connection.base_url.as_deref(), env, at_start);
    apply_reported_url(&PROXIES, connection.proxy.as_deref(), env, at_start);
}

/// Makes the first of `names` that is set the URL that was reported, with its credentials if they are known.
fn apply_reported_url(names: &[&str], reported: Option<&str>, env: &mut Env, at_start: &Env) {
    let reported = reported.map(without_credentials);
    let first = |env: &Env| names.iter().find_map(|name| env.filled(name)).map(str::to_owned);
    if first(env).as_deref().map(without_credentials) == reported {
        return;
    }
    let kept = first(at_start).filter(|url| Some(without_credentials(url)) == reported);
    names.iter().for_each(|name| env.remove(name));
    env.extend(names.first().copied().zip(kept.or(reported)));
}

pub(super) fn without_credentials(url: &str) -> String {
    // A proxy is often written without its scheme.
    let whole = if url.contains("://") { url.trim().to_owned() } else { format!("http://{}", url.trim()) };
    let Ok(mut url) = Url::parse(&whole) else { return whole };
    // These fail only for a URL that can have no credentials.
    let _ = (url.set_username(""), url.set_password(None));
    tidy_url(url.as_str())
}
