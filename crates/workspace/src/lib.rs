//! A session's files: uncommitted changes and worktrees, through the user's `git`, and undoing a rewind.

mod branch;
mod changes;
mod diff;
mod git;
mod submodules;
#[cfg(test)]
mod tests;
mod undo;
mod worktree;

pub use branch::branch_at;
pub use changes::changes;
pub use undo::Undo;
pub use worktree::{add_worktree, remove_worktree, unsaved_work, worktree_around};
