//! A session's files: uncommitted changes and worktrees, through the user's `git`, and undoing a rewind.

mod changes;
mod diff;
mod git;
mod submodules;
#[cfg(test)]
mod tests;
mod undo;
mod worktree;

pub use changes::{Changes, changes};
pub(crate) use undo::Undo;
pub(crate) use worktree::worktree_around;
pub use worktree::{Unsaved, add_worktree, remove_worktree, unsaved_work};
