//! The paths that sandboxed commands may not write: git's history, and whatever later runs outside the sandbox.
//!
//! Claude Code protects its own settings, skills and hooks folders by itself.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use holdpoint_protocol::Result;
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
    for folder in folders {
        git_paths.push(git_entry(folder));
        find_repositories(folder, REPOSITORY_DEPTH, &mut git_paths);
        let Some(exposure) = Exposure::of(&place.git(), folder).await? else { continue };
        git_paths.extend(exposure.submodules.iter().filter(|it| it.is_dir()).map(|it| git_entry(it)));
        programs.extend(exposure.hooks());
        programs
            .extend(exposure.setting_values.iter().flat_map(|value| scripts(place, value, &exposure.top)));
        // Husky's hooks run the files of the same name one folder up.
        let hooks = &exposure.hooks_folder;
        programs.extend(hooks.ancestors().nth(usize::from(hooks.ends_with("_"))).map(Path::to_owned));
        programs.extend(exposure.setting_files);
        git_paths.extend(exposure.git_folders);
    }

    let servers =
        read_text(&place.folder.join(".mcp.json")).and_then(|text| serde_json::from_str(&text).ok());
    let servers: Value = servers.unwrap_or_default();
    let settings = place.account.settings.as_object().into_iter().flatten();
    let settings = settings.filter(|(key, _)| !KEYS_WITHOUT_COMMANDS.contains(&key.as_str()));
    let commands = settings.map(|(_, value)| value).chain([&servers]).flat_map(strings);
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
    Ok(all.iter().filter(|path| !is_covered(path)).cloned().collect())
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
