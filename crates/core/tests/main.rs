//! The core with the real Claude Code. These tests are one program, so that those which wait run beside the others.
#![allow(clippy::unwrap_used)]

mod doctor;
mod sessions;
mod settings;
mod stored_data;
mod support;
mod unchecked;
