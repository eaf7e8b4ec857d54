//! What the tests that run the real Claude Code share.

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

/// `make soak` runs every combination, of which `make test` runs a sample.
pub fn is_whole_matrix() -> bool {
    std::env::var_os("HOLDPOINT_WHOLE_MATRIX").is_some()
}

/// In the sample, a test's name fixes its version. Two tests in three get the newer one.
pub fn versions_for(test: &str) -> Vec<&'static str> {
    if is_whole_matrix() { vec![OLD, NEW] } else { vec![[OLD, NEW, NEW][test.len() % 3]] }
}

/// Makes a test of each `async fn name(version: &str)`, which runs it with the versions of [`versions_for`].
#[macro_export]
macro_rules! with_pinned_versions {
    ($($name:ident),* $(,)?) => {
        mod pinned {$(
            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn $name() {
                for version in $crate::support::versions_for(stringify!($name)) {
                    println!("with Claude Code {version}");
                    super::$name(version).await;
                }
            }
        )*}
    };
}
