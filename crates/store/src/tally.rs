//! The ledger's raw sums. They only ever get added to, so that processes can share a row.

use holdpoint_protocol::usage::{CheckPrice, Cost, Figures, Forecast, SessionUsage, dollars};
use holdpoint_protocol::{GatewayKey, Session, SessionId};
use jiff::civil::Date;

/// Returns today's date in the user's time zone, by which the ledger counts days.
pub fn today() -> Date {
    jiff::Zoned::now().date()
}

/// The session and the gateway that sums are booked to.
#[derive(Clone, Debug)]
pub struct Account {
    pub session: SessionId,
    pub gateway: Option<GatewayKey>,
    pub rehearsal: bool,
}

impl Account {
    pub fn new(session: &Session, gateway: Option<GatewayKey>) -> Self {
        Self { session: session.id.clone(), gateway, rehearsal: session.rehearsal.is_some() }
    }
}

macro_rules! tally {
    ($($column:ident),*) => {
        /// The columns of `store/ledger.sql`. Money is in whole billionths of a dollar, so that taking
        /// back an estimate leaves exactly nothing.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct Tally {
            $(pub $column: i64,)*
        }

        impl Tally {
            pub const COLUMNS: &[&str] = &[$(stringify!($column)),*];

            pub fn values(&self) -> Vec<i64> {
                vec![$(self.$column),*]
            }

            pub fn read<E>(value: impl Fn(&str) -> Result<i64, E>) -> Result<Self, E> {
                Ok(Self { $($column: value(stringify!($column))?),* })
            }

            pub fn add(&mut self, other: &Self) {
                $(self.$column = self.$column.saturating_add(other.$column);)*
            }

            pub fn negated(&self) -> Self {
                Self { $($column: self.$column.saturating_neg()),* }
            }
        }
    };
}

tally!(
    model_measured,
    model_estimated,
    unpriced_replies,
    server_checks,
    fallback_checks,
    fallback_measured,
    fallback_measured_checks,
    fallback_estimated,
    fallback_estimated_checks,
    built_in_checks,
    built_in_estimated,
    built_in_estimated_checks,
    built_in_input_tokens,
    built_in_output_tokens
);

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

/// One session's use of one gateway on one day.
#[derive(Debug)]
pub struct UsageRow {
    pub day: Date,
    pub gateway: Option<GatewayKey>,
    pub usage: SessionUsage,
}

pub fn forecast(fallback: Tally, built_in: Tally, checks_per_session: Option<f64>) -> Forecast {
    let price = |cost, checks| (checks > 0).then(|| CheckPrice { usd: dollars(cost / checks), checks });
    Forecast {
        fallback: price(fallback.fallback_measured, fallback.fallback_measured_checks),
        built_in: price(built_in.built_in_estimated, built_in.built_in_estimated_checks),
        checks_per_session,
    }
}
