//! What sessions cost, and how many of their checks were billed.

mod meter;
mod split;
mod spreadsheet;

pub use meter::Meter;
pub use spreadsheet::spreadsheet;
