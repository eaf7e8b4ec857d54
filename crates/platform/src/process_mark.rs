//! The variable that marks each process which Holdpoint has started, so that it can be found and ended.

use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

/// Every process that Holdpoint starts passes this variable on. Its value is `RUN/OWNER/NUMBER/`.
pub const FAMILY: &str = "HOLDPOINT_PROCESS";

/// A program that is asked to end has this long to remove its locks and temporary files.
pub(super) const GRACE: Duration = Duration::from_secs(2);

/// The first part of every mark. It tells this Holdpoint's processes from another's.
pub(super) static RUN: LazyLock<String> = LazyLock::new(|| {
    let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    format!("{}-{started:x}/", std::process::id())
});

#[cfg(any(test, not(target_os = "linux")))]
pub(super) fn mark_of(process: &sysinfo::Process) -> Option<&str> {
    process.environ().iter().find_map(|variable| variable.to_str()?.strip_prefix(FAMILY)?.strip_prefix('='))
}
