//! Claude Code's own settings files. Holdpoint only ever reads them.

use std::path::{Path, PathBuf};

use holdpoint_platform::System;
use serde_json::Value;

use super::file::read_limited;
use super::repository::{around_shared_git_folder, git_root, real};
use super::source::Source;
use super::{Config, Env, Profile, RunFlags, Stored};

/// `.claude.json` also holds history, and grows.
pub(super) const MAX_BYTES: u64 = 32 << 20;

pub fn policy_dir() -> PathBuf {
    System::THIS.admin_folder("ClaudeCode", "claude-code")
}

/// Stands in for the key that a Console sign-in leaves in `.claude.json`, which is not ours to keep.
pub(super) const HAS_CONSOLE_KEY: &str = "hasConsoleKey";

pub(super) struct ClaudeDirs {
    pub config: PathBuf,
    /// The path of `.claude.json`.
    state_file: PathBuf,
}

pub(super) struct ClaudeFile {
    pub source: Source,
    pub settings: Value,
}

impl ClaudeDirs {
    /// `fallback` stands in for the user's home where the shell names none.
    pub fn of(shell: &Env, config: &Config, profile: Option<&Profile>, fallback: &Path) -> Self {
        const NAME: &str = "CLAUDE_CONFIG_DIR";
        let own = profile.and_then(|profile| profile.env.get(NAME)).or(config.env.get(NAME));
        match own.and_then(Stored::plain).or(shell.get(NAME)).filter(|dir| !dir.is_empty()) {
            Some(dir) => Self { config: dir.into(), state_file: Path::new(dir).join(".claude.json") },
            None => {
                let user = shell.home_dir().unwrap_or_else(|| fallback.to_owned());
                Self { config: user.join(".claude"), state_file: user.join(".claude.json") }
            }
        }
    }
}

/// The user's files and, if a folder is given, its own. Weakest first.
pub(super) fn of_user_and_folder(
    dirs: &ClaudeDirs,
    folder: Option<&Path>,
    run_flags: &RunFlags,
) -> Vec<ClaudeFile> {
    let mut files = Vec::new();
    files.extend(read(&dirs.state_file).map(|state| ClaudeFile {
        source: Source::User(dirs.state_file.clone()),
        settings: serde_json::json!({ "env": state["env"], HAS_CONSOLE_KEY: state["primaryApiKey"].is_string() }),
    }));
    files.extend(load(dirs.config.join("settings.json"), Source::User).filter(|_| run_flags.counts("user")));
    let of_folder = folder.into_iter().flat_map(|folder| settings_paths(dirs, folder, run_flags));
    files.extend(of_folder.filter_map(|path| load(path, Source::Folder)));
    files
}

/// Where Claude Code looks for a folder's own settings. Weakest first.
pub(super) fn settings_paths(dirs: &ClaudeDirs, folder: &Path, run_flags: &RunFlags) -> Vec<PathBuf> {
    let mut paths = vec![folder.join(".claude/settings.json"), folder.join(".claude/settings.local.json")];
    let root = git_root(folder).map(|root| around_shared_git_folder(root).unwrap_or_else(|| root.to_owned()));
    paths.extend(root.map(|root| root.join(".claude/settings.local.json")));
    paths.dedup();
    let user = real(&dirs.config).join("settings.json");
    let source = |path: &Path| if path.ends_with("settings.json") { "project" } else { "local" };
    paths.retain(|path| *path != user && run_flags.counts(source(path)));
    paths
}

/// The policy that Claude Code last fetched for the user's organisation.
pub(super) fn of_organisation(dirs: &ClaudeDirs) -> Option<ClaudeFile> {
    let file = load(dirs.config.join("remote-settings.json"), Source::Policy)?;
    (!file.settings.as_object()?.is_empty()).then_some(file)
}

/// This machine's managed policy, weakest first.
pub(super) fn of_machine(dir: &Path) -> Vec<ClaudeFile> {
    let entries = std::fs::read_dir(dir.join("managed-settings.d")).into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut paths: Vec<_> = visible.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    paths.sort();
    paths.insert(0, dir.join("managed-settings.json"));
    paths.into_iter().filter_map(|path| load(path, Source::Policy)).collect()
}

fn load(path: PathBuf, source: fn(PathBuf) -> Source) -> Option<ClaudeFile> {
    Some(ClaudeFile { settings: read(&path)?, source: source(path) })
}

/// Like Claude Code, this passes over a file that is not a JSON object.
fn read(path: &Path) -> Option<Value> {
    parse(&read_limited(path, MAX_BYTES).ok()??).ok().filter(Value::is_object)
}

pub(super) fn parse(bytes: &[u8]) -> serde_json::Result<Value> {
    serde_json::from_str(String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}'))
}

/// Later files win, and lists add up.
pub(super) fn merged<'a>(files: impl IntoIterator<Item = &'a ClaudeFile>) -> Value {
    let mut all = serde_json::json!({});
    files.into_iter().for_each(|file| merge(&mut all, &file.settings));
    all
}

/// Lays one source of Claude Code's settings over another, as Claude Code does.
pub fn merge(weaker: &mut Value, stronger: &Value) {
    match (weaker, stronger) {
        (Value::Object(old), Value::Object(new)) => {
            new.iter().for_each(|(key, value)| merge(old.entry(key).or_insert(Value::Null), value));
        }
        (Value::Array(old), Value::Array(new)) => old.extend(new.iter().cloned()),
        (old, new) => *old = new.clone(),
    }
}
