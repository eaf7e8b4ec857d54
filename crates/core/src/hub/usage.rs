//! The ledger's figures, and the daily limits on billed checks.

use std::collections::BTreeSet;
use std::num::NonZeroU16;

use holdpoint_ledger as ledger;
use holdpoint_protocol::usage::{DailyLimit, Figures, Forecast, UsageReport};
use holdpoint_protocol::{GatewayKey, Result, SessionId};
use jiff::ToSpan;
use jiff::civil::Date;

use super::Hub;

super::calls::calls! {
    usage(days: Option<NonZeroU16>) -> UsageReport;
    usage_csv(days: Option<NonZeroU16>) -> String;
    session_usage(session: SessionId) -> Figures;
    ran_in_terminal(session: SessionId) -> bool;
    forecast() -> Forecast;
    daily_limits() -> Vec<DailyLimit>;
    set_daily_limit(gateway: GatewayKey, limit: Option<u32>) -> ();
}

impl Hub {
    /// The last `days` days, today included, or all.
    pub async fn usage(&self, days: Option<NonZeroU16>) -> Result<UsageReport> {
        self.store.usage_report(days.map(first_of))
    }

    pub async fn usage_csv(&self, days: Option<NonZeroU16>) -> Result<String> {
        self.usage_sheet(days, true)
    }

    pub fn usage_sheet(&self, days: Option<NonZeroU16>, with_titles: bool) -> Result<String> {
        let mut rows = self.store.usage_rows(days.map(first_of))?;
        rows.iter_mut().filter(|_| !with_titles).for_each(|row| row.usage.title = None);
        ledger::spreadsheet(&rows)
    }

    pub async fn session_usage(&self, session: impl Into<SessionId>) -> Result<Figures> {
        let session = session.into();
        let figures = self.store.session_figures(&session)?;
        Ok(if self.store.has_imported_entries(&session)? { figures.at_least() } else { figures })
    }

    /// Whether the session has turns that the ledger knows nothing of.
    pub async fn ran_in_terminal(&self, session: impl Into<SessionId>) -> Result<bool> {
        let session = session.into();
        self.store.has_imported_entries(&session)
    }

    pub async fn forecast(&self) -> Result<Forecast> {
        self.store.forecast()
    }

    /// All of this user's use of a gateway: `fallback_checks` have cost `fallback_cost`.
    pub fn fallback_cost(&self, gateway: Option<&str>) -> Result<Figures> {
        self.store.gateway_figures(gateway)
    }

    /// Every gateway that has a limit or a profile, or has been used.
    pub async fn daily_limits(&self) -> Result<Vec<DailyLimit>> {
        let config = self.settings.config()?;
        let mut gateways: BTreeSet<_> = config.daily_check_limits.keys().cloned().collect();
        gateways.extend(self.store.used_gateways()?);
        let urls = config.profiles.values().filter_map(|profile| profile.base_url.as_deref());
        gateways.extend(urls.filter_map(holdpoint_settings::host_and_port));
        let describe = |gateway: GatewayKey| {
            let limit = config.daily_check_limits.get(&gateway).copied();
            Ok(DailyLimit { today: self.store.billed_checks_today(&gateway)?, limit, gateway })
        };
        gateways.into_iter().map(describe).collect()
    }

    pub async fn set_daily_limit(&self, gateway: impl Into<GatewayKey>, limit: Option<u32>) -> Result<()> {
        let gateway = gateway.into();
        self.settings.set_daily_check_limit(&gateway, limit)?;
        self.settings_changed();
        Ok(())
    }
}

pub(super) fn first_of(days: NonZeroU16) -> Date {
    holdpoint_store::today().saturating_sub(i32::from(days.get() - 1).days())
}
