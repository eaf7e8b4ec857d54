//! Reviews, commits, merges and worktrees, all through the user's own `git`.
//!
//! `git.rs` runs the commands that only read, and `step.rs` those that change a repository.

pub mod state;

mod branches;
mod change_text;
mod commit;
mod diff;
mod exposure;
mod forge;
mod git;
mod merge;
mod pull_request;
mod push;
mod repository;
mod review;
mod running_steps;
mod snapshot;
mod staging;
mod status;
mod step;
#[cfg(test)]
mod tests;
mod undo;
mod worktree;

pub use branches::current_branch;
pub use commit::Staged;
pub use exposure::Exposure;
pub use git::GitRunner;
pub use repository::Repository;
pub use review::Sides;
pub use running_steps::RunningSteps;
pub use undo::Undo;
pub use worktree::{
    NewWorktree, add_worktree, base_of, names_from_title, remove_worktree, rename_branch, unsaved_work,
    worktree_around,
};
