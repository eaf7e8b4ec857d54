//! A folder's uncommitted changes and a session's own worktree, through the user's `git`.

mod changes;
mod diff;
mod git;
#[cfg(test)]
mod tests;
mod worktree;

pub use changes::{Changes, changes};
pub use worktree::{Unsaved, add_worktree, remove_worktree, unsaved_work};
