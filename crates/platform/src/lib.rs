//! What differs between Linux, macOS and Windows in files and processes.
//!
//! A rule that differs takes a [`System`], so that it is tested for all three on any of them.

mod child_processes;
mod family;
pub mod files;
mod foreground;
mod heap;
mod hosted;
mod network_disk;
mod open_files;
mod process;
mod process_mark;
mod run_loop;
mod signals;
mod system;
#[cfg(test)]
mod tests;
mod watchdog;

pub use child_processes::{NO_SESSION, OnCrash, prepare_to_spawn, spawn_supervised, spawn_supervised_for};
pub use family::Family;
pub use foreground::run_in_foreground;
pub use heap::trim_heap;
pub use hosted::is_hosted;
#[cfg(windows)]
pub use hosted::is_own_user;
pub use network_disk::{is_on_network_disk, machine_name_on};
pub use open_files::{is_out_of_resources, raise_open_file_limit};
pub use process::{Group, PAGE_SWITCHES, command_line_program, replace_with, shell_command, spawn_apart};
pub use process_mark::FAMILY;
pub use run_loop::with_run_loop;
pub use signals::{Quit, is_quitting, quit_or_hang_up_signal, quit_signal};
pub use system::System;
pub use watchdog::leave_daemons_running;
