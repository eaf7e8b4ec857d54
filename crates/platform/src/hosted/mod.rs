//! Finds out whether a process was started by a session or by the user.

#[cfg(target_os = "linux")]
mod by_limit;
#[cfg(any(test, not(target_os = "linux")))]
pub(super) mod by_variable;

#[cfg(target_os = "linux")]
pub use by_limit::is_hosted;
#[cfg(target_os = "linux")]
pub(super) use by_limit::mark;
#[cfg(not(target_os = "linux"))]
pub use by_variable::is_hosted;
#[cfg(windows)]
pub use by_variable::is_own_user;
