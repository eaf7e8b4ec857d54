//! What the user has agreed to for a gateway.

use holdpoint_protocol::Result;
use jiff::{SignedDuration, Timestamp};
use serde_json::json;

use super::route::gateway_key;
use super::{Config, Settings};

const ACKNOWLEDGEMENT_LASTS: SignedDuration = SignedDuration::from_hours(24);

/// When an acknowledgement ends, if it holds now. One from the future does not.
pub(super) fn holds_until(given: Timestamp, now: Timestamp) -> Option<Timestamp> {
    given.checked_add(ACKNOWLEDGEMENT_LASTS).ok().filter(|end| given <= now && now < *end)
}

impl Config {
    pub fn acknowledges(&self, gateway: &str, now: Timestamp) -> bool {
        self.acknowledgements
            .get(&gateway_key(gateway))
            .is_some_and(|given| holds_until(*given, now).is_some())
    }
}

impl Settings {
    pub fn acknowledge(&self, gateway: &str, now: Timestamp) -> Result<()> {
        let key = gateway_key(gateway);
        self.0.file.edit(|document, _| {
            document.remove_where(&["acknowledgements"], |other| other != key && gateway_key(other) == key);
            document.set(&["acknowledgements", &key], Some(json!(format!("{now:.0}"))));
            Ok(())
        })
    }

    pub fn is_acknowledged(&self, gateway: &str, now: Timestamp) -> bool {
        self.config().is_ok_and(|config| config.acknowledges(gateway, now))
    }

    pub fn revoke(&self, gateway: &str) -> Result<()> {
        self.remove_gateway("acknowledgements", gateway)
    }

    /// Starts this gateway's sessions without server checks.
    pub fn stop_asking(&self, gateway: &str) -> Result<()> {
        let key = gateway_key(gateway);
        self.0.file.edit(|document, config| {
            if !config.gateways_not_to_ask.contains(&key) {
                document.push("gatewaysNotToAsk", &key);
            }
            Ok(())
        })
    }

    /// Undoes [`Self::stop_asking`].
    pub fn ask_again(&self, gateway: &str) -> Result<()> {
        self.remove_gateway("gatewaysNotToAsk", gateway)
    }

    pub(super) fn remove_gateway(&self, list: &str, gateway: &str) -> Result<()> {
        let key = gateway_key(gateway);
        self.check_unlocked(&[list, &key])?;
        self.0.file.edit(|document, _| {
            document.remove_where(&[list], |written| gateway_key(written) == key);
            Ok(())
        })
    }
}
