//! What sessions cost, and how many of their checks were billed.

mod figures;
mod meter;
mod price;
mod split;
mod spreadsheet;
mod tally;

pub use figures::{Basis, Cost, Figures, Forecast, UsageReport};
pub(crate) use figures::{DayUsage, GatewayUsage, SessionUsage, UsageRow};
pub use meter::Meter;
pub use price::Tokens;
pub(crate) use price::{Price, plain_name};
pub(crate) use spreadsheet::spreadsheet;
pub(crate) use tally::{Account, Tally};

/// The ledger's days are the user's own.
pub(crate) fn today() -> jiff::civil::Date {
    jiff::Zoned::now().date()
}
