//! A session's files, through the user's `git`: reviewing and committing them, worktrees, and undoing a change.

mod branch;
mod changes;
mod diff;
mod forge;
mod git;
mod homecoming;
mod repository;
mod review;
mod setup;
mod snapshot;
mod staging;
mod status;
mod submodules;
#[cfg(test)]
mod tests;
mod undo;
mod worktree;

pub use branch::branch_at;
pub use changes::changes;
pub use repository::Repository;
pub use review::Sides;
pub use undo::Undo;
pub use worktree::{
    add_worktree, add_worktree_as, base_of, name_after, remove_worktree, rename_branch, unsaved_work,
    worktree_around,
};
