//! Finds what git would run in a checkout, so that the sandbox can keep commands from changing it.

use std::path::{Path, PathBuf};

use holdpoint_protocol::Result;

use super::GitRunner;
use super::git::{Git, OUTPUT_LIMIT, path};

#[derive(Default)]
pub struct Exposure {
    pub top: PathBuf,
    /// The checkout's own git folder, and the one that it shares with other worktrees.
    pub git_folders: Vec<PathBuf>,
    pub hooks_folder: PathBuf,
    /// The folders of the submodules, and of other repositories that the index names.
    pub submodules: Vec<PathBuf>,
    /// The values of git's settings, some of which are commands.
    pub setting_values: Vec<String>,
    pub setting_files: Vec<PathBuf>,
    /// The files that the settings include. They may be empty or missing, and are then none of `setting_files`.
    pub included_files: Vec<PathBuf>,
}

impl Exposure {
    /// Returns none outside a checkout.
    pub async fn of(runner: &GitRunner, folder: &Path) -> Result<Option<Self>> {
        let Some(top) = runner.at(folder).top().await? else { return Ok(None) };
        let git = runner.at(&top);
        let (own, shared, index, settings) = tokio::try_join!(
            git.run(["rev-parse", "--absolute-git-dir"]),
            git.run(["rev-parse", "--git-common-dir"]),
            git.run_up_to(usize::MAX, ["ls-files", "--stage", "-z"]),
            git.run(["config", "--list", "--show-origin", "-z"]),
        )?;
        let shared = top.join(shared.path());
        let mut exposure = Self { hooks_folder: shared.join("hooks"), ..Self::default() };
        for [origin, setting] in settings.text_fields().as_chunks::<2>().0 {
            // The other origin is the command line, on which Holdpoint turns hooks off.
            let Some(file) = origin.strip_prefix("file:") else { continue };
            let (key, value) = setting.split_once('\n').unwrap_or_default();
            if key == "core.hookspath" {
                let below_home = value.strip_prefix("~/").zip(runner.shell.home_dir());
                exposure.hooks_folder =
                    below_home.map_or_else(|| top.join(value), |(rest, home)| home.join(rest));
            }
            if key.starts_with("include") && key.ends_with(".path") {
                let below_home = value.strip_prefix("~/").zip(runner.shell.home_dir());
                let beside = || top.join(file).with_file_name("").join(value);
                exposure.included_files.push(below_home.map_or_else(beside, |(rest, home)| home.join(rest)));
            }
            exposure.setting_files.push(top.join(file));
            exposure.setting_values.push(value.to_owned());
        }
        let links = index.fields().filter(|entry| entry.starts_with(b"160000 "));
        let names = links.filter_map(|entry| entry.splitn(2, |byte| *byte == b'\t').nth(1));
        exposure.submodules = names.map(|name| top.join(path(name))).collect();
        exposure.git_folders = vec![own.path(), shared];
        Ok(Some(Self { top, ..exposure }))
    }

    pub fn hooks(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(&self.hooks_folder).into_iter().flatten().flatten();
        entries
            .map(|entry| entry.path())
            .filter(|hook| hook.extension().is_none_or(|end| end != "sample"))
            .collect()
    }

    /// A repository other than this one and its submodules, whose settings a `git add` in `cwd` would follow.
    pub async fn foreign_repository(&self, runner: &GitRunner, cwd: &Path) -> Result<Option<PathBuf>> {
        if git_folder(runner.at(cwd)).await?.as_ref() != self.git_folders.first() {
            return Ok(Some(cwd.to_owned()));
        }
        let own =
            Vec::from_iter(self.git_folders.iter().filter_map(|folder| dunce::canonicalize(folder).ok()));
        for submodule in self.submodules.iter().filter(|submodule| submodule.is_dir()) {
            let found = git_folder(runner.at(submodule)).await?.and_then(|it| dunce::canonicalize(it).ok());
            if !found.is_some_and(|found| own.iter().any(|folder| found.starts_with(folder))) {
                return Ok(Some(submodule.clone()));
            }
        }
        // Git lists a repository as a folder, and everything else file by file.
        let arguments = ["ls-files", "--others", "--exclude-standard", "-z"];
        let untracked = runner.at(&self.top).run_up_to(usize::MAX, arguments).await?;
        let repository = untracked.fields().find_map(|name| name.strip_suffix(b"/"));
        Ok(repository.map(|name| self.top.join(path(name))))
    }
}

async fn git_folder(git: Git<'_>) -> Result<Option<PathBuf>> {
    let output = git.attempt(["rev-parse", "--absolute-git-dir"], OUTPUT_LIMIT).await?;
    Ok(output.failure.is_none().then(|| output.path()))
}
