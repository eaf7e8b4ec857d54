//! The store against scratch repositories. The judge is a plain reading of the folder.
#![cfg(unix)]

mod hostile_git_config;
mod properties;
mod rewinding;
mod size;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use crate::records::paths_in;
use crate::*;

const COMMIT: &str = "git add -A; git commit -q --allow-empty -m work";

/// The mode, with the kind of file in it, and the bytes or the link's target.
type Picture = BTreeMap<PathBuf, (u32, Vec<u8>)>;

struct Scratch {
    top: PathBuf,
    checkout: Checkout,
    session: SessionCheckpoints,
    message: u32,
    _folder: tempfile::TempDir,
}

/// The PATH of the test, and one that has the system's own git, which may be older.
fn search_paths() -> [String; 2] {
    [std::env::var("PATH").unwrap(), "/usr/bin:/bin".to_owned()]
}

impl Scratch {
    fn new(script: &str) -> Self {
        Self::with(script, Limits::default(), &search_paths()[0])
    }

    fn with(script: &str, limits: Limits, path: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let top = folder.path().canonicalize().unwrap();
        let root = top.join("my: shop");
        fs::create_dir(&root).unwrap();
        let settings = "[user]\nname=T\nemail=t@example.com\n[protocol \"file\"]\nallow=always\n[maintenance]\nauto=false\n";
        fs::write(top.join(".gitconfig"), settings).unwrap();
        let variables = [("PATH", path), ("HOME", top.to_str().unwrap()), ("GIT_CONFIG_NOSYSTEM", "1")];
        let variables = variables.map(|(name, value)| (name.to_owned(), value.to_owned())).to_vec();
        let scratch = Self {
            checkout: Checkout { root, excluded: Vec::new(), variables },
            session: Checkpoints::new(top.join("store"), limits).of("one"),
            message: 0,
            top,
            _folder: folder,
        };
        scratch.sh(&format!("git init -q; {script}"));
        scratch
    }

    fn sh(&self, script: &str) -> String {
        let mut sh = Command::new("/bin/sh");
        sh.args(["-ec", script]).current_dir(&self.checkout.root);
        let output = sh.env_clear().envs(self.checkout.variables.clone()).output().unwrap();
        assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    fn begin(&mut self, beginning: Beginning) -> u32 {
        self.message += u32::from(beginning != Beginning::Background);
        self.begin_without_message(beginning);
        self.message
    }

    fn begin_without_message(&self, beginning: Beginning) {
        let deadline = Instant::now() + Duration::from_secs(600);
        self.session.begin(&self.checkout, beginning, self.message, deadline).unwrap();
    }

    fn end(&self) {
        self.session.end(&self.checkout, true, false).unwrap();
    }

    /// Returns the turn's message.
    fn turn(&mut self, script: &str) -> u32 {
        let message = self.begin(Beginning::Turn);
        self.sh(script);
        self.end();
        message
    }

    fn plan(&self, message: u32) -> Plan {
        self.session.plan(&self.checkout, message).unwrap().unwrap()
    }

    /// Rewinds all files but the conflicts, and returns those that could not be written.
    fn rewind(&self, message: u32, id: &str) -> Vec<String> {
        let plan = self.plan(message);
        let kept = BTreeSet::from_iter((0..plan.changes.len()).filter(|at| plan.changes[*at].is_conflict));
        self.make(plan.without(&kept), id)
    }

    fn make(&self, changes: Vec<Change>, id: &str) -> Vec<String> {
        self.session.prepare_rewind(&self.checkout, id, changes).unwrap();
        self.session.finish_rewind(id).unwrap().iter().map(|path| self.name(path)).collect()
    }

    fn undo(&self, id: &str) -> Vec<String> {
        let left = self.session.undo_rewind(&self.checkout, id, &self.top.join("rescued")).unwrap().unwrap();
        left.iter().map(|path| self.name(path)).collect()
    }

    fn name(&self, path: &Path) -> String {
        path.strip_prefix(&self.checkout.root).unwrap_or(path).to_string_lossy().into_owned()
    }

    /// A conflict has a question mark, and what cannot be restored has its reason.
    fn listed(&self, message: u32) -> Vec<String> {
        let plan = self.plan(message);
        let changes =
            plan.changes.iter().map(|it| self.name(&it.change.path) + if it.is_conflict { "?" } else { "" });
        changes
            .chain(plan.unrestorable.iter().map(|(path, why)| format!("{} {why:?}", self.name(path))))
            .collect()
    }

    fn last_turn(&self) -> Option<Vec<String>> {
        let changes = self.session.last_turn(&self.checkout).unwrap()?;
        Some(changes.iter().map(|change| self.name(&change.path)).collect())
    }

    fn files(&self) -> Picture {
        let mut files = picture(&self.checkout.root);
        files.retain(|path, _| path.iter().all(|name| name != ".git"));
        files
    }

    fn copies(&self) -> Vec<Vec<u8>> {
        let objects = picture(&self.top.join("store/objects")).into_iter();
        objects.filter(|(path, _)| path.is_file()).map(|(_, (_, bytes))| bytes).collect()
    }
}

fn picture(folder: &Path) -> Picture {
    let mut files = Picture::new();
    for path in paths_in(folder) {
        let found = path.symlink_metadata().unwrap();
        let bytes = if found.is_symlink() {
            fs::read_link(&path).unwrap().into_os_string().into_encoded_bytes()
        } else if found.is_file() {
            fs::read(&path).unwrap()
        } else {
            files.extend(picture(&path));
            Vec::new()
        };
        files.insert(path, (found.permissions().mode(), bytes));
    }
    files
}
