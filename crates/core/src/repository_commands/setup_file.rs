//! Writes a first `.holdpoint.json` for a repository that has none.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use holdpoint_protocol::{Result, problem};
use holdpoint_settings::SETUP_FILE;
use serde_json::json;

/// Each lock file names the tool that installs a project's dependencies.
const USUAL_COMMANDS: [(&str, &str); 12] = [
    ("pnpm-lock.yaml", "pnpm install --frozen-lockfile"),
    ("yarn.lock", "yarn install"),
    ("bun.lock", "bun install"),
    ("package-lock.json", "npm ci"),
    ("uv.lock", "uv sync"),
    ("poetry.lock", "poetry install"),
    ("Gemfile.lock", "bundle install"),
    ("composer.lock", "composer install"),
    ("mix.lock", "mix deps.get"),
    ("go.sum", "go mod download"),
    ("Cargo.lock", "cargo fetch"),
    ("package.json", "npm install"),
];

pub fn usual_command(top: &Path) -> Option<&'static str> {
    USUAL_COMMANDS.into_iter().find(|(file, _)| top.join(file).is_file()).map(|(_, command)| command)
}

/// In the main checkout the file serves every later worktree, even before it is committed.
pub fn write(main_checkout: &Path, command: &str) -> Result<()> {
    if command.trim().is_empty() {
        return Err(problem!(BadInput, "setup-empty"));
    }
    let path = main_checkout.join(SETUP_FILE);
    File::create_new(&path)
        .and_then(|mut file| writeln!(file, "{:#}", json!({ "setup": command.trim() })))
        .map_err(|error| problem!(NotSaved, "setup-file-not-saved", path = path.display(), error))
}
