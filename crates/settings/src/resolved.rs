//! A route with all its settings: as Holdpoint expects it, and as a running Claude Code has confirmed it.

use std::fmt;
use std::ops::Deref;

use holdpoint_protocol::settings::Provider;
use holdpoint_protocol::{GatewayKey, OffSwitch};
use serde_json::Value;

use crate::env::Env;
use crate::route::{host_and_port, route_variables};

pub const SERVER_SWITCH: &str = "CLAUDE_CODE_AUTO_MODE_SERVER";

/// Whether it is [`SERVER_SWITCH`] that has turned server checks off, and no other setting.
pub fn is_server_switch(switch: &OffSwitch) -> bool {
    switch.setting.starts_with(SERVER_SWITCH)
}
pub const BETAS_SWITCH: &str = "CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS";

/// The route that Holdpoint expects from its own reading of the settings. A process is started from it.
///
/// It is a guess: policy that is in no file, or a file that Claude Code drops, can make the real one differ.
#[derive(Clone, Default, PartialEq)]
pub struct Resolved {
    /// The whole environment of Claude Code's process.
    pub process_env: Env,
    /// This is the value for `--settings`: an object with `env`, which puts Holdpoint's layers above Claude Code's
    /// files.
    pub overlay: Value,
    /// The variables that Claude Code ends up with. Empty ones are left out.
    pub effective: Env,
    /// The values that the user keeps as secrets, whatever their names.
    pub stored_secrets: Vec<String>,
    pub api_key_helper: Option<String>,
    pub provider: Provider,
    /// The base URL has no slash at its end. It may hold credentials.
    pub base_url: String,
    /// The URL of the proxy that applies to `base_url`. It may hold credentials.
    pub proxy: Option<String>,
    /// The gateway's `host:port`.
    pub gateway: Option<GatewayKey>,
    pub off_switch: Option<OffSwitch>,
    pub model: Option<String>,
    /// The admin's model, which no choice of the user's replaces.
    pub locked_model: Option<String>,
    /// Managed policy as one object.
    pub managed: Value,
    /// A command that prints more headers: `customHeadersHelper`.
    pub headers_helper: Option<String>,
    /// The keys of Claude Code's settings that pick a model and its id, such as `modelOverrides`.
    pub model_settings: Value,
    /// Claude Code is signed in to its own gateway, with a token that Holdpoint never sees.
    pub gateway_sign_in: bool,
    pub confinement: Option<Confinement>,
    /// The profile that was chosen, or else the managed default.
    pub profile: Option<String>,
}

/// The route that a running Claude Code has reported. Only [`Resolved::confirm`] makes one.
#[derive(Clone, PartialEq)]
pub struct ConfirmedRoute {
    pub(crate) route: Resolved,
    /// All of Claude Code's settings as one object, or null if it did not report them.
    pub(crate) settings: Value,
    /// The `autoMode` of the user's file, of `--settings` and of policy, each null if there is none.
    ///
    /// The effective settings are no substitute: Claude Code 2.1.303 reports a folder's rules among them.
    pub auto_mode: [Value; 3],
}

impl Deref for ConfirmedRoute {
    type Target = Resolved;

    fn deref(&self) -> &Resolved {
        &self.route
    }
}

impl ConfirmedRoute {
    /// A key of the session's effective settings, such as `claudeMdExcludes`.
    pub fn setting(&self, key: &str) -> Option<&Value> {
        self.settings.get(key)
    }

    /// Every variable that chooses the route or its credential. One that is unset is empty.
    pub(crate) fn pinned_variables(&self) -> Env {
        let value = |name: &str| {
            // Some tools take an empty spelling for "no proxy", whatever the other one says.
            let spellings = [name.to_owned(), name.to_uppercase(), name.to_lowercase()];
            spellings.iter().find_map(|name| self.effective.get(name)).unwrap_or_default()
        };
        route_variables().map(|name| (name, value(name))).collect()
    }
}

impl fmt::Debug for ConfirmedRoute {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.route.fmt(formatter)
    }
}

/// Marks the settings of a scratch home, whose sessions take nothing from the folders around it.
#[derive(Clone, Copy, PartialEq)]
pub struct Confinement {
    /// Its base URL stands for the provider's own, and so names no gateway.
    pub plays_direct: bool,
}

impl Resolved {
    /// The `host:port` of the gateway, or of the API if none is named.
    pub fn host(&self) -> Option<GatewayKey> {
        self.gateway.clone().or_else(|| host_and_port(&self.base_url))
    }

    pub fn plays_direct(&self) -> bool {
        self.confinement.is_some_and(|confinement| confinement.plays_direct)
    }
}

impl fmt::Debug for Resolved {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Resolved")
            .field("provider", &self.provider)
            .field("gateway", &self.gateway)
            .field("off_switch", &self.off_switch)
            .field("model", &self.model)
            .finish_non_exhaustive()
    }
}
