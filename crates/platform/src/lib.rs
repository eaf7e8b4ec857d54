//! What differs between Linux, macOS and Windows in files and processes.
//!
//! A rule that differs takes a [`System`], so that it is tested for all three on any of them.

pub mod files;
mod foreground;
mod hosted;
mod process;
mod signals;
mod system;
#[cfg(test)]
mod tests;
mod tied;

pub use foreground::run_in_foreground;
#[cfg(windows)]
pub use hosted::is_own_user;
pub use hosted::{FAMILY, Family, is_hosted};
pub use process::{Group, PAGE_GENERATIONS, command_line_program, replace_with, shell_command, spawn_apart};
pub use signals::{Quit, quit_signal};
pub use system::System;
pub use tied::spawn_tied;
