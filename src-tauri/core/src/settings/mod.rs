//! The config file, variable layers, profiles, secrets and folder trust.

#[derive(Clone)]
pub struct Settings;
