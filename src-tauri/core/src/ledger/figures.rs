//! The ledger as people and scripts read it. These shapes are the output of `holdpoint usage --json`.

use jiff::civil::Date;
use serde::Serialize;
use ts_rs::TS;

use super::Tally;
use crate::{Text, text};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Cost {
    /// None exactly if the basis is unknown.
    pub usd: Option<f64>,
    pub basis: Basis,
    /// False if some requests have no known cost, so that `usd` is a lower bound.
    pub complete: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// As Claude Code reported it.
    Measured,
    /// Some of it was worked out from tokens or from earlier checks.
    Estimated,
    Unknown,
}

impl Cost {
    fn new(measured: i64, estimated: i64, complete: bool) -> Self {
        let basis = match (measured, estimated) {
            (0, 0) if !complete => Basis::Unknown,
            (_, 0) => Basis::Measured,
            _ => Basis::Estimated,
        };
        Self { usd: (basis != Basis::Unknown).then(|| dollars(measured + estimated)), basis, complete }
    }

    /// Such as "at least $0.4210 (measured)".
    pub fn text(&self) -> Text {
        let Some(usd) = self.usd else { return text!("unknown", "unbekannt") };
        let usd = if usd > 0.0 && usd < 0.0001 { "< $0.0001".to_owned() } else { format!("${usd:.4}") };
        let (least, mindestens) = if self.complete { ("", "") } else { ("at least ", "mindestens ") };
        match self.basis {
            Basis::Measured => text!("{least}{usd} (measured)", "{mindestens}{usd} (gemessen)"),
            _ => text!("{least}{usd} (estimated)", "{mindestens}{usd} (geschätzt)"),
        }
    }
}

fn dollars(billionths: i64) -> f64 {
    billionths as f64 / 1e9
}

/// Checks and tokens are counted, never estimated.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Figures {
    pub model_cost: Cost,
    /// These are free.
    pub server_checks: i64,
    /// By either classifier.
    pub fallback_checks: i64,
    pub fallback_cost: Cost,
    /// The part of `fallback_checks` that the built-in classifier made.
    pub built_in_checks: i64,
    pub built_in_input_tokens: i64,
    pub built_in_output_tokens: i64,
}

impl Figures {
    /// For a session that has spent more than is known.
    pub(crate) fn at_least(self) -> Self {
        let open = |cost: Cost| match cost.usd {
            Some(usd) if usd > 0.0 => Cost { complete: false, ..cost },
            _ => Cost::new(0, 0, false),
        };
        Self { model_cost: open(self.model_cost), fallback_cost: open(self.fallback_cost), ..self }
    }
}

impl From<Tally> for Figures {
    fn from(tally: Tally) -> Self {
        let all_priced = tally.fallback_measured_checks + tally.fallback_estimated_checks
            >= tally.fallback_checks
            && tally.built_in_estimated_checks >= tally.built_in_checks;
        let estimated = tally.fallback_estimated + tally.built_in_estimated;
        Self {
            model_cost: Cost::new(tally.model_measured, tally.model_estimated, tally.unpriced_replies == 0),
            server_checks: tally.server_checks,
            fallback_checks: tally.fallback_checks + tally.built_in_checks,
            fallback_cost: Cost::new(tally.fallback_measured, estimated, all_priced),
            built_in_checks: tally.built_in_checks,
            built_in_input_tokens: tally.built_in_input_tokens,
            built_in_output_tokens: tally.built_in_output_tokens,
        }
    }
}

#[derive(Debug, Serialize, TS)]
pub struct UsageReport {
    pub total: Figures,
    /// Oldest first; only those with any use.
    pub days: Vec<DayUsage>,
    pub gateways: Vec<GatewayUsage>,
    /// Most recently used first.
    pub sessions: Vec<SessionUsage>,
}

#[derive(Debug, Serialize, TS)]
pub struct DayUsage {
    pub day: Date,
    #[serde(flatten)]
    pub figures: Figures,
}

#[derive(Debug, Serialize, TS)]
pub struct GatewayUsage {
    /// None for sessions with no gateway named.
    pub gateway: Option<String>,
    #[serde(flatten)]
    pub figures: Figures,
}

#[derive(Debug, Serialize, TS)]
pub struct SessionUsage {
    pub session: String,
    /// None once the session is deleted.
    pub title: Option<String>,
    #[serde(flatten)]
    pub figures: Figures,
}

/// One session's use of one gateway on one day.
#[derive(Debug)]
pub struct UsageRow {
    pub day: Date,
    pub gateway: Option<String>,
    pub usage: SessionUsage,
}

/// What this user's history says about the price of billed checks. Each figure is an average.
#[derive(Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Forecast {
    pub fallback: Option<CheckPrice>,
    pub built_in: Option<CheckPrice>,
    /// Free or billed, in the sessions that had any.
    pub checks_per_session: Option<f64>,
}

#[derive(Debug, PartialEq, Serialize, TS)]
pub struct CheckPrice {
    pub usd: f64,
    /// How many checks it is the average of.
    pub checks: i64,
}

impl Forecast {
    pub(crate) fn new(fallback: Tally, built_in: Tally, checks_per_session: Option<f64>) -> Self {
        let price = |cost, checks| (checks > 0).then(|| CheckPrice { usd: dollars(cost / checks), checks });
        Self {
            fallback: price(fallback.fallback_measured, fallback.fallback_measured_checks),
            built_in: price(built_in.built_in_estimated, built_in.built_in_estimated_checks),
            checks_per_session,
        }
    }
}
