//! Starts a process, and keeps checking the route and the settings that it runs with.

pub mod confirm;
pub mod handover;
pub mod launch;
pub mod locked_model;
pub mod settings_change;
pub mod trust;
