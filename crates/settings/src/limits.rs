//! Daily limits on billed checks.

use holdpoint_protocol::Result;

use super::Settings;
use super::route::gateway_key;

impl Settings {
    /// Replaces the gateway's limit, however its name was written in the file.
    pub fn set_daily_check_limit(&self, gateway: &str, limit: Option<u32>) -> Result<()> {
        let key = gateway_key(gateway);
        self.check_unlocked(&["dailyCheckLimits", &key])?;
        self.0.file.edit(|document, _| {
            document.remove_where(&["dailyCheckLimits"], |other| other != key && gateway_key(other) == key);
            document.set(&["dailyCheckLimits", &key], limit.map(Into::into));
            Ok(())
        })
    }
}
