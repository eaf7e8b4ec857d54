//! The folder that gets checkpoints, and the two questions that git is asked about it.
//!
//! A command may have changed the repository's settings. Neither question reads a file's content or writes the
//! index, so no filter or hook runs, and the file monitor and every transport are switched off.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

use holdpoint_platform::files::path_from;

const GIT_TIMEOUT: Duration = Duration::from_secs(30);

/// Git needs these to start, and to find the user's own list of ignored files.
const PASSED_VARIABLES: [&str; 10] = [
    "HOME",
    "USERPROFILE",
    "HOMEDRIVE",
    "HOMEPATH",
    "SYSTEMROOT",
    "DEVELOPER_DIR",
    "XDG_CONFIG_HOME",
    "GIT_CONFIG_GLOBAL",
    "GIT_CONFIG_SYSTEM",
    "GIT_CONFIG_NOSYSTEM",
];

/// The names that git ignores, by the folder that they are in.
pub type IgnoredNames = HashMap<PathBuf, HashSet<OsString>>;

#[derive(Clone)]
pub struct Checkout {
    /// The top folder. It leads through no link.
    pub root: PathBuf,
    /// Folders that count as ignored, such as Holdpoint's own data.
    pub excluded: Vec<PathBuf>,
    /// The variables of the user's shell.
    pub variables: Vec<(String, String)>,
}

impl Checkout {
    /// Returns the top of the git checkout that a folder lies in. A repository that holds the whole `home` does
    /// not count, because all of the user's programs write there.
    pub fn root_around(folder: &Path, home: Option<&Path>) -> Option<PathBuf> {
        let folder = dunce::canonicalize(folder).ok()?;
        let root = folder.ancestors().find(|above| is_repository(above))?;
        let home = home.and_then(|home| dunce::canonicalize(home).ok());
        (!home.is_some_and(|home| home.starts_with(root))).then(|| root.to_owned())
    }

    /// `top` is the root, or a repository inside it. Returns none if git fails.
    pub(crate) fn ignored(&self, top: &Path) -> Option<IgnoredNames> {
        let list = ["ls-files", "-z", "--others", "--ignored", "--directory", "--exclude-standard"];
        let output = self.git(top, &list)?;
        let listed = output.split(|byte| *byte == 0).filter(|path| !path.is_empty());
        let paths = Vec::from_iter(listed.map(|path| top.join(path_from(path))));
        // Git also lists a folder that merely holds nothing but ignored files, and then lists those too.
        let parents: HashSet<&Path> = paths.iter().flat_map(|path| path.ancestors().skip(1)).collect();
        let mut names = IgnoredNames::new();
        for path in paths.iter().filter(|path| !parents.contains(path.as_path())) {
            if let Some((folder, name)) = path.parent().zip(path.file_name()) {
                names.entry(folder.to_owned()).or_default().insert(name.to_owned());
            }
        }
        Some(names)
    }

    /// Returns the commit that is checked out.
    pub(crate) fn head(&self) -> Option<Vec<u8>> {
        self.git(&self.root, &["rev-parse", "--quiet", "--verify", "HEAD"])
    }

    /// A command can put a `git` into a part of the PATH that lies in the checkout, such as `node_modules/.bin`.
    fn git_program(&self) -> Option<PathBuf> {
        let (_, path) = self.variables.iter().find(|(name, _)| name.eq_ignore_ascii_case("PATH"))?;
        let is_outside = |path: &PathBuf| {
            let mut steps = path.ancestors().filter_map(|step| dunce::canonicalize(step).ok());
            path.is_absolute() && !steps.any(|step| step.starts_with(&self.root))
        };
        let path = env::join_paths(env::split_paths(path).filter(is_outside)).ok()?;
        which::which_in_global("git", Some(path)).ok()?.find(is_outside)
    }

    fn git(&self, top: &Path, arguments: &[&str]) -> Option<Vec<u8>> {
        let program = is_repository(top).then(|| self.git_program())??;
        let is_passed = |name: &str| PASSED_VARIABLES.iter().any(|passed| passed.eq_ignore_ascii_case(name));
        let mut command = Command::new(&program);
        command.env_clear().envs(self.variables.iter().filter(|(name, _)| is_passed(name)).cloned());
        // In a partial clone git would fetch a missing object, with the program that the settings name.
        command.env("GIT_ALLOW_PROTOCOL", "").env("GIT_NO_LAZY_FETCH", "1");
        command.current_dir(top).args([
            "--no-pager",
            "--no-optional-locks",
            "--git-dir=.git",
            "--work-tree=.",
        ]);
        command.args(["-c", "core.fsmonitor=", "-c", "core.precomposeUnicode=false"]).args(arguments);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());

        let mut child = command.spawn().ok()?;
        let (mut stdout, (sender, receiver)) = (child.stdout.take()?, mpsc::channel());
        thread::spawn(move || {
            let mut bytes = Vec::new();
            sender.send(stdout.read_to_end(&mut bytes).map(|_| bytes))
        });
        let output = receiver.recv_timeout(GIT_TIMEOUT);
        if output.is_err() {
            let _ = child.kill();
        }
        child.wait().ok().filter(|status| status.success())?;
        output.ok()?.ok()
    }
}

/// An empty file or folder by the name `.git` makes no repository.
pub fn is_repository(folder: &Path) -> bool {
    let git = folder.join(".git");
    git.join("HEAD").exists() || git.metadata().is_ok_and(|found| found.is_file() && found.len() > 0)
}
