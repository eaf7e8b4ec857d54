//! Holdpoint's rules. The window and the command line are thin clients of the [`Hub`].
//!
//! Each feature is a type that holds only the parts that it needs. They are listed here from the bottom up:
//! a feature uses only those above it in this file.

mod data_folders;
mod events;
pub mod logs;
mod poll_schedule;
mod threads;

pub mod session;

mod rehearsal;
mod running;
mod settings;

mod repository_commands;

mod classifier;
mod review;
mod terminals;
mod usage;

mod hosting;

mod controls;
mod doctor;
mod sessions;

pub mod print;
mod pull_requests;
mod rewind;

mod hub;

#[cfg(any(fuzzing, test))]
pub mod fuzzing;

pub use hub::Hub;
