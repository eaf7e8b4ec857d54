//! The ledger's figures, the audit, and the daily limits on billed checks.

mod budget;
mod check_cost;

use std::collections::BTreeSet;
use std::num::NonZeroU16;

pub(crate) use budget::ask_for_budget;
pub use check_cost::CheckCosts;
use holdpoint_ledger as ledger;
use holdpoint_protocol::usage::{DailyLimit, Figures, UsageReport};
use holdpoint_protocol::{GatewayKey, Result, SessionId};
use holdpoint_settings::DIRECT;
use holdpoint_settings::{Identity, Settings};
use holdpoint_store::Store;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use serde_json::{Value, json};

pub struct Usage {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
}

impl Usage {
    pub fn report(&self, days: Option<NonZeroU16>) -> Result<UsageReport> {
        self.store.usage_report(days.map(first_of))
    }

    pub fn spreadsheet(&self, days: Option<NonZeroU16>, with_titles: bool) -> Result<String> {
        let mut rows = self.store.usage_rows(days.map(first_of))?;
        rows.iter_mut().filter(|_| !with_titles).for_each(|row| row.usage.title = None);
        ledger::spreadsheet(&rows)
    }

    pub fn of_session(&self, session: &SessionId) -> Result<Figures> {
        let figures = self.store.session_figures(session)?;
        Ok(if self.store.has_imported_entries(session)? { figures.at_least() } else { figures })
    }

    /// Gives `take` each action, oldest first, until it returns false.
    pub fn audit(
        &self,
        days: Option<NonZeroU16>,
        with_input: bool,
        mut take: impl FnMut(Value) -> bool,
    ) -> Result<()> {
        let midnight = days.and_then(|days| first_of(days).to_zoned(TimeZone::system()).ok());
        let Identity { user, host } = Identity::current();
        self.store.each_action(midnight.map_or(Timestamp::MIN, |start| start.timestamp()), |mut action| {
            action.input.take_if(|_| !with_input);
            let mut line = json!(action);
            (line["user"], line["host"]) = (json!(user), json!(host));
            take(line)
        })
    }

    /// Every gateway that has a profile or has been used, the direct route, and each limit that names none of them.
    pub fn daily_limits(&self) -> Result<Vec<DailyLimit>> {
        let config = self.settings.config()?;
        let mut gateways = BTreeSet::from_iter(self.store.used_gateways()?);
        let urls = config.profiles.values().filter_map(|profile| profile.base_url.as_deref());
        gateways.extend(urls.filter_map(holdpoint_settings::host_and_port));
        let describe = |gateway: Option<&GatewayKey>| {
            let limit = config.daily_check_limit(gateway, None);
            Ok(DailyLimit {
                gateway: gateway.cloned(),
                today: self.store.billed_checks_today(gateway.map_or("", GatewayKey::as_str))?,
                limit: limit.as_ref().map(|limit| limit.checks),
                key: limit.map(|limit| limit.key).or(gateway.cloned()).unwrap_or(DIRECT.into()),
            })
        };
        let mut rows = gateways.iter().map(Some).chain([None]).map(describe).collect::<Result<Vec<_>>>()?;
        for (key, limit) in &config.daily_check_limits {
            let is_shown = |row: &DailyLimit| row.key == *key || row.gateway.as_ref() == Some(key);
            if !rows.iter().any(is_shown) {
                rows.push(DailyLimit {
                    gateway: Some(key.clone()),
                    key: key.clone(),
                    limit: Some(*limit),
                    today: 0,
                });
            }
        }
        Ok(rows)
    }
}

fn first_of(days: NonZeroU16) -> Date {
    holdpoint_store::today().saturating_sub(i32::from(days.get() - 1).days())
}
