//! What the tests that run the real Claude Code share. Each test program uses a part of it.
#![allow(dead_code, clippy::unwrap_used)]

pub mod world;

use std::path::{Path, PathBuf};

pub const OLD: &str = "2.1.303";
pub const NEW: &str = "2.1.358";

/// The pinned copy of Claude Code that `make test` installs.
pub fn pinned(version: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../.cache/claude/{version}/claude"));
    path.canonicalize().unwrap_or_else(|_| panic!("Claude Code {version} is missing: run `make test`"))
}

/// Runs each `async fn name(version: &str)` as two tests, one for each pinned version.
#[macro_export]
macro_rules! with_both_versions {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn old() {
                super::$name($crate::support::OLD).await;
            }

            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn new() {
                super::$name($crate::support::NEW).await;
            }
        }
    )*};
}
