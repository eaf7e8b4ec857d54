mod confirm;
mod editing;
mod file;
mod layers;
mod limits;
mod managed;
mod masking;
mod paste;
#[cfg(unix)]
mod programs;
mod remembered_choices;
#[cfg(unix)]
mod repository;
mod repository_commands;
mod routes;
mod sharing;
mod trust;

use std::fs;
use std::path::PathBuf;

use holdpoint_protocol::settings::*;
use serde_json::{Value, json};

use super::*;

/// A user's home with Holdpoint's in `holdpoint/`, a folder `shop/` and managed policy in `policy/`.
struct World {
    _dir: tempfile::TempDir,
    root: PathBuf,
    settings: Settings,
}

impl World {
    fn new(shell: &[(&str, &str)]) -> Self {
        let dir = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(dir.path()).unwrap();
        fs::create_dir(root.join("shop")).unwrap();
        let home = root.to_str().unwrap();
        let mut env: Env = shell.iter().map(|(name, value)| (*name, value.replace('~', home))).collect();
        env.extend([("HOME", home), ("USERPROFILE", home)]);
        let settings = Settings::with_policy_dir(Home::at(root.join("holdpoint")), env, root.join("policy"));
        Self { _dir: dir, root, settings }
    }

    fn write(&self, path: &str, content: impl ToString) -> PathBuf {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content.to_string()).unwrap();
        path
    }

    fn configure(&self, content: impl ToString) {
        self.write("holdpoint/config.json", content);
    }

    fn text(&self) -> String {
        fs::read_to_string(self.settings.config_path()).unwrap()
    }

    fn shop(&self) -> PathBuf {
        self.root.join("shop")
    }

    async fn resolve(&self, profile: Option<&str>) -> Resolved {
        self.settings.resolve(&self.shop(), profile).await.unwrap()
    }
}

fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        cases: 64,
        ..Default::default()
    }
}
