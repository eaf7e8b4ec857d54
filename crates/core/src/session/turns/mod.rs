//! How a turn begins, receives more messages, ends and fails.

pub mod begin;
pub mod end;
pub mod failure;
pub mod script_input;
pub mod second_half;
pub mod steering;
