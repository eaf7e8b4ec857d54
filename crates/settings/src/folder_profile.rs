//! Which gateway profile work in a folder uses.

use std::path::{Path, PathBuf};

use holdpoint_protocol::Result;
use serde_json::json;

use crate::home::expand_tilde;
use crate::layers::unknown_profile;
use crate::repository::{as_text, git_root, in_repository, real};
use crate::{Config, Settings};

impl Settings {
    /// The profile for new work in a folder: the one that the caller names, or else the folder's.
    ///
    /// An empty name asks for no profile. Every command and call decides here.
    pub fn profile_for(&self, folder: &Path, named: Option<&str>) -> Result<Option<String>> {
        let config = self.config()?;
        match named {
            None => self.folder_profile(folder),
            Some("") => Ok(None),
            Some(name) if config.profiles.contains_key(name) => Ok(Some(name.to_owned())),
            Some(name) => Err(unknown_profile(name, &config.profiles)),
        }
    }

    /// The profile that the folder remembers, or else its repository or the nearest folder above it.
    ///
    /// One that no longer exists is named all the same, so that work stops and does not take another route.
    pub fn folder_profile(&self, folder: &Path) -> Result<Option<String>> {
        let config = self.config()?;
        Ok(remembered(&config, &self.profile_places(folder)))
    }

    /// A choice in a worktree is stored for its repository, which outlasts the worktree.
    pub fn remember_profile(&self, folder: &Path, profile: Option<&str>) -> Result<()> {
        let (config, folder) = (self.config()?, real(folder));
        if let Some(name) = profile.filter(|name| !config.profiles.contains_key(*name)) {
            return Err(unknown_profile(name, &config.profiles));
        }
        let owner = in_repository(&folder).unwrap_or_else(|| folder.clone());
        if [&folder, &owner]
            .iter()
            .all(|place| remembered(&config, &self.profile_places(place)).as_deref() == profile)
        {
            return Ok(());
        }
        let inherited = remembered(&config, &self.profile_places(&owner)[1..]);
        // An empty name keeps the profile of a folder above from applying.
        let stored = profile.or(inherited.map(|_| ""));
        let name = as_text(&owner)?;
        self.0.file.edit(|document, _| {
            document.remove_where(&["folderProfiles"], self.names_folder(&folder));
            document.remove_where(&["folderProfiles"], self.names_folder(&owner));
            document.set(&["folderProfiles", name], stored.map(|profile| json!(profile)));
            Ok(())
        })
    }

    /// The folders whose profile counts for this one, nearest first. The first is the folder itself.
    fn profile_places(&self, folder: &Path) -> Vec<PathBuf> {
        let user_home = self.shell().home_dir();
        let folder = real(&expand_tilde(folder, user_home.as_deref()));
        let user_home = user_home.as_deref().map(real);
        // A choice that was made for one session in the home folder says nothing about the projects in it.
        let passes_down = |place: &Path| !user_home.as_ref().is_some_and(|home| home.starts_with(place));
        let mut places = Vec::new();
        if let Some((root, counterpart)) = git_root(&folder).zip(in_repository(&folder)) {
            // Each folder of a worktree is followed by the same one of its repository.
            for (own, shared) in folder.ancestors().zip(counterpart.ancestors()) {
                places.extend([own, shared].map(Path::to_owned));
                if own == root {
                    break;
                }
            }
            places.extend(counterpart.ancestors().filter(|place| passes_down(place)).map(Path::to_owned));
        } else {
            places.push(folder.clone());
        }
        places.extend(folder.ancestors().skip(1).filter(|place| passes_down(place)).map(Path::to_owned));
        places
    }

    /// Tells whether a path, however it was written in the file, is this folder.
    pub(crate) fn names_folder(&self, folder: &Path) -> impl Fn(&str) -> bool {
        let (folder, user_home) = (real(folder), self.shell().home_dir());
        move |written| real(&expand_tilde(Path::new(written), user_home.as_deref())) == folder
    }
}

fn remembered(config: &Config, places: &[PathBuf]) -> Option<String> {
    // A relative entry would apply to wherever Holdpoint happens to be started.
    let entries = config.folder_profiles.iter().filter(|(path, _)| path.is_absolute());
    let entries = Vec::from_iter(entries.map(|(path, name)| (real(path), name)));
    let (_, name) = places.iter().find_map(|place| entries.iter().find(|(path, _)| path == place))?;
    Some((*name).clone()).filter(|name| !name.is_empty())
}
