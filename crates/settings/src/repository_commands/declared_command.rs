//! One command that a repository declares, as the user sees and accepts it.

use std::path::{Path, PathBuf};

use holdpoint_protocol::FolderSetting;
use serde_json::Value;

use crate::folder_settings::sha256;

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
