//! How a turn begins, receives more messages, ends and fails.

pub mod after_handover;
pub mod begin;
pub mod end;
pub mod failure;
pub mod script_input;
pub mod steering;
