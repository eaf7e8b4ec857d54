//! Git: uncommitted changes and worktrees.
