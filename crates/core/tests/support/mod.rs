//! What the tests that run the real Claude Code share. Each test program uses a part of it.
#![allow(dead_code, clippy::unwrap_used)]

pub mod world;

use std::path::{Path, PathBuf};

pub const OLD: &str = "2.1.303";
pub const NEW: &str = "2.1.358";

/// The pinned copy of Claude Code that `make test` installs, on a day on which it has its own classifier.
pub fn pinned(version: &str) -> PathBuf {
    pinned_at(version, None)
}

/// Returns the pinned Claude Code with its clock at `date`, such as `2027-03-01 12:00` in UTC.
pub fn pinned_at(version: &str, date: Option<&str>) -> PathBuf {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scripts/claude-with-clock");
    let output = std::process::Command::new(script).arg(version).args(date).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim_end().into()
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
