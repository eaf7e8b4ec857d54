//! Reads the commands that a repository supplies, and knows which of them the user has accepted.

mod acceptance;
mod declared_command;
mod scripts;
mod servers;

use std::path::{Path, PathBuf};

pub(crate) use acceptance::store_acceptance;
pub use declared_command::DeclaredCommand;
use holdpoint_protocol::{Result, Session};
pub use scripts::{SETUP_FILE, Script, Scripts};
use serde::de::DeserializeOwned;
pub use servers::{Program, ServerConfig};

use crate::document::syntax;
use crate::file::{BYTE_ORDER_MARK, mistake_in, read_text};
use crate::repository::{git_root, main_checkout, real};

/// The checkout that a folder lies in. Outside a repository, it is the folder itself.
#[derive(Clone, Debug)]
pub struct Checkout {
    pub folder: PathBuf,
    pub top: PathBuf,
    /// The top of the checkout that a worktree was made from. For any other checkout it is `top`.
    pub main: PathBuf,
}

impl Checkout {
    pub fn around(folder: &Path) -> Self {
        let folder = real(folder);
        let top = git_root(&folder).unwrap_or(&folder).to_owned();
        Self { main: main_checkout(&top).unwrap_or_else(|| top.clone()), top, folder }
    }

    pub fn of(session: &Session) -> Self {
        match &session.worktree {
            Some(worktree) => Self {
                folder: session.folder.clone(),
                top: worktree.path.clone(),
                main: worktree.repository.clone(),
            },
            None => Self::around(&session.folder),
        }
    }

    /// Reads a file by its path from the top. A worktree lacks the files that are not committed, so those of
    /// the main checkout serve for it. An empty file gives the default.
    fn read<T: DeserializeOwned + Default>(&self, name: &Path) -> Result<Option<(PathBuf, T)>> {
        for top in [&self.top, &self.main] {
            let file = top.join(name);
            if !file.parent().is_some_and(Path::is_dir) {
                continue;
            }
            if let Some(text) = read_text(&file)? {
                let text = text.trim_start_matches(BYTE_ORDER_MARK);
                let content: Option<T> = jsonc_parser::parse_to_serde_value(text, &syntax())
                    .map_err(|error| mistake_in(&file, &error))?;
                return Ok(Some((file, content.unwrap_or_default())));
            }
        }
        Ok(None)
    }
}
