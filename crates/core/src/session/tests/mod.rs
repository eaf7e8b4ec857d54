//! The session's races and deadlines, against a stub of Claude Code and with time paused.

mod consent;
mod modes;
mod races;
mod stub;
