//! The ledger as people and scripts read it. These shapes are the output of `holdpoint usage --json`.

use jiff::civil::Date;
use serde::Serialize;
use ts_rs::TS;

use crate::{GatewayKey, SessionId, Text, text};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Cost {
    /// This is `None` exactly if the basis is unknown.
    pub usd: Option<f64>,
    pub basis: Basis,
    /// This is false if some requests have no known cost, so that `usd` is a lower bound.
    pub complete: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// The cost is as Claude Code reported it.
    Measured,
    /// Some of it was worked out from tokens or from earlier checks.
    Estimated,
    Unknown,
}

impl Cost {
    /// The amounts are in billionths of a dollar.
    pub fn new(measured: i64, estimated: i64, complete: bool) -> Self {
        let basis = match (measured, estimated) {
            (0, 0) if !complete => Basis::Unknown,
            (_, 0) => Basis::Measured,
            _ => Basis::Estimated,
        };
        Self { usd: (basis != Basis::Unknown).then(|| dollars(measured + estimated)), basis, complete }
    }

    /// Returns a text such as "at least $0.4210 (measured)".
    pub fn text(&self) -> Text {
        let Some(usd) = self.usd else { return text!("ledger-unknown") };
        let usd = if usd > 0.0 && usd < 0.0001 { "< $0.0001".to_owned() } else { format!("${usd:.4}") };
        let basis = if self.basis == Basis::Measured { "measured" } else { "estimated" };
        text!("cost", usd, basis, complete = self.complete)
    }
}

pub fn dollars(billionths: i64) -> f64 {
    billionths as f64 / 1e9
}

/// Checks and tokens are counted, never estimated.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Figures {
    pub model_cost: Cost,
    /// These are free.
    pub server_checks: i64,
    /// These are the billed checks, by either classifier.
    pub fallback_checks: i64,
    pub fallback_cost: Cost,
    /// The part of `fallback_checks` that the built-in classifier made.
    pub built_in_checks: i64,
    pub built_in_input_tokens: i64,
    pub built_in_output_tokens: i64,
}

impl Figures {
    /// Marks the cost as a lower bound, for a session that has spent more than is known.
    pub fn at_least(self) -> Self {
        let open = |cost: Cost| match cost.usd {
            Some(usd) if usd > 0.0 => Cost { complete: false, ..cost },
            _ => Cost::new(0, 0, false),
        };
        Self { model_cost: open(self.model_cost), fallback_cost: open(self.fallback_cost), ..self }
    }
}

#[derive(Debug, Serialize, TS)]
pub struct UsageReport {
    pub total: Figures,
    /// Only days with any use are listed, oldest first.
    pub days: Vec<DayUsage>,
    pub gateways: Vec<GatewayUsage>,
    /// The most recently used session comes first.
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
    /// This is `None` for sessions with no gateway named.
    pub gateway: Option<GatewayKey>,
    #[serde(flatten)]
    pub figures: Figures,
}

#[derive(Debug, Serialize, TS)]
pub struct SessionUsage {
    pub session: SessionId,
    /// This is `None` once the session is deleted.
    pub title: Option<String>,
    #[serde(flatten)]
    pub figures: Figures,
}

/// What this user's history says about the price of billed checks. Each figure is an average.
#[derive(Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Forecast {
    pub fallback: Option<CheckPrice>,
    pub built_in: Option<CheckPrice>,
    /// This counts free and billed checks, in the sessions that had any.
    pub checks_per_session: Option<f64>,
}

#[derive(Debug, PartialEq, Serialize, TS)]
pub struct CheckPrice {
    pub usd: f64,
    /// How many checks it is the average of.
    pub checks: i64,
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum CheckCost {
    /// The average of what Claude Code reported for this user's recent checks.
    Measured {
        usd: f64,
    },
    Estimated {
        usd: f64,
    },
    /// No price is known.
    Tokens {
        tokens: u64,
    },
}

#[derive(Debug, Serialize, TS)]
pub struct DailyLimit {
    /// None stands for the sessions that have no gateway named.
    pub gateway: Option<GatewayKey>,
    /// The entry of `dailyCheckLimits` that sets the limit, or that would.
    pub key: GatewayKey,
    pub limit: Option<u32>,
    /// Billed checks so far.
    pub today: u32,
}
