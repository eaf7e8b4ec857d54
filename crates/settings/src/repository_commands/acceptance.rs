//! Which of a repository's commands the user has seen and accepted.
//!
//! A yes counts for one exact command in all checkouts of one repository, so worktrees on different branches do
//! not undo each other's. Each is an empty file in the data folder.

use std::path::{Path, PathBuf};

use holdpoint_protocol::repository_commands::RepositoryCommand;
use holdpoint_protocol::{FolderSetting, Result, problem};
use serde_json::{Value, json};

use super::{Checkout, Scripts};
use crate::file::replace;
use crate::folder_settings::sha256;
use crate::repository::{in_repository, real};
use crate::{Settings, TrustQuestion};

/// What the user says yes to.
#[derive(Clone, Debug, PartialEq)]
pub struct DeclaredCommand {
    pub file: PathBuf,
    pub name: String,
    pub text: String,
    pub version: String,
}

impl DeclaredCommand {
    /// `definition` holds all that decides what runs.
    pub(super) fn new(file: &Path, name: &str, text: String, definition: &Value) -> Self {
        Self {
            file: file.to_owned(),
            name: name.to_owned(),
            text,
            version: sha256(definition.to_string().as_bytes()),
        }
    }

    pub(crate) fn as_setting(&self, folder: &Path) -> FolderSetting {
        let file = self.file.strip_prefix(folder).unwrap_or(&self.file).to_string_lossy().into_owned();
        FolderSetting { file, name: self.name.clone(), value: Some(self.text.clone()) }
    }
}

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

    /// The question to ask before a new worktree's set-up, unless that is accepted. It covers the teardown too.
    pub fn setup_question(&self, checkout: &Checkout) -> Option<TrustQuestion> {
        let Scripts { setup, teardown } = checkout.scripts().ok()??;
        let is_new = |command: &DeclaredCommand| !self.is_accepted(checkout, command);
        let setup = setup.map(|script| script.declared).filter(is_new)?;
        let teardown = teardown.map(|script| script.declared).filter(is_new);
        let mut question = TrustQuestion::about(&checkout.folder, self.is_trusted(&checkout.folder));
        self.add_commands(&mut question, checkout, [setup].into_iter().chain(teardown));
        Some(question)
    }

    pub(crate) fn add_commands(
        &self,
        question: &mut TrustQuestion,
        checkout: &Checkout,
        commands: impl IntoIterator<Item = DeclaredCommand>,
    ) {
        for command in commands {
            question.changes.push(command.as_setting(&checkout.top));
            question.commands.push(self.acceptance_path(checkout, &command));
        }
    }

    fn acceptance_path(&self, checkout: &Checkout, command: &DeclaredCommand) -> PathBuf {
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
