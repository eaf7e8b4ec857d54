//! The paths that sandboxed commands may not write: git's history, and whatever later runs outside the sandbox.
//!
//! Claude Code protects its own settings, skills and hooks folders by itself.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use holdpoint_protocol::{Result, problem};
use holdpoint_settings::{Checkout, Scripts};
use holdpoint_workspace::Exposure;
use serde_json::Value;

use crate::{Place, read_text, real, strings, words};

/// Repositories are looked for this many folders down. Submodules are found at any depth.
const REPOSITORY_DEPTH: usize = 2;
const SCRIPT_ENDINGS: [&str; 11] = ["bash", "cjs", "js", "mjs", "mts", "php", "pl", "py", "rb", "sh", "ts"];
/// Holdpoint and Claude Code find these on the `PATH`, which may lead into the folder, as to `.venv/bin`.
const PROGRAMS: [&str; 7] = ["bash", "bwrap", "claude", "gh", "git", "sh", "socat"];
/// No other key of Claude Code's settings is sure to hold no command.
const KEYS_WITHOUT_COMMANDS: [&str; 3] = ["autoMode", "permissions", "sandbox"];

pub(crate) async fn paths(place: &Place, folders: &[PathBuf]) -> Result<BTreeSet<PathBuf>> {
    let (mut git_paths, mut programs) = (Vec::new(), vec![place.claude.clone()]);
    let mut included = Vec::new();
    for folder in folders {
        git_paths.push(git_entry(folder));
        find_repositories(folder, REPOSITORY_DEPTH, &mut git_paths);
        let Some(exposure) = Exposure::of(&place.git(), folder).await? else { continue };
        git_paths.extend(exposure.submodules.iter().filter(|it| !it.is_file()).map(|it| git_entry(it)));
        programs.extend(exposure.hooks());
        programs
            .extend(exposure.setting_values.iter().flat_map(|value| scripts(place, value, &exposure.top)));
        // Husky's hooks run the files of the same name one folder up.
        let hooks = &exposure.hooks_folder;
        programs.extend(hooks.ancestors().nth(usize::from(hooks.ends_with("_"))).map(Path::to_owned));
        programs.extend(exposure.setting_files.into_iter().chain(exposure.included_files.clone()));
        included.extend(exposure.included_files.iter().map(|file| real(file)));
        git_paths.extend(exposure.git_folders);
    }

    let checkout = Checkout::around(&place.folder);
    // A file with a mistake in it runs nothing.
    let Scripts { setup, teardown } = checkout.scripts().ok().flatten().unwrap_or_default();
    programs
        .extend([setup, teardown].iter().flatten().flat_map(|it| scripts(place, &it.line, &checkout.top)));

    let servers = mcp_servers(place, &checkout);
    let settings = place.account.settings.as_object().into_iter().flatten();
    let settings = settings.filter(|(key, _)| !KEYS_WITHOUT_COMMANDS.contains(&key.as_str()));
    let commands = settings.map(|(_, value)| value).chain(&servers).flat_map(strings);
    programs.extend(commands.flat_map(|command| scripts(place, command, &place.folder)));

    let shell_files =
        ["BASH_ENV", "CLAUDE_ENV_FILE"].into_iter().filter_map(|name| place.route.effective.filled(name));
    programs.extend(shell_files.map(|file| place.resolve(file, &place.folder)));
    let search_path = std::env::split_paths(place.route.effective.get("PATH").unwrap_or_default());
    let search_path = search_path.filter(|entry| entry.is_absolute() && entry.is_dir());
    programs.extend(search_path.flat_map(|entry| PROGRAMS.map(|program| entry.join(program))));

    let is_writable =
        |path: &PathBuf| folders.iter().any(|folder| path.starts_with(folder) && path != folder);
    let programs = programs.iter().map(|path| real(path)).filter(is_writable);
    let all = BTreeSet::from_iter(git_paths.iter().map(|path| real(path)).chain(programs));
    let is_covered = |path: &PathBuf| path.ancestors().skip(1).any(|above| all.contains(above));
    let protected = BTreeSet::from_iter(all.iter().filter(|path| !is_covered(path)).cloned());
    // Git gives up at the unreadable file that the sandbox would put in its place.
    match included.iter().find(|file| protected.contains(*file) && !file.exists()) {
        Some(file) => Err(problem!(SandboxUnavailable, "sandbox-include-missing", file = file.display())),
        None => Ok(protected),
    }
}

/// The servers of the project's file, and those that `claude mcp add` has stored for the user or for this folder.
fn mcp_servers(place: &Place, checkout: &Checkout) -> Vec<Value> {
    let read = |file: PathBuf| -> Value {
        read_text(&file).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    };
    let named = place.route.effective.filled("CLAUDE_CONFIG_DIR");
    let stored = read(named.map_or_else(|| place.user_home(), PathBuf::from).join(".claude.json"));
    let projects = [&checkout.folder, &checkout.top, &checkout.main];
    let projects = projects.map(|folder| &stored["projects"][&*folder.to_string_lossy()]);
    let of_user = projects.into_iter().chain([&stored]).map(|scope| scope["mcpServers"].clone());
    of_user.chain([read(place.folder.join(".mcp.json"))]).collect()
}

/// The sandbox puts an empty file in the place of a missing path, and git stumbles over such a `.git`. With a path
/// below it, `.git` becomes an empty folder, which git passes over.
fn git_entry(checkout: &Path) -> PathBuf {
    let entry = checkout.join(".git");
    let is_missing = fs::read_dir(&entry).map_or(!entry.exists(), |mut inside| inside.next().is_none());
    if is_missing { entry.join("config") } else { entry }
}

fn find_repositories(folder: &Path, depth: usize, found: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if !entry.file_type().is_ok_and(|kind| kind.is_dir()) || name == ".git" || name == "node_modules" {
            continue;
        }
        found.extend(Some(entry.path().join(".git")).filter(|git| git.exists()));
        if depth > 1 {
            find_repositories(&entry.path(), depth - 1, found);
        }
    }
}

/// The programs and scripts that a command names. One that is missing counts if its name has a folder in it.
fn scripts(place: &Place, command: &str, base: &Path) -> Vec<PathBuf> {
    let command = command.replace("${CLAUDE_PROJECT_DIR}", ".").replace("$CLAUDE_PROJECT_DIR", ".");
    let script = |word: String| {
        let path = place.resolve(&word, base);
        let is_script = path.extension().is_some_and(|ending| SCRIPT_ENDINGS.iter().any(|it| ending == *it));
        let is_literal = word.contains('/') && !word.contains(['*', '$', ' ', ':']);
        let is_named =
            if path.is_file() { is_script || path.extension().is_none() } else { is_script && is_literal };
        is_named.then_some(path)
    };
    words(&command).into_iter().filter_map(script).collect()
}
