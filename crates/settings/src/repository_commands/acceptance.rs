//! Which of a repository's commands the user has seen and accepted.
//!
//! A yes counts for one exact command in all checkouts of one repository, so worktrees on different branches do
//! not undo each other's. Each is an empty file in the data folder.

use std::path::{Path, PathBuf};

use holdpoint_protocol::repository_commands::RepositoryCommand;
use holdpoint_protocol::{Result, problem};
use serde_json::json;

use super::{Checkout, DeclaredCommand, Scripts};
use crate::Settings;
use crate::file::replace;
use crate::folder_settings::sha256;
use crate::repository::{in_repository, real};

impl Checkout {
    /// A file that cannot be read has no commands.
    pub fn commands(&self) -> Vec<DeclaredCommand> {
        let Scripts { setup, teardown } = self.scripts().ok().flatten().unwrap_or_default();
        let scripts = setup.into_iter().chain(teardown).map(|script| script.declared);
        let servers = self.servers().unwrap_or_default().into_iter();
        scripts.chain(servers.filter_map(|server| Some(server.command?.1))).collect()
    }
}

impl Settings {
    pub fn is_accepted(&self, checkout: &Checkout, command: &DeclaredCommand) -> bool {
        self.is_trusted(&checkout.folder) && self.acceptance_path(checkout, command).exists()
    }

    pub fn check_accepted(&self, checkout: &Checkout, command: &DeclaredCommand) -> Result<()> {
        if self.is_accepted(checkout, command) {
            return Ok(());
        }
        Err(problem!(
            CommandNotAccepted,
            "command-not-accepted",
            name = command.name,
            path = command.file.display()
        ))
    }

    pub fn describe_command(&self, checkout: &Checkout, command: &DeclaredCommand) -> RepositoryCommand {
        let DeclaredCommand { file, name, text, version } = command.clone();
        RepositoryCommand { file, name, text, version, accepted: self.is_accepted(checkout, command) }
    }

    /// Stores the yes to the command that the user saw, unless the file has changed since.
    pub fn accept_command(&self, checkout: &Checkout, version: &str) -> Result<()> {
        if !self.is_trusted(&checkout.folder) {
            return Err(problem!(FolderUntrusted, "command-folder-untrusted"));
        }
        let shown = checkout.commands().into_iter().find(|command| command.version == version);
        let shown = shown.ok_or_else(|| problem!(ChangedSince, "command-changed"))?;
        store_acceptance(&self.acceptance_path(checkout, &shown))
    }

    pub(crate) fn acceptance_path(&self, checkout: &Checkout, command: &DeclaredCommand) -> PathBuf {
        let top = real(&checkout.top);
        let repository = in_repository(&top).unwrap_or(top);
        let name = sha256(json!([repository.to_string_lossy(), command.version]).to_string().as_bytes());
        self.home().data_dir.join("trust").join(name + ".command")
    }
}

pub(crate) fn store_acceptance(path: &Path) -> Result<()> {
    if path.exists() {
        return Ok(());
    }
    replace(path, b"").map_err(|error| problem!(NotSaved, "not-saved", path = path.display(), error))
}
