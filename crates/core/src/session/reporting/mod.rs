//! What a session reports about itself to its user, to the store and to telemetry.

pub mod budget;
pub mod server_status;
pub mod telemetry;
pub mod title;
pub mod warnings;
pub mod window;
