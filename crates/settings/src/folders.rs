//! What is remembered about a folder: trust, and its profile.

use std::fs;
use std::path::{Path, PathBuf};

use holdpoint_protocol::{Result, problem};
use serde_json::json;

use super::Settings;
use super::home::expand_tilde;

impl Settings {
    /// Trust covers a folder, the folders inside it, and the git worktrees made from it.
    pub fn is_trusted(&self, folder: &Path) -> bool {
        let Ok(config) = self.config() else { return false };
        let places = places(folder);
        // A relative entry would trust wherever Holdpoint happens to be started.
        let mut trusted = config.trusted_folders.iter().filter(|path| path.is_absolute()).map(|p| real(p));
        trusted.any(|trusted| places.iter().any(|place| place.starts_with(&trusted)))
    }

    pub fn trust(&self, folder: &Path) -> Result<()> {
        let folder = real(folder);
        let name = as_text(&folder)?;
        self.0.file.edit(|document, config| {
            if !config.trusted_folders.contains(&folder) {
                document.push("trustedFolders", name);
            }
            Ok(())
        })
    }

    pub fn distrust(&self, folder: &Path) -> Result<()> {
        self.check_unlocked(&["trustedFolders", &folder.to_string_lossy()])?;
        self.0.file.edit(|document, _| {
            document.remove_where(&["trustedFolders"], self.names_folder(folder));
            Ok(())
        })
    }

    /// The profile last chosen for this folder, if it still exists. Also none if the config is broken.
    pub fn folder_profile(&self, folder: &Path) -> Option<String> {
        let name = self.remembered_profile(folder).ok()??;
        self.config().ok()?.profiles.contains_key(&name).then_some(name)
    }

    /// The profile that a new session in this folder gets. One that is missing is named all the same, so that
    /// the session says so and does not take another route.
    pub fn remembered_profile(&self, folder: &Path) -> Result<Option<String>> {
        let config = self.config()?;
        let of = |place: &PathBuf| config.folder_profiles.iter().find(|(path, _)| real(path) == *place);
        let folder = expand_tilde(folder, self.shell().home_dir().as_deref());
        Ok(places(&folder).iter().find_map(of).map(|(_, name)| name.clone()))
    }

    pub fn remember_profile(&self, folder: &Path, profile: Option<&str>) -> Result<()> {
        if self.remembered_profile(folder)?.as_deref() == profile {
            return Ok(());
        }
        let profiles = &self.config()?.profiles;
        if let Some(name) = profile.filter(|name| !profiles.contains_key(*name)) {
            return Err(super::layers::unknown_profile(name, profiles));
        }
        let folder = real(folder);
        let name = as_text(&folder)?;
        self.0.file.edit(|document, _| {
            document.remove_where(&["folderProfiles"], self.names_folder(&folder));
            document.set(&["folderProfiles", name], profile.map(|profile| json!(profile)));
            Ok(())
        })
    }

    /// Tells whether a path, however it was written in the file, is this folder.
    fn names_folder(&self, folder: &Path) -> impl Fn(&str) -> bool {
        let (folder, user_home) = (real(folder), self.shell().home_dir());
        move |written| real(&expand_tilde(Path::new(written), user_home.as_deref())) == folder
    }
}

pub(super) fn real(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn as_text(folder: &Path) -> Result<&str> {
    folder.to_str().ok_or_else(|| {
        let folder = folder.display();
        problem!(FolderName, "folder-name-name-not-valid", folder)
    })
}

/// The folder and, if it lies in a linked worktree, its counterpart in the main checkout.
fn places(folder: &Path) -> Vec<PathBuf> {
    let folder = real(folder);
    let counterpart =
        git_root(&folder).and_then(|root| Some(main_checkout(root)?.join(folder.strip_prefix(root).ok()?)));
    [folder].into_iter().chain(counterpart).collect()
}

pub(super) fn git_root(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| folder.join(".git").exists())
}

pub fn main_checkout(worktree: &Path) -> Option<PathBuf> {
    let line = |file: &Path| {
        fs::metadata(file).ok().filter(|m| m.is_file()).and_then(|_| fs::read_to_string(file).ok())
    };
    let link = worktree.join(".git");
    let entry = real(&worktree.join(line(&link)?.strip_prefix("gitdir:")?.trim()));
    // Any folder can claim to be a worktree. The repository has to name it too.
    let named = real(&entry.join(line(&entry.join("gitdir"))?.trim()));
    let list = entry.parent().filter(|list| named == link && list.ends_with(".git/worktrees"))?;
    Some(list.parent()?.parent()?.to_owned())
}
