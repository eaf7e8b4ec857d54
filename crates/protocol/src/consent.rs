//! A person's agreement to billed checks, as it is stored with a session.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::GatewayKey;
use crate::settings::FallbackClassifier;

/// A person agreed to billed checks on this route, by this classifier. It cannot apply to any other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Consent {
    /// A direct connection has none.
    gateway: Option<GatewayKey>,
    /// Database version 1 did not record it. Such a Continue is for the classifier that the config names.
    classifier: Option<FallbackClassifier>,
}

impl Consent {
    pub fn new(gateway: Option<&GatewayKey>, classifier: FallbackClassifier) -> Self {
        Self { gateway: gateway.cloned(), classifier: Some(classifier) }
    }

    pub fn covers(&self, gateway: Option<&GatewayKey>, classifier: FallbackClassifier) -> bool {
        self.gateway.as_ref() == gateway && self.is_for(classifier)
    }

    pub fn is_for(&self, classifier: FallbackClassifier) -> bool {
        self.classifier.is_none_or(|agreed| agreed == classifier)
    }
}
