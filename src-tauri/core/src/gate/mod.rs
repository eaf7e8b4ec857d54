//! Decides what becomes of each tool call in auto mode.

pub mod unchecked;
