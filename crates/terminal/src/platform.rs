//! What differs between a Unix pseudo-terminal and Windows' pseudo-console.

use portable_pty::MasterPty;

/// The process that gets the keys.
#[cfg(unix)]
pub fn foreground(terminal: &dyn MasterPty) -> Option<u32> {
    terminal.process_group_leader()?.try_into().ok()
}

/// A console has no foreground.
#[cfg(windows)]
pub fn foreground(_: &dyn MasterPty) -> Option<u32> {
    None
}
