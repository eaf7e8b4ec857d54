//! Where Holdpoint keeps its files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use holdpoint_protocol::{Result, problem};

use super::Env;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home {
    pub config_dir: PathBuf,
    pub data_dir: PathBuf,
}

impl Home {
    /// `HOLDPOINT_HOME`, else the platform's folders.
    pub fn locate(env: &Env) -> Result<Self> {
        if let Some(path) = env.filled("HOLDPOINT_HOME") {
            return Ok(Self::at(expand_tilde(Path::new(path), env.home_dir().as_deref())));
        }
        Self::of_platform(env).ok_or_else(|| problem!(NoHome, "no-home"))
    }

    pub fn at(path: impl AsRef<Path>) -> Self {
        let path = std::path::absolute(&path).unwrap_or_else(|_| path.as_ref().to_owned());
        Self { config_dir: path.clone(), data_dir: path }
    }

    fn of_platform(env: &Env) -> Option<Self> {
        let folder = |variable, default| {
            let named = env.filled(variable).map(PathBuf::from).filter(|path| path.is_absolute());
            named.or_else(|| Some(env.home_dir()?.join(default)))
        };
        Some(if cfg!(target_os = "macos") {
            Self::at(env.home_dir()?.join("Library/Application Support/Holdpoint"))
        } else if cfg!(windows) {
            Self {
                config_dir: folder("APPDATA", r"AppData\Roaming")?.join("Holdpoint"),
                data_dir: folder("LOCALAPPDATA", r"AppData\Local")?.join("Holdpoint"),
            }
        } else {
            Self {
                config_dir: folder("XDG_CONFIG_HOME", ".config")?.join("holdpoint"),
                data_dir: folder("XDG_DATA_HOME", ".local/share")?.join("holdpoint"),
            }
        })
    }

    /// Creates a folder, and any above it, for its owner alone.
    pub fn create_dir(path: &Path) -> io::Result<()> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(path)
    }

    /// Opens a file to read and append, and creates it for its owner alone.
    pub fn open_file(path: &Path) -> io::Result<fs::File> {
        let mut options = fs::File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.create(true).read(true).append(true).open(path)
    }
}

pub(super) fn expand_tilde(path: &Path, user_home: Option<&Path>) -> PathBuf {
    match (path.strip_prefix("~"), user_home) {
        (Ok(rest), Some(home)) => home.components().chain(rest.components()).collect(),
        _ => path.to_owned(),
    }
}
