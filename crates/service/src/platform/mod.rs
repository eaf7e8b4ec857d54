//! What differs between systems in sockets and notifications.

mod notifying;
mod socket;

pub use notifying::is_clicked;
pub use socket::*;
