//! Which folders the user trusts, and which of their settings the user has seen and accepted.
//!
//! The config lists the folders. For each settings file, the data folder holds a hash of each accepted setting.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use holdpoint_protocol::{FolderSetting, Problem, Result, Text, problem, text};

use crate::Settings;
use crate::claude_files::settings_paths;
use crate::file::replace;
use crate::folder_settings::{self, UNREADABLE, removal_matters, sha256, shown};
use crate::repository::{as_text, in_repository, real};
use crate::repository_commands::{Checkout, DeclaredCommand, Scripts, store_acceptance};

/// An error message lists no more settings than this. The window lists all.
const MOST_LISTED: usize = 30;

/// The hash of each setting's value, by its name.
type Hashes = BTreeMap<String, String>;

/// What the user has to accept before anything starts in a folder.
#[derive(Clone, Debug, PartialEq)]
pub struct TrustQuestion {
    pub folder: PathBuf,
    /// The folder is trusted already, and only its settings are in question.
    pub is_trusted: bool,
    pub changes: Vec<FolderSetting>,
    /// The files as they were when `changes` was made. A yes counts for exactly these.
    files: Vec<(PathBuf, Hashes)>,
    /// Where a yes is stored for each of the repository's commands among `changes`.
    commands: Vec<PathBuf>,
}

impl Settings {
    /// Trust covers a folder, the folders inside it, and the git worktrees made from it.
    ///
    /// That is enough to run git there. Claude Code also needs [`Self::check_trust`].
    pub fn is_trusted(&self, folder: &Path) -> bool {
        let Ok(config) = self.config() else { return false };
        let folder = real(folder);
        let places = Vec::from_iter(in_repository(&folder).into_iter().chain([folder]));
        // A relative entry would trust wherever Holdpoint happens to be started.
        let mut trusted = config.trusted_folders.iter().filter(|path| path.is_absolute()).map(|p| real(p));
        trusted.any(|trusted| places.iter().any(|place| place.starts_with(&trusted)))
    }

    /// Returns `None` if Claude Code may start in the folder as it is now.
    pub fn trust_question(&self, folder: &Path) -> Option<TrustQuestion> {
        let question = self.review(folder, true);
        if question.is_trusted {
            // A command that is new in a trusted folder is asked about when it is to run.
            return Some(question).filter(|question| !question.changes.is_empty());
        }
        Some(self.with_all_commands(question))
    }

    pub fn check_trust(&self, folder: &Path) -> Result<()> {
        self.trust_question(folder).map_or(Ok(()), |question| Err(question.problem()))
    }

    /// The changes to a trusted folder that a running Claude Code would apply. It reads `.mcp.json` only at its start.
    pub fn changed_settings(&self, folder: &Path) -> Option<TrustQuestion> {
        Some(self.review(folder, false))
            .filter(|question| question.is_trusted && !question.changes.is_empty())
    }

    pub(crate) fn settings_apply_in(&self, folder: &Path) -> bool {
        self.is_trusted(folder) && self.changed_settings(folder).is_none()
    }

    /// Trusts a folder, and accepts its files as they are now.
    pub fn trust(&self, folder: &Path) -> Result<()> {
        self.accept(&self.with_all_commands(self.review(folder, true)))
    }

    fn with_all_commands(&self, mut question: TrustQuestion) -> TrustQuestion {
        if self.confinement().is_none() {
            let checkout = Checkout::around(&question.folder);
            self.add_commands(&mut question, &checkout, checkout.commands());
        }
        question
    }

    /// Stores the user's yes. A file that has changed since the question was made is asked about again.
    pub fn accept(&self, question: &TrustQuestion) -> Result<()> {
        for (file, hashes) in question.files.iter().filter(|(file, hashes)| self.accepted(file) != *hashes) {
            let path = self.record_path(file);
            replace(&path, serde_json::json!(hashes).to_string().as_bytes())
                .map_err(|error| problem!(NotSaved, "not-saved", path = path.display(), error))?;
        }
        question.commands.iter().try_for_each(|path| store_acceptance(path))?;
        if self.is_trusted(&question.folder) { Ok(()) } else { self.list_as_trusted(&question.folder) }
    }

    /// Trusts a folder and accepts none of its files, as for a new worktree, which may hold any branch.
    pub fn list_as_trusted(&self, folder: &Path) -> Result<()> {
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

    fn review(&self, folder: &Path, with_mcp_servers: bool) -> TrustQuestion {
        let folder = real(folder);
        let is_trusted = self.is_trusted(&folder);
        let (mut changes, mut files) = (Vec::new(), Vec::new());
        let paths = self.files_of(&folder, with_mcp_servers);
        for path in &paths {
            let settings = folder_settings::read(path);
            let hash = |(name, value): (&String, &serde_json::Value)| {
                (name.clone(), sha256(value.to_string().as_bytes()))
            };
            let hashes: Hashes = settings.iter().map(hash).collect();
            let accepted = if is_trusted { self.accepted(path) } else { Hashes::new() };
            let file = path.strip_prefix(&folder).unwrap_or(path).to_string_lossy();
            let change =
                |name: &String, value| FolderSetting { file: file.to_string(), name: name.clone(), value };

            let differing = settings.iter().filter(|(name, _)| accepted.get(*name) != hashes.get(*name));
            changes.extend(differing.map(|(name, value)| change(name, Some(shown(name, value)))));
            // A worktree has no local file of its own, and still follows the one of its repository.
            let follows_repository = || {
                in_repository(path).is_some_and(|shared| paths.contains(&shared))
                    && self.record(path).is_none()
            };
            let is_removed = |name: &&String| {
                !hashes.contains_key(*name) && removal_matters(name) && !follows_repository()
            };
            changes.extend(accepted.keys().filter(is_removed).map(|name| change(name, None)));
            files.push((path.clone(), hashes));
        }
        TrustQuestion { changes, files, ..TrustQuestion::about(&folder, is_trusted) }
    }

    fn files_of(&self, folder: &Path, with_mcp_servers: bool) -> Vec<PathBuf> {
        if self.confinement().is_some() {
            return Vec::new();
        }
        let dirs = self.claude_dirs(&self.shell(), &self.config().unwrap_or_default(), None);
        let mut paths = settings_paths(&dirs, folder, &self.1);
        if with_mcp_servers && self.1.counts("project") {
            paths.extend(folder.ancestors().map(|place| place.join(".mcp.json")));
        }
        paths
    }

    /// A worktree's file that was never asked about is compared with the same file of its repository.
    fn accepted(&self, file: &Path) -> Hashes {
        self.record(file).or_else(|| self.record(&in_repository(file)?)).unwrap_or_default()
    }

    /// A record that cannot be read accepts nothing.
    fn record(&self, file: &Path) -> Option<Hashes> {
        Some(serde_json::from_slice(&std::fs::read(self.record_path(file)).ok()?).unwrap_or_default())
    }

    fn record_path(&self, file: &Path) -> PathBuf {
        let name = sha256(file.as_os_str().as_encoded_bytes());
        self.home().data_dir.join("trust").join(name + ".json")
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

    fn add_commands(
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
}

impl TrustQuestion {
    /// A question that lists nothing yet.
    fn about(folder: &Path, is_trusted: bool) -> Self {
        let (changes, files, commands) = Default::default();
        Self { folder: folder.to_owned(), is_trusted, changes, files, commands }
    }

    /// Returns the refusal for a session in which nobody can be asked.
    pub fn problem(&self) -> Problem {
        let (folder, changes) = (self.folder.display(), self.list());
        if self.is_trusted {
            problem!(FolderUntrusted, "folder-settings-changed", folder, changes)
        } else {
            problem!(FolderUntrusted, "folder-untrusted", folder)
        }
    }

    /// One line for each change, each after a line break.
    pub fn list(&self) -> Text {
        // A file's text must not steer the terminal or pose as a further line.
        let printable = |text: &str| {
            let steers =
                |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            text.replace(steers, "\u{fffd}")
        };
        let line = |change: &FolderSetting| {
            let (file, name) = (printable(&change.file), printable(&change.name));
            match &change.value {
                _ if name == UNREADABLE => text!("folder-setting-unreadable", file),
                Some(value) => Text::verbatim(format!("{file}: {name} = {}", printable(value))),
                None => text!("folder-setting-removed", file, name),
            }
        };
        let mut lines = Vec::from_iter(self.changes.iter().take(MOST_LISTED).map(line));
        let count = self.changes.len() - lines.len();
        lines.extend((count > 0).then(|| text!("folder-settings-more", count)));
        Text::compose(|language| {
            lines.iter().map(|line| format!("\n- {}", line.in_language(language))).collect()
        })
    }
}
