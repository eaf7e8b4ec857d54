//! Where a session's requests go, and the consent and the limit that belong to that route.

use std::sync::Arc;

use holdpoint_classifier as classifier;
use holdpoint_protocol::settings::{FallbackClassifier, Provider, SandboxGrants, SandboxPolicy, Titles};
use holdpoint_protocol::{ConsentBy, DisabledReason, GatewayKey, Result, ServerState, Session};
use holdpoint_settings::{Config, ConfirmedRoute, Resolved, Settings, host_and_port};
use holdpoint_store::Store;
use jiff::Timestamp;

pub struct Route {
    gateway: Option<GatewayKey>,
    /// The base URL's `host:port`. It differs from the gateway on a direct route and behind a proxy.
    api: Option<GatewayKey>,
    /// The provider and the gateway, as Claude Code last confirmed them.
    by_settings: Option<(Provider, Option<GatewayKey>)>,
    /// This is the last config that could be read, so that a half-edited file lifts no limit.
    config: Arc<Config>,
    /// An unreadable file acknowledges nothing.
    config_is_current: bool,
    /// The user's plan is Pro, Max or Team, on which no notice is due.
    plan_consents: bool,
}

impl Route {
    pub fn new(session: &Session) -> Self {
        Self {
            gateway: session.server.gateway.clone(),
            api: None,
            by_settings: None,
            config: Arc::default(),
            config_is_current: false,
            plan_consents: continued_by_plan(session),
        }
    }

    pub fn gateway(&self) -> Option<&GatewayKey> {
        self.gateway.as_ref()
    }

    pub fn read_config(&mut self, settings: &Settings) {
        let current = settings.config();
        self.config_is_current = current.is_ok();
        self.config = current.unwrap_or_else(|_| settings.last_readable_config());
    }

    /// Takes the route that Claude Code has confirmed. Returns true if the session's route has changed.
    pub fn confirm(&mut self, resolved: &ConfirmedRoute) -> bool {
        self.api = host_and_port(&resolved.base_url);
        let named = resolved.gateway.clone();
        let now = (resolved.provider, named.clone());
        let has_moved = match self.by_settings.replace(now.clone()) {
            Some(before) => before != now,
            // A gateway that only its replies identify is known by the host that was asked.
            None => {
                self.gateway != named && self.gateway != named.clone().or(host_and_port(&resolved.base_url))
            }
        };
        if has_moved || named.is_some() {
            self.gateway = named;
        }
        has_moved
    }

    /// Claude Code's own warning can name a gateway that no setting does.
    pub fn identify(&mut self, gateway: Option<GatewayKey>) {
        self.gateway = self.gateway.take().or(gateway);
    }

    pub fn set_plan_consent(&mut self, plan_consents: bool) {
        self.plan_consents = plan_consents;
    }

    /// Returns the consent that needs no answer.
    pub fn standing_consent(&self) -> Option<ConsentBy> {
        if self.plan_consents {
            return Some(ConsentBy::Plan);
        }
        let gateway = self.gateway().filter(|_| self.config_is_current)?;
        self.config.acknowledges(gateway, Timestamp::now()).then_some(ConsentBy::Acknowledged)
    }

    /// Whether the session's stored Continue is for this route and this classifier.
    pub fn has_consent_of(&self, session: &Session) -> bool {
        session.consent.as_ref().is_some_and(|consent| consent.covers(self.gateway(), self.classifier()))
    }

    pub fn generates_titles(&self) -> bool {
        self.config.titles == Titles::Generated
    }

    pub fn sandbox_policy(&self) -> SandboxPolicy {
        self.config.sandbox_policy()
    }

    pub fn sandbox_grants(&self, folder: &std::path::Path) -> SandboxGrants {
        self.config.sandbox_grants(folder)
    }

    /// Whether the user has made the sandbox the standing answer for this gateway.
    pub fn always_uses_sandbox(&self) -> bool {
        self.gateway().is_some_and(|gateway| self.config.sandbox_gateways.contains(gateway))
    }

    pub fn forbids_allow_once(&self) -> bool {
        self.config.managed.as_ref().is_some_and(|managed| !managed.allow_once)
    }

    pub fn is_at_limit(&self, store: &Store) -> Result<bool> {
        let Some(limit) = self.daily_limit() else { return Ok(false) };
        Ok(store.billed_checks_today(self.gateway().map_or("", GatewayKey::as_str))? >= limit)
    }

    /// Whether the admin has set the daily limit that applies.
    pub fn limit_is_managed(&self) -> bool {
        let limit = self.config.daily_check_limit(self.gateway(), self.api.as_ref());
        limit.is_some_and(|limit| self.config.is_locked(&["dailyCheckLimits", &limit.key]))
    }

    pub fn forbids_billing(&self) -> bool {
        self.config.forbids_billing()
    }

    pub fn contact(&self) -> Option<String> {
        self.config.gateway_contact()
    }

    pub fn daily_limit(&self) -> Option<u32> {
        self.config.daily_check_limit(self.gateway(), self.api.as_ref()).map(|limit| limit.checks)
    }

    /// The keys of all daily limits, if none of them applies to this route.
    pub fn unmatched_limits(&self) -> Option<String> {
        let keys = Vec::from_iter(self.config.daily_check_limits.keys().map(GatewayKey::as_str));
        (!keys.is_empty() && self.daily_limit().is_none()).then(|| keys.join(", "))
    }

    /// The classifier that the config names.
    pub fn classifier(&self) -> FallbackClassifier {
        self.config.fallback_classifier
    }

    pub fn chooses_built_in(&self) -> bool {
        self.classifier() == FallbackClassifier::BuiltIn
    }

    /// Whether the admin's config and Claude Code's policy leave the user free to use the built-in classifier.
    pub fn check_built_in_is_allowed(&self, resolved: &Resolved) -> Result<()> {
        if !self.chooses_built_in() && self.config.is_locked(&["fallbackClassifier"]) {
            return Err(holdpoint_protocol::problem!(SettingLocked, "classifier-locked"));
        }
        classifier::policy_allows(&resolved.managed)
    }

    /// The key under which the user chose to stop asking this route for server checks.
    pub fn not_to_ask(&self) -> Option<&GatewayKey> {
        self.gateway().filter(|gateway| self.config.gateways_not_to_ask.contains(gateway))
    }
}

fn continued_by_plan(session: &Session) -> bool {
    let reason = DisabledReason::Continued { consent: ConsentBy::Plan };
    session.server.state == ServerState::Disabled { reason }
}
