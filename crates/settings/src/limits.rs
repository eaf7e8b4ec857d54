//! Daily limits on billed checks.

use holdpoint_protocol::{GatewayKey, Result};

use super::providers::ANTHROPIC_URL;
use super::route::{limit_key, without_port};
use super::{Config, Settings, host_and_port};

/// The key of the limit for sessions with no gateway named.
pub const DIRECT: &str = "direct";

#[derive(Clone, Debug, PartialEq)]
pub struct DailyCheckLimit {
    /// The entry of `dailyCheckLimits` that sets it.
    pub key: GatewayKey,
    pub checks: u32,
}

impl Config {
    /// The lowest limit that names the gateway, or the API behind it. With no `api`, that of a direct route is
    /// taken to be Anthropic's.
    pub fn daily_check_limit(
        &self,
        gateway: Option<&GatewayKey>,
        api: Option<&GatewayKey>,
    ) -> Option<DailyCheckLimit> {
        let api = api.cloned().or_else(|| host_and_port(ANTHROPIC_URL).filter(|_| gateway.is_none()));
        let addresses = gateway.into_iter().chain(&api);
        let keys = addresses.flat_map(|address| [address.as_str(), without_port(address)]);
        keys.chain(gateway.is_none().then_some(DIRECT))
            .filter_map(|key| self.daily_check_limits.get_key_value(key))
            .map(|(key, checks)| DailyCheckLimit { key: key.clone(), checks: *checks })
            .min_by_key(|limit| limit.checks)
    }
}

impl Settings {
    /// Replaces the gateway's limit, however its name was written in the file.
    pub fn set_daily_check_limit(&self, gateway: &str, limit: Option<u32>) -> Result<()> {
        let key = limit_key(gateway);
        self.check_unlocked(&["dailyCheckLimits", &key])?;
        self.0.file.edit(|document, _| {
            document.remove_where(&["dailyCheckLimits"], |other| other != key && limit_key(other) == key);
            document.set(&["dailyCheckLimits", &key], limit.map(Into::into));
            Ok(())
        })
    }
}
